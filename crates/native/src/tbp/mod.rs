//! The Tetris Bot Protocol (TBP), from both ends.

mod last_words;
mod lines;
mod message;
mod placement;
mod process;
mod serve;
mod state;
mod thinking;

pub use self::process::TbpError;
pub(crate) use self::process::TbpProcess;
pub use self::serve::serve;
