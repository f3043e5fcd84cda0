//! The app, driven by messages with no host at all.

#![allow(clippy::unwrap_used)]

mod accounts;
mod backups;
mod battles;
mod bindings;
mod clears;
mod coach;
mod custom_modes;
mod drops;
mod editor;
mod forms;
mod ghosts;
mod history;
mod hosts;
mod imports;
mod keys;
mod lessons;
mod lines;
mod matches;
mod menus;
mod network;
mod online;
mod practice;
mod puzzles;
mod quick_matches;
mod races;
mod reading;
mod records;
mod replays;
mod result;
mod robot;
mod rooms;
mod saving;
mod series;
mod settings;
mod sight;
mod time;
mod touch;
mod tournaments;
mod unsaved;
mod version_one;
mod viewer;
mod walk;
mod world;
