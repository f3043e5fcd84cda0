//! What goes wrong. Small troubles are always there, and large ones come one after another, each
//! shorter than the 30 s that a player has to come back.

use tilefall_bots::Chance;
use tilefall_rules::Millis;
use tilefall_server::simulation::{BusWeather, StoreWeather};

use crate::network::{Condition, Network, Page};

const LONGEST_MS: usize = 18_000;
/// Between two large mishaps, everyone has at least this long to connect and to catch up.
const RESPITE: Millis = Millis(12_000);
const RELOADS_ONE_STEP_IN: usize = 400;

#[derive(Clone, Copy)]
enum Mishap {
    Line(usize, Condition),
    Page(usize, Page),
    Restart(usize),
    Kill(usize),
    StoreAway,
    BusAway,
}

pub(super) struct Mishaps {
    chance: Chance,
    current: Option<Mishap>,
    /// When the mishap ends, or else when the next begins.
    due: Millis,
    usual_store: StoreWeather,
    usual_bus: BusWeather,
    /// A kill does lose the games in play, so only some worlds have any.
    may_kill: bool,
    pub(super) has_killed: bool,
}

impl Mishaps {
    pub(super) fn new(seed: u64, network: &mut Network) -> Self {
        let mut chance = Chance(seed);
        for line in &mut network.lines {
            line.longest_lag_ms = [0, 100, 600][chance.below(3)];
            line.repeating_percent = chance.below(20);
        }
        let mishaps = Self {
            current: None,
            due: network.servers.now() + Millis(chance.below(8000) as u64),
            usual_store: StoreWeather {
                longest_lag_ms: [0, 10, 150][chance.below(3)],
                failing_percent: chance.below(8) as u64,
                unanswered_percent: chance.below(8) as u64,
            },
            usual_bus: BusWeather {
                losing_percent: chance.below(2) as u64,
                repeating_percent: chance.below(10) as u64,
            },
            may_kill: chance.below(4) == 0,
            has_killed: false,
            chance,
        };
        mishaps.restore_weather(network);
        mishaps
    }

    fn restore_weather(&self, network: &mut Network) {
        network.servers.set_store_weather(self.usual_store);
        network.servers.bus_weather = self.usual_bus;
    }

    pub(super) fn step(&mut self, network: &mut Network) {
        let robot = self.chance.below(network.robots.len());
        if self.chance.below(RELOADS_ONE_STEP_IN) == 0 && network.pages[robot] == Page::Running {
            network.robots[robot].reload();
        }
        if network.servers.now() < self.due {
            return;
        }
        match self.current {
            Some(mishap) => self.end(mishap, network),
            None => self.begin(robot, network),
        }
    }

    /// Lets the last mishap run out, and ends the small troubles. Returns whether all is well.
    pub(super) fn die_down(&mut self, network: &mut Network) -> bool {
        self.usual_store = StoreWeather::default();
        self.usual_bus = BusWeather::default();
        match self.current {
            Some(mishap) if network.servers.now() >= self.due => self.end(mishap, network),
            Some(_) => {}
            None => self.restore_weather(network),
        }
        self.current.is_none()
    }

    fn begin(&mut self, robot: usize, network: &mut Network) {
        let server = self.chance.below(network.servers.count());
        let choices = [
            Mishap::Line(robot, Condition::Cut),
            Mishap::Line(robot, Condition::Stalled),
            Mishap::Page(robot, Page::Suspended),
            Mishap::Page(robot, Page::Asleep),
            Mishap::Restart(server),
            if self.may_kill {
                Mishap::Kill(server)
            } else {
                Mishap::Restart(server)
            },
            Mishap::StoreAway,
            Mishap::BusAway,
        ];
        let mishap = choices[self.chance.below(choices.len())];
        match mishap {
            Mishap::Line(robot, condition) => network.lines[robot].condition = condition,
            Mishap::Page(robot, page) => network.pages[robot] = page,
            Mishap::Restart(server) => network.servers.terminate(server),
            Mishap::Kill(server) => {
                network.servers.kill(server);
                self.has_killed = true;
            }
            Mishap::StoreAway => network.servers.set_store_weather(StoreWeather {
                failing_percent: 100,
                ..self.usual_store
            }),
            Mishap::BusAway => network.servers.bus_weather.losing_percent = 100,
        }
        self.current = Some(mishap);
        self.due = network.servers.now() + Millis(self.chance.below(LONGEST_MS) as u64);
    }

    fn end(&mut self, mishap: Mishap, network: &mut Network) {
        match mishap {
            Mishap::Line(robot, _) => network.lines[robot].condition = Condition::Working,
            Mishap::Page(robot, _) => {
                network.wake(robot);
            }
            // The next server starts only when this one has drained.
            Mishap::Restart(server) if network.servers.is_running(server) => return,
            Mishap::Restart(server) | Mishap::Kill(server) => network.servers.restart(server),
            Mishap::StoreAway | Mishap::BusAway => self.restore_weather(network),
        }
        self.current = None;
        self.due = network.servers.now() + RESPITE;
    }
}
