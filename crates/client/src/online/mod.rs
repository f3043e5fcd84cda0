//! The player's side of a server.

mod address;
mod connection;
mod lobby;

pub use self::address::Visit;
pub(crate) use self::connection::ServerEvent;
pub use self::connection::{Connection, ConnectionStatus};
pub use self::lobby::{Lobby, Membership};
