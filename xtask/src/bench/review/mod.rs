//! Whether the coach is right: against play-outs, against strong moves, across the levels, and by a
//! check of its reasons.

mod check;
mod corpus;
mod planted;
mod play_out;
mod suite;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use rayon::prelude::*;
use tilefall_bots::Level;
use tilefall_coach::review::{Judgement, Turn, Verdict, accuracy};

use self::corpus::Corpus;
use self::suite::{SUITES, Suite};

#[derive(clap::Args)]
pub(crate) struct Review {
    /// Only the suites whose names begin so, such as chains or blocks-dig
    #[arg(default_value = "")]
    suites: String,
    /// A Tetris Bot Protocol program whose moves stand for strong ones in Blocks
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// Positions to plant bad moves in
    #[arg(long, default_value_t = 100)]
    planted: usize,
    /// Positions to find strong moves in
    #[arg(long, default_value_t = 300)]
    strong: usize,
    #[arg(long, default_value = "review")]
    seed: String,
    /// Where the games and the planted moves are kept for the next run
    #[arg(long, value_name = "DIR", default_value = "target/bench-review")]
    keep: PathBuf,
}

/// The reasons that have been given in one suite.
#[derive(Default)]
struct Reasons {
    mistakes: usize,
    explained_mistakes: usize,
    given: usize,
    confirmed: usize,
}

impl Reasons {
    /// Reviews some turns, and checks every reason.
    fn review(&mut self, turns: &[Turn]) -> anyhow::Result<Vec<Judgement>> {
        let judgements: Vec<Judgement> = turns
            .par_iter()
            .map(Turn::review)
            .collect::<Result<_, _>>()?;
        let reviewed = turns.par_iter().zip(&judgements);
        let explained = reviewed.filter(|(_, judgement)| judgement.explanation.is_some());
        let checks: Vec<_> = explained
            .map(|(turn, judgement)| check::check(turn, judgement))
            .collect();
        for check in checks {
            self.given += 1;
            match check {
                Ok(()) => self.confirmed += 1,
                Err(error) => println!("  not confirmed: {error:#}"),
            }
        }
        for mistake in judgements.iter().filter(is_mistake) {
            self.mistakes += 1;
            self.explained_mistakes += usize::from(mistake.explanation.is_some());
        }
        Ok(judgements)
    }
}

fn is_mistake(judgement: &&Judgement) -> bool {
    judgement.verdict >= Verdict::Mistake
}

fn print_share(what: &str, part: usize, all: usize) {
    let percent = 100.0 * part as f64 / all as f64;
    println!("  {what}: {part} of {all} ({percent:.1}%)");
}

fn print_mistakes(what: &str, judgements: &[Judgement]) {
    let mistakes = judgements.iter().filter(is_mistake).count();
    print_share(what, mistakes, judgements.len());
}

/// Spearman's coefficient between some values and their order. A tie counts against it.
fn rank_correlation(values: &[f64]) -> f64 {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]).then(b.cmp(&a)));
    let differences = order
        .iter()
        .enumerate()
        .map(|(rank, &index)| rank.abs_diff(index).pow(2));
    let count = values.len() as f64;
    1.0 - 6.0 * differences.sum::<usize>() as f64 / (count * (count * count - 1.0))
}

impl Review {
    pub(super) fn run(&self, binary: &Path) -> anyhow::Result<()> {
        let is_wanted = |suite: &&Suite| suite.name.starts_with(&self.suites);
        let suites: Vec<&Suite> = SUITES.iter().filter(is_wanted).collect();
        ensure!(
            !suites.is_empty(),
            "no suite's name begins with {:?}",
            self.suites
        );
        for suite in suites {
            println!("{}", suite.name);
            self.measure(&Corpus {
                suite,
                binary,
                seed: &self.seed,
                folder: self.keep.join(&self.seed).join(suite.name),
            })?;
        }
        Ok(())
    }

    fn measure(&self, corpus: &Corpus<'_>) -> anyhow::Result<()> {
        let suite = corpus.suite;
        let mut reasons = Reasons::default();
        let mut positions = Vec::new();
        let mut accuracies = Vec::new();
        for level in 1..=Level::MAX.number() {
            let turns = corpus.games_of_level(level)?;
            accuracies.extend(accuracy(reasons.review(&turns)?.iter()));
            if level >= suite.weakest {
                positions.extend(turns.into_iter().filter(|turn| suite.has(turn)));
            }
        }
        println!("  accuracy of the levels: {accuracies:.1?}");
        println!(
            "  its rank correlation: {:.3}",
            rank_correlation(&accuracies)
        );

        let planted = corpus.planted_moves(&positions, self.planted)?;
        print_mistakes("planted bad moves caught", &reasons.review(&planted)?);
        let strong = match &self.peer {
            Some(command) => corpus.games_of_peer(command)?,
            None => corpus.strong_moves(&positions, self.strong)?,
        };
        print_mistakes("strong moves called bad", &reasons.review(&strong)?);
        print_share(
            "mistakes with a reason",
            reasons.explained_mistakes,
            reasons.mistakes,
        );
        print_share("reasons confirmed", reasons.confirmed, reasons.given);
        Ok(())
    }
}
