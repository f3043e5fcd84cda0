//! One board as rows of bits, and 32 of them side by side.

use tilefall_rules::{Grid, Tile};

use super::kit::{Facing, Place};
use crate::simd::{Isa, LANES, Vector, Words};

/// More than any piece can reach on a board that the bot takes.
pub(super) const ROWS: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Board {
    pub(super) rows: [u16; ROWS],
    /// The rows from here up are empty.
    pub(super) height: usize,
}

impl Board {
    pub(super) const EMPTY: Self = Self {
        rows: [0; ROWS],
        height: 0,
    };

    pub(super) fn of(grid: &Grid<Tile>) -> Self {
        let mut board = Self::EMPTY;
        for (pos, _) in grid.filled() {
            board.rows[pos.y as usize] |= 1 << pos.x;
            board.height = pos.y as usize + 1;
        }
        board
    }

    /// With a piece locked and the full rows gone.
    pub(super) fn after(&self, facing: &Facing, place: Place, full: u16) -> Self {
        let (mut board, mut kept) = (*self, 0);
        for (row, cells) in board.rows[usize::from(place.y)..]
            .iter_mut()
            .zip(facing.rows)
        {
            *row |= cells << place.x;
        }
        for y in 0..self.height.max((place.y + facing.height).into()) {
            let row = std::mem::take(&mut board.rows[y]);
            if row != full {
                board.rows[kept] = row;
                kept += 1;
            }
        }
        Self {
            height: kept,
            ..board
        }
    }
}

pub(super) struct Batch {
    pub(super) rows: [Words; ROWS],
    /// The rows from here up are empty on every board.
    pub(super) height: usize,
    pub(super) len: usize,
}

impl Batch {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self {
            rows: [Words::default(); ROWS],
            height: 0,
            len: 0,
        })
    }

    #[inline(always)]
    pub(super) fn reset(&mut self) {
        self.rows[..self.height].fill(Words::default());
        (self.height, self.len) = (0, 0);
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.len == LANES
    }

    #[inline(always)]
    pub(super) fn push(&mut self, board: &Board) {
        let lane = self.len % LANES;
        for (row, &own) in self.rows.iter_mut().zip(&board.rows[..board.height]) {
            row.0[lane] = own;
        }
        (self.height, self.len) = (self.height.max(board.height), self.len + 1);
    }

    /// Adds a board with a piece locked on it. Its full rows stay until they are cleared.
    #[inline(always)]
    pub(super) fn push_with(&mut self, board: &Board, facing: &Facing, place: Place) {
        let (lane, y) = (self.len % LANES, usize::from(place.y));
        self.push(board);
        for (up, cells) in facing.rows.into_iter().enumerate() {
            let y = (y + up) % ROWS;
            self.rows[y].0[lane] = board.rows[y] | cells << place.x;
        }
        self.height = self.height.max(y + usize::from(facing.height));
    }

    #[inline(always)]
    pub(super) fn board(&self, lane: usize) -> Board {
        let mut board = Board::EMPTY;
        for y in 0..self.height {
            board.rows[y] = self.rows[y].0[lane];
            board.height = if board.rows[y] == 0 {
                board.height
            } else {
                y + 1
            };
        }
        board
    }

    #[inline(always)]
    pub(super) fn row<I: Isa>(&self, y: usize) -> Vector<I> {
        Vector::load(&self.rows[y % ROWS])
    }

    /// Removes the full rows, and returns how many each board had.
    #[inline(always)]
    pub(super) fn clear<I: Isa>(&mut self, full: u16) -> Vector<I> {
        let mut cleared = Vector::splat(0);
        for y in (0..self.height).rev() {
            let goes = (self.row::<I>(y) ^ Vector::splat(full)).zeros();
            if goes.any() {
                cleared = cleared - goes;
                for y in y..self.height {
                    self.rows[y] = goes.select(self.row(y + 1), self.row(y)).store();
                }
            }
        }
        cleared
    }
}
