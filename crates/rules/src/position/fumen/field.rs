//! The board that carries on from page to page, and the differences in which it is stored.

use super::digits::{Reader, Writer};
use crate::position::from_top;
use crate::{Cell, Grid, Pos, ReadError, Tile};

pub(super) const WIDTH: usize = 10;
/// Rows in version 115, which is the one that is written.
pub(super) const ROWS: usize = 23;
/// Rows of a standard Blocks board, hidden ones included.
const BOARD_ROWS: u16 = 40;
/// The tiles in the order of their numbers, from 1. An empty cell is 0.
const TILES: &str = "ILOZTJS#";
/// A difference of 0 between two tiles' numbers is stored as this.
const SAME: usize = 8;
/// A run of cells with the same difference takes this many digits.
const RUN_DIGITS: usize = 2;

pub(super) fn tile(number: usize) -> Option<Tile> {
    let index = number.checked_sub(1)?;
    TILES.chars().nth(index).and_then(Tile::new)
}

/// A tile that a fumen does not have becomes garbage.
pub(super) fn number(tile: Option<Tile>) -> usize {
    let Some(tile) = tile else {
        return 0;
    };
    TILES
        .find(tile.letter())
        .map_or(TILES.len(), |index| index + 1)
}

/// The board, and the row under its floor that a page can raise.
pub(super) struct Field {
    pub(super) board: Grid<Tile>,
    under: [Option<Tile>; WIDTH],
    /// The rows that this version of the format stores above the floor.
    rows: usize,
}

impl Field {
    pub(super) fn new(rows: usize) -> Self {
        Self {
            board: Grid::new(WIDTH as u16, BOARD_ROWS),
            under: [None; WIDTH],
            rows,
        }
    }

    /// A field of version 115 with the cells of a board.
    pub(super) fn of(board: &Grid<Tile>) -> Self {
        let mut field = Self::new(ROWS);
        for (pos, tile) in board.filled() {
            field.board.put(pos, Some(tile));
        }
        field
    }

    /// How many cells are stored, with the row under the floor.
    pub(super) fn cell_count(&self) -> usize {
        (self.rows + 1) * WIDTH
    }

    /// Adds the stored runs of differences. Returns whether the field is marked as unchanged.
    pub(super) fn read_differences(&mut self, reader: &mut Reader<'_>) -> Result<bool, ReadError> {
        let cell_count = self.cell_count();
        let mut start = 0;
        while start < cell_count {
            let run = reader.take(RUN_DIGITS)?;
            let difference = run / cell_count;
            let end = start + run % cell_count + 1;
            // Some editors write a last run that is one cell too long, and other readers take it.
            if end > cell_count + 1 {
                return Err(damaged());
            }
            let end = end.min(cell_count);
            if difference == SAME && start == 0 && end == cell_count {
                return Ok(true);
            }
            for index in start..end {
                self.add_difference(from_top(index, WIDTH, self.rows), difference)?;
            }
            start = end;
        }
        Ok(false)
    }

    fn add_difference(&mut self, pos: Pos, difference: usize) -> Result<(), ReadError> {
        let changed = |old| match (number(old) + difference).checked_sub(SAME) {
            Some(new) if new <= TILES.len() => Ok(tile(new)),
            _ => Err(damaged()),
        };
        if pos.y < 0 {
            let cell = &mut self.under[pos.x as usize];
            *cell = changed(*cell)?;
        } else {
            let new = changed(self.board.at(pos))?;
            self.board.put(pos, new);
        }
        Ok(())
    }

    /// What turns this field into a board.
    pub(super) fn differences_to(&self, board: &Grid<Tile>) -> Differences {
        let places = (0..self.cell_count()).map(|index| from_top(index, WIDTH, self.rows));
        let difference = |pos| SAME + number(board.at(pos)) - number(self.board.at(pos));
        Differences(places.map(difference).collect())
    }

    /// Locks a piece and clears the full rows.
    pub(super) fn lock(&mut self, piece: &[Cell]) {
        for &(pos, tile) in piece {
            // Editors let a piece hang over the edge, and that part is lost.
            if pos.y < self.rows as i32 && self.board.get(pos).is_ok() {
                self.board.put(pos, Some(tile));
            }
        }
        self.board.take_full_rows();
    }

    /// Raises the row under the floor. What that pushes past the stored rows is lost.
    pub(super) fn rise(&mut self) {
        let under = std::mem::take(&mut self.under);
        self.board.push_up(|x| under[x as usize]);
        for x in 0..WIDTH as i32 {
            self.board.put(Pos::new(x, self.rows as i32), None);
        }
    }

    pub(super) fn mirror(&mut self) {
        let mut mirrored = Grid::new(WIDTH as u16, BOARD_ROWS);
        for (pos, tile) in self.board.filled() {
            mirrored.put(Pos::new(WIDTH as i32 - 1 - pos.x, pos.y), Some(tile));
        }
        self.board = mirrored;
    }
}

/// The stored difference of each cell, from the top left.
pub(super) struct Differences(Vec<usize>);

impl Differences {
    pub(super) fn are_none(&self) -> bool {
        self.0.iter().all(|&difference| difference == SAME)
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        for run in self.0.chunk_by(|left, right| left == right) {
            writer.put(run[0] * self.0.len() + run.len() - 1, RUN_DIGITS);
        }
    }
}

fn damaged() -> ReadError {
    ReadError::new("the fumen's field is damaged")
}
