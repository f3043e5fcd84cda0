//! The app, driven by messages with no host at all.

#![allow(clippy::unwrap_used)]

mod robot;
mod walk;
