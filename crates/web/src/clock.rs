//! The time that the app is given.

use tilefall_app::Now;
use tilefall_rules::Millis;

/// The page's clock, less the time that a game spent waiting to be seen.
///
/// A link starts its game before the first frame, which is slow: it compiles code and paints every
/// sprite. The game would take that for a stall, and pause.
pub(crate) struct AppClock {
    /// When the app was made, on the page's clock.
    began_at: f64,
    /// How many frames must still begin before the clock runs.
    frames_to_wait: u8,
    skipped_ms: f64,
}

impl AppClock {
    pub(crate) fn new(page_clock: f64) -> Self {
        Self {
            began_at: page_clock,
            frames_to_wait: 0,
            skipped_ms: 0.0,
        }
    }

    /// Stands still until the second frame begins, by when the first is on the screen.
    pub(crate) fn hold(&mut self) {
        self.frames_to_wait = 2;
    }

    pub(crate) fn is_held(&self) -> bool {
        self.frames_to_wait > 0
    }

    pub(crate) fn on_frame(&mut self, page_clock: f64) {
        if self.is_held() {
            self.frames_to_wait -= 1;
            self.skipped_ms = page_clock - self.began_at;
        }
    }

    pub(crate) fn steady_ms(&self, page_clock: f64) -> f64 {
        if self.is_held() {
            self.began_at
        } else {
            (page_clock - self.skipped_ms).max(self.began_at)
        }
    }

    pub(crate) fn now(&self, page_clock: f64) -> Now {
        Now {
            steady: Millis(self.steady_ms(page_clock) as u64),
            unix_seconds: js_sys::Date::now() as u64 / 1000,
        }
    }
}
