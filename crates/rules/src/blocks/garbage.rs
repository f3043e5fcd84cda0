//! Rows with one hole that rise from the floor.

use crate::random::{Random, Stream};
use crate::{Grid, Tile};

/// The messiness of an attack's garbage is 30%: so many rows in ten get a newly drawn hole.
const MESSY_ROWS_IN_TEN: u32 = 3;

#[derive(Clone, Debug)]
pub(super) struct Garbage {
    random: Random,
    hole: u32,
}

/// How a row's hole relates to the one before.
#[derive(Clone, Copy)]
pub(super) enum Holes {
    /// The hole is never in the same column, so that each row has to be dug.
    Scattered,
    /// The hole stays in its column, but for the messiness.
    Lined,
    /// The hole stays in its column.
    Straight,
}

impl Garbage {
    pub(super) fn new(seed: &str, width: u16) -> Self {
        let mut random = Random::new(seed, Stream::Garbage);
        Self {
            hole: random.below(width.into()),
            random,
        }
    }

    /// Draws the column of the next hole, which may be the same again.
    pub(super) fn draw_hole(&mut self, width: u16) {
        self.hole = self.random.below(width.into());
    }

    pub(super) fn set_hole(&mut self, column: u32) {
        self.hole = column;
    }

    /// Returns whether the rows pushed a cell off the top.
    pub(super) fn raise(&mut self, board: &mut Grid<Tile>, rows: u32, holes: Holes) -> bool {
        let width = board.width() as u32;
        let mut overflowed = false;
        for _ in 0..rows {
            self.hole = match holes {
                Holes::Scattered => (self.hole + 1 + self.random.below(width - 1)) % width,
                Holes::Lined if self.random.below(10) < MESSY_ROWS_IN_TEN => {
                    self.random.below(width)
                }
                Holes::Lined | Holes::Straight => self.hole,
            };
            overflowed |= board.push_up(|x| (x as u32 != self.hole).then_some(Tile::GARBAGE));
        }
        overflowed
    }
}

/// How many rows of a board have garbage in them.
pub(super) fn rows_on(board: &Grid<Tile>) -> u32 {
    board
        .rows()
        .filter(|row| row.contains(&Some(Tile::GARBAGE)))
        .count() as u32
}
