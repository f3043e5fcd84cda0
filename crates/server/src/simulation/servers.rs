//! Some servers, their database and their bus.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, FromArgMatches};
use tilefall_rules::Millis;
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinHandle;

use super::socket::ClientSocket;
use crate::bus::{Packet, WireEnd};
use crate::clock::Clock;
use crate::limits::Limits;
use crate::random::Random;
use crate::session::{serve_v1, serve_v2};
use crate::store::{IfMissing, Store, StoreWeather, Weather, real_runtime};
use crate::{Parts, Server, Stage, lock};

/// How badly the bus behaves.
#[derive(Clone, Copy, Debug, Default)]
pub struct BusWeather {
    /// The share of packets that are lost. At 100 it is away.
    pub losing_percent: u64,
    /// The share of the others that come twice.
    pub repeating_percent: u64,
}

/// A running server. Dropping it is a kill.
struct Process {
    server: Arc<Server>,
    bus: Option<WireEnd>,
    draining: Option<JoinHandle<()>>,
    runtime: Runtime,
}

impl Process {
    fn forfeits(&self) -> Vec<String> {
        let metrics = self.server.metrics.to_text();
        let lines = metrics
            .lines()
            .filter(|line| line.starts_with("tilefall_forfeits_total"));
        lines.map(String::from).collect()
    }
}

/// Servers in numbered slots, each of which runs or does not.
pub struct Servers {
    slots: Vec<Option<Process>>,
    limits: Limits,
    /// The database, as it is with no faults.
    store: Store,
    weather: Weather,
    /// How the bus behaves from now on.
    pub bus_weather: BusWeather,
    random: Random,
    now: Millis,
    past_forfeits: Vec<String>,
}

fn limits_from(flags: &str) -> Limits {
    let command = Limits::augment_args(clap::Command::new("serve").no_binary_name(true));
    let matches = command.get_matches_from(flags.split_whitespace());
    Limits::from_arg_matches(&matches).expect("every limit has a default")
}

impl Servers {
    /// Starts so many servers, at a time since 1970, with the flags of `tilefall serve` for limits.
    /// One alone has no bus.
    pub fn start(count: usize, seed: u64, now: Millis, flags: &str) -> Self {
        let random = Random::from_seed(seed);
        let opening = Store::open("sqlite::memory:", IfMissing::Create);
        let mut servers = Self {
            slots: (0..count).map(|_| None).collect(),
            limits: limits_from(flags),
            store: real_runtime()
                .block_on(opening)
                .expect("a database opens in memory"),
            weather: Weather {
                now: Arc::default(),
                random: Arc::new(Random::from_seed(random.number())),
            },
            bus_weather: BusWeather::default(),
            random,
            now,
            past_forfeits: Vec::new(),
        };
        let secret = servers.random.token();
        real_runtime()
            .block_on(servers.store.set_secret(&secret))
            .expect("it can be written");
        for slot in 0..count {
            servers.restart(slot);
        }
        servers
    }

    /// The time since 1970.
    pub fn now(&self) -> Millis {
        self.now
    }

    /// How many slots there are.
    pub fn count(&self) -> usize {
        self.slots.len()
    }

    /// Whether a slot has a server, which may be draining.
    pub fn is_running(&self, slot: usize) -> bool {
        self.slots[slot].is_some()
    }

    /// Whether a load balancer would send a client to a slot.
    pub fn is_ready(&self, slot: usize) -> bool {
        let is_ready = |process: &Process| process.server.stage() == Stage::Running;
        self.slots[slot].as_ref().is_some_and(is_ready)
    }

    /// Sets how the database behaves from now on.
    pub fn set_store_weather(&mut self, weather: StoreWeather) {
        *lock(&self.weather.now) = weather;
    }

    /// Starts a new server in a slot, and kills any that is there.
    pub fn restart(&mut self, slot: usize) {
        self.kill(slot);
        let runtime = Builder::new_current_thread()
            .enable_time()
            .start_paused(true)
            .build();
        let runtime = runtime.expect("a runtime can be made");
        let (bus, wire) = (self.count() > 1).then(WireEnd::pair).unzip();
        let mut store = self.store.clone();
        store.weather = Some(self.weather.clone());
        // A real server would not start without its database, and would be started again.
        let weather = std::mem::take(&mut *lock(&self.weather.now));
        let starting = async {
            let parts = Parts {
                id: self.random.short_id(),
                limits: self.limits.clone(),
                clock: Clock::simulated(self.now),
                random: Random::from_seed(self.random.number()),
                store,
                bus: wire,
            };
            Server::start(parts).await
        };
        let server = runtime.block_on(starting).expect("a server starts");
        self.set_store_weather(weather);
        self.slots[slot] = Some(Process {
            server,
            bus,
            draining: None,
            runtime,
        });
    }

