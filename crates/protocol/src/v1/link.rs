//! The client's end of a session: nothing is lost or done twice when a connection is replaced.

use std::collections::VecDeque;

use super::{Greeting, Hello, ToClient, ToServer, VERSION};

/// The reason that is given for a text which this version cannot read.
const UNREADABLE: &str = "the server speaks another version of tilefall";

/// Turns messages into the texts to send, and texts into messages. It touches no socket.
#[derive(Debug, Default)]
pub struct Link {
    session: Option<String>,
    /// Whether this connection has had its greeting.
    is_up: bool,
    /// How many of the session's messages have come from the server.
    received: u64,
    /// The messages that the server has not acknowledged, and so may not have.
    unacknowledged: VecDeque<ToServer>,
    /// How many messages the server has acknowledged, which is the number of the first of the rest.
    acknowledged: u64,
    outbox: Vec<String>,
}

/// What a text from the server was.
#[derive(Debug)]
pub enum Received {
    /// A session has begun. Any before it is gone, with its game and its room.
    Begun,
    /// The session goes on where it was.
    Resumed,
    /// The server refuses this client, for this reason.
    Refused(String),
    /// Anything else.
    Message(ToClient),
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("messages are plain values")
}

impl Link {
    /// Call when a connection opens.
    pub fn open(&mut self) {
        let hello = Hello {
            version: VERSION,
            resume: self.session.clone().map(|session| (session, self.received)),
        };
        self.is_up = false;
        self.outbox = vec![json(&hello)];
    }

    /// Call when the connection closes. Messages then wait for the next one.
    pub fn close(&mut self) {
        self.is_up = false;
        self.outbox.clear();
    }

    /// Whether messages are getting through.
    pub fn is_up(&self) -> bool {
        self.is_up
    }

    /// Sends a message now, or as soon as there is a connection.
    pub fn send(&mut self, message: ToServer) {
        if self.is_up {
            let number = self.acknowledged + self.unacknowledged.len() as u64;
            let frame = (number, self.received, &message);
            self.outbox.push(json(&frame));
        }
        self.unacknowledged.push_back(message);
    }

    /// The texts for the socket.
    pub fn take_texts(&mut self) -> Vec<String> {
        std::mem::take(&mut self.outbox)
    }

    /// Takes a text from the socket.
    pub fn on_text(&mut self, text: &str) -> Received {
        let received = if self.is_up {
            self.received += 1;
            serde_json::from_str(text).map(|message| self.on_message(message))
        } else {
            serde_json::from_str(text).map(|greeting| self.on_greeting(greeting))
        };
        received.unwrap_or_else(|_| Received::Refused(UNREADABLE.into()))
    }

    fn on_message(&mut self, message: ToClient) -> Received {
        if let ToClient::Pong(count) = message {
            self.acknowledge(count);
        }
        Received::Message(message)
    }

    fn on_greeting(&mut self, greeting: Greeting) -> Received {
        match greeting {
            Greeting::Error(reason) => Received::Refused(reason),
            Greeting::Welcome(session, count) if self.session.as_ref() == Some(&session) => {
                self.acknowledge(count);
                self.is_up = true;
                for message in std::mem::take(&mut self.unacknowledged) {
                    self.send(message);
                }
                Received::Resumed
            }
            Greeting::Welcome(session, _) => {
                *self = Self {
                    session: Some(session),
                    is_up: true,
                    ..Self::default()
                };
                Received::Begun
            }
        }
    }

    /// Forgets the messages that the server has, given how many it has received in all.
    fn acknowledge(&mut self, count: u64) {
        let waiting = self.unacknowledged.len() as u64;
        let newly_acknowledged = count.saturating_sub(self.acknowledged).min(waiting);
        self.unacknowledged.drain(..newly_acknowledged as usize);
        self.acknowledged += newly_acknowledged;
    }
}
