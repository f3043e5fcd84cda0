//! What each address and each player is using, held against the limits.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};

use tilefall_rules::Millis;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::error::ServerError;
use crate::limits::Limits;
use crate::lock;

/// What a request that only reads counts against the request rate.
pub(crate) const READ_COST: usize = 1;
/// What a new name, a device's code or an upload counts against the request rate.
pub(crate) const WRITE_COST: usize = 5;
/// A burst may spend this many seconds of a rate at once.
const BURST_SECONDS: f64 = 10.0;
const UPLOADS_OF_ONE_PLAYER: u32 = 2;
/// So many large replays are in memory at once, on their way out: in all, and to one address.
const DOWNLOADS: usize = 24;
const DOWNLOADS_OF_ONE_ADDRESS: usize = 4;

/// A leaky bucket: it holds spending to a rate, with room for a burst.
#[derive(Clone, Copy, Default)]
pub(crate) struct RateLimiter {
    /// What has been spent and has not yet leaked away.
    level: f64,
    updated_at: Millis,
}

impl RateLimiter {
    fn seconds_idle(&self, now: Millis) -> f64 {
        (now - self.updated_at).0 as f64 / 1000.0
    }

    /// Spends the cost if it is within the rate, and returns whether it was.
    pub(crate) fn try_spend(&mut self, cost: usize, per_second: u32, now: Millis) -> bool {
        let per_second = f64::from(per_second);
        let leaked = self.seconds_idle(now) * per_second;
        self.level = (self.level - leaked).max(0.0);
        self.updated_at = self.updated_at.max(now);

        let new_level = self.level + cost as f64;
        if new_level > BURST_SECONDS * per_second {
            return false;
        }
        self.level = new_level;
        true
    }
}

/// Counts things, by the strong count of an `Arc` that each of them holds.
#[derive(Default)]
pub(crate) struct Counter(Arc<()>);

/// Adds one to its counter until it is dropped.
pub(crate) struct CounterGuard {
    _share: Arc<()>,
}

impl Counter {
    pub(crate) fn count(&self) -> usize {
        // One of the shares is the counter's.
        Arc::strong_count(&self.0) - 1
    }

    pub(crate) fn add(&self) -> CounterGuard {
        CounterGuard {
            _share: self.0.clone(),
        }
    }

    /// Adds one, unless that makes more than the limit.
    pub(crate) fn add_within(&self, limit: u32) -> Option<CounterGuard> {
        let counted = self.add();
        (self.count() <= limit as usize).then_some(counted)
    }
}

/// What one address is using.
struct AddressUse {
    requests: RateLimiter,
    sockets: Counter,
    rooms: Counter,
    downloads: Arc<Semaphore>,
}

impl Default for AddressUse {
    fn default() -> Self {
        Self {
            requests: RateLimiter::default(),
            sockets: Counter::default(),
            rooms: Counter::default(),
            downloads: Arc::new(Semaphore::new(DOWNLOADS_OF_ONE_ADDRESS)),
        }
    }
}

impl AddressUse {
    fn is_idle(&self, now: Millis) -> bool {
        self.sockets.count() == 0
            && self.rooms.count() == 0
            && Arc::strong_count(&self.downloads) == 1
            && self.requests.seconds_idle(now) >= BURST_SECONDS
    }
}

/// Counts against the server's limit, and against one address's or one player's share of it.
pub(crate) struct Permit<T> {
    _of_all: T,
    _of_one: T,
}

pub(crate) type DownloadPermit = Permit<OwnedSemaphorePermit>;

pub(crate) struct Guards {
    limits: Limits,
    addresses: Mutex<HashMap<IpAddr, AddressUse>>,
    /// The uploads of each player, by their id.
    uploaders: Mutex<HashMap<String, Counter>>,
    uploads: Counter,
    rooms: Counter,
    downloads: Arc<Semaphore>,
}

/// One IPv6 customer has a whole /64 network, so all of its addresses count as one.
fn customer_network(address: IpAddr) -> IpAddr {
    const PREFIX_MASK: u128 = u128::MAX << 64;
    match address.to_canonical() {
        IpAddr::V4(address) => address.into(),
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & PREFIX_MASK).into(),
    }
}

impl Guards {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            limits,
            addresses: Mutex::default(),
            uploaders: Mutex::default(),
            uploads: Counter::default(),
            rooms: Counter::default(),
            downloads: Arc::new(Semaphore::new(DOWNLOADS)),
        }
    }

    fn with_address<T>(&self, address: IpAddr, act: impl FnOnce(&mut AddressUse) -> T) -> T {
        act(lock(&self.addresses)
            .entry(customer_network(address))
            .or_default())
    }

    pub(crate) fn admit_request(
        &self,
        address: IpAddr,
        cost: usize,
        now: Millis,
    ) -> Result<(), ServerError> {
        let limit = self.limits.request_rate;
        if !self.with_address(address, |used| used.requests.try_spend(cost, limit, now)) {
            return Err(ServerError::TooManyRequests { limit });
        }
        Ok(())
    }

    pub(crate) fn admit_socket(&self, address: IpAddr) -> Result<CounterGuard, ServerError> {
        let limit = self.limits.max_per_address;
        self.with_address(address, |used| used.sockets.add_within(limit))
            .ok_or(ServerError::TooManySockets { limit })
    }

    /// A room waits for a host who has gone, so an address may have only as many as it has sockets.
    pub(crate) fn admit_room(&self, address: IpAddr) -> Result<Permit<CounterGuard>, ServerError> {
        let within = |rooms: &Counter, limit| {
            let counted = rooms.add_within(limit);
            counted.ok_or(ServerError::TooManyRooms { limit })
        };
        let of_address = |used: &mut AddressUse| within(&used.rooms, self.limits.max_per_address);
        Ok(Permit {
            _of_all: within(&self.rooms, self.limits.max_rooms)?,
            _of_one: self.with_address(address, of_address)?,
        })
    }

    /// An upload holds the permit for as long as its text is in memory.
    pub(crate) fn admit_upload(&self, player: &str) -> Result<Permit<CounterGuard>, ServerError> {
        let mut uploaders = lock(&self.uploaders);
        let of_player = uploaders.entry(player.into()).or_default();
        let of_all = self.uploads.add_within(self.limits.max_uploads.into());
        let of_one = of_player.add_within(UPLOADS_OF_ONE_PLAYER);
        Ok(Permit {
            _of_all: of_all.ok_or(ServerError::TooManyUploads)?,
            _of_one: of_one.ok_or(ServerError::TooManyUploads)?,
        })
    }

    /// Waits for an address's turn to be sent a large replay.
    pub(crate) async fn await_download(&self, address: IpAddr) -> DownloadPermit {
        let turns = self.with_address(address, |used| used.downloads.clone());
        let of_one = turns.acquire_owned().await;
        let of_all = self.downloads.clone().acquire_owned().await;
        Permit {
            _of_all: of_all.expect("it is never closed"),
            _of_one: of_one.expect("it is never closed"),
        }
    }

    /// Forgets the addresses and the players that have nothing left to count.
    pub(crate) fn sweep(&self, now: Millis) {
        lock(&self.addresses).retain(|_, used| !used.is_idle(now));
        lock(&self.uploaders).retain(|_, uploads| uploads.count() > 0);
    }
}
