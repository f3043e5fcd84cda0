//! What a stack is worth, counted on 32 boards at once.

use serde::Deserialize;

use super::batch::{Batch, ROWS};
use crate::simd::{Isa, LANES, Vector, Words};

/// A hundred is about one row of attack.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Weights {
    /// A slot for a T, by the rows that it would clear; and each row of a second slot.
    slot: [i32; 4],
    second_slot: i32,
    /// Covered cells that are walled in, and those that are open to one side.
    cavity: i32,
    overhang: i32,
    row_with_holes: i32,
    /// Cells anywhere above a hole, and within two rows of one.
    cover: i32,
    close_cover: i32,
    transition: i32,
    /// Each row of a step between two columns beside the well; its second rows; its third.
    step: [i32; 3],
    /// Rows of a shaft, besides the well, that only an I fits.
    shaft: i32,
    /// Rows that lack only the well, up to four.
    ready_row: i32,
    /// The well at a wall, next to one, and one further in.
    well_at: [i32; 3],
    cell: i32,
    /// The stack's height; its rows above the middle; and above three quarters.
    pub(super) height: [i32; 3],
    /// Clears by their rows, from 1: plain ones, minis and T-spins.
    pub(super) plain: [i32; 4],
    pub(super) mini: i32,
    pub(super) spin: [i32; 3],
    pub(super) attack: i32,
    pub(super) back_to_back: i32,
    pub(super) combo: i32,
    pub(super) wasted_t: i32,
    pub(super) held_t: i32,
    pub(super) held_i: i32,
    /// Hundredths of a reward that are lost for each move that it is put off.
    pub(super) delay: i32,
}

#[derive(Default)]
pub(super) struct Measures {
    pub(super) cleared: Words,
    pub(super) height: Words,
    /// Of the columns where pieces spawn.
    pub(super) middle_height: Words,
    pub(super) worth: [i32; LANES],
}

impl Measures {
    #[inline(always)]
    fn add<I: Isa>(&mut self, counts: Vector<I>, weight: i32) {
        let counts = counts.store();
        for lane in 0..LANES {
            self.worth[lane] += i32::from(counts.0[lane] as i16) * i32::from(weight as i16);
        }
    }
}

/// 1 in each word that is not zero.
#[inline(always)]
fn one_if<I: Isa>(words: Vector<I>) -> Vector<I> {
    !words.zeros() & Vector::splat(1)
}

/// The cells that have one of `cells` on their left, or the wall; and on their right.
#[inline(always)]
fn flanked<I: Isa>(cells: Vector<I>, full: u16) -> (Vector<I>, Vector<I>) {
    (
        (cells << 1) | Vector::splat(1),
        (cells >> 1) | Vector::splat(full ^ (full >> 1)),
    )
}

/// Clears the boards' full rows and measures what is left. The batch is spoilt.
#[inline(always)]
pub(super) fn measure<I: Isa>(
    batch: &mut Batch,
    full: u16,
    spins: bool,
    weights: &Weights,
) -> Measures {
    let mut measures = Measures {
        cleared: batch.clear::<I>(full).store(),
        ..Measures::default()
    };
    let middle = Vector::splat(0b1111 << (full.count_ones().saturating_sub(4) / 2));
    let [mut cover, mut height, mut middle_height] = [Vector::<I>::splat(0); 3];
    for y in (0..batch.height).rev() {
        cover = cover | batch.row(y);
        height = height + one_if(cover);
        middle_height = middle_height + one_if(cover & middle);
    }
    (measures.height, measures.middle_height) = (height.store(), middle_height.store());
    if spins {
        let (found, rows) = take_slot::<I>(batch, full);
        for count in 0..4 {
            measures.add(
                found & (rows ^ Vector::splat(count)).zeros(),
                weights.slot[usize::from(count)],
            );
        }
        let was_taken = !(rows >> 1).zeros();
        if was_taken.any() {
            measures.add(
                take_slot::<I>(batch, full).1 & was_taken,
                weights.second_slot,
            );
        }
    }
    measure_stack::<I>(batch, full, weights, &mut measures);
    measures
}

