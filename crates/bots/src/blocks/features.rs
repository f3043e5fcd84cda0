//! What a stack is worth, counted on 32 boards at once.

use super::batch::{Batch, ROWS, backed_on_left, backed_on_right};
use super::spins::take_slot;
use super::weights::Weights;
use crate::simd::{Isa, LANES, Vector, Words};

/// What was found on each board of a batch.
#[derive(Default)]
pub(super) struct Measures {
    /// The rows that were full.
    pub(super) cleared: Words,
    pub(super) height: Words,
    /// The height of the four columns where pieces spawn.
    pub(super) middle_height: Words,
    /// The worth of the stack's shape.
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

/// Clears the boards' full rows and measures what is left. It changes the boards on the way, so the
/// batch is of no further use.
#[inline(always)]
pub(super) fn measure<I: Isa>(
    batch: &mut Batch,
    full: u16,
    has_spins: bool,
    weights: &Weights,
) -> Measures {
    let mut measures = Measures {
        cleared: batch.clear::<I>(full).store(),
        ..Measures::default()
    };
    measure_heights::<I>(batch, full, &mut measures);
    if has_spins {
        measure_slots::<I>(batch, full, weights, &mut measures);
    }
    measure_stack::<I>(batch, full, weights, &mut measures);
    measures
}

#[inline(always)]
fn measure_heights<I: Isa>(batch: &Batch, full: u16, measures: &mut Measures) {
    let margin = full.count_ones().saturating_sub(4) / 2;
    let middle = Vector::splat(0b1111 << margin);
    let mut shadow = Vector::<I>::splat(0);
    let mut height = Vector::splat(0);
    let mut middle_height = Vector::splat(0);
    for y in (0..batch.height).rev() {
        shadow = shadow | batch.row(y);
        height = height + shadow.one_if_any();
        middle_height = middle_height + (shadow & middle).one_if_any();
    }
    measures.height = height.store();
    measures.middle_height = middle_height.store();
}

#[inline(always)]
fn measure_slots<I: Isa>(batch: &mut Batch, full: u16, weights: &Weights, measures: &mut Measures) {
    let first = take_slot::<I>(batch, full);
    for rows in 0..4 {
        let clears_so_many = (first.rows ^ Vector::splat(rows)).zero_mask();
        measures.add(
            first.found & clears_so_many,
            weights.slot[usize::from(rows)],
        );
    }
    let was_taken = !(first.rows >> 1).zero_mask();
    if was_taken.any() {
        let second = take_slot::<I>(batch, full);
        measures.add(second.rows & was_taken, weights.second_slot);
    }
}

/// Writes each row's shadow: the columns that have a cell in that row or above it. Returns the well,
/// which is the lowest column.
#[inline(always)]
fn cast_shadows<I: Isa>(batch: &Batch, full: u16, shadows: &mut [Words; ROWS]) -> Vector<I> {
    let all = Vector::<I>::splat(full);
    let mut shadow = Vector::splat(0);
    let mut lowest_columns = all;
    for y in (0..batch.height).rev() {
        shadow = shadow | batch.row(y);
        shadows[y % ROWS] = shadow.store();
        let open = shadow ^ all;
        lowest_columns = open.zero_mask().select(lowest_columns, open);
    }
    lowest_columns.lowest_bit()
}

/// Counts the features that [`Weights`] describes, from the bottom row up.
#[inline(always)]
fn measure_stack<I: Isa>(batch: &Batch, full: u16, weights: &Weights, measures: &mut Measures) {
    let all = Vector::<I>::splat(full);
    let zero = Vector::<I>::splat(0);
    let mut shadows = [Words::default(); ROWS];
    let well = cast_shadows::<I>(batch, full, &mut shadows);
    // A bit for each two neighbouring columns of which neither is the well.
    let beside_well = (all >> 1) & !(well | (well >> 1));

    let mut cavities = zero;
    let mut overhangs = zero;
    let mut rows_with_holes = zero;
    let mut cover = zero;
    let mut close_cover = zero;
    let mut transitions = zero;
    let mut cells = zero;
    let mut shafts = zero;
    let mut ready_rows = zero;
    let mut steps = [zero; 3];
    let mut holed_columns = zero;
    // What was found one row down, and two rows down.
    let mut holes_below = [zero; 2];
    let mut steps_below = [zero; 2];
    let mut shaft_below = [zero; 2];
    for y in 0..batch.height {
        let row = batch.row::<I>(y);
        let shadow = Vector::<I>::load(&shadows[y % ROWS]);
        let holes = shadow ^ row;
        let open = shadow ^ all;

        let tuckable = ((open << 1) & (open << 2)) | ((open >> 1) & (open >> 2));
        cavities = cavities + (holes & !tuckable).count_ones();
        overhangs = overhangs + (holes & tuckable).count_ones();
        rows_with_holes = rows_with_holes + holes.one_if_any();
        cover = cover + (row & holed_columns).count_ones();
        close_cover = close_cover + (row & (holes_below[0] | holes_below[1])).count_ones();
        holed_columns = holed_columns | holes;
        holes_below = [holes, holes_below[0]];

        // Every row that is not full has two transitions, so those two are not counted.
        let walled = (row << 1) | Vector::splat(1 | ((full + 1) << 1));
        let edges = (walled ^ (walled >> 1)) & Vector::splat((full << 1) | 1);
        transitions = transitions + (edges.count_ones() - Vector::splat(2));
        cells = cells + row.count_ones();

        let step = (shadow ^ (shadow >> 1)) & beside_well;
        steps[0] = steps[0] + step.count_ones();
        steps[1] = steps[1] + (step & steps_below[0]).count_ones();
        steps[2] = steps[2] + (step & steps_below[1]).count_ones();
        steps_below = [step, steps_below[0]];

        let shaft = open & backed_on_left(shadow) & backed_on_right(shadow, full) & !well;
        shafts = shafts + (shaft & shaft_below[1]).count_ones();
        shaft_below = [shaft, shaft_below[0]];

        let lacks_only_well = ((row ^ well ^ all) | (shadow & well)).zero_mask();
        let is_under_four = (ready_rows >> 2).zero_mask();
        ready_rows = ready_rows + (lacks_only_well & is_under_four & Vector::splat(1));
    }
    measures.add(cavities, weights.cavity);
    measures.add(overhangs, weights.overhang);
    measures.add(rows_with_holes, weights.row_with_holes);
    measures.add(cover, weights.cover);
    measures.add(close_cover, weights.close_cover);
    measures.add(transitions, weights.transition);
    measures.add(cells, weights.cell);
    measures.add(shafts, weights.shaft);
    measures.add(ready_rows, weights.ready_row);
    for (steps, weight) in steps.into_iter().zip(weights.step) {
        measures.add(steps, weight);
    }
    for (from_wall, weight) in weights.well_at.into_iter().enumerate() {
        let columns = (1 << from_wall) | ((full + 1) >> (from_wall + 1));
        measures.add((well & Vector::splat(columns)).one_if_any(), weight);
    }
}
