//! A replay that is arriving in parts.

use tilefall_protocol::REPLAY_BYTES;
use tilefall_rules::Millis;

use crate::error::ServerError;
use crate::guards::{CounterGuard, Permit};

/// An upload that has had no part for this long is given up.
const UPLOAD_STALL: Millis = Millis(20_000);
/// However steadily its parts come, an upload may take no longer than this.
const UPLOAD_TIMEOUT: Millis = Millis(180_000);

pub(super) struct Upload {
    /// After a refusal, the parts that follow are thrown away, and the last is answered with it.
    so_far: Result<Uploaded, ServerError>,
    started_at: Millis,
    last_part_at: Millis,
}

pub(super) struct Uploaded {
    pub(super) text: String,
    _permit: Permit<CounterGuard>,
}

impl Upload {
    pub(super) fn begin(permit: Result<Permit<CounterGuard>, ServerError>, now: Millis) -> Self {
        let empty = |permit| Uploaded {
            text: String::new(),
            _permit: permit,
        };
        Self {
            so_far: permit.map(empty),
            started_at: now,
            last_part_at: now,
        }
    }

    pub(super) fn add(&mut self, part: &str, now: Millis) {
        self.last_part_at = now;
        if let Ok(uploaded) = &mut self.so_far {
            uploaded.text.push_str(part);
            if uploaded.text.len() > REPLAY_BYTES {
                self.so_far = Err(ServerError::ReplayTooLarge);
            }
        }
    }

    /// One that has stalled gives up its text and its permit.
    pub(super) fn check_time(&mut self, now: Millis) {
        let has_stalled = now > self.last_part_at + UPLOAD_STALL;
        if self.so_far.is_ok() && (has_stalled || now > self.started_at + UPLOAD_TIMEOUT) {
            self.so_far = Err(ServerError::RequestTimedOut);
        }
    }

    pub(super) fn finish(self) -> Result<Uploaded, ServerError> {
        self.so_far
    }
}
