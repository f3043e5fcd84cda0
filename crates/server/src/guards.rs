//! The limits that a host can set, and the counts that they are held against.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use crate::error::ServerError;

/// What a request that only reads counts against the request rate.
pub(crate) const READ_COST: usize = 1;
/// What a new name or an upload counts against the request rate.
pub(crate) const WRITE_COST: usize = 5;
/// A burst may spend this many seconds of a rate at once.
const BURST_SECONDS: f64 = 10.0;

/// The server's settings.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Open connections, and sessions that wait to be resumed
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    pub(crate) max_connections: u32,
    /// WebSockets from one address
    #[arg(long, value_name = "N", default_value_t = 256)]
    pub(crate) max_per_address: u32,
    /// Rooms
    #[arg(long, value_name = "N", default_value_t = 5_000)]
    pub(crate) max_rooms: u32,
    /// Spectators in one room
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub(crate) max_watchers: u32,
    /// Requests a second from one address. A new name or an upload counts as five
    #[arg(long, value_name = "N", default_value_t = 60)]
    pub(crate) request_rate: u32,
    /// Messages a second on one WebSocket. Each KiB of one counts as another
    #[arg(long, value_name = "N", default_value_t = 200)]
    pub(crate) message_rate: u32,
    /// Replays on their way in at once
    #[arg(long, value_name = "N", default_value_t = 32)]
    pub(crate) max_uploads: u16,
    /// All that is stored, in MiB
    #[arg(long, value_name = "N", default_value_t = 10_240)]
    pub(crate) max_storage_mb: u32,
    /// One player's replays, in MiB
    #[arg(long, value_name = "N", default_value_t = 200)]
    pub(crate) max_player_storage_mb: u32,
    /// Take each client's address from the last X-Forwarded-For. Only behind a proxy that sets it
    #[arg(long)]
    pub(crate) behind_proxy: bool,
}

/// A leaky bucket: it holds spending to a rate, with room for a burst.
#[derive(Clone, Copy)]
pub(crate) struct RateLimiter {
    /// What has been spent and has not yet leaked away.
    level: f64,
    updated: Instant,
}

impl Default for RateLimiter {
    fn default() -> Self {
        Self {
            level: 0.0,
            updated: Instant::now(),
        }
    }
}

impl RateLimiter {
    /// Spends the cost if it is within the rate, and returns whether it was.
    pub(crate) fn try_spend(&mut self, cost: usize, per_second: u32) -> bool {
        let now = Instant::now();
        let per_second = f64::from(per_second);
        let leaked = (now - self.updated).as_secs_f64() * per_second;
        self.level = (self.level - leaked).max(0.0);
        self.updated = now;

        let new_level = self.level + cost as f64;
        if new_level > BURST_SECONDS * per_second {
            return false;
        }
        self.level = new_level;
        true
    }

    /// Whether it has been left alone for so long that even a full bucket would have emptied.
    fn is_idle(&self) -> bool {
        self.updated.elapsed().as_secs_f64() >= BURST_SECONDS
    }
}

/// Counts open connections, by the strong count of an `Arc` that each of them holds.
#[derive(Default)]
pub(crate) struct ConnectionCounter(Arc<()>);

/// Adds one to its counter until it is dropped.
pub(crate) struct CountedConnection {
    _share: Arc<()>,
}

impl ConnectionCounter {
    pub(crate) fn count(&self) -> usize {
        // One of the shares is the counter's.
        Arc::strong_count(&self.0) - 1
    }

    pub(crate) fn add(&self) -> CountedConnection {
        CountedConnection {
            _share: self.0.clone(),
        }
    }
}

/// The other end of a connection.
#[derive(Clone)]
pub(crate) struct Peer {
    pub(crate) address: IpAddr,
    /// The connection is past the server's limit, and was accepted only to be told so.
    pub(crate) is_over_limit: bool,
    /// A WebSocket takes its `Peer` along, and so stays counted after its HTTP connection ends.
    /// The `Arc` makes all the clones of one `Peer` count as one connection.
    pub(crate) _counted: Arc<CountedConnection>,
}

/// What one address is using.
#[derive(Default)]
struct AddressUse {
    requests: RateLimiter,
    sockets: ConnectionCounter,
}

/// Holds each address to its limits.
#[derive(Default)]
pub(crate) struct Guards(Mutex<HashMap<IpAddr, AddressUse>>);

/// One IPv6 customer has a whole /64 network, so all of its addresses count as one.
fn customer_network(address: IpAddr) -> IpAddr {
    const PREFIX_MASK: u128 = u128::MAX << 64;
    match address.to_canonical() {
        IpAddr::V4(address) => address.into(),
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & PREFIX_MASK).into(),
    }
}

impl Guards {
    fn addresses(&self) -> MutexGuard<'_, HashMap<IpAddr, AddressUse>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn admit_request(
        &self,
        address: IpAddr,
        cost: usize,
        limits: &Limits,
    ) -> Result<(), ServerError> {
        let limit = limits.request_rate;
        let mut addresses = self.addresses();
        let used = addresses.entry(customer_network(address)).or_default();
        if !used.requests.try_spend(cost, limit) {
            return Err(ServerError::TooManyRequests { limit });
        }
        Ok(())
    }

    pub(crate) fn admit_socket(
        &self,
        address: IpAddr,
        limits: &Limits,
    ) -> Result<CountedConnection, ServerError> {
        let limit = limits.max_per_address;
        let mut addresses = self.addresses();
        let used = addresses.entry(customer_network(address)).or_default();
        if used.sockets.count() >= limit as usize {
            return Err(ServerError::TooManySockets { limit });
        }
        Ok(used.sockets.add())
    }

    /// Forgets the addresses that have nothing left to count.
    pub(crate) fn sweep(&self) {
        self.addresses()
            .retain(|_, used| used.sockets.count() > 0 || !used.requests.is_idle());
    }
}
