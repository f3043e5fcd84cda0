//! Some robots and real servers, in memory and on one clock.

mod line;

use std::mem::replace;

use serde_json::Value;
use tilefall_app::{HostEvent, Launch, Visit};
use tilefall_rules::{Millis, Replay};
use tilefall_server::simulation::Servers;

pub(crate) use self::line::{Condition, Line};
use crate::robot::{Robot, Storage};

pub(crate) const SITE: &str = "http://localhost:7878";
pub(crate) const COUNTED: &str = "The server has verified and stored this game";
/// The end of 15 January 2027, in UTC.
pub(crate) const MIDNIGHT: Millis = Millis(1_800_057_600_000);
const NOON: Millis = Millis(MIDNIGHT.0 - 12 * 60 * 60 * 1000);
/// How much time passes between two exchanges of messages.
pub(crate) const STEP_MS: u64 = 50;

/// Whether a robot's page is running.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Page {
    Running,
    /// It gets no events, and its clock runs on.
    Suspended,
    /// Its clock stands still too, as in a phone that sleeps.
    Asleep,
}

pub(crate) struct Network {
    pub(crate) servers: Servers,
    /// These three have an item for each robot.
    pub(crate) robots: Vec<Robot>,
    pub(crate) lines: Vec<Line>,
    pub(crate) pages: Vec<Page>,
    seed: u64,
    started_at: Millis,
}

impl Network {
    pub(crate) fn new(servers: usize, seed: u64, now: Millis, flags: &str) -> Self {
        Self {
            servers: Servers::start(servers, seed, now, flags),
            robots: Vec::new(),
            lines: Vec::new(),
            pages: Vec::new(),
            seed,
            started_at: now,
        }
    }

    /// Robots at one server's front door. An empty name is a visitor who has none.
    pub(crate) fn of(names: &[&str]) -> Self {
        Self::with_flags("", names)
    }

    pub(crate) fn with_flags(flags: &str, names: &[&str]) -> Self {
        Self::new(1, 0, NOON, flags).visited_by(names)
    }

    pub(crate) fn visited_by(mut self, names: &[&str]) -> Self {
        for &name in names {
            let visit = Visit {
                name: (!name.is_empty()).then(|| name.to_owned()),
                ..Visit::to(SITE).unwrap()
            };
            let index = self.add(Launch::Visit(visit), Storage::default());
            self.robot(index);
        }
        self
    }

    /// Starts a robot now, and returns its index.
    pub(crate) fn add(&mut self, launch: Launch, storage: Storage) -> usize {
        let index = self.robots.len();
        let salt = (self.seed << 32) + ((index as u64 + 1) << 16);
        let mut robot = Robot::launch(launch, Storage { salt, ..storage });
        robot.age = self.elapsed();
        self.robots.push(robot);
        self.lines.push(Line::new(salt));
        self.pages.push(Page::Running);
        index
    }

    fn elapsed(&self) -> Millis {
        self.servers.now() - self.started_at
    }

    /// A robot, once every message that can arrive has.
    pub(crate) fn robot(&mut self, index: usize) -> &mut Robot {
        self.catch_up();
        while self.exchange(Millis(1)) {}
        &mut self.robots[index]
    }

    pub(crate) fn wait(&mut self, ms: u64) -> &mut Self {
        self.catch_up();
        for _ in 0..ms.div_ceil(STEP_MS) {
            self.step();
        }
        self
    }

    /// If a test has let time pass for one robot alone, it now passes for the rest. What that robot
    /// has sent waits, so that nothing arrives before its time.
    fn catch_up(&mut self) {
        for index in 0..self.robots.len() {
            let condition = replace(&mut self.lines[index].condition, Condition::Stalled);
            while self.robots[index].age > self.elapsed() {
                self.step();
            }
            self.lines[index].condition = condition;
        }
    }

    pub(crate) fn step(&mut self) {
        self.exchange(Millis(STEP_MS));
        let elapsed = self.elapsed();
        for (robot, page) in self.robots.iter_mut().zip(&self.pages) {
            let behind = elapsed - robot.age;
            robot.now.unix_seconds = self.servers.now().0 / 1000;
            match page {
                Page::Running if behind > Millis::ZERO => {
                    robot.wait_with_frames(behind.0, STEP_MS);
                }
                Page::Running => {}
                Page::Suspended => {
                    robot.age += behind;
                    robot.now.steady += behind;
                }
                Page::Asleep => robot.age += behind,
            }
        }
    }

