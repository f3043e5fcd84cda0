//! `tilefall solve`.

mod clears;
mod puzzle;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use serde_json::json;
use tilefall_bots::Move;
use tilefall_coach::{Catalogue, Filling, play_moves};
use tilefall_native::{FileError, read_text, write_replay};
use tilefall_rules::{GameKind, Position, ReadError, RecordedGame, Replay, Rules, Setup, limits};

use crate::output::{leave_no_half_file, print_error};
use crate::position;

const AFTER_HELP: &str = "\
A pattern is written as for solution-finder: T is that piece, * is any, [SZ] is one of those, [^T]
is any other, and *p4 or [IJL]p2 is so many different ones in any order. *! is a whole bag.

A move names each cell by its column, from a, and its row, from 1, on the board that the earlier
moves have left. A perfect clear is also drawn whole, as if no row had been taken away.

Examples:
  tilefall solve board.txt --queue '*p4'
  tilefall solve 'https://ishikawapuyo.net/simu/pn.html?...' --save solution.json";

/// Find the perfect clears of a Blocks position, or the solutions of a puzzle
///
/// Finding none is no failure. A search that is too large to finish says so, with status 1.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Arguments {
    /// A fumen, a link, a puzzle's id, or a file with a link, a board as text or a replay
    #[arg(allow_hyphen_values = true)]
    position: String,
    /// The queues to try, as a pattern [default: the position's own]
    #[arg(long, value_name = "PATTERN")]
    queue: Option<String>,
    /// The lines to clear [default: the fewest that any queue can]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    lines: Option<u8>,
    /// Allow no soft drop: each piece falls straight from above
    #[arg(long)]
    hard_drop: bool,
    /// Change the rules by the keys of a TOML file. A [goal] in it makes the position a puzzle
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Find every distinct solution
    #[arg(long)]
    all: bool,
    /// The threads that share a pattern's queues [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Write one solution as a replay
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// What a search has found.
struct Findings {
    queues: u64,
    solved: u64,
    /// The lines that its perfect clears have.
    lines: Option<u8>,
    /// Why there can be no solution, where counting shows it.
    obstacle: Option<String>,
    /// One solution, if there is any.
    example: Option<Example>,
    /// Every distinct one, if that was asked for.
    all: Option<Vec<Vec<Move>>>,
}

/// A solution, and a game in which it can be played.
struct Example {
    setup: Setup,
    moves: Vec<Move>,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let setup = read_setup(arguments)?;
    let findings = if setup.rules().has_goal() {
        puzzle::solve(&setup, arguments)?
    } else if setup.rules().game() == GameKind::Blocks {
        clears::solve(&setup, arguments)?
    } else {
        bail!(
            "this {} position has no goal: give one as the [goal] of --rules",
            setup.rules().game()
        );
    };
    if let Some(path) = &arguments.save {
        save(findings.example.as_ref(), path)?;
    }
    let mut out = io::stdout().lock();
    if arguments.json {
        writeln!(out, "{}", findings.to_json())?;
    } else {
        findings.describe(&mut out)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn read_setup(arguments: &Arguments) -> anyhow::Result<Setup> {
    let setup = read_given_setup(&arguments.position)?;
    let Some(path) = &arguments.rules else {
        return Ok(setup);
    };
    let text = read_text(path, limits::TEXT_BYTES)?;
    let rules = changed_rules(setup.rules(), &text).map_err(|error| FileError::new(path, error))?;
    let start = setup.start_position().cloned().unwrap_or_default();
    Ok(Setup::new(rules, setup.seed()).with_start(start)?)
}

/// A puzzle keeps its goal. Anything else is played by `practice`, whatever mode the file names.
fn changed_rules(rules: &Rules, text: &str) -> Result<Rules, ReadError> {
    if rules.has_goal() {
        return rules.with_toml(text);
    }
    Rules::from_toml(text, Some(rules.game()), Some("practice"))
}

fn read_given_setup(source: &str) -> anyhow::Result<Setup> {
    let is_id = source.chars().all(|letter| letter.is_ascii_alphanumeric());
    if is_id && let Some(puzzle) = Catalogue::shipped()?.puzzle(source) {
        return Ok(puzzle.setup()?);
    }
    let text = position::text_of(source)?;
    let read = || {
        let position = if position::is_replay(&text) {
            let replay = Replay::from_json(&text)?;
            if replay.setup().rules().has_goal() {
                return Ok(replay.setup().clone());
            }
            Position::of_replay(replay)?
        } else {
            Position::read(&text, None)?
        };
        Setup::new(position.rules()?, "").with_start(position.start(0))
    };
    read().map_err(|error| position::error_in(source, error))
}

fn save(example: Option<&Example>, path: &Path) -> anyhow::Result<()> {
    let Some(Example { setup, moves }) = example else {
        print_error(&"there is no solution to save");
        return Ok(());
    };
    let game = play_moves(RecordedGame::new(setup.clone()), moves);
    let game =
        game.context("by these rules, the pieces fall too fast for the solution to be played")?;
    leave_no_half_file()?;
    Ok(write_replay(&game.into_replay(), path)?)
}

impl Findings {
    fn to_json(&self) -> serde_json::Value {
        let mut object = json!({"queues": self.queues, "solved": self.solved});
        if let Some(lines) = self.lines {
            object["lines"] = lines.into();
        }
        if let Some(all) = &self.all {
            object["solutions"] = all.len().into();
        }
        object
    }

    fn describe(&self, out: &mut impl Write) -> io::Result<()> {
        let Some(example) = &self.example else {
            return match &self.obstacle {
                Some(obstacle) => writeln!(out, "No solution: {obstacle}."),
                None => writeln!(out, "No solution."),
            };
        };
        if let Some(lines) = self.lines
            && self.queues == 1
        {
            writeln!(out, "{lines}-line perfect clear")?;
        } else if let Some(lines) = self.lines {
            let percent = (self.solved * 10_000 / self.queues) as f64 / 100.0;
            writeln!(
                out,
                "{lines}-line perfect clear: {} of {} queues, {percent:.2}%",
                self.solved, self.queues
            )?;
        }
        let solutions = self
            .all
            .as_deref()
            .unwrap_or(std::slice::from_ref(&example.moves));
        if self.all.is_some() {
            writeln!(out, "Distinct solutions: {}", solutions.len())?;
        }
        let mut board = example.setup.start().visible().board;
        board.take_full_rows();
        for moves in solutions {
            let names: Vec<String> = moves.iter().map(Move::to_string).collect();
            writeln!(out, "\n{}", names.join(", "))?;
            if self.lines.is_some() {
                for row in GameKind::Blocks.board_text(&Filling::of(&board, moves).board) {
                    writeln!(out, "  {row}")?;
                }
            }
        }
        if self.lines.is_some()
            && let Some(Ok(link)) = Filling::pages(&board, solutions).map(|pages| pages.to_link())
        {
            writeln!(out, "\n{link}")?;
        }
        Ok(())
    }
}
