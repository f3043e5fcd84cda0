//! Everything that is kept on disk.

mod files;
mod home;
mod library;
mod store;

pub(crate) use self::files::write_atomically;
pub use self::files::{FileError, read_replay, read_text};
pub(crate) use self::home::Home;
pub(crate) use self::store::Store;
