//! The screens of a server.

mod front_door;
mod leaderboard;
mod room;

pub(crate) use self::front_door::Online;
pub(crate) use self::leaderboard::Leaderboard;
pub(crate) use self::room::RoomScreen;
