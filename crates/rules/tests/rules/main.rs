//! The rules, tested through replays as a person would write them.
#![allow(clippy::unwrap_used)]

mod blocks_handling;
mod blocks_kicks;
mod blocks_modes;
mod blocks_scoring;
mod cases;
mod chains;
mod classic;
mod conformance;
mod files;
mod game_info;
mod goals;
mod league;
mod lines;
mod lines_codes;
mod more_modes;
mod pages;
mod pasting;
mod positions;
mod properties;
mod script;
mod seeking;
mod shared_links;
mod stepping;
mod unhurried;
