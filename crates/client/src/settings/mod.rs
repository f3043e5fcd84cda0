//! The player's preferences.

mod keymap;
mod reader;
mod store;
mod table;

pub use self::keymap::{Action, KeyTable, Keymap};
pub use self::store::{Binding, Settings};
pub use self::table::{SETTINGS, Section, Setting, SettingId, SettingKind, Unit, Value};
