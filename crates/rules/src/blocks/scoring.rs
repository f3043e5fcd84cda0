//! Points and levels.

use serde::{Deserialize, Serialize};

use super::attack::QUAD;
use super::{Attack, Clearing, Rules, Tally};
use crate::read::{check_list, entry};
use crate::{Cell, Clear, ReadError, Spin};

/// The `[points]` table of a rules file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Points {
    plain: Vec<u16>,
    mini: Vec<u16>,
    spin: Vec<u16>,
    perfect: Vec<u16>,
    perfect_back_to_back: u16,
    combo: u16,
}

impl Points {
    pub(super) fn check(&self) -> Result<(), ReadError> {
        check_list("plain", &self.plain, 0..=u16::MAX)?;
        check_list("mini", &self.mini, 0..=u16::MAX)?;
        check_list("spin", &self.spin, 0..=u16::MAX)?;
        check_list("perfect", &self.perfect, 0..=u16::MAX)
    }

    /// The points of a clear, before the level multiplies them.
    fn of(&self, clear: &Clear) -> u64 {
        let table = match clear.spin {
            None => &self.plain,
            Some(Spin::Mini) => &self.mini,
            Some(Spin::Full) => &self.spin,
        };
        let mut base = u64::from(entry(table, clear.lines));
        if clear.back_to_back {
            base = base * 3 / 2;
        }
        let perfect_bonus = if !clear.perfect {
            0
        } else if clear.back_to_back && clear.lines >= QUAD {
            self.perfect_back_to_back
        } else {
            entry(&self.perfect, clear.lines)
        };
        let combo_bonus = u64::from(self.combo) * u64::from(clear.combo);
        base + u64::from(perfect_bonus) + combo_bonus
    }
}

/// A lock that has been scored.
pub(super) struct Scored {
    pub(super) clear: Clear,
    pub(super) attack: Attack,
}

/// Scores a lock that removed `cells`, and brings the tally up to date.
pub(super) fn score(
    rules: &Rules,
    tally: &mut Tally,
    cells: Vec<Cell>,
    clearing: &Clearing,
) -> Scored {
    let lines = clearing.lines;
    let mut attack = Attack::default();
    if lines == 0 {
        tally.clears_in_a_row = 0;
    } else {
        attack = rules.attack_of(clearing);
        tally.clears_in_a_row += 1;
        tally.hard_clears_in_a_row = attack.chain;
    }
    let mut clear = Clear {
        cells,
        lines,
        spin: clearing.spin,
        combo: if lines > 0 { clearing.combo } else { 0 },
        back_to_back: attack.chain > 1,
        perfect: clearing.is_perfect,
        points: 0,
        attack: attack.total(),
        surge: attack.surge,
    };
    let level_before = tally.level;
    tally.lines += lines;
    tally.attack = tally.attack.saturating_add(clear.attack);
    tally.level = level(rules, tally.lines);
    // The NES scores by the level after the clear, and counts its levels from 0.
    let multiplier = if rules.has_nes_timing() {
        tally.level + 1
    } else {
        level_before
    };
    clear.points = rules.points.of(&clear).saturating_mul(multiplier.into());
    Scored { clear, attack }
}

fn level(rules: &Rules, lines: u32) -> u32 {
    let start = rules.start_level;
    let Some(levels) = lines.checked_div(rules.lines_per_level) else {
        return start;
    };
    if !rules.has_nes_timing() {
        return start + levels;
    }
    // The NES makes a game that starts high wait for its first rise.
    let first_rise = match start {
        0..=9 => start + 1,
        10..=15 => 10,
        _ => (start - 5).min(20),
    };
    start + (levels + 1).saturating_sub(first_rise)
}
