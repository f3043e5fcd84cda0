//! The server's end of a session: it keeps what the client may not have heard.

use std::collections::VecDeque;

use axum::extract::ws::Utf8Bytes;
use tilefall_referee::online::{GRACE, Greeting};
use tilefall_rules::Millis;
use tokio::sync::mpsc::Sender;

use super::SessionId;
use super::solo::Solo;
use crate::accounts::Player;

/// What is kept for a client that does not say that it has heard. Past this its session cannot be
/// resumed until it catches up.
const KEPT_BYTES: usize = 256 << 10;
/// A quiet client pings well within this, so that it has all of its grace after a drop.
const QUIET: Millis = Millis(5000);

pub(crate) type Outlet = Sender<Utf8Bytes>;

#[derive(Default)]
pub(super) enum Place {
    #[default]
    Nowhere,
    Solo(Box<Solo>),
    Room(String),
}

#[derive(Default)]
pub(super) struct Session {
    pub(super) player: Option<Player>,
    pub(super) place: Place,
    outlet: Option<Outlet>,
    received: u64,
    heard_at: Millis,
    /// The messages from number `first` on, and their bytes.
    kept: VecDeque<Utf8Bytes>,
    first: u64,
    bytes: usize,
}

pub(super) fn text(value: &impl serde::Serialize) -> Utf8Bytes {
    serde_json::to_string(value).unwrap_or_default().into()
}

impl Session {
    pub(super) fn is_connected(&self) -> bool {
        self.outlet
            .as_ref()
            .is_some_and(|outlet| !outlet.is_closed())
    }

    pub(super) fn is_gone(&self, now: Millis) -> bool {
        now > self.heard_at + GRACE + QUIET
    }

    pub(super) fn can_resume(&self, heard: u64) -> bool {
        (self.first..=self.first + self.kept.len() as u64).contains(&heard)
    }

    /// Any connection before this one loses its outlet, and so ends.
    pub(super) fn attach(&mut self, id: SessionId, outlet: Outlet, heard: u64, now: Millis) {
        self.forget(heard);
        let welcome = text(&Greeting::Welcome(format!("{id:032x}"), self.received));
        let sent = [welcome]
            .iter()
            .chain(&self.kept)
            .try_for_each(|text| outlet.try_send(text.clone()));
        (self.outlet, self.heard_at) = (sent.ok().map(|()| outlet), now);
    }

    fn forget(&mut self, heard: u64) {
        while self.first < heard
            && let Some(text) = self.kept.pop_front()
        {
            (self.first, self.bytes) = (self.first + 1, self.bytes - text.len());
        }
    }

    /// Returns whether a frame is new. One that was sent again after a drop is not.
    pub(super) fn accept(
        &mut self,
        number: u64,
        heard: u64,
        now: Millis,
    ) -> Result<bool, &'static str> {
        if number > self.received {
            return Err("a message is missing from the session");
        }
        self.forget(heard);
        let is_new = number == self.received;
        (self.received, self.heard_at) = (self.received + u64::from(is_new), now);
        Ok(is_new)
    }

    /// Never waits. A client that is too far behind loses its connection.
    pub(super) fn push(&mut self, text: Utf8Bytes) {
        self.outlet
            .take_if(|outlet| outlet.try_send(text.clone()).is_err());
        self.bytes += text.len();
        self.kept.push_back(text);
        while self.bytes > KEPT_BYTES {
            self.forget(self.first + 1);
        }
    }
}
