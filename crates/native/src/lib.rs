//! The hosts that run on an operating system, and the files and threads that they share.
//!
//! This crate is internal to tilefall and makes no promise of a stable interface.

pub mod export;
pub mod terminal;

mod runner;
mod signals;
mod storage;

pub use runner::Options;
pub use storage::{FileError, read_replay, read_text};
