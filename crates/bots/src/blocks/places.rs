//! Every place where a piece can come to rest, on 32 boards at once.
//!
//! Each row of positions is a vector of its own, so a step down costs nothing, a step sideways is
//! a shift, and a kick is a shift and a mask. Turns are tried only where they could add something.

use tilefall_rules::Spin;

use super::batch::{Batch, ROWS};
use super::kit::{FARTHEST_KICK, Facing, Piece, Place, Turning};
use super::spins::corners;
use crate::simd::{Isa, Vector, Words};

/// Row 0 of the board has this index. Nothing fits below it, so a kick needs no bounds check.
const FLOOR: usize = FARTHEST_KICK;
/// The highest row that a corner can be in.
const CEILING: usize = ROWS - 2 * FARTHEST_KICK - 1;

/// For each facing and row, the columns that its corner can have.
type Positions = [[Words; ROWS]; 4];
/// For each facing, a bit for each of some rows.
type RowSets = [u64; 4];

/// The move generator's working memory. Indexes into it are taken modulo their length, which lets
/// the compiler drop the bounds checks.
pub(super) struct Places {
    /// A full row.
    full: u16,
    /// The boards, moved left by 0 to 3 columns.
    shifted: Positions,
    /// The rows from here up are empty on every board.
    height: usize,
    /// Where the piece overlaps nothing.
    fits: Positions,
    /// Where it can get to from its spawn.
    reached: Positions,
    /// What was reached after the last fall.
    fallen: Positions,
    /// Where a T has three of its corners filled.
    cornered: Positions,
    /// Where a turn can end, and where a spin would be a full one. Once the search is over, they
    /// are where a lock is any spin, and a full one.
    spun: Positions,
    spun_fully: Positions,
    /// Where it can get to and cannot move down.
    resting: Positions,
    /// No piece rests in this row or above.
    top: usize,
    /// This row is clear of every stack, and stands for all those above it too.
    sky: usize,
}

/// What one pass down the rows found for a facing, with a bit for each row.
struct Fall {
    /// The rows in which something new was reached.
    gained: u64,
    /// The rows in which the piece fits somewhere that it has not reached.
    missed: u64,
}

/// The positions that are one step sideways from those reached, and new.
#[inline(always)]
fn sidesteps<I: Isa>(reached: Vector<I>, fits: Vector<I>) -> Vector<I> {
    ((reached + reached) | (reached >> 1)) & (fits ^ reached)
}

#[inline(always)]
fn at<I: Isa>(positions: &Positions, facing: usize, row: usize) -> Vector<I> {
    Vector::load(&positions[facing % 4][row % ROWS])
}

#[inline(always)]
fn set<I: Isa>(positions: &mut Positions, facing: usize, row: usize, columns: Vector<I>) {
    positions[facing % 4][row % ROWS] = columns.store();
}

#[inline(always)]
fn add<I: Isa>(positions: &mut Positions, facing: usize, row: usize, columns: Vector<I>) {
    set(positions, facing, row, at(positions, facing, row) | columns);
}

impl Places {
    pub(super) fn new(full: u16) -> Box<Self> {
        let none = [[Words::default(); ROWS]; 4];
        Box::new(Self {
            full,
            shifted: none,
            height: 0,
            fits: none,
            reached: none,
            fallen: none,
            cornered: none,
            spun: none,
            spun_fully: none,
            resting: none,
            top: 0,
            sky: 0,
        })
    }

    /// Takes the boards that the next searches are on.
    #[inline(always)]
    pub(super) fn load<I: Isa>(&mut self, batch: &Batch) {
        for y in 0..batch.height.max(self.height) {
            let row = batch.row::<I>(y);
            for columns in 0..4 {
                set(&mut self.shifted, columns, y, row >> columns as u32);
            }
        }
        self.height = batch.height;
        self.top = (batch.height + 1).min(CEILING);
    }

