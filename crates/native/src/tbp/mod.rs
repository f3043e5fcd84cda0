//! The Tetris Bot Protocol, from both ends.

mod outsider;
mod serve;
mod wire;

pub(crate) use self::outsider::Outsider;
pub use self::serve::serve;
