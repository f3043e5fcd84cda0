//! What a board is worth: the less crowding that is to be expected in the turns to come, the more.
//!
//! The worth is a sum of learned weights, one for each feature that the board has.

use std::sync::LazyLock;

use super::board::{Board, corner_patch, patch_rows};
use super::geometry::{LINE_LENGTH, PLACES, SIDE, STRIDE, Window, around};
use super::patterns::{PATCH, PATCHES, PATTERN, PATTERNS, Pattern};

const AREA: usize = SIDE * SIDE;
/// A chequered board has the most regions.
const MAX_REGIONS: usize = AREA.div_ceil(2);

/// A table of counts has a feature for each number from 0 to the board's area.
const COUNT_VALUES: usize = AREA + 1;
const COUNT_TABLES: usize = 6;
/// The features that [`Prospect::feature`] can give.
const PROSPECTS: usize = 72;

/// Where each table of features begins. The windows' patterns, by place, come first.
pub(super) const PATCHES_AT: usize = PLACES * PATTERNS;
pub(super) const COUNTS_AT: usize = PATCHES_AT + PATCHES;
const PROSPECTS_AT: usize = COUNTS_AT + COUNT_TABLES * COUNT_VALUES;
pub(super) const FEATURES: usize = PROSPECTS_AT + PROSPECTS;
/// The features of a sketch: windows, patches, and the first table of counts.
pub(super) const SKETCH_FEATURES: usize = COUNTS_AT + COUNT_VALUES;

/// A weight is stored as a whole number, this many times its value.
pub(super) const STORED_SCALE: f32 = 2000.0;
/// What is left of a turn's cost one turn sooner.
pub(super) const DISCOUNT: f32 = 0.94;
/// The worth of a full board.
const DEATH: f32 = -90.0;

/// A board is open with this many balls or fewer, and crowded with so many more than that.
const OPEN_FILL: f32 = 20.0;
const CROWDING_RANGE: f32 = 45.0;
/// A turn costs 1 on a board with this many balls.
const UNIT_COST_FILL: f32 = 40.0;
/// The weights learn only the difference from this many turns at the present cost.
const BASELINE_TURNS: f32 = 12.0;

/// Each feature's weight on an open board and on a crowded one: first for the whole worth, and then
/// again for a sketch of it from windows and patches alone, by which moves are sifted.
#[derive(Clone)]
pub(super) struct Weights(pub(super) Vec<[f32; 2]>);

impl Weights {
    pub(super) fn zero() -> Self {
        Self(vec![[0.0; 2]; FEATURES + SKETCH_FEATURES])
    }
}

pub(super) static LEARNED: LazyLock<Weights> = LazyLock::new(|| {
    let mut weights = Weights::zero();
    let stored = include_str!("../../weights/lines.txt").split_whitespace();
    for (weight, stored) in weights.0.as_flattened_mut().iter_mut().zip(stored) {
        let stored: f32 = stored.parse().expect("the built-in weights are numbers");
        *weight = stored / STORED_SCALE;
    }
    weights
});

/// Free cells that a ball can travel within.
#[derive(Clone, Copy, Default)]
struct Region {
    cells: u128,
    /// The balls that can enter it.
    shore: u128,
}

/// A line in the making: a window with three or four balls of one colour.
struct Prospect {
    /// The balls that it lacks.
    lacking: usize,
    /// The balls of other colours in it.
    blockers: usize,
    /// How many of the cells that it lacks a ball of its colour can get to, or next to if blocked.
    reachable: usize,
    /// Whether it has a gap that no such ball can get to, or a blocker that cannot move.
    is_shut: bool,
    /// Whether the board has too few other balls of its colour.
    is_short: bool,
}

impl Prospect {
    fn feature(&self) -> usize {
        let shape = ((self.lacking - 1) * 3 + self.blockers) * 3 + self.reachable;
        PROSPECTS_AT + shape * 4 + usize::from(self.is_shut) * 2 + usize::from(self.is_short)
    }

    /// Whether it needs only balls that can get there.
    fn is_open(&self) -> bool {
        self.reachable == self.lacking && self.blockers == 0
    }
}

/// The balls of every colour that has an open prospect, by the moves that this needs.
#[derive(Default)]
struct OpenColours {
    one_move: u128,
    two_moves: u128,
}

