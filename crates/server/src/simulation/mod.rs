//! Real servers in memory, on a clock that a test winds. The same seed gives the same run.
//!
//! Each server has a runtime of its own, whose clock is paused. They share a real SQLite database
//! and a bus, both of which can be made to lag and to fail.

mod fuzz;
mod servers;
mod socket;

use strum::VariantNames;

pub use self::fuzz::fuzz_server;
pub use self::servers::{BusWeather, Servers};
pub use self::socket::{ClientSocket, FromServer};
pub use crate::store::StoreWeather;

/// The code of every error that a server can give.
pub const ERROR_CODES: &[&str] = crate::error::ServerError::VARIANTS;
