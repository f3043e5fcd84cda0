//! The client's end of a session: nothing is lost or done twice when a connection is replaced.

use std::collections::VecDeque;

use super::{Greeting, Hello, ToClient, ToServer, VERSION};

/// Turns messages into the texts to send, and texts into messages. It touches no socket.
#[derive(Debug, Default)]
pub struct Link {
    session: Option<String>,
    /// Whether this connection has had its greeting.
    is_up: bool,
    heard: u64,
    /// The messages that the server may not have, and the number of the first.
    unsure: VecDeque<ToServer>,
    first: u64,
    out: Vec<String>,
}

/// What a text from the server was.
#[derive(Debug)]
pub enum Heard {
    /// A session has begun. Any before it is gone, with its game and its room.
    Begun,
    /// The session goes on where it was.
    Resumed,
    /// The server will not have us, for this reason.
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
        let resume = self.session.clone().map(|session| (session, self.heard));
        (self.is_up, self.out) = (
            false,
            vec![json(&Hello {
                version: VERSION,
                resume,
            })],
        );
    }

    /// Call when it closes. Messages then wait for the next.
    pub fn close(&mut self) {
        (self.is_up, self.out) = (false, Vec::new());
    }

    /// Whether messages are getting through.
    pub fn is_up(&self) -> bool {
        self.is_up
    }

    /// Sends a message now, or as soon as there is a connection.
    pub fn send(&mut self, message: ToServer) {
        if self.is_up {
            self.out.push(json(&(
                self.first + self.unsure.len() as u64,
                self.heard,
                &message,
            )));
        }
        self.unsure.push_back(message);
    }

    /// The texts for the socket.
    pub fn take_texts(&mut self) -> Vec<String> {
        std::mem::take(&mut self.out)
    }

    fn confirm(&mut self, received: u64) {
        let count = received
            .saturating_sub(self.first)
            .min(self.unsure.len() as u64);
        self.unsure.drain(..count as usize);
        self.first += count;
    }

    /// Takes a text from the socket.
    pub fn hear(&mut self, text: &str) -> Heard {
        let garbled = |_| Heard::Refused("the server speaks another version of tilefall".into());
        if self.is_up {
            self.heard += 1;
            return serde_json::from_str(text).map_or_else(garbled, |message| {
                if let ToClient::Pong(received) = message {
                    self.confirm(received);
                }
                Heard::Message(message)
            });
        }
        serde_json::from_str(text).map_or_else(garbled, |greeting| match greeting {
            Greeting::Error(why) => Heard::Refused(why),
            Greeting::Welcome(session, received) if self.session.as_ref() == Some(&session) => {
                self.confirm(received);
                self.is_up = true;
                std::mem::take(&mut self.unsure)
                    .into_iter()
                    .for_each(|message| self.send(message));
                Heard::Resumed
            }
            Greeting::Welcome(session, _) => {
                *self = Self {
                    session: Some(session),
                    is_up: true,
                    ..Self::default()
                };
                Heard::Begun
            }
        })
    }
}
