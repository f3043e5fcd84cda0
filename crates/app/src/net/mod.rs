//! The connection to a server: it signs in, keeps itself alive, and comes back after a drop.

mod address;

use std::collections::HashMap;

use tilefall_referee::online::{GRACE, Link, Received, Room, ToClient, ToServer};
use tilefall_rules::Millis;

pub use self::address::Visit;
use crate::{Command, Kept, SettingsEdit, Wake, Wire};

const PING_EVERY: Millis = Millis(3000);
/// A connection that has said nothing for this long is replaced.
const SILENCE: Millis = Millis(9000);
const RETRY: Millis = Millis(1000);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Status {
    #[default]
    Off,
    /// Trying to get through, until then.
    Connecting(Millis),
    Up,
    /// With the cause, if one is known.
    Failed(String),
}

/// What the rest of the app must hear of.
pub(crate) enum News {
    Message(ToClient),
    /// The session is gone, with any game and room.
    Lost,
}

#[derive(Default)]
pub(crate) struct Net {
    /// Its room and its replay are asked for once there is a session.
    pub(crate) visit: Visit,
    pub(crate) status: Status,
    pub(crate) name: Option<String>,
    /// The client's room, and its seat there.
    pub(crate) room: Option<(Room, Option<usize>)>,
    /// Each server's token, by its site.
    tokens: HashMap<String, String>,
    link: Link,
    has_session: bool,
    /// When the server last spoke or a connection was last tried, and when to ping or try next.
    heard_at: Millis,
    due: Millis,
    is_open: bool,
    commands: Vec<Command>,
}

impl Net {
    /// `accounts` is the text of `accounts.toml`, and `home` the server to offer if it names none.
    pub(crate) fn new(accounts: &str, home: Option<&str>) -> Self {
        let file = accounts
            .trim_start_matches('\u{feff}')
            .parse::<toml_edit::DocumentMut>()
            .unwrap_or_default();
        let tokens = file.get("tokens").and_then(|tokens| tokens.as_table_like());
        let tokens = tokens.into_iter().flat_map(|tokens| tokens.iter());
        let tokens = tokens.filter_map(|(site, token)| Some((site.into(), token.as_str()?.into())));
        let visit = file
            .get("last")
            .and_then(|last| last.as_str())
            .or(home)
            .and_then(Visit::to);
        Self {
            visit: visit.unwrap_or_default(),
            tokens: tokens.collect(),
            ..Self::default()
        }
    }

    pub(crate) fn token(&self) -> Option<&String> {
        self.tokens.get(&self.visit.site)
    }

    /// A link to a room or a replay, which opens in a browser.
    pub(crate) fn link_to(&self, kind: &str, id: &str) -> String {
        format!("{}/?{kind}={id}", self.visit.site)
    }

    pub(crate) fn connect(&mut self, visit: Visit, now: Millis) {
        let (tokens, commands) = (std::mem::take(&mut self.tokens), self.take_commands());
        *self = Self {
            visit,
            tokens,
            commands,
            status: Status::Connecting(now),
            ..Self::default()
        };
        self.dial(now);
    }

    fn dial(&mut self, now: Millis) {
        self.link.close();
        (self.heard_at, self.is_open) = (now, true);
        self.commands.push(Command::Connect(format!(
            "ws{}/api/v1/ws",
            self.visit.site.trim_start_matches("http")
        )));
    }

    pub(crate) fn send(&mut self, message: ToServer) {
        self.link.send(message);
    }

    pub(crate) fn leave(&mut self) {
        self.room = None;
        self.send(ToServer::Leave);
    }

    fn fail(&mut self, why: String) -> Option<News> {
        self.commands.push(Command::Disconnect);
        self.link = Link::default();
        (self.status, self.name, self.room) = (Status::Failed(why), None, None);
        std::mem::take(&mut self.has_session).then_some(News::Lost)
    }

    fn drop_out(&mut self, why: String, now: Millis) -> Option<News> {
        self.link.close();
        (self.is_open, self.due) = (false, now + RETRY);
        match self.status {
            Status::Up => (self.status, self.due) = (Status::Connecting(now + GRACE), now),
            Status::Connecting(until) if now >= until => return self.fail(why),
            _ => {}
        }
        None
    }

    /// Asks for what the visit is for. A room waits for a name, unless the player only watches.
    fn arrive(&mut self) {
        let (replay, room) = (self.visit.replay.take(), self.visit.room.take());
        [replay.map(ToServer::Fetch), room.map(ToServer::Join)]
            .into_iter()
            .flatten()
            .for_each(|m| self.send(m));
    }

    pub(crate) fn hear(&mut self, wire: Wire, now: Millis) -> Option<News> {
        self.heard_at = now;
        let heard = match wire {
            Wire::Opened => {
                self.link.open();
                return None;
            }
            Wire::Closed(why) => return self.drop_out(why, now),
            Wire::Text(text) => self.link.on_text(&text),
        };
        self.status = Status::Up;
        match heard {
            Received::Refused(why) => self.fail(why),
            Received::Resumed | Received::Message(ToClient::Pong(_)) => None,
            Received::Begun => {
                let proof = self.token().cloned().map(ToServer::SignIn);
                proof
                    .or(self.visit.name.take().map(ToServer::Register))
                    .into_iter()
                    .for_each(|m| self.send(m));
                self.commands.push(Command::EditSettings(SettingsEdit::of(
                    Kept::Accounts,
                    "",
                    "last",
                    Some(&self.visit.site),
                )));
                (self.name, self.room) = (None, None);
                self.arrive();
                std::mem::replace(&mut self.has_session, true).then_some(News::Lost)
            }
            Received::Message(message) => {
                match &message {
                    ToClient::Account(name, token) => {
                        self.name = Some(name.clone());
                        if self
                            .tokens
                            .insert(self.visit.site.clone(), token.clone())
                            .as_ref()
                            != Some(token)
                        {
                            let edit = SettingsEdit::of(
                                Kept::Accounts,
                                "tokens",
                                &self.visit.site,
                                Some(token),
                            );
                            self.commands.push(Command::EditSettings(edit));
                        }
                    }
                    ToClient::Room(room, seat) => self.room = Some((room.clone(), *seat)),
                    _ => {}
                }
                Some(News::Message(message))
            }
        }
    }

    /// Does what is due.
    pub(crate) fn tick(&mut self, now: Millis) -> Option<News> {
        match self.status {
            Status::Off | Status::Failed(_) => {}
            _ if self.is_open && now >= self.heard_at + SILENCE => {
                return self.drop_out(String::new(), now);
            }
            Status::Up if now >= self.due => {
                self.due = now + PING_EVERY;
                self.send(ToServer::Ping);
            }
            Status::Connecting(_) if !self.is_open && now >= self.due => self.dial(now),
            _ => {}
        }
        None
    }

    pub(crate) fn wake(&self) -> Wake {
        match self.status {
            Status::Off | Status::Failed(_) => Wake::Never,
            Status::Connecting(_) if self.is_open => Wake::At(self.heard_at + SILENCE),
            _ => Wake::At(self.due),
        }
    }

    pub(crate) fn take_commands(&mut self) -> Vec<Command> {
        self.commands
            .extend(self.link.take_texts().into_iter().map(Command::Send));
        std::mem::take(&mut self.commands)
    }
}
