//! Some robots and a fake server, on one clock, over links that a test can stall or cut.

use tilefall_app::{Command, HostEvent, Launch, SocketEvent, Visit};

use crate::robot::{Robot, Storage};
use crate::server::Server;

pub(crate) const SITE: &str = "http://localhost:7878";

/// How much time passes between two exchanges of messages.
const STEP_MS: u64 = 50;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Links {
    #[default]
    Working,
    /// The server's messages wait.
    Lagging,
    /// Nothing gets through, and no connection can be made.
    Cut,
}

/// A robot's index is also that of its session.
#[derive(Default)]
pub(crate) struct Network {
    pub(crate) server: Server,
    pub(crate) robots: Vec<Robot>,
    pub(crate) links: Links,
}

impl Network {
    /// Robots at the server's front door. An empty name is a visitor who has none.
    pub(crate) fn of(names: &[&str]) -> Self {
        let mut network = Self::default();
        for &name in names {
            let name = (!name.is_empty()).then(|| name.to_owned());
            let visit = Visit {
                name,
                ..Visit::to(SITE).unwrap()
            };
            network
                .robots
                .push(Robot::launch(Launch::Visit(visit), Storage::default()));
        }
        network
    }

    /// A robot, once every message that is on its way has arrived.
    pub(crate) fn robot(&mut self, index: usize) -> &mut Robot {
        while self.exchange() {}
        &mut self.robots[index]
    }

    pub(crate) fn wait(&mut self, ms: u64) -> &mut Self {
        for _ in 0..ms.div_ceil(STEP_MS) {
            for index in 0..self.robots.len() {
                self.robot(index).wait_with_frames(STEP_MS, STEP_MS);
            }
        }
        self
    }

    pub(crate) fn cut(&mut self) -> &mut Self {
        self.links = Links::Cut;
        for robot in &mut self.robots {
            robot.send(closed());
        }
        self
    }

    /// Returns whether anything was carried.
    fn exchange(&mut self) -> bool {
        let mut has_carried = false;
        for (index, robot) in self.robots.iter_mut().enumerate() {
            for command in std::mem::take(&mut robot.socket) {
                has_carried = true;
                match command {
                    Command::Connect(_) if self.links == Links::Cut => {
                        robot.send(closed());
                    }
                    Command::Connect(_) => {
                        self.server.on_connect(index);
                        robot.send(HostEvent::Socket(SocketEvent::Opened));
                    }
                    Command::Send(text) if self.links != Links::Cut => {
                        self.server.on_text(index, &text);
                    }
                    _ => {}
                }
            }
            if self.links == Links::Working {
                for text in self.server.take_texts(index) {
                    has_carried = true;
                    robot.send(HostEvent::Socket(SocketEvent::Text(text)));
                }
            }
        }
        has_carried
    }
}

fn closed() -> HostEvent {
    HostEvent::Socket(SocketEvent::Closed("the network is down".into()))
}
