//! The garbage that a clear sends.

use serde::{Deserialize, Serialize};

use super::Rules;
use super::policies::{BackToBackRule, ComboRule, ONE, PerfectRule};
use crate::read::{check_list, entry};
use crate::{Millis, ReadError, Spin};

/// A clear of this many lines keeps back-to-back (B2B) going without a spin.
pub(super) const QUAD: u32 = 4;

/// The `[attack]` table of a rules file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AttackTable {
    plain: Vec<u8>,
    mini: Vec<u8>,
    spin: Vec<u8>,
    combo: Vec<u8>,
    back_to_back: u8,
    perfect: u8,
}

/// A lock that clears lines, with all that its attack depends on.
///
/// ```
/// use tilefall_rules::blocks::Clearing;
/// use tilefall_rules::{GameKind, Rules};
///
/// let league = Rules::standard(GameKind::Blocks, "league")?;
/// let mut single = Clearing::of(1);
/// single.chain = 5;
/// let surge: Vec<u32> = league.blocks().unwrap().attack_of(&single).packets().collect();
/// assert_eq!(surge, [1, 1, 2]);
/// # Ok::<(), tilefall_rules::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clearing {
    /// The rows that it clears.
    pub lines: u32,
    /// The spin, if it is one.
    pub spin: Option<Spin>,
    /// The clears in a row before it.
    pub combo: u32,
    /// The difficult clears since the last plain one, before it. Players are shown one less, as B2B.
    pub chain: u32,
    /// Whether it leaves the board empty.
    pub is_perfect: bool,
    /// Whether one of its rows is garbage.
    pub clears_garbage: bool,
    /// The game time, as attacks can grow with it.
    pub time: Millis,
}

impl Clearing {
    /// A plain clear of so many lines, with nothing before it.
    pub fn of(lines: u32) -> Self {
        Self {
            lines,
            ..Self::default()
        }
    }
}

/// What a clear sends, before any cancelling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attack {
    /// The rows that breaking a long B2B releases.
    pub surge: u32,
    /// The clear's own rows.
    pub rows: u32,
    /// The rows that a perfect clear adds.
    pub perfect_bonus: u32,
    /// [`Clearing::chain`] for the next clear.
    pub chain: u32,
}

impl Attack {
    /// All of its rows.
    pub fn total(self) -> u32 {
        self.packets().fold(0, u32::saturating_add)
    }

    /// The separate attacks, in the order in which they are sent. A surge comes in thirds.
    pub fn packets(self) -> impl Iterator<Item = u32> {
        let third = self.surge / 3 + u32::from(self.surge % 3 == 2);
        let last_third = self.surge - 2 * third;
        let packets = [third, third, last_third, self.rows, self.perfect_bonus];
        packets.into_iter().filter(|&rows| rows > 0)
    }
}

impl AttackTable {
    pub(super) fn check(&self) -> Result<(), ReadError> {
        check_list("plain", &self.plain, 0..=u8::MAX)?;
        check_list("mini", &self.mini, 0..=u8::MAX)?;
        check_list("spin", &self.spin, 0..=u8::MAX)?;
        check_list("combo", &self.combo, 0..=u8::MAX)
    }
}

impl Rules {
    /// The attack of a clear of so many rows, after `combo` clears in a row. For what depends on
    /// more than that, such as a surge, see [`attack_of`](Self::attack_of).
    pub fn attack(
        &self,
        rows: u32,
        spin: Option<Spin>,
        combo: u32,
        back_to_back: bool,
        perfect: bool,
    ) -> u32 {
        let clearing = Clearing {
            spin,
            combo,
            is_perfect: perfect,
            ..Clearing::of(rows)
        };
        self.own_attack(&clearing, back_to_back).total()
    }

    /// What a clear sends, and what it makes of the B2B chain.
    pub fn attack_of(&self, clearing: &Clearing) -> Attack {
        let is_difficult = self.is_difficult(clearing);
        let mut attack = self.own_attack(clearing, is_difficult && clearing.chain > 0);
        if is_difficult {
            attack.chain = clearing.chain.saturating_add(1);
        } else {
            attack.surge = self.multiplied(u64::from(self.surge(clearing.chain)) * ONE, clearing);
        }
        attack
    }

