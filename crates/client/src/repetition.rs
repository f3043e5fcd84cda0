//! Spaced repetition: what has gone wrong comes back after ever longer rests, until it is learnt.

use serde::{Deserialize, Serialize};

pub(crate) const SECONDS_A_DAY: u64 = 24 * 60 * 60;
/// The rest after the first success in a row, the second and the third. The fourth is the last.
const DAYS_OF_REST: [u64; 3] = [1, 4, 14];

/// When something is next to be tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Repetition {
    /// How often in a row it has gone right.
    pub(crate) successes: u8,
    /// In seconds since 1970 began.
    pub(crate) due: u64,
}

impl Repetition {
    pub(crate) fn is_due(self, now: u64) -> bool {
        self.due <= now
    }

    /// Nothing, once it is learnt.
    pub(crate) fn after_success(self, now: u64) -> Option<Self> {
        let days = DAYS_OF_REST.get(usize::from(self.successes))?;
        Some(Self {
            successes: self.successes + 1,
            due: now + days * SECONDS_A_DAY,
        })
    }
}