    /// Lets a page run again. Its timers fire before it hears what has come meanwhile.
    pub(crate) fn wake(&mut self, index: usize) -> &mut Self {
        self.pages[index] = Page::Running;
        self.robots[index].send(tilefall_app::Message::Wake);
        self
    }

    /// Sets the condition of every robot's line.
    pub(crate) fn set(&mut self, condition: Condition) -> &mut Self {
        for line in &mut self.lines {
            line.condition = condition;
        }
        self
    }

    /// Stops the one server as SIGTERM does, and starts another after some time.
    pub(crate) fn restart_after(&mut self, ms: u64) -> &mut Self {
        self.servers.terminate(0);
        self.wait(ms);
        assert!(!self.servers.is_running(0), "it is still draining");
        self.servers.restart(0);
        self
    }

    /// Returns whether anything was carried.
    fn exchange(&mut self, time: Millis) -> bool {
        let mut has_carried = false;
        for (robot, line) in self.robots.iter_mut().zip(&mut self.lines) {
            for command in std::mem::take(&mut robot.socket) {
                line.on_command(command, self.servers.now());
            }
            has_carried |= line.carry_up(&mut self.servers);
        }
        self.servers.run_for(time);
        let now = self.servers.now();
        for (index, line) in self.lines.iter_mut().enumerate() {
            line.collect(now);
            let robot = &mut self.robots[index];
            // Once the robot has let go of a socket, its host gives it nothing more from that one.
            while self.pages[index] == Page::Running
                && let Some(event) = line.next_event(now)
            {
                has_carried = true;
                robot.send(HostEvent::Socket(event));
                for command in std::mem::take(&mut robot.socket) {
                    line.on_command(command, now);
                }
            }
        }
        has_carried
    }

    /// The messages of one type that servers have sent to a robot.
    pub(crate) fn heard(&self, index: usize, kind: &str) -> Vec<Value> {
        let tag = format!(r#""type":"{kind}""#);
        let texts = self.lines[index]
            .heard
            .iter()
            .filter(|text| text.contains(&tag));
        texts
            .map(|text| serde_json::from_str(text).unwrap())
            .collect()
    }

    /// Every replay in the database, the oldest first.
    pub(crate) fn stored(&self) -> Vec<Replay> {
        let bodies = self
            .servers
            .query("SELECT body FROM replays ORDER BY stored_at, id");
        bodies
            .iter()
            .map(|body| Replay::from_json(body).unwrap())
            .collect()
    }

    /// A robot, named Ana, who has just been dealt a ranked game.
    pub(crate) fn playing_ranked(leaderboard: &str) -> Self {
        let mut network = Self::of(&["Ana"]);
        network
            .robot(0)
            .click("Ranked games")
            .choose("Leaderboard", leaderboard);
        network.robot(0).click("Play");
        network
    }

    /// Has a robot begin the day's game.
    pub(crate) fn play_daily(&mut self, index: usize, game: &str) -> &mut Robot {
        self.robot(index)
            .go(&format!("/online/leaderboards/{game}/daily"));
        self.robot(index).click("Play your one attempt");
        self.wait(1600).robot(index)
    }
}

/// A club's evening.
impl Network {
    /// Robots who are all seated in the first one's room.
    pub(crate) fn in_room(names: &[&str]) -> Self {
        let mut network = Self::of(names);
        network.robot(0).press("Open a room");
        let address = network.robot(0).address();
        for index in 1..names.len() {
            network.robot(index).go(&address);
        }
        network
    }

    /// Has the first robot change one of its room's rules.
    pub(crate) fn set_rule(&mut self, label: &str, value: &str) -> &mut Self {
        self.robot(0).press("Rules").choose(label, value);
        self.robot(0).press("Players");
        self
    }

    /// Has some robots say that they are ready, and waits out the countdown.
    pub(crate) fn ready(&mut self, robots: &[usize]) -> &mut Self {
        for &index in robots {
            self.robot(index).press("Ready");
        }
        self.wait(1600)
    }

    /// Has a robot fill its well, and waits until everyone has seen that.
    pub(crate) fn top_out(&mut self, index: usize) -> &mut Self {
        self.robot(index).keys(&"Space ".repeat(20));
        self.wait(2000)
    }
}
