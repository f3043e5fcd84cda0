//! The few moves, of a thousand or so, that deserve a full look.

use super::board::{Board, Coming};
use super::geometry::{CELLS, PATCH, PATTERN, PATTERNS, Pattern, STRIDE, WINDOWS, around, bits};
use super::worth::{FEATURES, PATCHES_AT, Weights};
use crate::Chance;

/// Five in a window, which the weights never see.
const LINE: f32 = 30.0;

pub(super) type Step = (usize, usize);

/// A board with its coming balls on it, and the part of its worth that is a sum over places.
struct Sketch<'a> {
    board: Board<'a>,
    weights: &'a Weights,
    crowding: f32,
    windows: [f32; WINDOWS],
    patterns: &'a [Pattern],
    patches: &'a [u8],
}

impl Sketch<'_> {
    fn weight(&self, feature: usize) -> f32 {
        let [open, crowded] = self.weights.0[FEATURES + feature];
        open + (crowded - open) * self.crowding
    }

    fn window(&self, index: usize, code: u16) -> f32 {
        match self.patterns[usize::from(code)] {
            pattern if pattern.alike == 5 => LINE,
            pattern => self.weight(
                self.board.geometry.windows[index].place * PATTERNS + usize::from(pattern.index),
            ),
        }
    }

    /// What the windows gain if a cell gets a colour, or with 0 is emptied.
    fn gain(&self, cell: usize, colour: u8) -> f32 {
        let change = u16::from(self.board.cells[cell] ^ colour);
        let gain = |&(index, shift): &(u8, u8)| {
            let index = usize::from(index);
            self.window(index, self.board.codes[index] ^ change << shift) - self.windows[index]
        };
        self.board.geometry.through[cell].iter().map(gain).sum()
    }

    /// What the patches gain if a cell is filled or emptied.
    fn patch_gain(&self, cell: usize) -> f32 {
        let (free, row) = (self.board.free(), (7_u128 << cell) >> 1);
        let worth = |free, centre| {
            self.weight(PATCHES_AT + usize::from(self.patches[Board::patch(free, centre)]))
        };
        let centres = (row | row << STRIDE | row >> STRIDE) & self.board.geometry.all;
        bits(centres)
            .map(|centre| worth(free ^ 1 << cell, centre) - worth(free, centre))
            .sum()
    }

    /// What the two gains of a move miss in the windows that have both its ends.
    fn overlap(&self, (from, to): Step) -> f32 {
        let (board, colour) = (&self.board, self.board.cells[from]);
        let missed = board.geometry.through[from]
            .iter()
            .filter_map(|&(index, shift)| {
                let &(_, other) = board.geometry.through[to]
                    .iter()
                    .find(|own| own.0 == index)?;
                let (index, code) = (usize::from(index), board.codes[usize::from(index)]);
                let (leaves, lands) = (
                    u16::from(colour) << shift,
                    u16::from(board.cells[to] ^ colour) << other,
                );
                let worth = |change| self.window(index, code ^ change);
                Some(worth(leaves ^ lands) - worth(leaves) - worth(lands) + self.windows[index])
            });
        missed.sum()
    }
}

impl Board<'_> {
    /// The most promising moves, the best first, judged by the cells near their two ends.
    pub(super) fn candidates(
        &self,
        coming: &[Coming],
        weights: &Weights,
        most: usize,
    ) -> Vec<Step> {
        let mut sketch = Sketch {
            board: *self,
            weights,
            crowding: self.crowding(),
            windows: [0.0; WINDOWS],
            patterns: &PATTERN,
            patches: &PATCH,
        };
        coming
            .iter()
            .for_each(|&(colour, cell)| sketch.board.set(cell, colour));
        for index in 0..self.geometry.windows.len() {
            sketch.windows[index] = sketch.window(index, sketch.board.codes[index]);
        }
        let mut leaving = [0.0; CELLS];
        for from in bits(self.balls() & around(self.free())) {
            leaving[from] = sketch.gain(from, 0) + sketch.patch_gain(from);
        }
        let mut best: Vec<(f32, Step)> = Vec::with_capacity(most + 1);
        for region in self.regions() {
            let mut movers: Vec<usize> = bits(around(region) & self.balls()).collect();
            movers.sort_by(|&a, &b| {
                self.cells[a]
                    .cmp(&self.cells[b])
                    .then(leaving[b].total_cmp(&leaving[a]))
            });
            for to in bits(region) {
                // A ball that is put on a promised cell sends that one elsewhere, at some cost.
                let filling = if sketch.board.cells[to] == 0 {
                    sketch.patch_gain(to)
                } else {
                    -0.3
                };
                for alike in movers.chunk_by(|&a, &b| self.cells[a] == self.cells[b]) {
                    let landing = filling + sketch.gain(to, self.cells[alike[0]]);
                    let mut taken = 0;
                    for &from in alike {
                        let mut gain = leaving[from] + landing;
                        if taken == 3 || (best.len() == most && gain <= best[most - 1].0) {
                            break;
                        }
                        if self.geometry.in_line[from] >> to & 1 != 0 {
                            gain += sketch.overlap((from, to));
                        }
                        taken += usize::from(gain >= leaving[from] + landing - 0.05);
                        best.insert(
                            best.partition_point(|other| other.0 >= gain),
                            (gain, (from, to)),
                        );
                        best.truncate(most);
                    }
                }
            }
        }
        best.into_iter().map(|(_, step)| step).collect()
    }

    /// The best of so many candidates by the worth of the board after each, with that worth.
    pub(super) fn choose(
        &self,
        coming: &[Coming],
        weights: &Weights,
        most: usize,
        chance: &Chance,
    ) -> Option<(f32, Step)> {
        let judged = self
            .candidates(coming, weights, most)
            .into_iter()
            .map(|step| {
                let mut after = *self;
                after.play(step, coming, &mut chance.clone());
                (after.worth(weights), step)
            });
        judged.max_by(|a, b| a.0.total_cmp(&b.0))
    }
}