    /// The rows that a chain of so many difficult clears has charged, before any multiplier.
    pub fn surge(&self, chain: u32) -> u32 {
        let policies = &self.policies;
        match chain.checked_sub(u32::from(policies.surge_at) + 1) {
            Some(further) if policies.surge_at > 0 => further + u32::from(policies.surge_rows),
            _ => 0,
        }
    }

    fn is_difficult(&self, clearing: &Clearing) -> bool {
        let perfect_counts = clearing.is_perfect && self.policies.perfect == PerfectRule::Adds;
        self.back_to_back && (clearing.lines >= QUAD || clearing.spin.is_some() || perfect_counts)
    }

    fn own_attack(&self, clearing: &Clearing, is_back_to_back: bool) -> Attack {
        let table = &self.attack;
        let mut attack = Attack::default();
        if clearing.is_perfect {
            attack.perfect_bonus = self.multiplied(u64::from(table.perfect) * ONE, clearing);
            if self.policies.perfect == PerfectRule::Replaces {
                return attack;
            }
        }
        let by_lines = match clearing.spin {
            None => &table.plain,
            Some(Spin::Mini) => &table.mini,
            Some(Spin::Full) => &table.spin,
        };
        let mut base = u64::from(entry(by_lines, clearing.lines)) * ONE;
        if is_back_to_back {
            base += match self.policies.back_to_back {
                BackToBackRule::Flat => u64::from(table.back_to_back) * ONE,
                BackToBackRule::Rising => rising_bonus(clearing.chain.max(1)),
            };
        }
        let combo = u64::from(clearing.combo);
        let with_combo = match self.policies.combo {
            ComboRule::Table => base + u64::from(entry(&table.combo, clearing.combo)) * ONE,
            ComboRule::Multiplier if base == 0 && combo >= 2 => ln(ONE + combo * ONE * 5 / 4),
            ComboRule::Multiplier => base / 4 * (4 + combo),
        };
        attack.rows = self.multiplied(with_combo, clearing);
        if clearing.clears_garbage && (clearing.lines >= QUAD || clearing.spin.is_some()) {
            attack.rows = attack
                .rows
                .saturating_add(self.policies.garbage_clear.into());
        }
        attack
    }

    /// So many millionths of a row, times the multiplier of the moment, in whole rows.
    fn multiplied(&self, millionths: u64, clearing: &Clearing) -> u32 {
        let multiplier = self.policies.attack_multiplier(clearing.time);
        let rows = millionths.saturating_mul(multiplier) / (ONE * ONE);
        u32::try_from(rows).unwrap_or(u32::MAX)
    }
}

/// The bonus of TETR.IO's first season for a B2B of at least 1, in millionths of a row.
fn rising_bonus(back_to_back: u32) -> u64 {
    let level = ln(ONE + u64::from(back_to_back) * ONE * 4 / 5);
    let whole_rows = (1 + level / ONE) * ONE;
    if back_to_back == 1 {
        return whole_rows;
    }
    whole_rows + (ONE + level % ONE) / 3
}

/// The natural logarithm of a number of at least 1. Both are in millionths.
fn ln(number: u64) -> u64 {
    const LN_2: u64 = 693_147;

    let doublings = u64::from((number / ONE).ilog2());
    let rest = number >> doublings;
    // ln(x) is twice the sum of the odd powers of (x - 1) / (x + 1), each over its exponent.
    let ratio = (rest - ONE) * ONE / (rest + ONE);
    let mut power = ratio;
    let mut sum = 0;
    for exponent in [1, 3, 5, 7, 9, 11] {
        sum += power / exponent;
        power = power * ratio / ONE * ratio / ONE;
    }
    doublings * LN_2 + 2 * sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithm_is_right_to_five_places() {
        for quarters in 4..4000_u32 {
            let exact = (f64::from(quarters) / 4.0).ln();
            let found = ln(u64::from(quarters) * ONE / 4) as f64 / ONE as f64;
            assert!((found - exact).abs() < 2e-5, "{quarters}: {found}");
        }
    }
}
