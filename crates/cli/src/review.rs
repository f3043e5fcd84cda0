//! `tilefall review`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::json;
use tilefall_app::{Commentator, Language};
use tilefall_bots::review::{Judgement, Turn, accuracy};
use tilefall_coach::review;
use tilefall_native::{FileError, system_language};
use tilefall_rules::Timeline;

use crate::game_choice::GameChoice;
use crate::output::progress_bar;

/// Print the coach's verdict on each move of a replay
///
/// A loss of 100 makes a mistake. Cells are lettered from the left and numbered from the floor.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A replay, or a file that `import` takes; - is standard input
    replay: PathBuf,
    #[command(flatten)]
    choice: GameChoice,
    /// The language of the reasons: en, es, ru, ja or zh [default: the system's]
    #[arg(long, value_name = "L")]
    lang: Option<Language>,
    /// Print one JSON object for each move
    #[arg(long)]
    json: bool,
}

/// One move of the replay, with what the coach makes of it.
struct ReviewedMove<'a> {
    /// The first move is number 1.
    number: u32,
    played: String,
    best: String,
    judgement: &'a Judgement,
}

impl ReviewedMove<'_> {
    fn to_json(&self, commentator: &Commentator) -> String {
        let judgement = self.judgement;
        let line = json!({
            "move": self.number,
            "played": self.played,
            "best": self.best,
            "loss": judgement.loss,
            "verdict": judgement.verdict,
            "reason": judgement.reason.map(|reason| commentator.reason(reason)),
        });
        line.to_string()
    }

    fn to_text(&self, commentator: &Commentator) -> String {
        let judgement = self.judgement;
        let verdict = commentator.verdict(judgement.verdict);
        let mut line = format!("{:4}  {:23}  {verdict:10}", self.number, self.played);
        if self.played != self.best {
            line += &format!("  -{:<3}  > {}", judgement.loss, self.best);
        }
        if let Some(reason) = judgement.reason {
            line += &format!("  {}", commentator.reason(reason));
        }
        line.trim_end().to_owned()
    }
}

fn read_timeline(path: &Path, choice: GameChoice) -> Result<Timeline, FileError> {
    let in_file = |error| FileError::new(path, error);
    let replay = choice.read_file(path)?;
    replay.verify().map_err(in_file)?;
    Timeline::new(replay, &mut |_, _| {}).map_err(in_file)
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let path = &arguments.replay;
    let timeline = read_timeline(path, arguments.choice)?;
    let commentator = Commentator::new(arguments.lang.unwrap_or_else(system_language));
    let mut out = io::stdout().lock();
    let bar = progress_bar(timeline.moves().into());
    let mut judgements = Vec::new();
    for index in 0..timeline.moves() {
        let Some(turn) = Turn::of(&timeline, index) else {
            break;
        };
        let judgement =
            review(timeline.replay(), &turn).map_err(|error| FileError::new(path, error))?;
        let reviewed = ReviewedMove {
            number: index + 1,
            played: turn.played.to_string(),
            best: judgement.best.moves[0].to_string(),
            judgement: &judgement,
        };
        let line = if arguments.json {
            reviewed.to_json(&commentator)
        } else {
            reviewed.to_text(&commentator)
        };
        bar.suspend(|| writeln!(out, "{line}"))?;
        bar.inc(1);
        judgements.push(judgement);
    }
    bar.finish_and_clear();
    if !arguments.json
        && let Some(accuracy) = accuracy(judgements.iter())
    {
        writeln!(out, "{}", commentator.accuracy(accuracy))?;
    }
    Ok(ExitCode::SUCCESS)
}
