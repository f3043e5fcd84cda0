//! What a field is worth: mostly the chain that a few more puyos would set off.

use serde::Deserialize;

use super::field::{
    COLUMNS, Heights, LoadedField, NUISANCE_PLANE, PLANES, PLANES_PER_VECTOR, PURPLE, PURPLE_PLANE,
    count, groups, joints,
};
use super::frame::Frame;
use crate::simd::{Isa, LANES, Vector, Words};

/// What a step of a chain is worth. The weights are on this scale.
const STEP_WORTH: i32 = 1000;
/// A trigger may lack up to this many puyos.
const MAX_LACKING: u8 = 3;

/// Each column's words, in all planes.
const COLUMN_MASKS: [Words; COLUMNS] = {
    let mut columns = [Words([0; LANES]); COLUMNS];
    let mut lane = 0;
    while lane < LANES {
        columns[lane % COLUMNS].0[lane] = !0;
        lane += 1;
    }
    columns
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Weights {
    /// Each row of the trigger's height.
    trigger_height: i32,
    /// Each puyo that the trigger lacks.
    lacking: i32,
    /// The room beside the trigger.
    room: i32,
    /// Two puyos of a colour that touch, and three that do.
    links: [i32; 2],
    /// The same, in what the field's chain would leave.
    links_left: [i32; 2],
    /// Each row by which a column differs from a shallow U.
    shape: i32,
    /// How deep that U is, in quarters of a row.
    dip: i32,
    /// Each row by which a column is lower than both its neighbours.
    pit: i32,
    /// Each row by which it is higher than both.
    peak: i32,
    /// Each nuisance puyo.
    nuisance: i32,
    /// Each puyo that is popped on the way.
    pub(super) waste: i32,
    /// Each pair that splits.
    pub(super) split: i32,
    /// How many futures are imagined. This is chosen, not tuned.
    pub(super) futures: u64,
    /// How many pairs each of them has. This is chosen, not tuned.
    pub(super) depth: usize,
}

/// The worth of the field's outline.
fn surface_worth(frame: Frame, heights: &Heights, weights: &Weights) -> i32 {
    let total: i32 = heights.iter().map(|&height| i32::from(height)).sum();
    let mean_in_quarters = 4 * total / frame.width as i32;
    let mut worth = 0;
    for x in 0..frame.width {
        let height = i32::from(heights[x]);
        // A column at a wall has its one neighbour on both sides.
        let left = heights[if x == 0 { 1 } else { x - 1 }];
        let right = heights[if x + 1 == frame.width { x - 1 } else { x + 1 }];
        let from_wall = x.min(frame.width - 1 - x).min(2) as i32;
        let ideal_in_quarters = mean_in_quarters + weights.dip * (1 - from_wall);
        worth += weights.shape * (4 * height - ideal_in_quarters).abs() / 4;
        worth += weights.pit * (i32::from(left.min(right)) - height).max(0);
        worth += weights.peak * (height - i32::from(left.max(right))).max(0);
    }
    worth
}

/// A way to set off a chain by adding puyos of one colour to one column.
struct Trigger<I> {
    worth: i32,
    /// The steps of its chain. There are none if no trigger has been found.
    steps: u32,
    /// The field that the chain leaves.
    left: LoadedField<I>,
}

impl<I: Isa> LoadedField<I> {
    #[inline(always)]
    pub(super) fn worth(self, frame: Frame, heights: &Heights, weights: &Weights) -> i32 {
        let mut worth = 0;
        let trigger = self.best_trigger(frame, heights, weights);
        if trigger.steps > 0 {
            worth += trigger.worth + trigger.left.links_worth(weights.links_left);
        }
        if self.has_others {
            let nuisance = count(self.others & Vector::load(&NUISANCE_PLANE));
            worth += weights.nuisance * nuisance as i32;
        }
        worth + self.links_worth(weights.links) + surface_worth(frame, heights, weights)
    }

    #[inline(always)]
    fn links_worth(self, [two_weight, three_weight]: [i32; 2]) -> i32 {
        let mut touching = 0;
        let mut threes = 0;
        let colours = [self.four, self.others & Vector::load(&PURPLE_PLANE)];
        for &puyos in &colours[..1 + usize::from(self.has_purple)] {
            let puyos = puyos & self.shown;
            touching += count(puyos & (puyos << 1)) + count(puyos & puyos.words_before());
            threes += count(joints(puyos).two);
        }
        // A group of three has two of the touching pairs in it.
        let twos = touching as i32 - 2 * threes as i32;
        two_weight * twos + three_weight * threes as i32
    }

    /// A bit for each colour that would pop if it had the `added` cells, which are in column `x`.
    #[inline(always)]
    fn popping_colours(self, added: Vector<I>, x: usize) -> u32 {
        let popped = groups((self.four | added) & self.shown).store().0;
        let mut colours = 0;
        for colour in 0..PLANES_PER_VECTOR {
            colours |= u32::from(popped[colour * COLUMNS + x] != 0) << colour;
        }
        if self.has_purple {
            let purple = (self.others | added) & self.shown & Vector::load(&PURPLE_PLANE);
            colours |= u32::from(groups(purple).any()) << PURPLE;
        }
        colours
    }

    /// The best trigger of a chain of two steps or more.
    #[inline(always)]
    fn best_trigger(self, frame: Frame, heights: &Heights, weights: &Weights) -> Trigger<I> {
        // A settled column is a run of low bits, so adding 1 gives its first empty cell.
        let tops = self.filled() + Vector::splat(1);
        let mut best = Trigger {
            worth: i32::MIN,
            steps: 0,
            left: self,
        };
        for x in frame.reach(heights) {
            let top = tops & Vector::load(&COLUMN_MASKS[x % COLUMNS]);
            // Every colour is tried at once. One that pops is not tried with more puyos.
            let mut added = top;
            let mut tried = 0;
            for lacking in 1..=MAX_LACKING.min(frame.rows.saturating_sub(heights[x])) {
                let mut colours = self.popping_colours(added, x) & !tried;
                tried |= colours;
                while colours != 0 {
                    let colour = colours.trailing_zeros() as usize;
                    colours &= colours - 1;
                    let puyos = added & Vector::load(&PLANES[colour % PLANES_PER_VECTOR]);
                    let mut trial = self;
                    if colour < PLANES_PER_VECTOR {
                        trial.four = trial.four | puyos;
                    } else {
                        trial.others = trial.others | puyos;
                    }
                    let steps = trial.resolve::<false>().steps;
                    // A chain that is three steps shorter than the best is not worth weighing.
                    if steps + 2 >= best.steps && steps > 1 {
                        let worth = STEP_WORTH * steps as i32
                            + weights.trigger_height * i32::from(heights[x])
                            + weights.lacking * i32::from(lacking)
                            + weights.room * frame.room(heights, x);
                        if worth > best.worth {
                            best = Trigger {
                                worth,
                                steps,
                                left: trial,
                            };
                        }
                    }
                }
                added = (added << 1) | top;
            }
        }
        best
    }
}
