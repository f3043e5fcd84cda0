//! The saved games, the newest first: to watch, continue, review, star or delete.

mod listing;
mod screen;
mod summary;

pub(crate) use self::screen::Replays;
