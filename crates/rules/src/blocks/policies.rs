//! The `[policies]` table of a rules file: the ways in which today's versus games differ from the
//! guideline. Each defaults to the guideline, so a file can take any of them alone.

use serde::{Deserialize, Serialize};

use crate::read::check_range;
use crate::{Millis, ReadError, limits};

/// Multipliers are in millionths, as the rules use no floats.
pub(super) const ONE: u64 = 1_000_000;

/// Which locks are spins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum SpinRule {
    /// A T, by the three-corner rule.
    T,
    /// Those, and as a mini any piece that is turned into a place where it cannot move.
    AllMini,
}

/// How a combo raises an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum ComboRule {
    /// It adds an entry of `attack.combo`.
    Table,
    /// Each earlier clear adds a quarter. A combo of singles grows by a logarithm.
    Multiplier,
}

/// What a perfect clear sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum PerfectRule {
    /// `attack.perfect`, in place of the clear's own attack.
    Replaces,
    /// `attack.perfect`, after the clear's own attack. It also keeps B2B going.
    Adds,
    /// The same, but it is a difficult clear only if it would be one anyway.
    Bonus,
}

/// What back-to-back adds to an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum BackToBackRule {
    /// `attack.back_to_back`.
    Flat,
    /// A row, and more by the logarithm of the B2B.
    Rising,
}

/// How garbage waits and rises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum GarbageRule {
    /// All attacks make one heap, which rises with 30% messiness.
    Messy,
    /// Each attack is a packet with one hole column.
    Packets,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Policies {
    pub(super) spins: SpinRule,
    pub(super) combo: ComboRule,
    pub(super) perfect: PerfectRule,
    pub(super) back_to_back: BackToBackRule,
    /// Breaking a B2B of this or more releases a surge. With 0 there is none.
    pub(super) surge_at: u8,
    /// The surge of a B2B of `surge_at`. Each further clear adds a row.
    pub(super) surge_rows: u8,
    /// Added to a quad or a spin that clears a garbage row.
    pub(super) garbage_clear: u8,
    /// In so many first pieces, a player who is behind cancels double.
    pub(super) opener_pieces: u16,
    pub(super) garbage: GarbageRule,
    /// How long a packet waits before it can rise.
    pub(super) travel_ms: u16,
    /// The most rows that rise after one lock.
    pub(super) garbage_cap: u8,
    /// Whether a blocked piece is raised until it fits, if the last lock cleared rows.
    pub(super) clutch: bool,
    gravity_margin_ms: u64,
    /// From that time on, gravity gains so many thousandths of a row a second, each second.
    gravity_rise: u16,
    attack_margin_ms: u64,
    /// From that time on, attacks gain so many thousandths, each second.
    attack_rise: u16,
}

impl Default for Policies {
    fn default() -> Self {
        Self {
            spins: SpinRule::T,
            combo: ComboRule::Table,
            perfect: PerfectRule::Replaces,
            back_to_back: BackToBackRule::Flat,
            surge_at: 0,
            surge_rows: 4,
            garbage_clear: 0,
            opener_pieces: 0,
            garbage: GarbageRule::Messy,
            travel_ms: 0,
            garbage_cap: 10,
            clutch: false,
            gravity_margin_ms: 0,
            gravity_rise: 0,
            attack_margin_ms: 0,
            attack_rise: 0,
        }
    }
}

impl Policies {
    pub(super) fn are_default(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn check(&self) -> Result<(), ReadError> {
        let game_time = 0..=limits::GAME_TIME.0;
        check_range("garbage_cap", self.garbage_cap, 1..=128)?;
        check_range(
            "gravity_margin_ms",
            self.gravity_margin_ms,
            game_time.clone(),
        )?;
        check_range("attack_margin_ms", self.attack_margin_ms, game_time)?;
        check_range("attack_rise", self.attack_rise, 0..=1000)
    }

    /// What attacks are multiplied by at a time, in millionths.
    pub(super) fn attack_multiplier(&self, now: Millis) -> u64 {
        ONE + u64::from(self.attack_rise) * now.0.saturating_sub(self.attack_margin_ms)
    }

    /// The microseconds that a row takes at a time, if it took `row_us` at the start.
    pub(super) fn row_micros(&self, row_us: u64, now: Millis) -> u64 {
        // Speeds are in millionths of a row a second.
        const SPEED_TIMES_MICROS: u64 = ONE * ONE;

        let gained = u64::from(self.gravity_rise) * now.0.saturating_sub(self.gravity_margin_ms);
        if gained == 0 {
            return row_us;
        }
        (SPEED_TIMES_MICROS / (SPEED_TIMES_MICROS / row_us + gained)).max(1)
    }
}
