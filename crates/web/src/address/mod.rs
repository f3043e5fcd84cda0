//! The page's address: the links that start something, and the place after `#`.

mod history;
mod link;

use tilefall_app::{Language, Launch, Location, Trouble, Visit};

pub(crate) use self::history::History;
use self::link::Link;
use crate::dom::window;
use crate::tab_storage;

/// The language that this tab's link asked for, until the player picks another.
const LANGUAGE_KEY: &str = "tilefall-language";

/// What the page was opened for.
pub(crate) struct Arrival {
    /// What to show, or why the menu is shown in its place.
    pub(crate) launch: Result<Launch, Trouble>,
    pub(crate) language: Option<Language>,
    pub(crate) history: History,
}

impl Arrival {
    /// Reads the address. The first change of the history removes a link's parameters from it.
    pub(crate) fn read() -> Self {
        let link = Link::read();
        let mut history = History::new(link.is_present());
        let reloaded_trail = history.take_reloaded_trail();
        let language = if reloaded_trail.is_some() {
            tab_storage::read::<String>(LANGUAGE_KEY).and_then(|code| code.parse().ok())
        } else {
            link.language()
        };
        match language {
            Some(language) => tab_storage::write(LANGUAGE_KEY, &language.code()),
            None => forget_link_language(),
        }
        let launch = match (reloaded_trail, link.launch()) {
            (Some(trail), _) => Ok(Launch::Trail(trail)),
            (None, Ok(Some(launch))) => Ok(launch),
            (None, Ok(None)) => bookmarked_trail().map(Launch::Trail),
            (None, Err(error)) => Err(Trouble::Unplayable(error.to_string())),
        };
        Self {
            launch,
            language,
            history,
        }
    }
}

/// Call when the player has picked a language, so that a reload keeps to it.
pub(crate) fn forget_link_language() {
    tab_storage::remove(LANGUAGE_KEY);
}

/// This page, taken as a server.
pub(crate) fn this_site() -> Option<Visit> {
    Visit::to(&window().location().href().ok()?)
}

fn current_hash() -> Option<String> {
    window().location().hash().ok()
}

/// The way to the place that is named after `#`.
fn bookmarked_trail() -> Result<Vec<Location>, Trouble> {
    let hash = current_hash();
    let address = hash.as_deref().and_then(|hash| hash.strip_prefix('#'));
    let address = address.unwrap_or("/");
    match address.parse::<Location>() {
        Ok(location) => Ok(location.trail()),
        Err(_) => Err(Trouble::UnknownAddress(address.into())),
    }
}
