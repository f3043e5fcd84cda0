//! Everything that a player sees and does, with no knowledge of the screen or the system.
//!
//! A host turns its events into [`Message`]s for [`App::update`], carries out the [`Command`]s that
//! come back, lends [`App::view`] a renderer, and sleeps until [`App::wake`].
//!
//! This crate is internal to tilefall and makes no promise of a stable interface.

mod app;
mod commentator;
mod context;
mod emblem;
mod film;
mod gamepad;
mod games;
mod host;
mod key;
mod library;
mod model;
mod net;
mod notices;
mod player;
mod puzzles;
mod screens;
mod settings;
mod sound;
mod stage;
mod text;
mod theme;
mod ui;

pub use app::App;
pub use commentator::Commentator;
pub use emblem::emblem;
pub use film::Film;
pub use gamepad::Gamepad;
pub use host::{
    Boot, Command, Host, Launch, Message, Now, Pointer, Thought, Touch, Trouble, Wake, Wire,
};
pub use key::{Key, KeyState};
pub use library::{Entry, Library, Standing};
pub use net::Visit;
pub use player::Player;
pub use settings::{Kept, SettingsEdit};
pub use sound::Sound;
pub use text::Language;
pub use tilefall_referee::GameRequest;
