//! Attacks that come by the clock, with no opponent: the `[barrage]` table of a rules file.

use serde::{Deserialize, Serialize};

use crate::read::check_range;
use crate::{Millis, ReadError};

const LONGEST_WAIT_MS: u32 = 3_600_000;
const SHORTEST_WAIT_MS: u32 = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Barrage {
    /// The rows or the nuisance of each attack, in turn. The list then begins again.
    amounts: Vec<u8>,
    /// The wait before the first attack.
    every_ms: u32,
    /// Each wait is so many thousandths shorter than the last, down to `fastest_ms`.
    speed_up: u16,
    fastest_ms: u32,
}

impl Barrage {
    pub(crate) fn check(&self) -> Result<(), ReadError> {
        check_range("amounts", self.amounts.len(), 1..=256)?;
        check_range(
            "every_ms",
            self.every_ms,
            SHORTEST_WAIT_MS..=LONGEST_WAIT_MS,
        )?;
        check_range("speed_up", self.speed_up, 0..=999)?;
        check_range(
            "fastest_ms",
            self.fastest_ms,
            SHORTEST_WAIT_MS..=self.every_ms,
        )
    }
}

/// How far a game has come in its barrage.
#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    barrage: Barrage,
    attacks_made: usize,
    wait: Millis,
    due: Millis,
}

impl Schedule {
    pub(crate) fn new(barrage: &Barrage) -> Self {
        let wait = Millis(barrage.every_ms.into());
        Self {
            barrage: barrage.clone(),
            attacks_made: 0,
            wait,
            due: wait,
        }
    }

    pub(crate) fn due(&self) -> Millis {
        self.due
    }

    /// The amount of the attack that is due, if one is.
    pub(crate) fn take(&mut self, now: Millis) -> Option<u32> {
        if now < self.due {
            return None;
        }
        let Barrage {
            amounts,
            speed_up,
            fastest_ms,
            ..
        } = &self.barrage;
        let amount = amounts[self.attacks_made % amounts.len()];
        self.attacks_made += 1;
        let shorter = self.wait.0 * u64::from(1000 - speed_up) / 1000;
        self.wait = Millis(shorter.max((*fastest_ms).into()));
        self.due += self.wait;
        Some(amount.into())
    }
}
