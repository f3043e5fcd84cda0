//! `tilefall learn`.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::bail;
use serde_json::json;
use tilefall_app::{Launch, LearnTab, Location, Run, Topic};
use tilefall_coach::{Catalogue, Lesson};
use tilefall_rules::GameKind;

use crate::position;

/// Open the lessons and puzzles
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The id of a lesson or a puzzle; a lesson file; or a fumen or puyop link, to be drilled
    #[arg(conflicts_with = "list")]
    lesson: Option<String>,
    /// Print the lessons
    #[arg(long)]
    list: bool,
    /// With --list, print one JSON object for each lesson
    #[arg(long, requires = "list")]
    json: bool,
    #[command(flatten)]
    host: crate::host::Arguments,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let catalogue = Catalogue::shipped()?;
    if arguments.list {
        list(&catalogue, arguments)?;
        return Ok(ExitCode::SUCCESS);
    }
    let launch = match &arguments.lesson {
        Some(source) => launch_of(source, &catalogue)?,
        None => Launch::Trail(Location::Learn(GameKind::ALL[0], LearnTab::Lessons).trail()),
    };
    arguments.host.run(launch)
}

fn launch_of(source: &str, catalogue: &Catalogue) -> anyhow::Result<Launch> {
    if let Some(listed) = catalogue.lesson(source) {
        let mut trail = Location::Learn(listed.lesson.game, LearnTab::Lessons).trail();
        trail.push(Location::Study(Topic::lesson(&listed.id)));
        return Ok(Launch::Trail(trail));
    }
    if let Some(puzzle) = catalogue.puzzle(source) {
        let topic = Topic::Puzzle {
            game: puzzle.theme.game,
            run: Run::Rated,
            id: Some(puzzle.id.clone()),
        };
        return Ok(Launch::Trail(Location::Study(topic).trail()));
    }
    let is_id = source != "-"
        && source
            .chars()
            .all(|letter| letter.is_alphanumeric() || letter == '-');
    if is_id && !Path::new(source).exists() {
        bail!(
            "there is no lesson, puzzle or file `{source:.80}`: `tilefall learn --list` names the lessons"
        );
    }
    let text = position::text_of(source)?;
    Lesson::read_and_try(&text).map_err(|error| position::error_in(source, error))?;
    Ok(Launch::Lesson(text))
}

fn list(catalogue: &Catalogue, arguments: &Arguments) -> io::Result<()> {
    let language = arguments.host.language();
    let mut out = io::stdout().lock();
    for &game in GameKind::ALL {
        for listed in catalogue.lessons(game) {
            let id = &listed.id;
            let title = listed.lesson.title.in_language(language.code());
            if arguments.json {
                writeln!(out, "{}", json!({"id": id, "game": game, "title": title}))?;
            } else {
                writeln!(out, "{id:24}{:8}{title}", game.name())?;
            }
        }
    }
    Ok(())
}
