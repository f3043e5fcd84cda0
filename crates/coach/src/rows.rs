//! A Blocks board as rows of bits, for the searches that need all of its height.

use tilefall_bots::Move;
use tilefall_bots::blocks::Resting;
use tilefall_rules::{Grid, Pos, Tile};

/// The most rows that are held. A lock may add four to the stack, or rest above the well.
const ROWS: usize = 32;
const HIGHEST_START: usize = ROWS - 8;

/// A word for each row, from the floor. Bit 0 is the leftmost column.
#[derive(Clone, Copy)]
pub(crate) struct Rows {
    cells: [u16; ROWS],
    height: u8,
    /// A bit for each row that has garbage in it.
    garbage: u32,
    full_row: u16,
}

/// What a lock has cleared.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cleared {
    pub(crate) lines: u32,
    pub(crate) garbage_lines: u32,
}

impl Rows {
    /// Nothing, if the board or its well of so many rows is too large.
    pub(crate) fn of(board: &Grid<Tile>, well_rows: u16) -> Option<Self> {
        if board.width() > 15 || usize::from(well_rows) > HIGHEST_START {
            return None;
        }
        let mut rows = Self {
            cells: [0; ROWS],
            height: 0,
            garbage: 0,
            full_row: (1 << board.width()) - 1,
        };
        for (pos, tile) in board.filled() {
            *rows.cells[..HIGHEST_START].get_mut(pos.y as usize)? |= 1 << pos.x;
            rows.garbage |= u32::from(tile == Tile::GARBAGE) << pos.y;
            rows.height = pos.y as u8 + 1;
        }
        Some(rows)
    }

    /// The rows from the floor to the top of the stack.
    #[inline]
    pub(crate) fn stack(&self) -> &[u16] {
        &self.cells[..self.height.into()]
    }

    pub(crate) fn has_garbage(&self, y: usize) -> bool {
        (self.garbage >> y) & 1 != 0
    }

    /// The empty cells of a row.
    #[inline]
    pub(crate) fn lacking(&self, row: u16) -> u32 {
        (row ^ self.full_row).count_ones()
    }

    /// Locks a piece, and takes away the full rows. Nothing, if it is too high to be held.
    #[inline]
    pub(crate) fn lock(&mut self, piece: Resting) -> Option<Cleared> {
        let bottom = usize::from(piece.bottom);
        for (row, cells) in self
            .cells
            .get_mut(bottom..bottom + 4)?
            .iter_mut()
            .zip(piece.rows)
        {
            *row |= cells;
        }
        let piece_height = piece.rows.iter().filter(|&&cells| cells != 0).count();
        self.height = self.height.max((bottom + piece_height) as u8);
        let mut cleared = Cleared::default();
        if !self.stack().contains(&self.full_row) {
            return Some(cleared);
        }
        let before = *self;
        self.cells = [0; ROWS];
        self.height = 0;
        self.garbage = 0;
        for (y, &row) in before.stack().iter().enumerate() {
            let has_garbage = u32::from(before.has_garbage(y));
            if row == self.full_row {
                cleared.lines += 1;
                cleared.garbage_lines += has_garbage;
            } else {
                self.cells[usize::from(self.height)] = row;
                self.garbage |= has_garbage << self.height;
                self.height += 1;
            }
        }
        Some(cleared)
    }

    /// The empty cells that have a filled one somewhere above them.
    pub(crate) fn holes(&self) -> u32 {
        let mut roof = 0_u16;
        let mut holes = 0;
        for &row in self.stack().iter().rev() {
            holes += (roof & !row).count_ones();
            roof |= row;
        }
        holes
    }

    /// The row above a column's highest cell.
    pub(crate) fn column_height(&self, x: u8) -> u32 {
        let highest = self.stack().iter().rposition(|row| (row >> x) & 1 != 0);
        highest.map_or(0, |y| y as u32 + 1)
    }

    /// Words that tell it from any other board.
    #[inline]
    pub(crate) fn words(&self) -> impl Iterator<Item = u64> {
        let pack = |four: &[u16]| {
            four.iter()
                .fold(0, |word, &row| word << 16 | u64::from(row))
        };
        let rows = self.stack().chunks(4).map(pack);
        rows.chain([u64::from(self.garbage) << 8 | u64::from(self.height)])
    }
}

/// The move that puts a piece of some name in a place.
pub(crate) fn move_of(piece: Resting, name: Tile) -> Move {
    let mut cells = Vec::new();
    for (y, row) in (i32::from(piece.bottom)..).zip(piece.rows) {
        let columns = (0..16).filter(|x| (row >> x) & 1 != 0);
        cells.extend(columns.map(|x| (Pos::new(x, y), name)));
    }
    Move::Place(cells, piece.spin)
}
