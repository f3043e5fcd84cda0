//! The server's end of a session. It keeps each message until the client acknowledges it, so that
//! a new connection can go on where the last one broke.

use std::collections::VecDeque;

use axum::extract::ws::Utf8Bytes;
use tilefall_referee::online::{GRACE, Greeting};
use tilefall_rules::Millis;
use tokio::sync::mpsc::Sender;

use super::SessionId;
use super::ranked::RankedGame;
use crate::accounts::Player;
use crate::error::CloseReason;

/// Past this many unacknowledged bytes the oldest messages are forgotten, and the session cannot be
/// resumed until its client has caught up.
const MAX_UNACKNOWLEDGED_BYTES: usize = 256 << 10;
/// An idle client pings well within this. It is added to the grace, so that a client has all of
/// its grace after a drop.
const PING_ALLOWANCE: Millis = Millis(5000);

/// The queue of texts that a connection writes to its socket.
pub(super) type Outbox = Sender<Utf8Bytes>;

/// Where a session's client is.
#[derive(Default)]
pub(super) enum Place {
    #[default]
    Lobby,
    Ranked(Box<RankedGame>),
    /// In the room with this code.
    Room(String),
}

/// Whether a frame had arrived before, as it may have when a client resends after a drop.
#[derive(PartialEq, Eq)]
pub(super) enum Arrival {
    New,
    Duplicate,
}

#[derive(Default)]
pub(super) struct Session {
    pub(super) player: Option<Player>,
    pub(super) place: Place,
    outbox: Option<Outbox>,
    /// How many of the client's messages have arrived.
    received: u64,
    last_active: Millis,
    unacknowledged: VecDeque<Utf8Bytes>,
    /// The number of the message at the front of `unacknowledged`.
    first_unacknowledged: u64,
    unacknowledged_bytes: usize,
}

/// Makes the JSON text of a message.
pub(crate) fn encode(message: &impl serde::Serialize) -> Utf8Bytes {
    let text = serde_json::to_string(message).expect("messages are plain values");
    text.into()
}

impl Session {
    pub(super) fn is_connected(&self) -> bool {
        self.outbox
            .as_ref()
            .is_some_and(|outbox| !outbox.is_closed())
    }

    pub(super) fn has_expired(&self, now: Millis) -> bool {
        now > self.last_active + GRACE + PING_ALLOWANCE
    }

    /// Whether every message is still here that follows those which the client has had.
    pub(super) fn can_resume(&self, acknowledged: u64) -> bool {
        let sent = self.first_unacknowledged + self.unacknowledged.len() as u64;
        (self.first_unacknowledged..=sent).contains(&acknowledged)
    }

    /// Greets a connection and resends what the client has missed. Any earlier connection loses
    /// its outbox, and so ends.
    pub(super) fn attach(&mut self, id: SessionId, outbox: Outbox, acknowledged: u64, now: Millis) {
        self.forget_before(acknowledged);
        self.last_active = now;
        self.outbox = None;
        let welcome = encode(&Greeting::Welcome(format!("{id:032x}"), self.received));
        for text in std::iter::once(&welcome).chain(&self.unacknowledged) {
            if outbox.try_send(text.clone()).is_err() {
                return;
            }
        }
        self.outbox = Some(outbox);
    }

    fn forget_before(&mut self, number: u64) {
        while self.first_unacknowledged < number
            && let Some(text) = self.unacknowledged.pop_front()
        {
            self.first_unacknowledged += 1;
            self.unacknowledged_bytes -= text.len();
        }
    }

    /// Counts the frame with this number, which acknowledges so many of the server's messages.
    pub(super) fn receive(
        &mut self,
        number: u64,
        acknowledged: u64,
        now: Millis,
    ) -> Result<Arrival, CloseReason> {
        if number > self.received {
            return Err(CloseReason::MissingFrame);
        }
        self.forget_before(acknowledged);
        self.last_active = now;
        if number < self.received {
            return Ok(Arrival::Duplicate);
        }
        self.received += 1;
        Ok(Arrival::New)
    }

    /// Sending never waits. A client whose outbox is full loses its connection instead.
    pub(super) fn send(&mut self, text: Utf8Bytes) {
        if let Some(outbox) = &self.outbox
            && outbox.try_send(text.clone()).is_err()
        {
            self.outbox = None;
        }
        self.unacknowledged_bytes += text.len();
        self.unacknowledged.push_back(text);
        while self.unacknowledged_bytes > MAX_UNACKNOWLEDGED_BYTES {
            self.forget_before(self.first_unacknowledged + 1);
        }
    }
}