/// Finds each board's highest slot for a T-spin. Where it would clear two rows or more, the T is
/// put in and the rows go, so that its roof counts as no fault. Returns 1 for a slot, and its rows.
#[inline(always)]
fn take_slot<I: Isa>(batch: &mut Batch, full: u16) -> (Vector<I>, Vector<I>) {
    let all = Vector::<I>::splat(full);
    let [mut found, mut rows] = [Vector::splat(0); 2];
    // The columns that are open to the sky down to three rows above this one.
    let mut sky = all;
    for y in (0..batch.height.saturating_sub(2)).rev() {
        let [r0, r1, r2] = [batch.row::<I>(y), batch.row(y + 1), batch.row(y + 2)];
        let (r3, r4) = (batch.row::<I>(y + 3), batch.row::<I>(y + 4));
        sky = sky & !r3;
        let (bar, open) = (all & !r1, sky & !r2 & !r1);
        let roofed =
            ((r2 << 1) & (bar << 1) & (open >> 1)) | ((r2 >> 1) & (bar >> 1) & (open << 1));
        let double = (open & !r0 & (r0 << 1) & (r0 >> 1) & roofed).lowest();

        // An upright T is kicked in under a roof, with its nose between two ledges.
        let (shaft, ledges) = (r4 & !(r0 | r1 | r2 | r3), r0 & bar & r2 & sky);
        let ((back0, front0), (back3, front3)) = (flanked(r0 | r2, full), flanked(r3, full));
        let (back4, front4) = flanked(r4, full);
        let right = (shaft & (ledges >> 1) & (sky >> 2) & back0 & !(back3 ^ back4)).lowest();
        let left = (shaft & (ledges << 1) & (sky << 2) & front0 & !(front3 ^ front4)).lowest();
        let here = !(double | right | left).zeros() & found.zeros();
        if !here.any() {
            continue;
        }
        let left = left & right.zeros();
        let double = double & (left | right).zeros();
        let nose = (double << 1) | (double >> 1) | (right << 1) | (left >> 1);
        let stem = double | right | left;
        let (filled, mut count) = (
            [r0 | stem, r1 | stem | nose, r2 | right | left],
            Vector::splat(0),
        );
        for row in filled {
            count = count - (row ^ all).zeros();
        }
        let taken = here & !(count >> 1).zeros();
        for (up, row) in filled.into_iter().enumerate() {
            batch.rows[(y + up) % ROWS] = taken.select(row, batch.row(y + up)).store();
        }
        (found, rows) = (found | one_if(here), rows | (count & here));
    }
    if (rows >> 1).any() {
        batch.clear::<I>(full);
    }
    (found, rows)
}

#[inline(always)]
fn measure_stack<I: Isa>(batch: &Batch, full: u16, weights: &Weights, measures: &mut Measures) {
    let (all, zero) = (Vector::<I>::splat(full), Vector::<I>::splat(0));
    // For each row, the columns that have a cell in it or above it. The well is the lowest column.
    let (mut shadows, mut shadow, mut well) = ([Words::default(); ROWS], zero, all);
    for y in (0..batch.height).rev() {
        shadow = shadow | batch.row(y);
        shadows[y % ROWS] = shadow.store();
        well = (shadow ^ all).zeros().select(well, shadow ^ all);
    }
    well = well.lowest();
    let between = (all >> 1) & !(well | (well >> 1));
    let [
        mut cavities,
        mut overhangs,
        mut holed,
        mut cover,
        mut close_cover,
    ] = [zero; 5];
    let [mut transitions, mut cells, mut shafts, mut ready] = [zero; 4];
    let (mut steps, mut holes_below, mut holed_columns) = ([zero; 3], [zero; 2], zero);
    let (mut steps_below, mut shaft_below) = ([zero; 2], [zero; 2]);
    for y in 0..batch.height {
        let (row, shadow) = (batch.row::<I>(y), Vector::<I>::load(&shadows[y % ROWS]));
        let (holes, open) = (shadow ^ row, shadow ^ all);
        let tuckable = ((open << 1) & (open << 2)) | ((open >> 1) & (open >> 2));
        cavities = cavities + (holes & !tuckable).ones();
        overhangs = overhangs + (holes & tuckable).ones();
        holed = holed + one_if(holes);
        cover = cover + (row & holed_columns).ones();
        close_cover = close_cover + (row & (holes_below[0] | holes_below[1])).ones();
        (holed_columns, holes_below) = (holed_columns | holes, [holes, holes_below[0]]);

        let walled = (row << 1) | Vector::splat(1 | (full + 1) << 1);
        let edges = (walled ^ (walled >> 1)) & Vector::splat(full << 1 | 1);
        transitions = transitions + (edges.ones() - Vector::splat(2));
        cells = cells + row.ones();

        let step = (shadow ^ (shadow >> 1)) & between;
        steps[0] = steps[0] + step.ones();
        steps[1] = steps[1] + (step & steps_below[0]).ones();
        steps[2] = steps[2] + (step & steps_below[1]).ones();
        steps_below = [step, steps_below[0]];

        let (left, right) = flanked(shadow, full);
        let shaft = open & left & right & !well;
        shafts = shafts + (shaft & shaft_below[1]).ones();
        shaft_below = [shaft, shaft_below[0]];
        let is_ready = ((row ^ well ^ all) | (shadow & well)).zeros();
        ready = ready + (is_ready & (ready >> 2).zeros() & Vector::splat(1));
    }
    for (counts, weight) in [
        (cavities, weights.cavity),
        (overhangs, weights.overhang),
        (holed, weights.row_with_holes),
        (cover, weights.cover),
        (close_cover, weights.close_cover),
        (transitions, weights.transition),
        (cells, weights.cell),
        (shafts, weights.shaft),
        (ready, weights.ready_row),
    ] {
        measures.add(counts, weight);
    }
    for (index, steps) in steps.into_iter().enumerate() {
        let columns = 1 << index | (full + 1) >> (index + 1);
        measures.add(
            one_if(well & Vector::splat(columns)),
            weights.well_at[index],
        );
        measures.add(steps, weights.step[index]);
    }
}
