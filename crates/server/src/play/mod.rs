//! The places where games are played: rooms, and each player's ranked play.
//!
//! A place is pure. It is handed the time and an event, and leaves effects for its task to carry out.

mod place;
mod ranked;
mod ranked_game;
mod room;
mod room_match;
mod seats;
mod timing;

pub(crate) use self::place::{
    Effect, Effects, Entrance, Event, Job, JobResult, Place, Play, ToPlace, Visitor, VisitorId,
};
pub(crate) use self::ranked::RankedPlace;
pub(crate) use self::room::{Room, RoomSetup};
