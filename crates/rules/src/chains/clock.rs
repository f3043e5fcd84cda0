//! Time fine enough to hold both milliseconds and sixtieths of a second exactly.

use std::ops::Add;

use crate::Millis;

const PER_MILLI: u64 = 3;
const PER_FRAME: u64 = 50;

/// A moment or a span, in thirds of a millisecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Thirds(u64);

impl Thirds {
    pub(super) fn frames(frames: impl Into<u64>) -> Self {
        Self(frames.into() * PER_FRAME)
    }

    /// The first millisecond at or after this time.
    pub(super) fn millis(self) -> Millis {
        Millis(self.0.div_ceil(PER_MILLI))
    }
}

impl From<Millis> for Thirds {
    fn from(time: Millis) -> Self {
        Self(time.0 * PER_MILLI)
    }
}

impl Add for Thirds {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}
