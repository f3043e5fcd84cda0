//! What a board is worth: less the crowding that is to be expected in the turns to come.

use std::sync::LazyLock;

use super::board::Board;
use super::geometry::{PATCH, PATCHES, PATTERN, PATTERNS, PLACES, STRIDE, around};

/// Where each table of features begins. The windows' patterns, by place, come first.
pub(super) const PATCHES_AT: usize = PLACES * PATTERNS;
pub(super) const COUNTS_AT: usize = PATCHES_AT + PATCHES;
const COUNT: usize = 82;
const PROSPECTS_AT: usize = COUNTS_AT + 6 * COUNT;
pub(super) const FEATURES: usize = PROSPECTS_AT + 72;
/// The features of a sketch: windows, patches, and the first count.
pub(super) const SKETCHED: usize = COUNTS_AT + COUNT;

/// The weights are stored as whole numbers, so many to 1.
pub(super) const STORED: f32 = 2000.0;
/// What is left of a turn's cost one turn sooner.
pub(super) const DISCOUNT: f32 = 0.94;
const DEATH: f32 = -90.0;

/// Each feature's weight on an open board and on a crowded one: first for the whole worth, and then
/// again for a sketch of it from windows and patches alone, by which moves are sifted.
pub(super) struct Weights(pub(super) Vec<[f32; 2]>);

pub(super) static LEARNED: LazyLock<Weights> = LazyLock::new(|| {
    let mut weights = Weights(vec![[0.0; 2]; FEATURES + SKETCHED]);
    let stored = include_str!("../../weights/lines.txt").split_whitespace();
    for (weight, stored) in weights.0.as_flattened_mut().iter_mut().zip(stored) {
        *weight = stored.parse::<f32>().expect("sound weights") / STORED;
    }
    weights
});

impl Board<'_> {
    /// The balls that a board of 9 by 9 would have with as many cells free.
    fn fill(&self) -> usize {
        81 - self.free().count_ones() as usize
    }

    /// How far the weights lean to those of a crowded board, from 0 to 1.
    pub(super) fn crowding(&self) -> f32 {
        ((self.fill() as f32 - 20.0) / 45.0).clamp(0.0, 1.0)
    }

    /// What a turn on this board costs.
    pub(super) fn cost(&self) -> f32 {
        let fill = self.fill() as f32 / 40.0;
        fill * fill
    }

    /// Tells each feature that the board has, as often as it has it.
    pub(super) fn features(&self, mut has: impl FnMut(usize)) {
        let (free, patterns, patches) = (self.free(), &*PATTERN, &*PATCH);
        // For each region, its cells and the balls that can enter it.
        let (mut regions, mut count) = ([(0, 0); 41], 0);
        for region in self.regions() {
            regions[count] = (region, around(region) & self.balls());
            count += 1;
        }
        let (regions, mobile) = (&regions[..count], around(free));
        let (mut ready, mut near) = (0_u128, 0_u128);
        // Noted without a branch, which would be guessed wrongly for every one of them.
        let (mut begun, mut found) = ([0_u8; 256], 0_u8);
        for ((index, window), &code) in (0..).zip(&self.geometry.windows).zip(&self.codes) {
            let pattern = patterns[usize::from(code)];
            has(window.place * PATTERNS + usize::from(pattern.index));
            begun[usize::from(found)] = index;
            found += u8::from(pattern.alike >= 3);
        }
        for index in begun[..found.into()]
            .iter()
            .map(|&index| usize::from(index))
        {
            let (window, pattern) = (
                &self.geometry.windows[index],
                patterns[usize::from(self.codes[index])],
            );
            // A line in the making: can its gaps be reached, and can what blocks it get away?
            let own = self.colours[usize::from(pattern.colour)];
            let (spares, blockers) = (own & !window.cells, window.cells & !own & !free);
            let served = regions.iter().filter(|(_, shore)| shore & spares != 0);
            let served = served.fold(0, |cells, (region, _)| cells | region);
            let open = (window.cells & served) | (blockers & around(served));
            let shut = (window.cells & free & !served) | (blockers & !mobile);
            let (lacking, blockers) = (
                5 - usize::from(pattern.alike.min(4)),
                blockers.count_ones() as usize,
            );
            let (reached, shut) = (open.count_ones() as usize, usize::from(shut != 0));
            let is_short = usize::from((spares.count_ones() as usize) < lacking);
            has(PROSPECTS_AT
                + (((lacking - 1) * 3 + blockers) * 3 + reached) * 4
                + shut * 2
                + is_short);
            if reached == lacking && blockers == 0 {
                *if lacking == 1 { &mut ready } else { &mut near } |= own;
            }
        }
        for first in (0..self.geometry.height).map(|y| y * STRIDE) {
            let rows = ((free << (STRIDE + 1)) >> first) as u64;
            for x in 0..self.geometry.width {
                has(PATCHES_AT + usize::from(patches[Self::corner_patch(rows >> x)]));
            }
        }
        let (largest, shore) = regions
            .iter()
            .copied()
            .max_by_key(|r| r.0.count_ones())
            .unwrap_or_default();
        let colours = |balls: u128| {
            self.colours[1..]
                .iter()
                .filter(|&&own| own & balls != 0)
                .count()
        };
        let counts = [
            self.fill(),
            count,
            (free ^ largest).count_ones() as usize,
            (self.balls() ^ shore).count_ones() as usize,
            colours(ready) * 8 + colours(near & !ready),
            self.colours[1..]
                .iter()
                .map(|own| (own & shore).count_ones().min(2) as usize)
                .sum(),
        ];
        counts
            .into_iter()
            .enumerate()
            .for_each(|(table, count)| has(COUNTS_AT + table * COUNT + count));
    }

    /// With the player to move, and this turn's cost included.
    pub(super) fn worth(&self, weights: &Weights) -> f32 {
        if self.free() == 0 {
            return DEATH;
        }
        self.sum(|feature| weights.0[feature])
    }

    pub(super) fn sum(&self, weight: impl Fn(usize) -> [f32; 2]) -> f32 {
        // Four sums in turn need not wait for each other.
        let mut sums = [[0.0; 2]; 4];
        self.features(|feature| {
            let ([open, crowded], [first, b, c, d]) = (weight(feature), sums);
            sums = [b, c, d, [first[0] + open, first[1] + crowded]];
        });
        let [open, crowded] = [0, 1].map(|side| sums.iter().map(|sum| sum[side]).sum::<f32>());
        open + (crowded - open) * self.crowding() - 12.0 * self.cost()
    }
}
