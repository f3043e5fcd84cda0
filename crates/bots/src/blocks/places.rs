//! Every place where a piece can come to rest, on 32 boards at once.
//!
//! Each row of positions is a vector of its own, so a step down costs nothing, a step sideways is
//! a shift, and a kick is a shift and a mask. Rows in which nothing new was reached are skipped.

use super::batch::{Batch, Board, ROWS};
use super::kit::{self, FARTHEST_KICK, Facing, Piece, Place, Turning};
use crate::simd::{Isa, Vector, Words};

/// Row 0 of the board has this index. Nothing fits below it, so a kick needs no bounds.
const FLOOR: usize = FARTHEST_KICK;
/// The highest row that a corner can be in.
const CEILING: usize = ROWS - 2 * FARTHEST_KICK - 1;

/// For each facing and row, the columns that its corner can have.
type Positions = [[Words; ROWS]; 4];

pub(super) struct Places {
    fits: Positions,
    reached: Positions,
    /// What was reached when each row was last spread sideways.
    spread: Positions,
    turned: Positions,
    by_last_kick: Positions,
    resting: Positions,
    /// No piece rests in this row or above.
    top: usize,
}

/// Sideways from `seeds`, for as far as the piece fits.
#[inline(always)]
fn slide<I: Isa>(seeds: Vector<I>, fits: Vector<I>) -> Vector<I> {
    // The carry of a sum runs to the right wall. Leftwards takes steps of 1, 2, 4 and 8.
    let mut reached = seeds | (((fits + seeds) ^ fits) & fits);
    let two = fits & (fits >> 1);
    let four = two & (two >> 2);
    reached = reached | (fits & (reached >> 1));
    reached = reached | (two & (reached >> 2));
    reached = reached | (four & (reached >> 4));
    reached | (four & (four >> 4) & (reached >> 8))
}

#[inline(always)]
fn at<I: Isa>(positions: &Positions, facing: usize, row: usize) -> Vector<I> {
    Vector::load(&positions[facing % 4][row % ROWS])
}

impl Places {
    pub(super) fn new() -> Box<Self> {
        let none = [[Words::default(); ROWS]; 4];
        let [fits, reached, spread, turned, by_last_kick, resting] = [none; 6];
        Box::new(Self {
            fits,
            reached,
            spread,
            turned,
            by_last_kick,
            resting,
            top: 0,
        })
    }

    /// Finds the places. With `spins`, it also notes which of them a turn can end in.
    #[inline(always)]
    pub(super) fn find<I: Isa>(&mut self, batch: &Batch, piece: &Piece, spins: bool) {
        let (x, y) = (piece.spawn.0, usize::from(piece.spawn.1));
        // Over a low stack a piece can get anywhere, so the search starts from all the open sky.
        let is_low = batch.height + FARTHEST_KICK + 1 < y;
        let sky = if is_low {
            batch.height
        } else {
            (batch.height.max(y + 1) + 4).min(CEILING)
        };
        self.top = (batch.height + 1).min(CEILING);
        for (index, facing) in piece.facings.iter().enumerate() {
            self.fit::<I>(batch, facing, index, sky, is_low);
            if spins {
                self.turned[index][FLOOR..FLOOR + self.top].fill(Words::default());
                self.by_last_kick[index][FLOOR..FLOOR + self.top].fill(Words::default());
            }
        }
        let mut fresh = [if is_low {
            ((1 << FARTHEST_KICK) - 1) << (FLOOR + sky)
        } else {
            0
        }; 4];
        if !is_low {
            let first = FLOOR + y + usize::from(piece.steps_down);
            let entered = at::<I>(&self.fits, 0, first) & Vector::splat(1 << x);
            let lowered = entered & at(&self.fits, 0, FLOOR + y);
            self.reached[0][first] = (entered ^ lowered).store();
            self.reached[0][FLOOR + y] = lowered.store();
        }
        loop {
            let mut wanted = [0; 4];
            for index in 0..piece.facings.len() {
                let (gained, missed) = self.fall::<I>(index, sky);
                fresh[index] |= gained;
                wanted[index] = if spins {
                    ((1 << sky) - 1) << FLOOR
                } else {
                    missed
                };
            }
            if fresh[..piece.facings.len()].iter().all(|&rows| rows == 0)
                || !(spins || self.misses_any::<I>(piece))
            {
                break;
            }
            for (index, facing) in piece.facings.iter().enumerate() {
                let rows = std::mem::take(&mut fresh[index]);
                for turning in &facing.turns {
                    self.turn::<I>(index, rows, turning, wanted[turning.to], spins);
                }
            }
        }
        self.settle::<I>(piece);
    }

    #[inline(always)]
    fn fit<I: Isa>(
        &mut self,
        batch: &Batch,
        facing: &Facing,
        index: usize,
        sky: usize,
        is_low: bool,
    ) {
        let inside = Vector::<I>::splat(facing.inside);
        for y in 0..sky {
            let mut blocked = Vector::splat(0);
            for (dx, dy) in facing.cells {
                blocked = blocked | (batch.row(y + usize::from(dy)) >> dx.into());
            }
            self.fits[index][FLOOR + y] = (inside & !blocked).store();
            self.reached[index][FLOOR + y] = Words::default();
            self.spread[index][FLOOR + y] = Words::default();
        }
        for y in FLOOR + sky..(FLOOR + sky + 2 * FARTHEST_KICK).min(ROWS) {
            self.fits[index][y] = inside.store();
            self.reached[index][y] = if is_low {
                inside.store()
            } else {
                Words::default()
            };
        }
    }

