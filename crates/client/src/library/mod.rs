//! The saved games: their list, and the loading of their replays.

mod list;
mod loader;

pub(crate) use self::list::STARRED;
pub use self::list::{Library, Standing};
pub(crate) use self::loader::Loader;
pub use self::loader::{Load, ReplayRef};
