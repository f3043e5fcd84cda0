//! The solvers, the lessons and the puzzles.

#![allow(clippy::unwrap_used)]

mod book;
mod clears;
mod conformance;
mod goals;
mod lessons;
mod puzzles;
mod reasons;
mod reviews;
mod support;
