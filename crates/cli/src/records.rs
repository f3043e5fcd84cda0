//! `tilefall records`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, UNIX_EPOCH};

use serde_json::json;
use tilefall_native::read_library;
use tilefall_rules::Record;

/// Print your best result in each mode
///
/// Records come from the saved replays of ranked games. A file that cannot be read is named on
/// standard error, and hides no other.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Print one JSON object for each mode
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let saved = read_library();
    let mut out = io::stdout().lock();
    saved.errors.iter().for_each(|error| crate::complain(error));
    let standings = saved.library.standings();
    if standings.is_empty() && !arguments.json {
        writeln!(out, "No records yet. Finish a ranked game to set one.")?;
    }
    for standing in standings {
        let (best, games) = (standing.best, standing.results.len());
        let played = UNIX_EPOCH + Duration::from_secs(best.played.min(u32::MAX.into()));
        let (played, file) = (
            humantime::format_rfc3339_seconds(played).to_string(),
            saved.file_of(best),
        );
        if arguments.json {
            let line = json!({
                "game": best.game, "mode": best.mode, "record": best.record,
                "score": best.progress.score, "time_ms": best.progress.time,
                "games": games, "started_at": played, "replay": file.to_string_lossy(),
            });
            writeln!(out, "{line}")?;
            continue;
        }
        let result = match best.record {
            Record::Time => crate::verify::stopwatch(best.progress.time),
            _ => best.progress.score.to_string(),
        };
        let name = format!("{} {}", best.game, best.mode);
        let file = file.to_string_lossy().replace(char::is_control, "?");
        writeln!(
            out,
            "{name:16}{result:>12}  {played:.10}  best of {games:<5} {file}"
        )?;
    }
    Ok(ExitCode::SUCCESS)
}
