//! `tilefall insights`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::ExitCode;

use serde_json::{Value, json};
use tilefall_app::{Commentator, Language, RECENT_GAMES};
use tilefall_coach::review::{GameFaults, Weakness, weaknesses};
use tilefall_native::{FileError, read_library, system_language};
use tilefall_rules::GameKind;

use crate::game_choice::GameChoice;
use crate::output::{print_error, printable_path, progress_bar};
use crate::review::{read_transcript, review_moves};

/// Print the three faults that cost most in your recent games, and what to practise
///
/// It reviews the saved games that you played or imported. Of an imported match, the side whose
/// name is in more of your imports is taken to be yours.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// blocks, chains or lines [default: all of them]
    game: Option<GameKind>,
    /// How many games to go by [default: 20]
    #[arg(long, value_name = "N")]
    last: Option<NonZeroUsize>,
    /// The language of the faults: en, es, ru, ja or zh [default: the system's]
    #[arg(long, value_name = "L")]
    lang: Option<Language>,
    /// Print one JSON object for each fault
    #[arg(long)]
    json: bool,
}

fn review_game(file: &Path) -> Result<GameFaults, FileError> {
    let transcript = read_transcript(file, GameChoice::default())?;
    let mut judgements = Vec::new();
    for reviewed in review_moves(&transcript) {
        let reviewed = reviewed.map_err(|error| FileError::new(file, error))?;
        judgements.push(reviewed.judgement);
    }
    Ok(GameFaults::of(
        transcript.replay().setup().rules(),
        &judgements,
    ))
}

fn to_json(weakness: &Weakness, example: &Path, commentator: &Commentator) -> Value {
    let training = weakness.kind.training(weakness.game);
    json!({
        "game": weakness.game,
        "reason_code": weakness.kind.code(),
        "name": commentator.weakness(weakness.kind),
        "count": weakness.count,
        "loss": weakness.loss,
        "trend": weakness.trend.map(|trend| trend.name()),
        "replay": example.to_string_lossy(),
        "move": weakness.example.index + 1,
        "lesson": training.lesson,
        "theme": training.theme,
    })
}

fn to_text(weakness: &Weakness, example: &Path, commentator: &Commentator) -> String {
    let game = weakness.game;
    let training = weakness.kind.training(game);
    let lines = [
        format!("{} ({game})", commentator.weakness(weakness.kind)),
        commentator.frequency(weakness.count, weakness.trend),
        format!(
            "{} #{}",
            printable_path(example),
            weakness.example.index + 1
        ),
        format!("tilefall learn {}", training.lesson),
    ];
    lines.join("\n   ")
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let saved = read_library();
    for error in &saved.errors {
        print_error(error);
    }
    let count = arguments.last.map_or(RECENT_GAMES, NonZeroUsize::get);
    let entries = saved.library.recent_games(arguments.game, count);
    let bar = progress_bar(
        entries
            .iter()
            .map(|entry| u64::from(entry.progress.moves))
            .sum(),
    );
    let mut files = Vec::new();
    let mut games = Vec::new();
    for entry in entries {
        let file = saved.file_of(entry);
        match review_game(&file) {
            Ok(faults) => {
                files.push(file);
                games.push(faults);
            }
            Err(error) => bar.suspend(|| print_error(&error)),
        }
        bar.inc(entry.progress.moves.into());
    }
    bar.finish_and_clear();

    let found = weaknesses(&games.iter().collect::<Vec<_>>());
    let commentator = Commentator::new(arguments.lang.unwrap_or_else(system_language));
    let mut out = io::stdout().lock();
    if !arguments.json {
        writeln!(out, "{}", commentator.basis(games.len(), !found.is_empty()))?;
    }
    for (number, weakness) in (1..).zip(&found) {
        let example = &files[weakness.example.game];
        if arguments.json {
            writeln!(out, "{}", to_json(weakness, example, &commentator))?;
        } else {
            writeln!(
                out,
                "\n{number}. {}",
                to_text(weakness, example, &commentator)
            )?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
