//! Every place where a piece can come to rest, on 32 boards at once.
//!
//! Each row of positions is a vector of its own, so a step down costs nothing, a step sideways is
//! a shift, and a kick is a shift and a mask. Rows in which nothing new was reached are skipped.

use super::batch::{Batch, Board, ROWS};
use super::kit::{FARTHEST_KICK, Facing, KICK_TESTS, Piece, Place, Turning};
use super::spins::three_corner_spin;
use crate::simd::{Isa, Vector, Words};

/// Row 0 of the board has this index. Nothing fits below it, so a kick needs no bounds check.
const FLOOR: usize = FARTHEST_KICK;
/// The highest row that a corner can be in.
const CEILING: usize = ROWS - 2 * FARTHEST_KICK - 1;

/// For each facing and row, the columns that its corner can have.
type Positions = [[Words; ROWS]; 4];

/// The move generator's working memory. Indexes into it are taken modulo their length, which lets
/// the compiler drop the bounds checks.
pub(super) struct Places {
    /// Where the piece overlaps nothing.
    fits: Positions,
    /// Where it can get to from its spawn.
    reached: Positions,
    /// What was reached when each row was last spread sideways.
    spread: Positions,
    /// Where a turn can end, and where it can end by its last kick. Only spins need these.
    turned: Positions,
    by_last_kick: Positions,
    /// Where it can get to and cannot move down.
    resting: Positions,
    /// No piece rests in this row or above.
    top: usize,
}

/// What one pass down the rows found for a facing, with a bit for each row.
struct Fall {
    /// The rows in which something new was reached.
    gained: u64,
    /// The rows in which the piece fits somewhere that it has not reached.
    missed: u64,
}

/// Spreads sideways from `seeds`, for as far as the piece fits.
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
        Box::new(Self {
            fits: none,
            reached: none,
            spread: none,
            turned: none,
            by_last_kick: none,
            resting: none,
            top: 0,
        })
    }

    /// Finds the places. With `spins`, it also notes which of them a turn can end in.
    #[inline(always)]
    pub(super) fn find<I: Isa>(&mut self, batch: &Batch, piece: &Piece, spins: bool) {
        let spawn_y = usize::from(piece.spawn.y);
        // Over a low stack a piece can get anywhere, so the search starts from all the open sky.
        let is_low = batch.height + FARTHEST_KICK + 1 < spawn_y;
        let sky = if is_low {
            batch.height
        } else {
            (batch.height.max(spawn_y + 1) + 4).min(CEILING)
        };
        self.top = (batch.height + 1).min(CEILING);
        for (index, facing) in piece.facings.iter().enumerate() {
            self.fit::<I>(batch, facing, index, sky, is_low);
            if spins {
                self.turned[index][FLOOR..FLOOR + self.top].fill(Words::default());
                self.by_last_kick[index][FLOOR..FLOOR + self.top].fill(Words::default());
            }
        }
        // For each facing, the rows that have gained since they were last turned from.
        let mut fresh = [0; 4];
        if is_low {
            let rows_in_kick_range = (1 << FARTHEST_KICK) - 1;
            fresh = [rows_in_kick_range << (FLOOR + sky); 4];
        } else {
            self.spawn::<I>(piece);
        }
        loop {
            // For each facing, the rows that a turn could still add something to.
            let mut wanted = [0; 4];
            for index in 0..piece.facings.len() {
                let fall = self.fall::<I>(index, sky);
                fresh[index] |= fall.gained;
                wanted[index] = if spins {
                    ((1 << sky) - 1) << FLOOR
                } else {
                    fall.missed
                };
            }
            let is_stuck = fresh[..piece.facings.len()].iter().all(|&rows| rows == 0);
            if is_stuck || !(spins || self.misses_any::<I>(piece)) {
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

    /// Marks the piece as reached where it spawns, or a row lower if it steps down and can.
    #[inline(always)]
    fn spawn<I: Isa>(&mut self, piece: &Piece) {
        let lower_row = FLOOR + usize::from(piece.spawn.y);
        let entry_row = lower_row + usize::from(piece.steps_down);
        let entered = at::<I>(&self.fits, 0, entry_row) & Vector::splat(1 << piece.spawn.x);
        let lowered = entered & at(&self.fits, 0, lower_row);
        self.reached[0][entry_row] = (entered ^ lowered).store();
        self.reached[0][lower_row] = lowered.store();
    }

    /// Finds where one facing fits, and forgets what the last search reached.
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
            for cell in facing.cells {
                blocked = blocked | (batch.row(y + usize::from(cell.y)) >> cell.x.into());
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

    /// Moves down and sideways from all that is reached.
    #[inline(always)]
    fn fall<I: Isa>(&mut self, facing: usize, sky: usize) -> Fall {
        let mut above = at::<I>(&self.reached, facing, FLOOR + sky);
        let mut gained = 0;
        let mut missed = 0;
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
        Fall { gained, missed }
    }

    /// Whether the piece fits anywhere in the stack that it has not reached.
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
        let past_highest = (u64::BITS - turning.rows.leading_zeros()) as usize;
        let mut sources = 0;
        for up in lowest..past_highest {
            sources |= (wanted << FARTHEST_KICK) >> up;
        }
        rows &= sources;
        while rows != 0 {
            let y = rows.trailing_zeros() as usize;
            rows &= rows - 1;
            let mut waiting = at::<I>(&self.reached, from, y);
            for (test, kick) in turning.tests.into_iter().enumerate() {
                let y = y.wrapping_add_signed(kick.up.into()) % ROWS;
                let fits = at(&self.fits, to, y).rotate(-kick.right);
                let landed = (waiting & fits).rotate(kick.right);
                waiting = waiting & !fits;
                self.reached[to][y] = (at(&self.reached, to, y) | landed).store();
                if spins {
                    self.turned[to][y] = (at(&self.turned, to, y) | landed).store();
                    if test == KICK_TESTS - 1 {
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

    /// Counts the places on the first so many boards.
    #[inline(always)]
    pub(super) fn count<I: Isa>(&self, piece: &Piece, boards: usize) -> u64 {
        let mut count = Vector::<I>::splat(0);
        for (index, facing) in piece.facings.iter().enumerate() {
            if facing.alike != index {
                continue;
            }
            for y in FLOOR..FLOOR + self.top {
                count = count + at(&self.resting, index, y).count_ones();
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
        for facing in 0..piece.facings.len() {
            if piece.facings[facing].alike != facing {
                continue;
            }
            // Taking four rows to a word avoids most of the branch mispredictions.
            for first in (0..self.top).step_by(4) {
                let row =
                    |y: usize| u64::from(self.resting[facing % 4][(FLOOR + y) % ROWS].0[lane]);
                let mut bits = (0..4).fold(0, |bits, up| bits | (row(first + up) << (16 * up)));
                let stale_rows = (first + 4).saturating_sub(self.top);
                bits &= u64::MAX >> (16 * stale_rows);
                while bits != 0 {
                    let bit = bits.trailing_zeros() as u8;
                    list.push(Place {
                        piece: index,
                        facing: facing as u8,
                        x: bit % 16,
                        y: first as u8 + bit / 16,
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
        let facing = usize::from(place.facing);
        let y = FLOOR + usize::from(place.y);
        let has = |positions: &Positions| (positions[facing][y].0[lane] >> place.x) & 1 != 0;
        let spin = if has(&self.turned) {
            three_corner_spin(board, full, place, has(&self.by_last_kick))
        } else {
            None
        };
        Place { spin, ..place }
    }
}
