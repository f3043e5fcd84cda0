//! The authority that every game is played at, and the messages that it speaks.
//!
//! The referee deals the seed, checks the inputs, routes attacks, decides the result and writes the
//! replay. It reads no clock and no randomness: whoever runs it hands those in.
//!
//! This crate is internal to tilefall and makes no promise of a stable interface.

mod aim;
mod battle_referee;
mod duel;
mod messages;
mod referee;
mod seat;
mod table;

pub use aim::Strategy;
pub use messages::{Delivery, Denial, GameRequest, GameStart, Reply, Request, Verdict};
pub use referee::Referee;
pub use seat::SeatId;
pub use table::Table;
