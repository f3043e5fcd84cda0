//! Points, attack and levels.

use serde::{Deserialize, Serialize};

use super::{Rules, Tally};
use crate::read::{check_list, entry};
use crate::{Cell, Clear, ReadError, Spin};

/// A clear of this many lines keeps back-to-back (B2B) going without a spin.
const HARD_CLEAR_LINES: u32 = 4;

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

/// The `[attack]` table of a rules file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Attack {
    plain: Vec<u8>,
    mini: Vec<u8>,
    spin: Vec<u8>,
    combo: Vec<u8>,
    back_to_back: u8,
    perfect: u8,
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
        } else if clear.back_to_back && clear.lines >= HARD_CLEAR_LINES {
            self.perfect_back_to_back
        } else {
            entry(&self.perfect, clear.lines)
        };
        let combo_bonus = u64::from(self.combo) * u64::from(clear.combo);
        base + u64::from(perfect_bonus) + combo_bonus
    }
}

impl Attack {
    pub(super) fn check(&self) -> Result<(), ReadError> {
        check_list("plain", &self.plain, 0..=u8::MAX)?;
        check_list("mini", &self.mini, 0..=u8::MAX)?;
        check_list("spin", &self.spin, 0..=u8::MAX)?;
        check_list("combo", &self.combo, 0..=u8::MAX)
    }

    /// The rows of garbage that a clear makes.
    pub(super) fn of(&self, clear: &Clear) -> u32 {
        if clear.perfect {
            return self.perfect.into();
        }
        let table = match clear.spin {
            None => &self.plain,
            Some(Spin::Mini) => &self.mini,
            Some(Spin::Full) => &self.spin,
        };
        let mut rows = u32::from(entry(table, clear.lines));
        if clear.back_to_back {
            rows += u32::from(self.back_to_back);
        }
        rows + u32::from(entry(&self.combo, clear.combo))
    }
}

/// Scores a lock that removed `cells`, and brings the tally up to date.
pub(super) fn score(
    rules: &Rules,
    tally: &mut Tally,
    cells: Vec<Cell>,
    spin: Option<Spin>,
    perfect: bool,
) -> Clear {
    let lines = cells.len() as u32 / u32::from(rules.width);
    let is_hard =
        rules.back_to_back && (lines >= HARD_CLEAR_LINES || (lines > 0 && spin.is_some()));
    let mut clear = Clear {
        cells,
        lines,
        spin,
        combo: if lines > 0 { tally.clears_in_a_row } else { 0 },
        back_to_back: is_hard && tally.hard_clears_in_a_row > 0,
        perfect,
        points: 0,
        attack: 0,
    };
    if lines == 0 {
        tally.clears_in_a_row = 0;
    } else {
        tally.clears_in_a_row += 1;
        if is_hard {
            tally.hard_clears_in_a_row += 1;
        } else {
            tally.hard_clears_in_a_row = 0;
        }
        clear.attack = rules.attack.of(&clear);
    }
    let level_before = tally.level;
    tally.lines += lines;
    tally.attack += clear.attack;
    tally.level = level(rules, tally.lines);
    // The NES scores by the level after the clear, and counts its levels from 0.
    let multiplier = if rules.has_nes_timing() {
        tally.level + 1
    } else {
        level_before
    };
    clear.points = rules.points.of(&clear).saturating_mul(multiplier.into());
    clear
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
