//! One robot's way to the servers, which can lag, repeat itself, stall and be cut.

use std::collections::VecDeque;

use tilefall_app::{Command, SocketEvent};
use tilefall_bots::Chance;
use tilefall_rules::Millis;
use tilefall_server::simulation::{ClientSocket, FromServer, Servers};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Condition {
    #[default]
    Working,
    /// The server's messages wait.
    Deaf,
    /// Everything waits, and nobody is told.
    Stalled,
    /// Connections end, and none can be made.
    Cut,
}

enum Up {
    Connect(String),
    Text(String),
    Close,
}

/// One TCP connection. Each direction keeps its order, and each item has the time that it is due.
#[derive(Default)]
struct Stream {
    socket: Option<ClientSocket>,
    up: VecDeque<(Millis, Up)>,
    down: VecDeque<(Millis, SocketEvent)>,
}

pub(crate) struct Line {
    pub(crate) condition: Condition,
    /// Each way takes up to this long.
    pub(crate) longest_lag_ms: usize,
    /// The share of inputs, ticks and pings that arrive twice.
    pub(crate) repeating_percent: usize,
    /// A message takes as long to come as it would at this many bytes a millisecond.
    pub(crate) bytes_a_ms: Option<usize>,
    /// The connection is cut in the place of the next message that has this in it.
    pub(crate) cuts_at: Option<&'static str>,
    /// Everything that a server has sent on it, whether or not it arrived.
    pub(crate) heard: Vec<String>,
    current: Option<Stream>,
    /// The connections that the robot has given up. What it had sent on them may still arrive.
    abandoned: Vec<Stream>,
    chance: Chance,
}

fn closed(cause: &str) -> SocketEvent {
    SocketEvent::Closed(cause.into())
}

impl Line {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            condition: Condition::Working,
            longest_lag_ms: 0,
            repeating_percent: 0,
            bytes_a_ms: None,
            cuts_at: None,
            heard: Vec::new(),
            current: None,
            abandoned: Vec::new(),
            chance: Chance(seed),
        }
    }

    fn due(&mut self, now: Millis) -> Millis {
        now + Millis(self.chance.below(self.longest_lag_ms + 1) as u64)
    }

    pub(super) fn on_command(&mut self, command: Command, now: Millis) {
        let due = self.due(now);
        if let Command::Send(text) = command {
            let can_repeat = ["input", "tick", "ping"]
                .iter()
                .any(|kind| text.starts_with(&format!(r#"{{"type":"{kind}""#)));
            // An input without its number is a move in a game of turns.
            let is_unnumbered = text.contains(r#""input":"#) && !text.contains(r#""n":"#);
            let is_repeated =
                can_repeat && !is_unnumbered && self.chance.below(100) < self.repeating_percent;
            if let Some(stream) = &mut self.current {
                for _ in 0..=u8::from(is_repeated) {
                    stream.up.push_back((due, Up::Text(text.clone())));
                }
            }
            return;
        }
        if let Some(mut stream) = self.current.take() {
            stream.up.push_back((due, Up::Close));
            self.abandoned.push(stream);
        }
        if let Command::Connect(url) = command {
            self.current
                .insert(Stream::default())
                .up
                .push_back((due, Up::Connect(url)));
        }
    }

    /// Gives the servers what is due. Returns whether there was anything.
    pub(super) fn carry_up(&mut self, servers: &mut Servers) -> bool {
        let now = servers.now();
        match self.condition {
            Condition::Stalled => return false,
            Condition::Cut => {
                self.abandoned.clear();
                if let Some(stream) = &mut self.current {
                    *stream = Stream::default();
                    stream.down.push_back((now, closed("the network is down")));
                }
                return false;
            }
            Condition::Working | Condition::Deaf => {}
        }
        let mut has_carried = false;
        for stream in self.current.iter_mut().chain(&mut self.abandoned) {
            while let Some((_, item)) = stream.up.pop_front_if(|(due, _)| *due <= now) {
                has_carried = true;
                match item {
                    Up::Connect(url) => {
                        let slot = choose_server(servers, &mut self.chance);
                        stream.socket = servers.connect(slot, &url);
                        let event = match stream.socket {
                            Some(_) => SocketEvent::Opened,
                            None => closed("connection refused"),
                        };
                        stream.down.push_back((now, event));
                    }
                    Up::Text(text) => {
                        if let Some(socket) = &stream.socket {
                            socket.send(&text);
                        }
                    }
                    Up::Close => stream.socket = None,
                }
            }
        }
        self.abandoned.retain(|stream| !stream.up.is_empty());
        has_carried
    }

    /// Takes what the server has sent.
    pub(super) fn collect(&mut self, now: Millis) {
        while let Some(stream) = &mut self.current
            && let Some(message) = stream.socket.as_mut().and_then(ClientSocket::read)
        {
            let lag = Millis(self.chance.below(self.longest_lag_ms + 1) as u64);
            let mut due = now + lag;
            let event = match message {
                FromServer::Text(text) if self.cuts_at.is_some_and(|part| text.contains(part)) => {
                    self.cuts_at = None;
                    stream.socket = None;
                    closed("the network is down")
                }
                FromServer::Text(text) => {
                    if let Some(speed) = self.bytes_a_ms {
                        let free_at = stream.down.back().map_or(now, |(due, _)| *due);
                        due = free_at + Millis((text.len() / speed) as u64);
                    }
                    self.heard.push(text.clone());
                    SocketEvent::Text(text)
                }
                FromServer::Closed(cause) => {
                    stream.socket = None;
                    SocketEvent::Closed(cause)
                }
            };
            stream.down.push_back((due, event));
        }
    }

    /// The next event that is due for the robot.
    pub(super) fn next_event(&mut self, now: Millis) -> Option<SocketEvent> {
        if matches!(self.condition, Condition::Deaf | Condition::Stalled) {
            return None;
        }
        let (_, event) = self
            .current
            .as_mut()?
            .down
            .pop_front_if(|(due, _)| *due <= now)?;
        if matches!(event, SocketEvent::Closed(_)) {
            self.current = None;
        }
        Some(event)
    }
}

/// As a load balancer with no stickiness does.
fn choose_server(servers: &Servers, chance: &mut Chance) -> usize {
    let ready: Vec<usize> = (0..servers.count())
        .filter(|&slot| servers.is_ready(slot))
        .collect();
    ready.get(chance.below(ready.len())).copied().unwrap_or(0)
}
