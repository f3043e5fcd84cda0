//! `tilefall verify`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use tilefall_native::{FileError, read_replay};
use tilefall_rules::{Millis, Report, Status};

/// Run replays and print where each ends
///
/// A replay fails if it cannot be read, holds an illegal move, or claims a result that its inputs
/// do not give. The others are still checked, and the exit status is 1.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Replay files; - is standard input
    #[arg(value_name = "REPLAY", required = true)]
    replays: Vec<PathBuf>,

    /// Print one JSON object for each replay
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let (mut out, mut status) = (io::stdout().lock(), ExitCode::SUCCESS);
    for path in &arguments.replays {
        match read_replay(path)
            .and_then(|replay| replay.verify().map_err(|error| FileError::new(path, error)))
        {
            Ok(report) if arguments.json => writeln!(out, "{}", report.to_json())?,
            Ok(report) => describe(path, &report, &mut out)?,
            Err(error) => {
                crate::complain(&error);
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}

pub(crate) fn stopwatch(Millis(ms): Millis) -> String {
    format!("{}:{:02}.{:03}", ms / 60_000, ms / 1000 % 60, ms % 1000)
}

fn describe(path: &Path, report: &Report, out: &mut impl Write) -> io::Result<()> {
    let (name, progress) = (
        path.to_string_lossy().replace(char::is_control, "?"),
        report.progress,
    );
    let status = match progress.status {
        Status::Won => "won",
        Status::Lost => "lost",
        _ => "playing",
    };
    writeln!(
        out,
        "{name}: {} {}, {status} at {}",
        report.game,
        report.mode,
        stopwatch(progress.time)
    )?;
    let counts = report
        .counts()
        .into_iter()
        .map(|(name, count)| format!(", {} {count}", name.replace('_', " ")));
    writeln!(
        out,
        "  score {}{}, hash {}",
        progress.score,
        counts.collect::<String>(),
        report.hash
    )?;
    report
        .board
        .iter()
        .try_for_each(|row| writeln!(out, "  {row}"))?;
    report
        .opponent()
        .map_or(Ok(()), |other| describe(Path::new("against"), other, out))
}
