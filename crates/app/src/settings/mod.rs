//! The player's preferences.

mod file;
mod keymap;

use tilefall_rules::{Handling, Millis};

pub(crate) use self::keymap::{Action, Keymap};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub(crate) keys: Keymap,
    pub(crate) handling: Handling,
    /// For this long after the timer locks a piece, the hard-drop key is ignored.
    pub(crate) drop_guard: Millis,
    /// Unset, marks show only where there is no colour.
    pub(crate) marks: Option<bool>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            keys: Keymap::default(),
            handling: Handling::default(),
            drop_guard: Millis(150),
            marks: None,
        }
    }
}
