//! A bot for each game: what it is asked, how it searches, and how its choice becomes inputs.
//!
//! A bot is given only what a player can see. It reads no clock: its work is counted in nodes, and
//! whoever has a clock turns time into those.
//!
//! This crate is internal to tilefall and makes no promise of a stable interface.

pub mod blocks;
pub mod chains;
pub mod lines;
pub mod review;

mod chance;
mod level;
mod pilot;
mod question;
mod simd;
mod watch;

pub use chance::Chance;
pub use level::{Level, UnknownLevel};
pub use pilot::{Pilot, PilotStep};
pub use question::{Line, Move, Question, Search, Unsupported};
pub use simd::Path;
