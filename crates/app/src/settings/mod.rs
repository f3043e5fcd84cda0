//! The player's preferences.

mod edit;
mod file;
mod keymap;

use tilefall_rules::{Handling, Millis};

pub use self::edit::{Kept, SettingsEdit};
pub(crate) use self::keymap::{Action, Keymap};
use crate::Language;

/// Where a value is optional, unset leaves it to the host.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub(crate) keys: Keymap,
    /// For two people at one keyboard: the left one and the right one.
    pub(crate) shared_keys: [Keymap; 2],
    pub(crate) handling: Handling,
    /// For this long after the timer locks a piece, the hard-drop key is ignored.
    pub(crate) drop_guard: Millis,
    pub(crate) language: Option<Language>,
    /// An index into [`Theme::ALL`](crate::theme::Theme::ALL).
    pub(crate) theme: usize,
    pub(crate) marks: Option<bool>,
    pub(crate) reduced_motion: Option<bool>,
    pub(crate) sound: bool,
    /// A terminal is often somewhere that should stay quiet, so it has a switch of its own.
    pub(crate) terminal_sound: bool,
    pub(crate) volume: u8,
}

/// The settings' tables of bindings.
pub(crate) const KEY_TABLES: [&str; 4] = ["keys", "buttons", "left_keys", "right_keys"];

impl Settings {
    /// The bindings that one of [`KEY_TABLES`] changes.
    pub(crate) fn keymap(&self, table: usize) -> &Keymap {
        table
            .checked_sub(2)
            .map_or(&self.keys, |side| &self.shared_keys[side])
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            keys: Keymap::default(),
            shared_keys: Keymap::shared(),
            handling: Handling::default(),
            drop_guard: Millis(150),
            language: None,
            theme: 0,
            marks: None,
            reduced_motion: None,
            sound: true,
            terminal_sound: false,
            volume: 70,
        }
    }
}
