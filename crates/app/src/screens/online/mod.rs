//! The screens of a server.

mod account;
mod front_door;
mod leaderboard;
mod missing_list;
mod own_replays;
mod room;

pub(crate) use self::account::Account;
pub(crate) use self::front_door::Online;
pub(crate) use self::leaderboard::Leaderboard;
pub(crate) use self::own_replays::OwnReplays;
pub(crate) use self::room::RoomScreen;
