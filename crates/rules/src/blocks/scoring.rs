//! Points, attack and levels.

use serde::{Deserialize, Serialize};

use super::{Rules, Tally};
use crate::read::{check_list, entry};
use crate::{Cell, Clear, ReadError, Spin};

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

fn by_spin<T>(spin: Option<Spin>, [plain, mini, full]: [&Vec<T>; 3]) -> &[T] {
    match spin {
        None => plain,
        Some(Spin::Mini) => mini,
        Some(Spin::Full) => full,
    }
}

impl Points {
    pub(super) fn check(&self) -> Result<(), ReadError> {
        let lists = [&self.plain, &self.mini, &self.spin, &self.perfect];
        let mut lists = ["plain", "mini", "spin", "perfect"].into_iter().zip(lists);
        lists.try_for_each(|(key, list)| check_list(key, list, 0..=u16::MAX))
    }

    /// Before the level multiplies it.
    fn of(&self, clear: &Clear) -> u64 {
        let table = by_spin(clear.spin, [&self.plain, &self.mini, &self.spin]);
        let base = u64::from(entry(table, clear.lines));
        let perfect = match (clear.perfect, clear.back_to_back && clear.lines >= 4) {
            (false, _) => 0,
            (true, false) => entry(&self.perfect, clear.lines),
            (true, true) => self.perfect_back_to_back,
        };
        let base = if clear.back_to_back {
            base * 3 / 2
        } else {
            base
        };
        base + u64::from(perfect) + u64::from(self.combo) * u64::from(clear.combo)
    }
}

impl Attack {
    pub(super) fn check(&self) -> Result<(), ReadError> {
        let lists = [&self.plain, &self.mini, &self.spin, &self.combo];
        let mut lists = ["plain", "mini", "spin", "combo"].into_iter().zip(lists);
        lists.try_for_each(|(key, list)| check_list(key, list, 0..=u8::MAX))
    }

    pub(super) fn of(&self, clear: &Clear) -> u32 {
        if clear.perfect {
            return self.perfect.into();
        }
        let base = entry(
            by_spin(clear.spin, [&self.plain, &self.mini, &self.spin]),
            clear.lines,
        );
        let back_to_back = if clear.back_to_back {
            self.back_to_back
        } else {
            0
        };
        [base, back_to_back, entry(&self.combo, clear.combo)]
            .map(u32::from)
            .iter()
            .sum()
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
    let is_hard = rules.back_to_back && (lines >= 4 || (lines > 0 && spin.is_some()));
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
    tally.clears_in_a_row = if lines > 0 {
        tally.clears_in_a_row + 1
    } else {
        0
    };
    if lines > 0 {
        tally.hard_clears_in_a_row = if is_hard {
            tally.hard_clears_in_a_row + 1
        } else {
            0
        };
        clear.attack = rules.attack.of(&clear);
    }
    let level_before = tally.level;
    tally.lines += lines;
    tally.attack += clear.attack;
    tally.level = level(rules, tally.lines);
    let multiplier = if rules.nes.is_some() {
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
    if rules.nes.is_none() {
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
