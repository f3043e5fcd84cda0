//! Whether the coach is right: against long play-outs, against strong players, and across the levels.

use std::cell::OnceCell;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::ensure;
use tilefall_bots::review::{Judgement, Turn, Verdict, accuracy};
use tilefall_bots::{Chance, Level, Question};
use tilefall_rules::GameKind;

use super::play_out::PlayOuts;
use super::read_timeline;

/// Bad moves are planted from among the bot's best this many, and from below them.
const TOP_MOVES: usize = 10;

#[derive(clap::Args)]
pub(crate) struct Review {
    /// blocks, chains or lines
    game: GameKind,
    /// A Tetris Bot Protocol program whose moves stand for strong ones in Blocks
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,
    /// Positions to plant bad moves in
    #[arg(long, default_value_t = 150)]
    positions: usize,
    #[arg(long, default_value = "review")]
    seed: String,
    /// Print the loss of every planted and strong move
    #[arg(long)]
    losses: bool,
}

/// The coach's judgements of moves that play-outs have shown to be bad.
#[derive(Default)]
struct BadMoves {
    from_top: Vec<Judgement>,
    from_below: Vec<Judgement>,
}

impl BadMoves {
    /// Tries three moves at random in a position, and has the coach judge those that prove bad.
    fn plant(&mut self, turn: &Turn, play_outs: &PlayOuts, rng: &mut Chance) -> anyhow::Result<()> {
        let question = Question {
            only: None,
            compares: false,
            ..turn.question()
        };
        let lines = question.answer()?;
        if lines.len() <= TOP_MOVES {
            return Ok(());
        }
        let results =
            |rank: usize, futures| play_outs.results(turn, &lines[rank].moves[0], futures);
        let is_bad = |rank: usize, futures, best: &[f64]| {
            results(rank, futures).is_some_and(|found| play_outs.is_bad(&found, best))
        };
        let first_futures = 0..play_outs.futures;
        let fresh_futures = play_outs.futures..3 * play_outs.futures;
        let Some(best) = results(0, first_futures.clone()) else {
            return Ok(());
        };
        let fresh_best = OnceCell::new();
        let ranks = [
            1 + rng.below(TOP_MOVES - 1),
            1 + rng.below(TOP_MOVES - 1),
            TOP_MOVES + rng.below(lines.len() - TOP_MOVES),
        ];
        for rank in ranks {
            if !is_bad(rank, first_futures.clone(), &best) {
                continue;
            }
            // Among so many moves some look bad by luck, so each must do so again in fresh futures.
            let Some(fresh_best) = fresh_best.get_or_init(|| results(0, fresh_futures.clone()))
            else {
                continue;
            };
            if !is_bad(rank, fresh_futures.clone(), fresh_best) {
                continue;
            }
            let planted = Turn {
                played: lines[rank].moves[0].clone(),
                ..turn.clone()
            };
            if rank < TOP_MOVES {
                self.from_top.push(planted.review()?);
            } else {
                self.from_below.push(planted.review()?);
            }
        }
        Ok(())
    }
}

fn review_all(turns: &[Turn]) -> anyhow::Result<Vec<Judgement>> {
    turns.iter().map(|turn| Ok(turn.review()?)).collect()
}

impl Review {
    /// The turns of some games that a bot plays in the arena.
    fn arena_turns(
        &self,
        binary: &Path,
        bot: &str,
        effort: &[&str],
        games: u32,
    ) -> anyhow::Result<Vec<Turn>> {
        let folder = tempfile::tempdir()?;
        let moves = PlayOuts::of(self.game)?.arena_moves;
        let mut command = Command::new(binary);
        command
            .args(["arena", self.game.name(), "practice"])
            .args(["--bot", bot])
            .args(["--seed", &self.seed])
            .args(["--moves", &moves.to_string()])
            .args(["--jobs", "1"])
            .args(["--games", &games.to_string()])
            .args(effort)
            .arg("--save")
            .arg(folder.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        ensure!(command.status()?.success(), "{command:?} failed");

        let mut files = Vec::new();
        for entry in std::fs::read_dir(folder.path())? {
            files.push(entry?.path());
        }
        files.sort();
        let mut turns = Vec::new();
        for file in files {
            let timeline = read_timeline(&file)?;
            turns.extend((0..timeline.moves()).filter_map(|index| Turn::of(&timeline, index)));
        }
        Ok(turns)
    }

    fn print_share_of_mistakes(&self, what: &str, judgements: &[Judgement]) {
        let is_mistake = |judgement: &&Judgement| judgement.verdict >= Verdict::Mistake;
        let mistakes = judgements.iter().filter(is_mistake).count();
        let total = judgements.len();
        let percent = 100.0 * mistakes as f64 / total as f64;
        println!("{what} called a mistake or blunder: {mistakes} of {total} ({percent:.1}%)");
        if self.losses {
            let mut losses: Vec<_> = judgements.iter().map(|judgement| judgement.loss).collect();
            losses.sort_unstable();
            println!("{losses:?}");
        }
    }

    /// Prints each level's accuracy, and returns the positions from the games of the better levels.
    fn measure_levels(&self, binary: &Path) -> anyhow::Result<Vec<Turn>> {
        let mut positions = Vec::new();
        for level in Level::NAMED {
            let turns = self.arena_turns(binary, &level.to_string(), &[], 3)?;
            let start = Instant::now();
            let judgements = review_all(&turns)?;
            let seconds = 100.0 * start.elapsed().as_secs_f64() / turns.len() as f64;
            let accuracy = accuracy(judgements.iter()).unwrap_or(0.0);
            println!("{level}: accuracy {accuracy:.1}, {seconds:.2} s for 100 moves");
            if level >= Level::HARD {
                positions.extend(turns);
            }
        }
        Ok(positions)
    }

    /// Strong moves are the peer's, or else those of our bot with ten times the coach's nodes.
    fn measure_strong_moves(&self, binary: &Path, coach_nodes: u64) -> anyhow::Result<()> {
        let turns = match &self.peer {
            Some(peer) => {
                self.arena_turns(binary, &format!("tbp:{peer}"), &["--think", "30"], 12)?
            }
            None => {
                let nodes = (10 * coach_nodes).to_string();
                self.arena_turns(binary, "max", &["--nodes", &nodes], 4)?
            }
        };
        self.print_share_of_mistakes("strong moves", &review_all(&turns)?);
        Ok(())
    }

    fn measure_bad_moves(&self, positions: &[Turn]) -> anyhow::Result<()> {
        let play_outs = PlayOuts::of(self.game)?;
        let mut rng = Chance(7);
        let mut bad = BadMoves::default();
        for _ in 0..self.positions {
            let turn = &positions[rng.below(positions.len())];
            bad.plant(turn, &play_outs, &mut rng)?;
        }
        self.print_share_of_mistakes("bad moves from the top ten", &bad.from_top);
        self.print_share_of_mistakes("bad moves from further down", &bad.from_below);
        self.print_share_of_mistakes("all bad moves", &[bad.from_top, bad.from_below].concat());
        Ok(())
    }

    pub(super) fn run(&self, binary: &Path) -> anyhow::Result<()> {
        let positions = self.measure_levels(binary)?;
        self.measure_strong_moves(binary, positions[0].question().nodes)?;
        self.measure_bad_moves(&positions)
    }
}
