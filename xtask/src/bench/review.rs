//! Whether the coach is right: against long play-outs, against strong players, and across the levels.

use std::ops::Range;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::ensure;
use tilefall_bots::review::{Judgement, Turn, Verdict, accuracy};
use tilefall_bots::{Chance, Level, Line, Move, Question};
use tilefall_rules::{Game, GameKind, Position, Replay, Rules, Setup, Status, Tally, Timeline};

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

/// How a play-out goes: its moves, each one's nodes, how many are run, and the least mean loss
/// that makes a move bad: in rows of attack, thousands of points, or balls on the board.
fn play_outs(game: GameKind) -> (u32, u64, usize, f64) {
    match game {
        GameKind::Blocks => (28, 6_000, 32, 3.0),
        GameKind::Chains => (45, 2_500, 12, 20.0),
        _ => (25, 1, 48, 3.0),
    }
}

fn make(game: &mut dyn Game, rules: &Rules, choice: &Move) -> Option<()> {
    for input in choice.inputs(rules, &game.visible())? {
        game.input(input, &mut |_, _| {}).ok()?;
    }
    while let Some(due) = game
        .next_change()
        .filter(|_| game.visible().falling.is_none())
    {
        game.advance(due, &mut |_, _| {});
    }
    Some(())
}

/// What comes of a move in the real game, with another future for each seed.
fn play_out(turn: &Turn, first: &Move, seed: usize) -> Option<f64> {
    let (rules, (moves, nodes, ..)) = (&turn.rules, play_outs(turn.rules.game()));
    let start = Position::of_moment(rules.game(), &turn.visible).start(0);
    let mut game = Setup::new(rules.clone(), format!("future {seed}"))
        .with_start(start)
        .ok()?
        .start();
    make(&mut *game, rules, first)?;
    let mut balls = 0;
    for _ in 0..moves {
        let visible = game.visible();
        balls += visible.board.filled().count();
        if visible.progress.is_over()
            || matches!(visible.tally, Tally::Chains(own) if own.best_chain_score > 5000)
        {
            continue;
        }
        let lines = Question {
            nodes,
            ..Question::new(rules, &visible, Level::Max)
        }
        .answer()
        .ok()?;
        lines
            .iter()
            .find_map(|line| make(&mut *game, rules, &line.moves[0]));
    }
    Some(match game.visible().tally {
        Tally::Blocks(own) => {
            f64::from(own.attack) - 30.0 * f64::from(game.progress().status == Status::Lost)
        }
        Tally::Chains(own) => own.best_chain_score as f64 / 1000.0,
        _ => -(balls as f64) / f64::from(moves),
    })
}

/// Bad is worse than the bot's move by the game's margin, and by two standard errors.
fn is_bad(best: &[f64], own: &[f64], margin: f64) -> bool {
    let (losses, count) = (
        Vec::from_iter(best.iter().zip(own).map(|(a, b)| a - b)),
        own.len() as f64,
    );
    let mean = losses.iter().sum::<f64>() / count;
    let variance = losses.iter().map(|loss| (loss - mean).powi(2)).sum::<f64>() / (count - 1.0);
    mean >= margin && mean >= 2.0 * (variance / count).sqrt()
}

impl Review {
    /// The turns of some games that a bot plays in the arena.
    fn turns(
        &self,
        binary: &Path,
        bot: &str,
        effort: &[&str],
        games: u32,
    ) -> anyhow::Result<Vec<Turn>> {
        let (folder, moves) = (
            tempfile::tempdir()?,
            if self.game == GameKind::Chains {
                "36"
            } else {
                "100"
            },
        );
        let mut command = Command::new(binary);
        command.args([
            "arena",
            self.game.name(),
            "practice",
            "--bot",
            bot,
            "--seed",
            &self.seed,
            "--moves",
            moves,
        ]);
        command
            .args(["--jobs", "1", "--games", &games.to_string()])
            .args(effort)
            .arg("--save")
            .arg(folder.path());
        ensure!(
            command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status()?
                .success(),
            "{command:?} failed"
        );
        let (mut files, mut turns) = (
            Vec::from_iter(
                std::fs::read_dir(folder.path())?
                    .flatten()
                    .map(|file| file.path()),
            ),
            Vec::new(),
        );
        files.sort();
        for file in files {
            let timeline = Timeline::new(
                Replay::from_json(&std::fs::read_to_string(file)?)?,
                &mut |_, _| {},
            )?;
            turns.extend((0..timeline.moves()).filter_map(|moves| Turn::of(&timeline, moves)));
        }
        Ok(turns)
    }

