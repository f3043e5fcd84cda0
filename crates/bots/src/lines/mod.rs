//! The Lines bot: a worth for each board that it has learned by playing, and a short look ahead.

pub(crate) mod coach;

mod board;
mod geometry;
mod learn;
mod lookahead;
mod moves;
mod patterns;
mod worth;

pub use self::learn::Learner;
pub(crate) use self::lookahead::Lookahead;
