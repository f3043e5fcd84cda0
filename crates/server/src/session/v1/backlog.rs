//! The messages that a client has not acknowledged, from which a new connection can go on.

use std::collections::VecDeque;

use axum::extract::ws::Utf8Bytes;

/// Past this many bytes the oldest messages are forgotten, and the session cannot be resumed until
/// its client has caught up.
const MAX_BYTES: usize = 256 << 10;

#[derive(Default)]
pub(super) struct Backlog {
    texts: VecDeque<Utf8Bytes>,
    /// The number of the message at the front.
    first: u64,
    bytes: usize,
}

impl Backlog {
    pub(super) fn push(&mut self, text: Utf8Bytes) {
        self.bytes += text.len();
        self.texts.push_back(text);
        while self.bytes > MAX_BYTES {
            self.forget_before(self.first + 1);
        }
    }

    pub(super) fn forget_before(&mut self, number: u64) {
        while self.first < number
            && let Some(text) = self.texts.pop_front()
        {
            self.first += 1;
            self.bytes -= text.len();
        }
    }

    /// The messages that follow the first so many, if every one of them is still here.
    pub(super) fn after(&mut self, acknowledged: u64) -> Option<Vec<Utf8Bytes>> {
        let sent = self.first + self.texts.len() as u64;
        if !(self.first..=sent).contains(&acknowledged) {
            return None;
        }
        self.forget_before(acknowledged);
        Some(self.texts.iter().cloned().collect())
    }
}