    /// Moves down and sideways. Returns the rows that gained, and those with places unreached.
    #[inline(always)]
    fn fall<I: Isa>(&mut self, facing: usize, sky: usize) -> (u64, u64) {
        let (mut above, mut gained, mut missed) =
            (at::<I>(&self.reached, facing, FLOOR + sky), 0, 0);
        for y in (FLOOR..FLOOR + sky).rev() {
            let fits = at(&self.fits, facing, y);
            above = at(&self.reached, facing, y) | (above & fits);
            if (above ^ at(&self.spread, facing, y)).any() {
                above = slide(above, fits);
                self.reached[facing % 4][y % ROWS] = above.store();
                self.spread[facing % 4][y % ROWS] = above.store();
                gained |= 1 << y;
            }
            missed |= u64::from((fits ^ above).any()) << y;
        }
        (gained, missed)
    }

    #[inline(always)]
    fn misses_any<I: Isa>(&self, piece: &Piece) -> bool {
        let mut missed = Vector::<I>::splat(0);
        for (index, facing) in piece.facings.iter().enumerate() {
            for y in FLOOR..FLOOR + self.top {
                let reached = at(&self.reached, index, y) | at(&self.reached, facing.alike, y);
                missed = missed | (at(&self.fits, index, y) & !reached);
            }
        }
        missed.any()
    }

    /// Turns from some rows, but only from those whose kicks can land in a `wanted` row.
    #[inline(always)]
    fn turn<I: Isa>(
        &mut self,
        from: usize,
        mut rows: u64,
        turning: &Turning,
        wanted: u64,
        spins: bool,
    ) {
        let to = turning.to % 4;
        let lowest = turning.rows.trailing_zeros() as usize;
        let mut sources = 0;
        for up in lowest..64 - turning.rows.leading_zeros() as usize {
            sources |= wanted << FARTHEST_KICK >> up;
        }
        rows &= sources;
        while rows != 0 {
            let y = rows.trailing_zeros() as usize;
            rows &= rows - 1;
            let mut waiting = at::<I>(&self.reached, from, y);
            for (test, (dx, dy)) in turning.tests.into_iter().enumerate() {
                let y = y.wrapping_add_signed(dy.into()) % ROWS;
                let fits = at(&self.fits, to, y).rotate(-dx);
                let landed = (waiting & fits).rotate(dx);
                waiting = waiting & !fits;
                self.reached[to][y] = (at(&self.reached, to, y) | landed).store();
                if spins {
                    self.turned[to][y] = (at(&self.turned, to, y) | landed).store();
                    if test == 4 {
                        self.by_last_kick[to][y] = (at(&self.by_last_kick, to, y) | landed).store();
                    }
                }
            }
        }
    }

    /// Keeps the places that cannot move down, each under the first facing that has its cells.
    #[inline(always)]
    fn settle<I: Isa>(&mut self, piece: &Piece) {
        for (index, facing) in piece.facings.iter().enumerate() {
            for y in FLOOR..FLOOR + self.top {
                let mut resting = at::<I>(&self.reached, index, y) & !at(&self.fits, index, y - 1);
                if facing.alike != index {
                    resting = resting | at(&self.resting, facing.alike, y);
                }
                self.resting[facing.alike % 4][y % ROWS] = resting.store();
            }
        }
    }

    /// The places on the first so many boards.
    #[inline(always)]
    pub(super) fn count<I: Isa>(&self, piece: &Piece, boards: usize) -> u64 {
        let mut count = Vector::<I>::splat(0);
        for (index, facing) in piece.facings.iter().enumerate() {
            for y in FLOOR..FLOOR + if facing.alike == index { self.top } else { 0 } {
                count = count + at(&self.resting, index, y).ones();
            }
        }
        count.store().0[..boards]
            .iter()
            .map(|&count| u64::from(count))
            .sum()
    }

    /// Lists the places on one board, in place of what the list held.
    #[inline(always)]
    pub(super) fn list(&self, lane: usize, piece: &Piece, index: u8, list: &mut Vec<Place>) {
        list.clear();
        for facing in (0..piece.facings.len()).filter(|&own| piece.facings[own].alike == own) {
            // Four rows to a word spare the processor most of its wrong guesses.
            for first in (0..self.top).step_by(4) {
                let row =
                    |y: usize| u64::from(self.resting[facing % 4][(FLOOR + y) % ROWS].0[lane]);
                let mut bits = (0..4).fold(0, |bits, up| bits | row(first + up) << (16 * up));
                bits &= u64::MAX >> (16 * (first + 4).saturating_sub(self.top));
                while bits != 0 {
                    let (bit, facing) = (bits.trailing_zeros() as u8, facing as u8);
                    let (x, y) = (bit % 16, first as u8 + bit / 16);
                    list.push(Place {
                        piece: index,
                        facing,
                        x,
                        y,
                        spin: None,
                    });
                    bits &= bits - 1;
                }
            }
        }
    }

    /// Marks a place with the spin that it can be, after a search with spins.
    #[inline(always)]
    pub(super) fn with_spin(&self, lane: usize, board: &Board, full: u16, place: Place) -> Place {
        let (facing, y) = (usize::from(place.facing), FLOOR + usize::from(place.y));
        let has = |positions: &Positions| positions[facing][y].0[lane] >> place.x & 1 != 0;
        let spin =
            has(&self.turned).then(|| kit::spin(board, full, place, has(&self.by_last_kick)));
        Place {
            spin: spin.flatten(),
            ..place
        }
    }
}
