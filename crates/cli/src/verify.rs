//! `tilefall verify`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use tilefall_native::{FileError, printable};
use tilefall_rules::{Report, Standing, Status};

use crate::game_choice::GameChoice;
use crate::output::{ignore_closed_pipe, print_error, printable_path, stopwatch};

/// Run replays and print where each ends
///
/// A replay fails if it cannot be read, holds an illegal move, or claims a result that its inputs
/// do not give. The others are still checked, and the exit status is 1.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Replays, or files that `import` takes; - is standard input
    #[arg(value_name = "REPLAY", required = true)]
    replays: Vec<PathBuf>,

    #[command(flatten)]
    choice: GameChoice,

    /// Print one JSON object for each replay
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let mut out = io::stdout().lock();
    let mut status = ExitCode::SUCCESS;
    for path in &arguments.replays {
        let printed = match verify(path, arguments.choice) {
            Ok(report) if arguments.json => writeln!(out, "{}", report.to_json()),
            Ok(report) => describe(&printable_path(path), &report, &mut out),
            Err(error) => {
                print_error(&error);
                status = ExitCode::FAILURE;
                continue;
            }
        };
        // The status speaks for every replay.
        ignore_closed_pipe(printed)?;
    }
    Ok(status)
}

fn verify(path: &Path, choice: GameChoice) -> Result<Report, FileError> {
    let replay = choice.read_file(path)?;
    replay.verify().map_err(|error| FileError::new(path, error))
}

fn describe(name: &str, report: &Report, out: &mut impl Write) -> io::Result<()> {
    let progress = report.progress;
    let status = match progress.status {
        Status::Won => "won",
        Status::Lost => "lost",
        _ => "playing",
    };
    let time = stopwatch(progress.time);
    writeln!(
        out,
        "{name}: {} {}, {status} at {time}",
        report.game, report.mode
    )?;
    write!(out, "  score {}", progress.score)?;
    for (figure, count) in report.counts() {
        write!(out, ", {} {count}", figure.replace('_', " "))?;
    }
    writeln!(out, ", hash {}", report.hash)?;
    for row in &report.board {
        writeln!(out, "  {row}")?;
    }
    if let Some(opponent) = report.opponent() {
        describe("against", opponent, out)?;
    }
    let mut lines: Vec<(usize, &Standing)> = (1..).zip(report.standings()).collect();
    lines.sort_by_key(|(_, line)| line.placing);
    for (player, line) in lines {
        let name = printable(line.name.as_deref().unwrap_or("-"));
        let time = stopwatch(line.time_ms);
        let Standing {
            placing, knockouts, ..
        } = line;
        writeln!(
            out,
            "  {placing}. player {player}, {name}: {time}, knockouts {knockouts}"
        )?;
    }
    Ok(())
}