    /// Finds the places of a piece, and which of them are spins.
    #[inline(always)]
    pub(super) fn find<I: Isa>(&mut self, piece: &Piece) {
        let mut fresh = self.begin::<I>(piece);
        let mut spin_rows = RowSets::default();
        if piece.has_t_spins {
            spin_rows = self.begin_t_spins::<I>();
        }
        loop {
            // The rows that a turn could still add something to.
            let mut wanted = spin_rows;
            for index in 0..piece.facings.len() {
                let fall = self.fall::<I>(index);
                fresh[index % 4] |= fall.gained;
                wanted[index % 4] |= fall.missed;
            }
            let mut has_turned = false;
            for (index, facing) in piece.facings.iter().enumerate() {
                let fresh_rows = std::mem::take(&mut fresh[index % 4]);
                if fresh_rows == 0 {
                    continue;
                }
                for turning in &facing.turns {
                    let rows = fresh_rows & turning.sources(wanted[turning.to % 4]);
                    has_turned |= rows != 0;
                    if piece.has_t_spins {
                        self.turn::<I, true>(index, rows, turning);
                    } else {
                        self.turn::<I, false>(index, rows, turning);
                    }
                }
            }
            if !has_turned {
                break;
            }
        }
        self.settle::<I>(piece);
        if piece.has_t_spins {
            self.judge_t_spins::<I>();
        }
        if piece.has_all_spins {
            self.judge_all_spins::<I>(piece);
        }
    }

    /// Forgets the last search, and marks where this one starts. Returns the rows above the stack
    /// that it can turn from.
    #[inline(always)]
    fn begin<I: Isa>(&mut self, piece: &Piece) -> RowSets {
        let spawn_y = usize::from(piece.spawn.y);
        // Over a low stack a piece can get anywhere, so the search starts from all the open sky.
        let is_low = self.height + piece.deepest_kick + 1 < spawn_y;
        let sky = if is_low {
            self.height
        } else {
            (self.height.max(spawn_y + 1) + 4).min(CEILING)
        };
        self.sky = FLOOR + sky;
        for (index, facing) in piece.facings.iter().enumerate() {
            self.fit::<I>(facing, index);
            let in_sky = if is_low { facing.inside } else { 0 };
            set(
                &mut self.reached,
                index,
                self.sky,
                Vector::<I>::splat(in_sky),
            );
        }
        if is_low {
            // A turn that ends on top of the stack matters too, as it may be a spin.
            let rows_in_kick_range = (2 << piece.deepest_kick) - 1;
            return [rows_in_kick_range << self.sky; 4];
        }
        self.spawn::<I>(piece);
        RowSets::default()
    }

    /// Marks the piece as reached where it spawns, or a row lower if it steps down and can.
    #[inline(always)]
    fn spawn<I: Isa>(&mut self, piece: &Piece) {
        let lower_row = FLOOR + usize::from(piece.spawn.y);
        let entry_row = lower_row + usize::from(piece.steps_down);
        let entered = at::<I>(&self.fits, 0, entry_row) & Vector::splat(1 << piece.spawn.x);
        let lowered = entered & at(&self.fits, 0, lower_row);
        set(&mut self.reached, 0, entry_row, entered ^ lowered);
        set(&mut self.reached, 0, lower_row, lowered);
    }

    /// Finds where one facing fits, with nothing reached yet.
    #[inline(always)]
    fn fit<I: Isa>(&mut self, facing: &Facing, index: usize) {
        let inside = Vector::<I>::splat(facing.inside);
        let none = Vector::<I>::splat(0);
        for row in FLOOR..self.sky {
            let mut blocked = none;
            for cell in facing.cells {
                let y = row - FLOOR + usize::from(cell.y);
                blocked = blocked | at(&self.shifted, cell.x.into(), y);
            }
            set(&mut self.fits, index, row, inside & !blocked);
            set(&mut self.reached, index, row, none);
            set(&mut self.fallen, index, row, none);
        }
        set(&mut self.fits, index, self.sky, inside);
    }

    /// Moves down and sideways from all that is reached.
    #[inline(always)]
    fn fall<I: Isa>(&mut self, facing: usize) -> Fall {
        let mut reached = at::<I>(&self.reached, facing, self.sky);
        let mut gained = 0;
        let mut missed = 0;
        for row in (FLOOR..self.sky).rev() {
            let fits = at(&self.fits, facing, row);
            reached = at(&self.reached, facing, row) | (reached & fits);
            if (reached ^ at(&self.fallen, facing, row)).any() {
                let mut beside = sidesteps(reached, fits);
                while beside.any() {
                    reached = reached | beside;
                    reached = reached | sidesteps(reached, fits);
                    beside = sidesteps(reached, fits);
                }
                set(&mut self.reached, facing, row, reached);
                set(&mut self.fallen, facing, row, reached);
                gained |= 1 << row;
            }
            missed |= u64::from((fits ^ reached).any()) << row;
        }
        Fall { gained, missed }
    }

