//! `tilefall records`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, UNIX_EPOCH};

use serde_json::json;
use tilefall_native::read_library;

use crate::output::{print_error, printable_path, stopwatch};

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

/// Formats Unix seconds as an RFC 3339 timestamp.
fn timestamp(unix_seconds: u64) -> String {
    // A replay may claim any date, and humantime cannot format one past the year 9999.
    let unix_seconds = unix_seconds.min(u32::MAX.into());
    let time = UNIX_EPOCH + Duration::from_secs(unix_seconds);
    humantime::format_rfc3339_seconds(time).to_string()
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let saved = read_library();
    for error in &saved.errors {
        print_error(error);
    }
    let mut out = io::stdout().lock();
    let standings = saved.library.standings();
    if standings.is_empty() && !arguments.json {
        writeln!(out, "No records yet. Finish a ranked game to set one.")?;
    }
    for standing in standings {
        let best = standing.best;
        let games = standing.results.len();
        let started_at = timestamp(best.played);
        let file = saved.file_of(best);
        let custom_name = best.custom.as_ref().map(|custom| &custom.name);
        if arguments.json {
            // A rule file's record must not pass for that of the mode that it changes.
            let mode = if custom_name.is_some() {
                "custom"
            } else {
                &best.mode
            };
            let line = json!({
                "game": best.game,
                "mode": mode,
                "name": custom_name,
                "record": best.record,
                "score": best.progress.score,
                "time_ms": best.progress.time,
                "moves": best.progress.moves,
                "games": games,
                "tries": standing.tries,
                "recent_mean": standing.form().recent_mean,
                "started_at": started_at,
                "replay": file.to_string_lossy(),
            });
            writeln!(out, "{line}")?;
        } else {
            let name = format!("{} {}", best.game, custom_name.unwrap_or(&best.mode));
            let result = if best.record.is_a_time() {
                stopwatch(best.progress.time)
            } else {
                best.record.figure(&best.progress).to_string()
            };
            let date = &started_at[.."YYYY-MM-DD".len()];
            let file = printable_path(&file);
            writeln!(
                out,
                "{name:18}{result:>12}  {date}  best of {games:<5} {file}"
            )?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
