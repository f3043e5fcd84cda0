//! The Lines bot: a worth for each board that it has learned by playing, and a short look ahead.

mod board;
mod geometry;
mod learn;
mod lookahead;
mod moves;
mod worth;

pub use self::learn::Learner;
pub(crate) use self::lookahead::Lookahead;
