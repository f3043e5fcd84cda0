//! The server: HTTP, WebSocket and the database around the referee.
//!
//! Only sessions, rooms and live games are in memory, in the [`hub`]. All else is in the database.
//!
//! This crate is internal to tilefall and makes no promise of a stable interface.

mod accounts;
mod admin;
mod database;
mod error;
mod guards;
mod http;
mod hub;
mod leaderboards;
mod listen;
mod metrics;
mod random;
mod sharing;
mod signals;
mod site;
mod socket;
mod writer;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::UNIX_EPOCH;

use tokio::sync::Semaphore;

pub use self::admin::{AdminCommand, administer};
use self::database::Database;
use self::guards::Guards;
pub use self::guards::Limits;
use self::hub::Hub;
#[cfg(feature = "fuzz")]
pub use self::hub::fuzz::fuzz_hub;
pub use self::listen::serve;

/// The state that every task shares.
struct Server {
    limits: Limits,
    database: Database,
    guards: Guards,
    hub: Mutex<Hub>,
    /// Each replay that is being uploaded holds a permit, which bounds the memory that they take.
    uploads: Arc<Semaphore>,
    /// This has a single permit, so that verifying uploads takes at most one core.
    verifier: Arc<Semaphore>,
}

impl Server {
    /// A panic in one client's task must not shut out all the others, so poisoning is ignored.
    fn hub(&self) -> MutexGuard<'_, Hub> {
        self.hub.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The current timestamp. A system clock that is set before 1970 reads as 0.
fn unix_seconds() -> u64 {
    UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
