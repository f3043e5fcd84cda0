//! The screens of a server.

mod account;
mod front_door;
mod leaderboard;
mod missing_list;
mod own_replays;
mod profile;
mod quick_match;
mod ratings;
mod room;
mod tournaments;

pub(crate) use self::account::Account;
pub(crate) use self::front_door::Online;
pub(crate) use self::leaderboard::Leaderboard;
pub(crate) use self::own_replays::OwnReplays;
pub(crate) use self::profile::ProfileScreen;
pub(crate) use self::quick_match::QuickMatch;
pub(crate) use self::ratings::RatingList;
pub(crate) use self::room::RoomScreen;
pub(crate) use self::tournaments::{NewTournament, TournamentList, TournamentScreen};
