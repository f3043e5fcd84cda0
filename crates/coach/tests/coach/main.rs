//! The solvers, the lessons and the puzzles.

mod clears;
mod conformance;
mod goals;
mod lessons;
mod puzzles;
mod support;
