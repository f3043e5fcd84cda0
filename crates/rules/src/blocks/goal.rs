//! What solves a Blocks puzzle.

use serde::{Deserialize, Serialize};

use super::{Clearing, Tally};
use crate::{Grid, Spin, Status, Tile};

/// The `[goal]` table of a rules file.
///
/// ```
/// use tilefall_rules::blocks::Measure;
/// use tilefall_rules::{GameKind, Rules};
///
/// let puzzle = Rules::standard(GameKind::Blocks, "puzzle")?;
/// let rules = puzzle.with_toml("goal = { measure = 't-spin', count = 2 }")?;
/// assert_eq!(rules.blocks().unwrap().goal().unwrap().measure, Measure::TSpin);
/// # Ok::<(), tilefall_rules::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Goal {
    /// What is counted.
    pub measure: Measure,
    /// The number to reach. More than that solves it too.
    #[serde(default)]
    pub count: u32,
}

/// What a goal counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Measure {
    /// A clear leaves the board empty. The count plays no part.
    PerfectClear,
    /// The rows of one full T-spin.
    TSpin,
    /// Rows cleared by one piece.
    LinesAtOnce,
    /// Rows cleared in the whole game.
    Lines,
    /// Rows with garbage in them, cleared in the whole game.
    Garbage,
    /// Clears in a row.
    Combo,
    /// So many rows of garbage wait from the start. Clears must lower the stack and cancel them,
    /// until the rest would fit in the well. A lock that clears nothing loses.
    Survive,
}

impl Goal {
    /// How the game stands after a lock, in a well of so many rows.
    pub(super) fn status(
        self,
        clearing: &Clearing,
        tally: &Tally,
        board: &Grid<Tile>,
        well_rows: u16,
    ) -> Status {
        if clearing.lines == 0 {
            let is_buried = self.measure == Measure::Survive;
            return if is_buried {
                Status::Lost
            } else {
                Status::Playing
            };
        }
        let is_met = match self.measure {
            Measure::PerfectClear => clearing.is_perfect,
            Measure::TSpin => clearing.spin == Some(Spin::Full) && clearing.lines >= self.count,
            Measure::LinesAtOnce => clearing.lines >= self.count,
            Measure::Lines => tally.lines >= self.count,
            Measure::Garbage => tally.garbage_cleared >= self.count,
            Measure::Combo => tally.clears_in_a_row >= self.count,
            Measure::Survive => {
                let tops = board.filled().map(|(pos, _)| pos.y as u32 + 1);
                let stack_rows = tops.max().unwrap_or(0);
                stack_rows.saturating_add(tally.incoming) <= well_rows.into()
            }
        };
        if is_met { Status::Won } else { Status::Playing }
    }
}
