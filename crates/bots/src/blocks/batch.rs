//! One board as rows of bits, and 32 of them side by side.

use tilefall_rules::{Grid, Tile};

use super::kit::{Facing, Piece, Place};
use crate::simd::{Isa, LANES, Vector, Words};

/// More rows than any piece can reach on a board that the bot takes.
pub(super) const ROWS: usize = 64;

const LANE_NUMBERS: Words = {
    let mut numbers = [0; LANES];
    let mut lane = 0;
    while lane < LANES {
        numbers[lane] = lane as u16;
        lane += 1;
    }
    Words(numbers)
};

/// A word for each row, from the bottom. Bit 0 is the leftmost column.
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

    /// The rows that a piece would complete.
    pub(super) fn rows_filled_by(
        &self,
        facing: &Facing,
        place: Place,
        full: u16,
    ) -> impl Iterator<Item = u8> {
        let is_filled = move |&(y, cells): &(u8, u16)| {
            self.rows[usize::from(y) % ROWS] | (cells << place.x) == full
        };
        (place.y..)
            .zip(facing.rows)
            .filter(is_filled)
            .map(|(y, _)| y)
    }

    /// This board with a piece locked on it and the full rows gone.
    pub(super) fn after(&self, facing: &Facing, place: Place, full: u16) -> Self {
        let mut board = *self;
        let piece_rows = &mut board.rows[usize::from(place.y)..];
        for (row, cells) in piece_rows.iter_mut().zip(facing.rows) {
            *row |= cells << place.x;
        }
        let mut kept = 0;
        for y in 0..self.height.max((place.y + facing.height).into()) {
            let row = std::mem::take(&mut board.rows[y]);
            if row != full {
                board.rows[kept] = row;
                kept += 1;
            }
        }
        board.height = kept;
        board
    }
}

/// Up to [`LANES`] boards. Each has one lane of every row's vector.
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
        self.height = 0;
        self.len = 0;
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.len == LANES
    }

    #[inline(always)]
    pub(super) fn push(&mut self, board: &Board) {
        let lane = self.len % LANES;
        for (row, &cells) in self.rows.iter_mut().zip(&board.rows[..board.height]) {
            row.0[lane] = cells;
        }
        self.height = self.height.max(board.height);
        self.len += 1;
    }

    /// Adds a board once for each of some places, with a piece locked there, for as long as there
    /// is room. Returns how many it took. Full rows stay until they are cleared.
    #[inline(always)]
    pub(super) fn push_children<I: Isa>(
        &mut self,
        board: &Board,
        piece: &Piece,
        places: &[Place],
    ) -> usize {
        // A lane that is in use has a lower number than the length, and so a negative difference.
        let difference = Vector::<I>::load(&LANE_NUMBERS) - Vector::splat(self.len as u16);
        let is_free = (difference >> 15).zero_mask();
        let mut height = self.height.max(board.height);
        for y in 0..height {
            let row = Vector::splat(board.rows[y % ROWS]);
            self.rows[y % ROWS] = is_free.select(row, self.row(y)).store();
        }
        for (lane, place) in (self.len..LANES).zip(places) {
            let facing = &piece.facings[usize::from(place.facing)];
            let y = usize::from(place.y).min(ROWS - 4);
            // Four rows in one word take one shift.
            let cells = facing.packed_rows << place.x;
            for (up, row) in self.rows[y..y + 4].iter_mut().enumerate() {
                row.0[lane] |= (cells >> (16 * up)) as u16;
            }
            height = height.max(y + usize::from(facing.height));
        }
        let taken = places.len().min(LANES - self.len);
        self.height = height;
        self.len += taken;
        taken
    }

    #[inline(always)]
    pub(super) fn board(&self, lane: usize) -> Board {
        let mut board = Board::EMPTY;
        for y in 0..self.height {
            board.rows[y] = self.rows[y].0[lane];
            if board.rows[y] != 0 {
                board.height = y + 1;
            }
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
            let is_full = (self.row::<I>(y) ^ Vector::splat(full)).zero_mask();
            if is_full.any() {
                // A mask of all ones is -1, so taking it away counts one.
                cleared = cleared - is_full;
                for y in y..self.height {
                    self.rows[y] = is_full.select(self.row(y + 1), self.row(y)).store();
                }
            }
        }
        cleared
    }
}

/// The cells that have one of `cells`, or the wall, on their left.
#[inline(always)]
pub(super) fn backed_on_left<I: Isa>(cells: Vector<I>) -> Vector<I> {
    (cells << 1) | Vector::splat(1)
}

/// The cells that have one of `cells`, or the wall, on their right.
#[inline(always)]
pub(super) fn backed_on_right<I: Isa>(cells: Vector<I>, full: u16) -> Vector<I> {
    let last_column = full ^ (full >> 1);
    (cells >> 1) | Vector::splat(last_column)
}
