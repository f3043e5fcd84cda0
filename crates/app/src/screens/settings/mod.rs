//! The settings. Each change takes effect, and is saved, at once.

mod backups;
mod bindings;
mod screen;
mod try_out;

pub(crate) use self::backups::Backups;
pub(crate) use self::bindings::Bindings;
pub(crate) use self::screen::SettingsScreen;
pub(crate) use self::try_out::TryOut;
