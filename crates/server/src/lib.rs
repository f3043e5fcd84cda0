//! The server: HTTP, WebSocket and the database around the referee.
//!
//! Only sessions, rooms and live games are in memory, in the [`hub`]. All else is in the database.
//!
//! This crate is internal to tilefall and makes no promise of a stable interface.

mod accounts;
mod admin;
mod boards;
mod clerk;
mod database;
mod guards;
mod http;
mod hub;
mod listen;
mod refusal;
mod sharing;
mod site;
mod socket;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use tokio::sync::Semaphore;

pub use self::admin::{Chore, administer};
use self::database::Database;
use self::guards::Guards;
pub use self::guards::Limits;
use self::hub::Hub;
#[cfg(feature = "fuzz")]
pub use self::hub::fuzz::converse;
pub use self::listen::serve;

/// What every task shares.
struct Server {
    limits: Limits,
    database: Database,
    guards: Guards,
    hub: Mutex<Hub>,
    /// Room for replays that are on their way in, and the one turn at verifying them.
    uploads: Arc<Semaphore>,
    verifier: Arc<Semaphore>,
}

impl Server {
    fn hub(&self) -> MutexGuard<'_, Hub> {
        self.hub.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn unix_seconds() -> u64 {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
        .as_secs()
}

fn entropy() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system has randomness");
    bytes
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Sixteen bytes that nobody can guess.
fn secret() -> String {
    hex(&entropy()[..16])
}
