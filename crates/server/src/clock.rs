//! The server's time. Nothing else in the crate reads a clock that a game depends on.

use std::time::{Duration, UNIX_EPOCH};

use tilefall_rules::Millis;
use tokio::time::Instant;

/// The time of an event.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Now {
    /// It never jumps. It began as the time since 1970, so servers can compare theirs.
    pub(crate) steady: Millis,
    /// The time since 1970.
    pub(crate) calendar: Millis,
}

impl Now {
    pub(crate) fn unix_seconds(self) -> u64 {
        self.calendar.0 / 1000
    }
}

pub(crate) struct Clock {
    started: Instant,
    calendar_at_start: Millis,
    /// A simulation's calendar follows its runtime's clock, and not the system's.
    is_simulated: bool,
}

/// A system clock that is set before 1970 reads as 0.
fn system_calendar() -> Millis {
    Millis(
        UNIX_EPOCH
            .elapsed()
            .map_or(0, |since| since.as_millis() as u64),
    )
}

impl Clock {
    pub(crate) fn system() -> Self {
        Self {
            started: Instant::now(),
            calendar_at_start: system_calendar(),
            is_simulated: false,
        }
    }

    #[cfg(feature = "simulation")]
    pub(crate) fn simulated(calendar: Millis) -> Self {
        Self {
            started: Instant::now(),
            calendar_at_start: calendar,
            is_simulated: true,
        }
    }

    pub(crate) fn steady(&self) -> Millis {
        self.calendar_at_start + Millis(self.started.elapsed().as_millis() as u64)
    }

    pub(crate) fn now(&self) -> Now {
        let steady = self.steady();
        let calendar = if self.is_simulated {
            steady
        } else {
            system_calendar()
        };
        Now { steady, calendar }
    }

    /// The start of the next whole second of the server's run. Timers that all go off then wake the
    /// runtime once between them.
    pub(crate) fn next_second(&self) -> Instant {
        self.started + Duration::from_secs(self.started.elapsed().as_secs() + 1)
    }
}
