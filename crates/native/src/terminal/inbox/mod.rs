//! Where the terminal's loop waits: for standard input, and for the other threads.

#[cfg(target_os = "linux")]
#[path = "polled.rs"]
mod system;
#[cfg(not(target_os = "linux"))]
#[path = "threaded.rs"]
mod system;

use std::ops::Range;
use std::time::Instant;

pub(super) use self::system::Inbox;
use crate::signals::Signal;

const READ_BUFFER_BYTES: usize = 4096;

/// Whatever can wake the loop.
pub(super) enum LoopEvent {
    /// The bytes of one read, and the span of time in which they came.
    Stdin(Vec<u8>, Range<Instant>),
    /// The terminal has taken some output, so a frame that was held back can be drawn.
    Written,
    Signal(Signal),
    /// A background thread has queued an event for the app.
    Background,
}
