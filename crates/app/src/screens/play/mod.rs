//! A game or a match being played, from its countdown to its result.

mod battle;
mod cards;
mod match_result;
mod message;
mod result;
mod screen;
mod splits;
mod view;

pub(crate) use self::screen::Play;
