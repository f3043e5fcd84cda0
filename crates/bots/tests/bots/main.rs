//! The kernels against the plain rules, and the bots' choices on boards with one right answer.

#![allow(clippy::unwrap_used)]

mod choices;
mod kernels;
mod pilots;
mod questions;
mod support;
