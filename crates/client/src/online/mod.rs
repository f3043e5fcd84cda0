//! The player's side of a server.

mod accounts;
mod address;
mod club;
mod connection;
mod lobby;
mod presence;
mod requests;
mod socket;
mod uplink;

pub use self::accounts::KeptName;
pub(crate) use self::accounts::TOKENS;
pub use self::address::Visit;
pub use self::club::Club;
pub use self::connection::Connection;
pub(crate) use self::connection::{Identity, ServerEvent};
pub use self::lobby::{DeviceCode, Lobby, Membership};
pub(crate) use self::presence::{GameEvent, PlaceEvent};
pub use self::socket::ConnectionStatus;