impl Board<'_> {
    /// The balls that a board of 9 by 9 would have with as many cells free.
    fn fill(&self) -> usize {
        AREA - self.free().count_ones() as usize
    }

    /// How far the weights lean to those of a crowded board, from 0 to 1.
    pub(super) fn crowding(&self) -> f32 {
        ((self.fill() as f32 - OPEN_FILL) / CROWDING_RANGE).clamp(0.0, 1.0)
    }

    /// What a turn on this board costs.
    pub(super) fn cost(&self) -> f32 {
        let fill = self.fill() as f32 / UNIT_COST_FILL;
        fill * fill
    }

    /// Visits each feature that the board has, as often as it has it.
    pub(super) fn features(&self, mut visit: impl FnMut(usize)) {
        let mut regions = [Region::default(); MAX_REGIONS];
        let mut region_count = 0;
        for cells in self.regions() {
            let shore = around(cells) & self.balls();
            regions[region_count] = Region { cells, shore };
            region_count += 1;
        }
        let regions = &regions[..region_count];

        let patterns = &*PATTERN;
        // The prospects are listed without a branch, which would be mispredicted for each of them.
        let mut prospects = [0_u8; 256];
        let mut prospect_count = 0_u8;
        for ((index, window), &code) in (0..).zip(&self.geometry.windows).zip(&self.codes) {
            let pattern = patterns[usize::from(code)];
            visit(window.place * PATTERNS + usize::from(pattern.index));
            prospects[usize::from(prospect_count)] = index;
            prospect_count += u8::from(pattern.alike >= 3);
        }

        let mut open = OpenColours::default();
        for &index in &prospects[..prospect_count.into()] {
            let index = usize::from(index);
            let pattern = patterns[usize::from(self.codes[index])];
            let prospect = self.prospect(&self.geometry.windows[index], pattern, regions);
            visit(prospect.feature());
            if prospect.is_open() {
                let balls = self.colours[usize::from(pattern.colour)];
                if prospect.lacking == 1 {
                    open.one_move |= balls;
                } else {
                    open.two_moves |= balls;
                }
            }
        }

        let patches = &*PATCH;
        for y in 0..self.geometry.height {
            let rows = patch_rows(self.free(), y * STRIDE);
            for x in 0..self.geometry.width {
                visit(PATCHES_AT + usize::from(patches[corner_patch(rows >> x)]));
            }
        }

        for (table, count) in self.counts(regions, &open).into_iter().enumerate() {
            visit(COUNTS_AT + table * COUNT_VALUES + count);
        }
    }

    #[inline(always)]
    fn prospect(&self, window: &Window, pattern: Pattern, regions: &[Region]) -> Prospect {
        let free = self.free();
        let alike = self.colours[usize::from(pattern.colour)];
        let spares = alike & !window.cells;
        let blockers = window.cells & !alike & !free;
        // The free cells that one of the spare balls can get to.
        let mut served = 0;
        for region in regions {
            if region.shore & spares != 0 {
                served |= region.cells;
            }
        }
        let reachable = (window.cells & served) | (blockers & around(served));
        let shut = (window.cells & free & !served) | (blockers & !around(free));
        let lacking = LINE_LENGTH - usize::from(pattern.alike.min(4));
        Prospect {
            lacking,
            blockers: blockers.count_ones() as usize,
            reachable: reachable.count_ones() as usize,
            is_shut: shut != 0,
            is_short: (spares.count_ones() as usize) < lacking,
        }
    }

    /// The board's number in each table of counts.
    #[inline(always)]
    fn counts(&self, regions: &[Region], open: &OpenColours) -> [usize; COUNT_TABLES] {
        let largest = regions
            .iter()
            .max_by_key(|region| region.cells.count_ones());
        let largest = largest.copied().unwrap_or_default();
        let colours = &self.colours[1..];
        let colours_among = |balls: u128| {
            let is_among = |&&colour: &&u128| colour & balls != 0;
            colours.iter().filter(is_among).count()
        };
        let one_move_colours = colours_among(open.one_move);
        let two_move_colours = colours_among(open.two_moves & !open.one_move);
        let up_to_two_on_shore = |colour: &u128| (colour & largest.shore).count_ones().min(2);
        let supply: u32 = colours.iter().map(up_to_two_on_shore).sum();
        let walled_in_cells = (self.free() ^ largest.cells).count_ones();
        let walled_in_balls = (self.balls() ^ largest.shore).count_ones();
        [
            self.fill(),
            regions.len(),
            walled_in_cells as usize,
            walled_in_balls as usize,
            one_move_colours * 8 + two_move_colours,
            supply as usize,
        ]
    }

    /// Its worth with the player to move, this turn's cost included.
    pub(super) fn worth(&self, weights: &Weights) -> f32 {
        if self.free() == 0 {
            return DEATH;
        }
        self.worth_by(|feature| weights.0[feature])
    }

    /// Its worth by any weights, which are given for an open board and for a crowded one.
    pub(super) fn worth_by(&self, weight: impl Fn(usize) -> [f32; 2]) -> f32 {
        // Four sums take turns, so that an addition need not wait for the one before it.
        let mut sums = [[0.0; 2]; 4];
        self.features(|feature| {
            let [open, crowded] = weight(feature);
            let [next, second, third, fourth] = sums;
            sums = [second, third, fourth, [next[0] + open, next[1] + crowded]];
        });
        let open: f32 = sums.iter().map(|sum| sum[0]).sum();
        let crowded: f32 = sums.iter().map(|sum| sum[1]).sum();
        open + (crowded - open) * self.crowding() - BASELINE_TURNS * self.cost()
    }
}
