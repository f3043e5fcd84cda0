//! A Lines board as bits, with the code of every window kept up to date.

use super::geometry::{CELLS, DIRECTIONS, Geometry, STRIDE, WINDOWS, around, bits};
use crate::Chance;

/// A colour from 1 to 7, and the cell that it lands on.
pub(super) type Coming = (u8, usize);

#[derive(Clone, Copy)]
pub(super) struct Board<'a> {
    pub(super) geometry: &'a Geometry,
    /// The cells of each colour. Those of 0 are free.
    pub(super) colours: [u128; 8],
    pub(super) cells: [u8; CELLS],
    pub(super) codes: [u16; WINDOWS],
}

impl<'a> Board<'a> {
    pub(super) fn new(geometry: &'a Geometry) -> Self {
        let colours = [geometry.all, 0, 0, 0, 0, 0, 0, 0];
        Self {
            geometry,
            colours,
            cells: [0; CELLS],
            codes: [0; WINDOWS],
        }
    }

    pub(super) fn free(&self) -> u128 {
        self.colours[0]
    }

    pub(super) fn balls(&self) -> u128 {
        self.geometry.all ^ self.free()
    }

    pub(super) fn set(&mut self, cell: usize, colour: u8) {
        let old = std::mem::replace(&mut self.cells[cell], colour);
        self.colours[usize::from(old)] ^= 1 << cell;
        self.colours[usize::from(colour)] ^= 1 << cell;
        for &(window, shift) in &self.geometry.through[cell] {
            self.codes[usize::from(window)] ^= u16::from(old ^ colour) << shift;
        }
    }

    /// The free cells among the three by three about a cell.
    pub(super) fn patch(free: u128, cell: usize) -> usize {
        Self::corner_patch(((free << (STRIDE + 1)) >> cell) as u64)
    }

    /// The three by three at the lowest bits of some rows.
    pub(super) fn corner_patch(rows: u64) -> usize {
        let rows = rows as usize;
        rows & 0o7 | rows >> (STRIDE - 3) & 0o70 | rows >> (2 * STRIDE - 6) & 0o700
    }

    /// The sets of free cells that a ball can travel within.
    pub(super) fn regions(&self) -> impl Iterator<Item = u128> + use<> {
        let mut left = self.free();
        std::iter::from_fn(move || {
            let (mut region, mut before) = (left & left.wrapping_neg(), 0);
            while region != before {
                before = region;
                region |= (around(region) | (left + region) ^ left) & left;
            }
            left ^= region;
            (region != 0).then_some(region)
        })
    }

    /// Removes the lines through a cell, and returns whether there were any.
    fn clear(&mut self, cell: usize) -> bool {
        let (own, mut gone) = (self.colours[usize::from(self.cells[cell])], 0);
        for step in DIRECTIONS.into_iter().filter(|_| self.cells[cell] > 0) {
            let twos = own & own >> step;
            let starts = twos & twos >> (2 * step) & own >> (4 * step);
            gone |= if starts == 0 {
                0
            } else {
                (0..5).fold(0, |line, n| line | starts << (n * step))
            };
        }
        bits(gone).for_each(|cell| self.set(cell, 0));
        gone != 0
    }

    pub(super) fn any_of(cells: u128, chance: &mut Chance) -> Option<usize> {
        bits(cells).nth(chance.below(cells.count_ones() as usize))
    }

    /// Chooses cells for balls of some colours.
    pub(super) fn promise(
        &self,
        colours: impl IntoIterator<Item = u8>,
        chance: &mut Chance,
    ) -> Vec<Coming> {
        let mut free = self.free();
        let place = |colour| {
            Self::any_of(free, chance)
                .inspect(|cell| free ^= 1 << cell)
                .map(|cell| (colour, cell))
        };
        colours.into_iter().filter_map(place).collect()
    }

    /// Plays a turn, and returns whether the move cleared a line, so that nothing landed.
    pub(super) fn play(
        &mut self,
        (from, to): (usize, usize),
        coming: &[Coming],
        chance: &mut Chance,
    ) -> bool {
        let colour = self.cells[from];
        self.set(from, 0);
        self.set(to, colour);
        if self.clear(to) {
            return true;
        }
        let promised = coming.iter().fold(0, |cells, ball| cells | 1 << ball.1);
        for &(colour, cell) in coming {
            let own = Some(cell).filter(|&cell| self.cells[cell] == 0);
            if let Some(cell) = own.or_else(|| Self::any_of(self.free() & !promised, chance)) {
                self.set(cell, colour);
                self.clear(cell);
            }
        }
        false
    }
}
