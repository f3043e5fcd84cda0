//! Edits a board, its queue and its hold, to play from or to share.

mod screen;
mod state;
mod view;

pub(crate) use self::state::Editor;
