//! The player's side of a server.

mod address;
mod connection;
mod lobby;

pub use self::address::Visit;
pub use self::connection::{Connection, ConnectionStatus};
pub(crate) use self::connection::{ServerEvent, TOKENS};
pub use self::lobby::{Lobby, Membership};