    /// As SIGKILL does.
    pub fn kill(&mut self, slot: usize) {
        if let Some(process) = self.slots[slot].take() {
            self.past_forfeits.extend(process.forfeits());
        }
    }

    /// As SIGTERM does. The slot is free once the server has drained.
    pub fn terminate(&mut self, slot: usize) {
        if let Some(process) = &mut self.slots[slot]
            && process.draining.is_none()
        {
            let server = process.server.clone();
            process.draining = Some(process.runtime.spawn(async move { server.drain().await }));
        }
    }

    /// Opens a WebSocket to the path of a protocol's version, if the slot has a server.
    pub fn connect(&mut self, slot: usize, url: &str) -> Option<ClientSocket> {
        let process = self.slots[slot].as_ref()?;
        let (client, socket) = ClientSocket::pair();
        let server = process.server.clone();
        let address = Ipv4Addr::LOCALHOST.into();
        if url.ends_with("/api/v1/ws") {
            process.runtime.spawn(serve_v1(server, address, socket));
        } else {
            process.runtime.spawn(serve_v2(server, address, socket));
        }
        Some(client)
    }

    /// Runs every server for a time, and then delivers what they have put on the bus.
    ///
    /// # Panics
    /// If any task of a server has panicked.
    pub fn run_for(&mut self, time: Millis) {
        self.now += time;
        let mut packets = Vec::new();
        for slot in &mut self.slots {
            let Some(process) = slot else { continue };
            let until = self.now;
            let clock = &process.server.clock;
            let running = async {
                tokio::time::sleep(Duration::from_millis((until - clock.steady()).0)).await;
            };
            panics::watching(|| process.runtime.block_on(running));
            while let Some(bus) = &mut process.bus
                && let Ok(packet) = bus.outgoing.try_recv()
            {
                packets.push(packet);
            }
            if process
                .draining
                .as_ref()
                .is_some_and(JoinHandle::is_finished)
            {
                self.past_forfeits.extend(process.forfeits());
                *slot = None;
            }
        }
        for packet in packets {
            self.deliver(&packet);
        }
    }

    fn deliver(&self, packet: &Packet) {
        let is_addressee = |process: &&Process| process.server.id == packet.to;
        let addressee = self.slots.iter().flatten().find(is_addressee);
        let Some(bus) = addressee.and_then(|process| process.bus.as_ref()) else {
            return;
        };
        if self.random.below(100) < self.bus_weather.losing_percent {
            return;
        }
        let is_repeated = self.random.below(100) < self.bus_weather.repeating_percent;
        for _ in 0..=u8::from(is_repeated) {
            // A server that is too far behind loses it.
            let _ = bus.incoming.try_send(packet.bytes.clone());
        }
    }

    /// The lines of metrics that count forfeits, of every server that has run.
    pub fn forfeits(&self) -> Vec<String> {
        let running = self.slots.iter().flatten().flat_map(Process::forfeits);
        running.chain(self.past_forfeits.clone()).collect()
    }

    /// The text of a stored replay, whether or not it is open to all.
    pub fn stored_replay(&self, id: &str) -> Option<String> {
        real_runtime().block_on(self.store.replay_body(id)).ok()
    }

    /// The first column of a query's rows, which must be text.
    pub fn query(&self, sql: &'static str) -> Vec<String> {
        let rows = real_runtime().block_on(self.store.texts_of(sql));
        rows.expect("the query is sound")
    }

    /// As `tilefall admin remove-player` does.
    pub fn remove_player(&self, name: &str) -> bool {
        let name = crate::names::fold(name);
        let removed = real_runtime().block_on(self.store.remove_player(&name, self.now.0 / 1000));
        removed.expect("the player can be removed")
    }
}

impl Drop for Servers {
    fn drop(&mut self) {
        self.slots.clear();
        real_runtime().block_on(self.store.close());
    }
}

/// A runtime catches the panic of a task, and goes on. A test must fail by it instead.
mod panics {
    use std::cell::Cell;
    use std::sync::Once;

    thread_local! {
        static HAS_PANICKED: Cell<bool> = const { Cell::new(false) };
    }

    pub(super) fn watching(run: impl FnOnce()) {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let earlier = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                HAS_PANICKED.set(true);
                earlier(panic);
            }));
        });
        HAS_PANICKED.set(false);
        run();
        assert!(!HAS_PANICKED.get(), "a server's task has panicked");
    }
}