    /// Makes one kind of turn from some rows. With `SPINS` it also notes where the turns end.
    #[inline(always)]
    fn turn<I: Isa, const SPINS: bool>(&mut self, from: usize, mut rows: u64, turning: &Turning) {
        while rows != 0 {
            let row = rows.trailing_zeros() as usize;
            rows &= rows - 1;
            // With the positions moved up in their words, every kick is a shift the same way.
            let reached = at::<I>(&self.reached, from, row.min(self.sky));
            let mut waiting = reached << FARTHEST_KICK as u32;
            for kick in &turning.tests {
                let row = row.wrapping_add_signed(kick.up).min(self.sky);
                let fits = at(&self.fits, turning.to, row) << kick.shift;
                let landed = (waiting & fits) >> kick.shift;
                waiting = waiting & !fits;
                add(&mut self.reached, turning.to, row, landed);
                if SPINS {
                    add(&mut self.spun, turning.to, row, landed);
                    if kick.makes_full_spin {
                        add(&mut self.spun_fully, turning.to, row, landed);
                    }
                }
            }
        }
    }

    /// Keeps the places that cannot move down, each under the first facing that has its cells.
    #[inline(always)]
    fn settle<I: Isa>(&mut self, piece: &Piece) {
        for (index, facing) in piece.facings.iter().enumerate() {
            for row in FLOOR..FLOOR + self.top {
                let mut resting =
                    at::<I>(&self.reached, index, row) & !at(&self.fits, index, row - 1);
                if facing.alike != index {
                    resting = resting | at(&self.resting, facing.alike, row);
                }
                set(&mut self.resting, facing.alike, row, resting);
            }
        }
    }

    /// Forgets the last search's spins, and returns the rows in which a T could rest with three of
    /// its corners filled.
    #[inline(always)]
    fn begin_t_spins<I: Isa>(&mut self) -> RowSets {
        let mut rows = RowSets::default();
        for (facing, spin_rows) in rows.iter_mut().enumerate() {
            for row in FLOOR..FLOOR + self.top {
                let corners = corners::<I>(&self.shifted[0], self.full, facing, row - FLOOR);
                let rests = at(&self.fits, facing, row) & !at(&self.fits, facing, row - 1);
                *spin_rows |= u64::from((rests & corners.three).any()) << row;
                set(&mut self.cornered, facing, row, corners.three);
                set(&mut self.spun, facing, row, Vector::<I>::splat(0));
                set(&mut self.spun_fully, facing, row, corners.front);
            }
        }
        rows
    }

    /// The three-corner rule.
    #[inline(always)]
    fn judge_t_spins<I: Isa>(&mut self) {
        for facing in 0..4 {
            for row in FLOOR..FLOOR + self.top {
                let spun = at::<I>(&self.spun, facing, row) & at(&self.cornered, facing, row);
                let spun_fully = spun & at(&self.spun_fully, facing, row);
                set(&mut self.spun, facing, row, spun);
                set(&mut self.spun_fully, facing, row, spun_fully);
            }
        }
    }

    /// A piece can only have got to where it cannot move by a turn, so every such place is a spin.
    #[inline(always)]
    fn judge_all_spins<I: Isa>(&mut self, piece: &Piece) {
        for facing in 0..piece.facings.len() {
            for row in FLOOR..FLOOR + self.top {
                let fits = at::<I>(&self.fits, facing, row);
                let above = at(&self.fits, facing, (row + 1).min(self.sky));
                let stuck = !((fits << 1) | (fits >> 1) | above);
                if piece.has_t_spins {
                    add(&mut self.spun, facing, row, stuck);
                } else {
                    set(&mut self.spun, facing, row, stuck);
                }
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
            for row in FLOOR..FLOOR + self.top {
                count = count + at(&self.resting, index, row).count_ones();
            }
        }
        count.store().0[..boards]
            .iter()
            .map(|&count| u64::from(count))
            .sum()
    }

    /// Lists the places on one board, in place of what the list held. None is marked as a spin.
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

    /// The best spin that a listed place can be.
    #[inline(always)]
    pub(super) fn spin(&self, lane: usize, piece: &Piece, place: Place) -> Option<Spin> {
        let facing = usize::from(place.facing) % 4;
        let row = (FLOOR + usize::from(place.y)) % ROWS;
        let has = |positions: &Positions| (positions[facing][row].0[lane] >> place.x) & 1 != 0;
        if !(piece.has_t_spins || piece.has_all_spins) || !has(&self.spun) {
            None
        } else if piece.has_t_spins && has(&self.spun_fully) {
            Some(Spin::Full)
        } else {
            Some(Spin::Mini)
        }
    }
}