    fn tell(&self, what: &str, judgements: &[Judgement]) {
        let called = judgements
            .iter()
            .filter(|own| own.verdict >= Verdict::Mistake)
            .count();
        let share = 100.0 * called as f64 / judgements.len() as f64;
        println!(
            "{what} called a mistake or blunder: {called} of {} ({share:.1}%)",
            judgements.len()
        );
        if self.losses {
            let mut losses = Vec::from_iter(judgements.iter().map(|own| own.loss));
            losses.sort_unstable();
            println!("{losses:?}");
        }
    }

    fn plant(&self, turns: &[Turn]) -> anyhow::Result<()> {
        let (mut chance, mut found, (.., count, margin)) =
            (Chance(7), [Vec::new(), Vec::new()], play_outs(self.game));
        for _ in 0..self.positions {
            let turn = &turns[chance.below(turns.len())];
            let lines = Question {
                only: None,
                compares: false,
                ..turn.question()
            }
            .answer()?;
            let results = |line: &Line, seeds: Range<usize>| {
                seeds
                    .map(|seed| play_out(turn, &line.moves[0], seed))
                    .collect::<Option<Vec<_>>>()
            };
            let Some(best) = lines
                .first()
                .and_then(|line| results(line, 0..count))
                .filter(|_| lines.len() > 10)
            else {
                continue;
            };
            let mut fresh = None;
            for (kind, rank) in [
                (0, 1 + chance.below(9)),
                (0, 1 + chance.below(9)),
                (1, 10 + chance.below(lines.len() - 10)),
            ] {
                let is_worse = |best: &[f64], seeds| {
                    results(&lines[rank], seeds).is_some_and(|own| is_bad(best, &own, margin))
                };
                // Among so many moves some look bad by luck, so each must do so again in fresh futures.
                if is_worse(&best, 0..count)
                    && let Some(best) =
                        fresh.get_or_insert_with(|| results(&lines[0], count..3 * count))
                    && is_worse(best, count..3 * count)
                {
                    found[kind].push(
                        Turn {
                            played: lines[rank].moves[0].clone(),
                            ..turn.clone()
                        }
                        .review()?,
                    );
                }
            }
        }
        self.tell("bad moves from the top ten", &found[0]);
        self.tell("bad moves from further down", &found[1]);
        self.tell("all bad moves", &found.concat());
        Ok(())
    }

    pub(super) fn run(&self, binary: &Path) -> anyhow::Result<()> {
        let review = |turns: &[Turn]| {
            turns
                .iter()
                .map(Turn::review)
                .collect::<Result<Vec<_>, _>>()
        };
        let mut positions = Vec::new();
        for level in Level::ALL {
            let turns = self.turns(binary, level.name(), &[], 3)?;
            let (start, judgements) = (Instant::now(), review(&turns)?);
            let (seconds, share) = (
                100.0 * start.elapsed().as_secs_f64() / turns.len() as f64,
                accuracy(judgements.iter()),
            );
            println!(
                "{}: accuracy {:.1}, {seconds:.2} s for 100 moves",
                level.name(),
                share.unwrap_or(0.0)
            );
            positions.extend(turns.into_iter().filter(|_| level >= Level::Hard));
        }
        let tenfold = (10 * positions[0].question().nodes).to_string();
        let strong = match &self.peer {
            Some(peer) => self.turns(binary, &format!("tbp:{peer}"), &["--think", "30"], 12)?,
            None => self.turns(binary, "max", &["--nodes", &tenfold], 4)?,
        };
        self.tell("strong moves", &review(&strong)?);
        self.plant(&positions)
    }
}
