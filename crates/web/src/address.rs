//! What the page's address asks for, and the note that lets a reload continue a game.

use tilefall_app::{GameRequest, Language, Launch, Visit};
use tilefall_rules::{GameKind, Position, ReadError, Rules};
use web_sys::UrlSearchParams;

use crate::dom::{tab_notes, window};

const PLAYING: &str = "tilefall-playing";

fn parameter(name: &str) -> Option<String> {
    UrlSearchParams::new_with_str(&window().location().search().ok()?)
        .ok()?
        .get(name)
        .filter(|value| !value.is_empty())
}

pub(crate) fn language() -> Option<Language> {
    parameter("lang")?.parse().ok()
}

/// This page, taken as a server.
pub(crate) fn here() -> Option<Visit> {
    Visit::to(&window().location().href().ok()?)
}

pub(crate) fn launch() -> Result<Launch, String> {
    if let Some(visit) = here().filter(|visit| visit.room.is_some() || visit.replay.is_some()) {
        return Ok(Launch::Visit(visit));
    }

    if let Some(key) = playing().filter(|_| is_a_return()) {
        return Ok(Launch::Continue(key));
    }
    order()
        .map(|order| order.map_or(Launch::Menu, |order| Launch::Play(order.into())))
        .map_err(|error| error.to_string())
}

fn order() -> Result<Option<GameRequest>, ReadError> {
    let (game, mode) = (
        parameter("game")
            .map(|game| game.parse::<GameKind>())
            .transpose()?,
        parameter("mode"),
    );
    let position = position()
        .map(|text| Position::read(&text, game))
        .transpose()?;
    let Some(game) = game.or(position.as_ref().map(Position::game)) else {
        return Ok(None);
    };
    let rules = Rules::standard(game, mode.as_deref().unwrap_or(game.default_mode()))?;
    let order = match position {
        Some(position) => GameRequest::at(&position, 0, mode.and(Some(&rules)))?,
        None => GameRequest::new(rules),
    };
    Ok(Some(GameRequest {
        seed: parameter("seed"),
        ..order
    }))
}

/// What follows `from=`. It is taken raw, as links are often put there without escaping their
/// `+`, `&` and `#`.
fn position() -> Option<String> {
    let address = window().location().href().ok()?;
    let (_, rest) = address
        .split_once("?from=")
        .or_else(|| address.split_once("&from="))?;
    let ours = ["&game=", "&mode=", "&seed=", "&lang="]
        .into_iter()
        .filter_map(|key| rest.find(key));
    let text = &rest[..ours.min().unwrap_or(rest.len())];
    // Only a fumen has a use for `+`. Elsewhere it stands for a space.
    Some(if text.contains('@') || text.contains("%40") {
        text.into()
    } else {
        text.replace('+', " ")
    })
}

/// Whether the page came by a reload or the back button, and not by a link.
fn is_a_return() -> bool {
    let kind = || {
        js_sys::Reflect::get(
            &window()
                .performance()?
                .get_entries_by_type("navigation")
                .get(0),
            &"type".into(),
        )
        .ok()
    };
    kind().is_some_and(|kind| kind != "navigate")
}

fn playing() -> Option<String> {
    tab_notes()?.get_item(PLAYING).ok()?
}

pub(crate) fn note_playing(key: Option<&str>) {
    // Without the note, the menu still offers to continue.
    let _ = tab_notes().map(|notes| {
        key.map_or_else(
            || notes.remove_item(PLAYING),
            |key| notes.set_item(PLAYING, key),
        )
    });
}
