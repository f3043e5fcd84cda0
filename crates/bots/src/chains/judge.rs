//! What a field is worth: mostly the chain that a few more puyos would set off.

use serde::Deserialize;

use super::field::{COLUMNS, Live, count, groups, joints, plane};
use crate::simd::{Isa, Vector, Words};

/// A step of a chain is worth a thousand.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Weights {
    /// The trigger's height, each puyo that it lacks, and the room beside it.
    trigger_height: i32,
    lacking: i32,
    room: i32,
    /// Two puyos that touch and three that do: on the field, and in what its chain would leave.
    links: [i32; 2],
    links_left: [i32; 2],
    /// Rows by which a column differs from a shallow U; lies under both neighbours; stands over both.
    shape: i32,
    pit: i32,
    peak: i32,
    /// How deep that U is, in quarters of a row.
    dip: i32,
    nuisance: i32,
    /// Each puyo that is popped on the way, and each pair that splits.
    pub(super) waste: i32,
    pub(super) split: i32,
    /// Imagined futures, and the pairs of each. These two are set by hand.
    pub(super) futures: u64,
    pub(super) depth: usize,
}

/// A field's size, and the column where pairs enter.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) width: usize,
    pub(super) rows: u8,
    pub(super) entry: usize,
}

pub(super) type Heights = [u8; COLUMNS];

impl Frame {
    /// The columns that a pair can get to. It climbs onto a full one by a kick off the floor.
    pub(super) fn reach(self, heights: &Heights) -> std::ops::RangeInclusive<usize> {
        let is_shaft = heights[self.entry - 1].min(heights[self.entry + 1]) >= self.rows;
        let end = |way: isize| {
            let (mut x, mut climbs) = (self.entry, is_shaft);
            loop {
                climbs |= heights[x] + 1 == self.rows;
                let next = x.checked_add_signed(way).filter(|&next| next < self.width);
                match next.filter(|&next| heights[next] < self.rows + u8::from(climbs)) {
                    Some(next) => x = next,
                    None => return x,
                }
            }
        };
        end(-1)..=end(1)
    }

    /// How freely the chain could grow on from a trigger in this column.
    fn room(self, heights: &Heights, x: usize) -> i32 {
        let (left, right) = (heights[..x].iter().rev(), heights[x + 1..self.width].iter());
        let run = |side: &mut dyn Iterator<Item = &u8>| {
            let (mut lower, mut room) = (true, 0);
            for &height in side.take_while(|&&height| height <= heights[x]) {
                lower &= height < heights[x];
                room += 1 + i32::from(lower);
            }
            room
        };
        run(&mut { left }) + run(&mut { right })
    }

    fn surface(self, heights: &Heights, weights: &Weights) -> i32 {
        let (width, mut worth) = (self.width as i32, 0);
        let total: i32 = heights.iter().map(|&height| i32::from(height)).sum();
        for x in 0..self.width {
            let own = i32::from(heights[x]);
            let left = heights[if x == 0 { 1 } else { x - 1 }];
            let right = heights[if x + 1 == self.width { x - 1 } else { x + 1 }];
            let from_wall = x.min(self.width - 1 - x).min(2) as i32;
            let ideal = 4 * total / width + weights.dip * (1 - from_wall);
            worth += weights.shape * (4 * own - ideal).abs() / 4
                + weights.pit * (i32::from(left.min(right)) - own).max(0)
                + weights.peak * (own - i32::from(left.max(right))).max(0);
        }
        worth
    }
}

impl<I: Isa> Live<I> {
    /// Each column's first empty cell, in every plane.
    #[inline(always)]
    fn tops(self) -> Vector<I> {
        (self.four | self.others).fold() + Vector::splat(1)
    }

    #[inline(always)]
    pub(super) fn heights(self) -> Heights {
        let (counts, mut heights) = (
            (self.four | self.others).fold().ones().store(),
            [0; COLUMNS],
        );
        for (height, count) in heights.iter_mut().zip(counts.0) {
            *height = count as u8;
        }
        heights
    }

    #[inline(always)]
    fn links(self, weights: [i32; 2]) -> i32 {
        let (mut touching, mut threes) = (0, 0);
        let colours = [self.four, self.others & Vector::load(&plane(0))];
        for &puyos in &colours[..1 + usize::from(self.has_purple)] {
            let puyos = puyos & self.shown;
            touching += count(puyos & (puyos << 1)) + count(puyos & puyos.beside().0);
            threes += count(joints(puyos).0);
        }
        weights[0] * (touching as i32 - 2 * threes as i32) + weights[1] * threes as i32
    }

    /// The field's worth, and the steps of the best chain that one to three more puyos set off.
    #[inline(always)]
    pub(super) fn judge(self, frame: Frame, heights: &Heights, weights: &Weights) -> (i32, u32) {
        let (tops, mut best) = (self.tops(), (i32::MIN, 0, self));
        for x in frame.reach(heights) {
            let top = tops & Vector::load(&COLUMN[x % COLUMNS]);
            // Every colour is tried at once. One that pops is not tried with more puyos.
            let (mut added, mut tried) = (top, 0);
            for lacking in 1..=3.min(frame.rows.saturating_sub(heights[x])) {
                let popped = groups((self.four | added) & self.shown).store().0;
                let mut hits = (0..4).fold(0, |hits, c| {
                    hits | u32::from(popped[c * COLUMNS + x] != 0) << c
                });
                if self.has_purple {
                    let purple = (self.others | added) & self.shown & Vector::load(&PLANES[0]);
                    hits |= u32::from(groups(purple).any()) << 4;
                }
                (hits, tried) = (hits & !tried, tried | hits);
                while hits != 0 {
                    let (colour, mut trial) = (hits.trailing_zeros() as usize, self);
                    hits &= hits - 1;
                    let puyos = added & Vector::load(&PLANES[colour % 4]);
                    if colour < 4 {
                        trial.four = trial.four | puyos;
                    } else {
                        trial.others = trial.others | puyos;
                    }
                    let steps = trial.resolve::<false>().steps;
                    if steps + 2 >= best.1 && steps > 1 {
                        let worth = 1000 * steps as i32
                            + weights.trigger_height * i32::from(heights[x])
                            + weights.lacking * i32::from(lacking)
                            + weights.room * frame.room(heights, x);
                        best = if worth > best.0 {
                            (worth, steps, trial)
                        } else {
                            best
                        };
                    }
                }
                added = (added << 1) | top;
            }
        }
        let chain = if best.1 > 0 {
            best.0 + best.2.links(weights.links_left)
        } else {
            0
        };
        let nuisance = if self.has_others {
            count(self.others & Vector::load(&PLANES[1]))
        } else {
            0
        };
        let own = self.links(weights.links) + weights.nuisance * nuisance as i32;
        (chain + own + frame.surface(heights, weights), best.1)
    }
}

const PLANES: [Words; 4] = [plane(0), plane(1), plane(2), plane(3)];

/// Each column's words, in all planes.
const COLUMN: [Words; COLUMNS] = {
    let (mut columns, mut index) = ([Words([0; 32]); COLUMNS], 0);
    while index < 32 {
        columns[index % COLUMNS].0[index] = !0;
        index += 1;
    }
    columns
};
