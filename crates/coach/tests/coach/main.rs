//! The solvers, the lessons and the puzzles.

#![allow(clippy::unwrap_used)]

mod clears;
mod conformance;
mod goals;
mod lessons;
mod puzzles;
mod support;
