//! The app, driven by messages with no host at all.
#![allow(clippy::unwrap_used)]

mod coach;
mod keys;
mod library;
mod lines;
mod menus;
mod player;
mod saving;
mod settings;
mod sight;
mod time;
mod touch;
mod versus;
