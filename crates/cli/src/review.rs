//! `tilefall review`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;
use tilefall_app::{Commentator, Language};
use tilefall_bots::review::{Turn, accuracy};
use tilefall_native::{FileError, read_replay, system_language};
use tilefall_rules::Timeline;

/// Print the coach's verdict on each move of a replay
///
/// A loss of 100 makes a mistake. Cells are lettered from the left and numbered from the floor. Of
/// a match, the first player's moves are reviewed.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A replay file; - is standard input
    replay: PathBuf,
    /// The language of the reasons: en, es, ru, ja or zh [default: the system's]
    #[arg(long, value_name = "L")]
    lang: Option<Language>,
    /// Print one JSON object for each move
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let (path, mut out) = (&arguments.replay, io::stdout().lock());
    let replay = read_replay(path)?;
    let timeline = replay
        .verify()
        .and_then(|_| Timeline::new(replay, &mut |_, _| {}));
    let timeline = timeline.map_err(|error| FileError::new(path, error))?;
    let words = Commentator::new(arguments.lang.unwrap_or_else(system_language));
    let (bar, mut judgements) = (crate::progress_bar(timeline.moves().into()), Vec::new());
    for (number, turn) in
        (1..).zip((0..timeline.moves()).map_while(|moves| Turn::of(&timeline, moves)))
    {
        let judgement = turn.review().map_err(|error| FileError::new(path, error))?;
        let (played, best, loss) = (
            turn.played.to_string(),
            judgement.best.moves[0].to_string(),
            judgement.loss,
        );
        let reason = judgement.reason.map(|reason| words.reason(reason));
        let line = if arguments.json {
            json!({"move": number, "played": played, "best": best, "loss": loss, "verdict": judgement.verdict, "reason": reason}).to_string()
        } else {
            let better = if played == best {
                String::new()
            } else {
                format!("  -{loss:<3}  > {best}")
            };
            format!(
                "{number:4}  {played:23}  {:10}{better}  {}",
                words.verdict(judgement.verdict),
                reason.unwrap_or_default()
            )
        };
        bar.suspend(|| writeln!(out, "{}", line.trim_end()))?;
        bar.inc(1);
        judgements.push(judgement);
    }
    bar.finish_and_clear();
    if let Some(accuracy) = accuracy(judgements.iter()).filter(|_| !arguments.json) {
        writeln!(out, "{}", words.accuracy(accuracy))?;
    }
    Ok(ExitCode::SUCCESS)
}
