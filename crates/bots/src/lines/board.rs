//! A Lines board as bits, with the code of every window kept up to date.

use super::geometry::{CELLS, DIRECTIONS, Geometry, LINE_LENGTH, STRIDE, WINDOWS, around, bits};
use crate::Chance;

/// Colours are numbered from 1 to this.
pub(super) const MAX_COLOURS: u8 = 7;
/// The colour of a cell with no ball.
pub(super) const FREE: u8 = 0;

/// A ball that is on a cell, or will land on it.
#[derive(Clone, Copy)]
pub(super) struct Ball {
    pub(super) colour: u8,
    pub(super) cell: usize,
}

/// A ball's move from one cell to another.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) from: usize,
    pub(super) to: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Board<'a> {
    pub(super) geometry: &'a Geometry,
    /// The cells of each colour, and first those that are [`FREE`].
    pub(super) colours: [u128; 1 + MAX_COLOURS as usize],
    /// The colour of each cell.
    pub(super) cells: [u8; CELLS],
    /// The code of each window.
    pub(super) codes: [u16; WINDOWS],
}

/// One of some cells, chosen at random.
fn random_cell(cells: u128, chance: &mut Chance) -> Option<usize> {
    bits(cells).nth(chance.below(cells.count_ones() as usize))
}

/// The free cells among the three by three about a cell, as nine bits.
pub(super) fn patch_at(free: u128, cell: usize) -> usize {
    corner_patch(patch_rows(free, cell))
}

/// The free cells, shifted so that the patch about a cell is at the lowest bits of three rows.
pub(super) fn patch_rows(free: u128, cell: usize) -> u64 {
    ((free << (STRIDE + 1)) >> cell) as u64
}

/// The three by three cells at the lowest bits of some rows, as nine bits.
pub(super) fn corner_patch(rows: u64) -> usize {
    let rows = rows as usize;
    (rows & 0o7) | ((rows >> (STRIDE - 3)) & 0o70) | ((rows >> (2 * STRIDE - 6)) & 0o700)
}

impl<'a> Board<'a> {
    pub(super) fn new(geometry: &'a Geometry) -> Self {
        Self {
            geometry,
            colours: [geometry.all, 0, 0, 0, 0, 0, 0, 0],
            cells: [FREE; CELLS],
            codes: [0; WINDOWS],
        }
    }

    pub(super) fn free(&self) -> u128 {
        self.colours[usize::from(FREE)]
    }

    pub(super) fn balls(&self) -> u128 {
        self.geometry.all ^ self.free()
    }

    pub(super) fn set(&mut self, cell: usize, colour: u8) {
        let old = std::mem::replace(&mut self.cells[cell], colour);
        self.colours[usize::from(old)] ^= 1 << cell;
        self.colours[usize::from(colour)] ^= 1 << cell;
        for slot in &self.geometry.slots[cell] {
            self.codes[usize::from(slot.window)] ^= u16::from(old ^ colour) << slot.shift;
        }
    }

    /// Puts balls on their cells, and clears no lines.
    pub(super) fn put_all(&mut self, balls: &[Ball]) {
        for ball in balls {
            self.set(ball.cell, ball.colour);
        }
    }

    /// The sets of free cells that a ball can travel within.
    pub(super) fn regions(&self) -> impl Iterator<Item = u128> + use<> {
        let mut unvisited = self.free();
        std::iter::from_fn(move || {
            // This is a flood fill from the lowest cell.
            let mut region = unvisited & unvisited.wrapping_neg();
            let mut before = 0;
            while region != before {
                before = region;
                // The carry of a sum runs along a whole row of free cells at once.
                let along_rows = (unvisited + region) ^ unvisited;
                region |= (around(region) | along_rows) & unvisited;
            }
            unvisited ^= region;
            (region != 0).then_some(region)
        })
    }

    /// Removes the lines of the colour that a cell has, and returns whether there were any.
    fn clear(&mut self, cell: usize) -> bool {
        let colour = self.cells[cell];
        if colour == FREE {
            return false;
        }
        let alike = self.colours[usize::from(colour)];
        let mut gone = 0;
        for step in DIRECTIONS {
            let twos = alike & (alike >> step);
            let starts = twos & (twos >> (2 * step)) & (alike >> (4 * step));
            if starts != 0 {
                for index in 0..LINE_LENGTH {
                    gone |= starts << (index * step);
                }
            }
        }
        for cell in bits(gone) {
            self.set(cell, FREE);
        }
        gone != 0
    }

    /// Chooses free cells at random for balls of some colours, for as long as there are any.
    pub(super) fn scatter(&self, colours: &[u8], chance: &mut Chance) -> Vec<Ball> {
        let mut free = self.free();
        let mut balls = Vec::with_capacity(colours.len());
        for &colour in colours {
            if let Some(cell) = random_cell(free, chance) {
                free ^= 1 << cell;
                balls.push(Ball { colour, cell });
            }
        }
        balls
    }

    /// Plays a turn, and returns whether the move cleared a line, so that nothing landed.
    pub(super) fn play(&mut self, step: Step, coming: &[Ball], chance: &mut Chance) -> bool {
        let colour = self.cells[step.from];
        self.set(step.from, FREE);
        self.set(step.to, colour);
        if self.clear(step.to) {
            return true;
        }
        let promised = coming
            .iter()
            .fold(0, |cells, ball| cells | (1 << ball.cell));
        for ball in coming {
            let landing = if self.cells[ball.cell] == FREE {
                Some(ball.cell)
            } else {
                random_cell(self.free() & !promised, chance)
            };
            if let Some(cell) = landing {
                self.set(cell, ball.colour);
                self.clear(cell);
            }
        }
        false
    }
}
