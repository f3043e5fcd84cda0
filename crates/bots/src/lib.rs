//! A bot for each game: what it is asked, how it searches, and how its choice becomes inputs.
//!
//! A bot is given only what a player can see. It reads no clock: its work is counted in nodes, and
//! whoever has a clock turns time into those.
//!
//! Whatever differs by game is in that game's module, and is reached through the table in `spec`.
//!
//! This crate is internal to tilefall and makes no promise of a stable interface.

pub mod blocks;
pub mod chains;
pub mod lines;

mod answer;
mod chance;
mod config;
mod ladder;
mod level;
mod moves;
mod pilot;
mod question;
mod seen;
mod simd;
mod spec;
mod unsupported;

pub use chance::Chance;
pub use config::{BotConfig, Pace, ParseConfigError, Rates};
pub use level::{Level, UnknownLevel};
pub use moves::{Line, Move};
pub use pilot::{Pilot, PilotStep};
pub use question::{Question, Search};
pub use simd::Path;
pub use unsupported::Unsupported;
