//! What the page's address asks for, and the note that lets a reload continue a game.

use tilefall_app::{Language, Launch, Order};
use tilefall_rules::{GameKind, Rules};
use web_sys::{Storage, UrlSearchParams};

use crate::dom::window;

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

pub(crate) fn launch() -> Result<Launch, String> {
    if let Some(key) = playing().filter(|_| is_a_return()) {
        return Ok(Launch::Continue(key));
    }
    let Some(game) = parameter("game") else { return Ok(Launch::Menu) };
    let game = game.parse::<GameKind>().map_err(|error| error.to_string())?;
    let rules = Rules::standard(game, parameter("mode").as_deref().unwrap_or(game.default_mode()));
    Ok(Launch::Play(
        Order { seed: parameter("seed"), ..Order::new(rules.map_err(|error| error.to_string())?) }
            .into(),
    ))
}

/// Whether the page came by a reload or the back button, and not by a link.
fn is_a_return() -> bool {
    let kind = || {
        js_sys::Reflect::get(
            &window().performance()?.get_entries_by_type("navigation").get(0),
            &"type".into(),
        )
        .ok()
    };
    kind().is_some_and(|kind| kind != "navigate")
}

/// Each tab has its own.
fn notes() -> Option<Storage> {
    window().session_storage().ok()?
}

fn playing() -> Option<String> {
    notes()?.get_item(PLAYING).ok()?
}

pub(crate) fn note_playing(key: Option<&str>) {
    // Without the note, the menu still offers to continue.
    let _ = notes().map(|notes| {
        key.map_or_else(|| notes.remove_item(PLAYING), |key| notes.set_item(PLAYING, key))
    });
}
