//! `tilefall puzzles`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;
use serde_json::{Value, json};
use tilefall_coach::{Catalogue, Puzzle, Theme};
use tilefall_rules::GameKind;

use crate::wrong_usage;

/// List a game's puzzles
///
/// `tilefall learn ID` opens one, and `tilefall solve ID` solves it. A rating is an estimate.
#[derive(clap::Args)]
#[command(after_help = themes_help())]
pub(crate) struct Arguments {
    /// blocks, chains or lines
    game: GameKind,
    /// Only the puzzles of one theme, listed below
    #[arg(long, value_name = "T")]
    theme: Option<String>,
    /// Print one JSON object for each puzzle, with a solution as a replay
    #[arg(long)]
    json: bool,
}

fn theme_names(game: GameKind) -> String {
    let names: Vec<&str> = Theme::all_of(game).map(|theme| theme.name).collect();
    names.join(", ")
}

fn themes_help() -> String {
    let mut help = String::from("Themes:");
    for &game in GameKind::ALL {
        help += &format!("\n  {:8}{}", game.name(), theme_names(game));
    }
    help
}

fn theme_named(name: &str, game: GameKind) -> &'static Theme {
    match Theme::named(name) {
        Some(theme) if theme.game == game => theme,
        _ => wrong_usage(
            "puzzles",
            format!(
                "{game} has no theme `{name:.40}`: it has {}",
                theme_names(game)
            ),
        ),
    }
}

fn to_json(puzzle: &Puzzle) -> anyhow::Result<Value> {
    let replay = puzzle.drill()?.demonstration();
    let replay =
        replay.with_context(|| format!("the solution of {} cannot be played", puzzle.id))?;
    Ok(json!({
        "id": puzzle.id,
        "theme": puzzle.theme.name,
        "rating": puzzle.rating,
        "solution": serde_json::from_str::<Value>(&replay.to_json())?,
    }))
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let game = arguments.game;
    let theme = arguments.theme.as_ref().map(|name| theme_named(name, game));
    let catalogue = Catalogue::shipped()?;
    let mut out = io::stdout().lock();
    if !arguments.json {
        writeln!(out, "{:10}{:15}rating", "id", "theme")?;
    }
    for puzzle in catalogue.puzzles(game) {
        if theme.is_some_and(|theme| theme != puzzle.theme) {
            continue;
        }
        if arguments.json {
            writeln!(out, "{}", to_json(puzzle)?)?;
        } else {
            writeln!(
                out,
                "{}  {:16}{:5}",
                puzzle.id, puzzle.theme.name, puzzle.rating
            )?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
