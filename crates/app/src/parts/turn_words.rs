//! A turn in words, for a screen reader.

use tilefall_client::LiveGame;
use tilefall_rules::{Cell, Event};

use super::names::cell_name;
use crate::env::Env;

/// What the last move did and how things stand, so that a game of turns can be played by ear.
pub(super) fn turn_in_words(game: &LiveGame, env: Env<'_>) -> String {
    let text = env.text;
    let stage = game.stage();
    let ball = |tile| stage.game().tile_name(tile, text);
    let placed = |&(pos, tile): &Cell| format!("{} {}", ball(tile), cell_name(pos));

    let mut sentences = Vec::new();
    let mut appeared = Vec::new();
    for (_, event) in game.last_turn() {
        match event {
            Event::Moved(path, tile) => {
                let to = path.last().map(|&pos| cell_name(pos)).unwrap_or_default();
                sentences.push(text.with(
                    "turn-moved",
                    [("ball", ball(*tile).into()), ("cell", to.into())],
                ));
            }
            Event::Refused(pos) => {
                sentences.push(text.with("turn-refused", [("cell", cell_name(*pos).into())]));
            }
            Event::Popped(pop) => sentences.push(text.count("turn-cleared", pop.cells.len())),
            Event::Appeared(cell) => appeared.push(placed(cell)),
            _ => {}
        }
    }
    if !appeared.is_empty() {
        sentences.push(text.with("turn-appeared", [("balls", text.list(appeared).into())]));
    }
    let visible = stage.visible();
    let next = text.list(visible.next.iter().copied().map(ball));
    sentences.push(format!("{}: {next}.", text.get("next")));
    sentences.push(format!(
        "{}: {}.",
        text.get("score"),
        text.number(visible.progress.score)
    ));
    if let Some(tilefall_bots::Move::Ball(from, to)) = game.hint() {
        sentences.push(format!(
            "{}: {}, {}.",
            text.get("hint"),
            cell_name(*from),
            cell_name(*to)
        ));
    }
    sentences.join(" ")
}
