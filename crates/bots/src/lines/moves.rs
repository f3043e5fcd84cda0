//! The few moves, of a thousand or so, that deserve a full look.

use super::board::{Ball, Board, FREE, Step, patch_at};
use super::geometry::{CELLS, LINE_LENGTH, STRIDE, Slot, WINDOWS, around, bits};
use super::patterns::{PATCH, PATTERN, PATTERNS, Pattern};
use super::worth::{FEATURES, PATCHES_AT, Weights};
use crate::Chance;

/// The worth of a window with a whole line in it. No weight is learned for that, as the line goes.
const LINE_WORTH: f32 = 30.0;
/// The gain of putting a ball where a coming one would land, which sends that one elsewhere.
const DISPLACING_GAIN: f32 = -0.3;
/// Of the balls of one colour, only this many become candidates for one cell.
const MAX_MOVERS: usize = 3;
/// A mover counts towards that limit unless its overlap takes more than this off its gain.
const OVERLAP_TOLERANCE: f32 = 0.05;

/// A move with what it is worth, by whichever measure is in use.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) worth: f32,
    pub(super) step: Step,
}

/// A board with its coming balls on it, and the part of its worth that is a sum over places.
struct Sketch<'a> {
    board: Board<'a>,
    weights: &'a Weights,
    crowding: f32,
    /// The worth of each window as it is.
    windows: [f32; WINDOWS],
    /// The lazy tables, looked up once for the inner loops.
    patterns: &'a [Pattern],
    patches: &'a [u8],
}

impl<'a> Sketch<'a> {
    fn new(board: &Board<'a>, coming: &[Ball], weights: &'a Weights) -> Self {
        let mut sketch = Self {
            board: *board,
            weights,
            crowding: board.crowding(),
            windows: [0.0; WINDOWS],
            patterns: &PATTERN,
            patches: &PATCH,
        };
        sketch.board.put_all(coming);
        for window in 0..board.geometry.windows.len() {
            sketch.windows[window] = sketch.window_worth(window, sketch.board.codes[window]);
        }
        sketch
    }

    fn weight(&self, feature: usize) -> f32 {
        let [open, crowded] = self.weights.0[FEATURES + feature];
        open + (crowded - open) * self.crowding
    }

    fn window_worth(&self, window: usize, code: u16) -> f32 {
        let pattern = self.patterns[usize::from(code)];
        if usize::from(pattern.alike) == LINE_LENGTH {
            return LINE_WORTH;
        }
        let place = self.board.geometry.windows[window].place;
        self.weight(place * PATTERNS + usize::from(pattern.index))
    }

    /// What the windows gain if a cell gets a colour, or is made [`FREE`].
    fn window_gain(&self, cell: usize, colour: u8) -> f32 {
        let change = u16::from(self.board.cells[cell] ^ colour);
        let gain = |slot: &Slot| {
            let window = usize::from(slot.window);
            let code = self.board.codes[window] ^ (change << slot.shift);
            self.window_worth(window, code) - self.windows[window]
        };
        self.board.geometry.slots[cell].iter().map(gain).sum()
    }

    /// What the patches gain if a cell is filled or emptied.
    fn patch_gain(&self, cell: usize) -> f32 {
        let before = self.board.free();
        let after = before ^ (1 << cell);
        let worth = |free, centre| {
            let patch = self.patches[patch_at(free, centre)];
            self.weight(PATCHES_AT + usize::from(patch))
        };
        let row = (0b111_u128 << cell) >> 1;
        let centres = (row | (row << STRIDE) | (row >> STRIDE)) & self.board.geometry.all;
        bits(centres)
            .map(|centre| worth(after, centre) - worth(before, centre))
            .sum()
    }

    /// What the gains at a move's two ends miss, in the windows that have both ends in them.
    fn overlap(&self, Step { from, to }: Step) -> f32 {
        let board = &self.board;
        let colour = board.cells[from];
        let missed = |from_slot: &Slot| {
            let mut to_slots = board.geometry.slots[to].iter();
            let to_slot = to_slots.find(|slot| slot.window == from_slot.window)?;
            let window = usize::from(from_slot.window);
            let code = board.codes[window];
            let leaves = u16::from(colour) << from_slot.shift;
            let lands = u16::from(board.cells[to] ^ colour) << to_slot.shift;
            let worth = |change| self.window_worth(window, code ^ change);
            Some(worth(leaves ^ lands) - worth(leaves) - worth(lands) + self.windows[window])
        };
        board.geometry.slots[from].iter().filter_map(missed).sum()
    }
}

impl Board<'_> {
    /// The most promising moves, the best first, judged by the cells near their two ends.
    pub(super) fn candidates(&self, coming: &[Ball], weights: &Weights, most: usize) -> Vec<Step> {
        let sketch = Sketch::new(self, coming, weights);
        // For each ball that can move, what is gained by its leaving.
        let mut leaving = [0.0; CELLS];
        for from in bits(self.balls() & around(self.free())) {
            leaving[from] = sketch.window_gain(from, FREE) + sketch.patch_gain(from);
        }
        let mut best: Vec<Candidate> = Vec::with_capacity(most + 1);
        for region in self.regions() {
            // The balls that can enter the region: by colour, and then the best to move first.
            let mut movers: Vec<usize> = bits(around(region) & self.balls()).collect();
            movers.sort_by(|&a, &b| {
                let by_colour = self.cells[a].cmp(&self.cells[b]);
                by_colour.then(leaving[b].total_cmp(&leaving[a]))
            });
            for to in bits(region) {
                let filling = if sketch.board.cells[to] == FREE {
                    sketch.patch_gain(to)
                } else {
                    DISPLACING_GAIN
                };
                for alike in movers.chunk_by(|&a, &b| self.cells[a] == self.cells[b]) {
                    let landing = filling + sketch.window_gain(to, self.cells[alike[0]]);
                    let mut taken = 0;
                    for &from in alike {
                        let estimate = leaving[from] + landing;
                        let is_too_poor = best.len() == most && estimate <= best[most - 1].worth;
                        if taken == MAX_MOVERS || is_too_poor {
                            break;
                        }
                        let step = Step { from, to };
                        let mut worth = estimate;
                        if (self.geometry.in_line[from] >> to) & 1 != 0 {
                            worth += sketch.overlap(step);
                        }
                        taken += usize::from(worth >= estimate - OVERLAP_TOLERANCE);
                        let rank = best.partition_point(|other| other.worth >= worth);
                        best.insert(rank, Candidate { worth, step });
                        best.truncate(most);
                    }
                }
            }
        }
        best.into_iter().map(|candidate| candidate.step).collect()
    }

    /// The best of so many candidates, by the worth of the board after each. They all meet the same
    /// luck.
    pub(super) fn choose(
        &self,
        coming: &[Ball],
        weights: &Weights,
        most: usize,
        chance: &Chance,
    ) -> Option<Candidate> {
        let judge = |step| {
            let mut after = *self;
            after.play(step, coming, &mut chance.clone());
            Candidate {
                worth: after.worth(weights),
                step,
            }
        };
        let judged = self
            .candidates(coming, weights, most)
            .into_iter()
            .map(judge);
        judged.max_by(|a, b| a.worth.total_cmp(&b.worth))
    }
}
