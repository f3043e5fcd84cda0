//! The limits that a host can set, and the counts that they are held against.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use crate::refusal::Refusal;

/// A burst may spend this many seconds of a rate at once.
const BURST: f64 = 10.0;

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

/// A rate, with room for a burst.
#[derive(Clone, Copy)]
pub(crate) struct Bucket {
    spent: f64,
    at: Instant,
}

impl Default for Bucket {
    fn default() -> Self {
        Self {
            spent: 0.0,
            at: Instant::now(),
        }
    }
}

impl Bucket {
    /// Returns whether the cost was within the rate.
    pub(crate) fn spend(&mut self, cost: usize, rate: u32) -> bool {
        let (now, rate) = (Instant::now(), f64::from(rate));
        self.spent = (self.spent - (now - self.at).as_secs_f64() * rate).max(0.0);
        self.at = now;
        let is_within = self.spent + cost as f64 <= BURST * rate;
        self.spent += if is_within { cost as f64 } else { 0.0 };
        is_within
    }
}

#[derive(Default)]
struct Visitor {
    requests: Bucket,
    /// Each of its WebSockets holds a clone.
    sockets: Arc<()>,
}

/// What each address has used.
#[derive(Default)]
pub(crate) struct Guards(Mutex<HashMap<IpAddr, Visitor>>);

/// One IPv6 customer has a whole network of addresses.
fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(own) => Ipv6Addr::from_bits(own.to_bits() >> 64 << 64).into(),
        v4 => v4,
    }
}

impl Guards {
    fn visitors(&self) -> MutexGuard<'_, HashMap<IpAddr, Visitor>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn request(
        &self,
        address: IpAddr,
        cost: usize,
        limits: &Limits,
    ) -> Result<(), Refusal> {
        let rate = limits.request_rate;
        let is_within = self
            .visitors()
            .entry(network(address))
            .or_default()
            .requests
            .spend(cost, rate);
        is_within
            .then_some(())
            .ok_or_else(|| Refusal::new(429, format!("past the limit of {rate} requests a second")))
    }

    /// The socket counts for as long as the answer is held.
    pub(crate) fn socket(&self, address: IpAddr, limits: &Limits) -> Result<Arc<()>, Refusal> {
        let (held, most) = (
            self.visitors()
                .entry(network(address))
                .or_default()
                .sockets
                .clone(),
            limits.max_per_address,
        );
        let refusal = || {
            Refusal::new(
                429,
                format!("past the limit of {most} connections from one address"),
            )
        };
        (Arc::strong_count(&held) <= most as usize + 1)
            .then_some(held)
            .ok_or_else(refusal)
    }

    /// Forgets the addresses that have nothing left to count.
    pub(crate) fn sweep(&self) {
        self.visitors().retain(|_, own| {
            Arc::strong_count(&own.sockets) > 1 || own.requests.at.elapsed().as_secs_f64() < BURST
        });
    }
}
