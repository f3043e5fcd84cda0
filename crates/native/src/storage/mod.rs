//! Everything that is kept on disk.

mod files;
mod home;
mod library;
mod replays;
mod scanner;
mod trash;
mod worker;

#[cfg(feature = "window")]
pub(crate) use self::files::read_for_app;
pub(crate) use self::files::write_atomically;
pub use self::files::{FileError, read_replay, read_text, write_replay};
pub(crate) use self::home::Home;
pub use self::home::data_folder;
pub use self::library::{SavedGames, read_library};
pub(crate) use self::worker::Storage;
