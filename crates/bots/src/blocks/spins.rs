//! T-spins: the corners that make one, and the slots that a stack has ready for one.

use super::batch::{Batch, ROWS, backed_on_left, backed_on_right};
use crate::simd::{Isa, Vector, Words};

/// The positions of a T in one row, by which of the corners about its centre are filled.
pub(super) struct Corners<I> {
    /// Three or four of them are.
    pub(super) three: Vector<I>,
    /// Both on the side that it points to are.
    pub(super) front: Vector<I>,
}

/// The corners of a T whose box has its bottom in row `y`. The walls and the floor count as filled.
#[inline(always)]
pub(super) fn corners<I: Isa>(
    rows: &[Words; ROWS],
    full: u16,
    facing: usize,
    y: usize,
) -> Corners<I> {
    // The centre is in the box's left column when the T points right, and in its bottom row when
    // it points up.
    let centre_x = u32::from(facing != 1);
    let centre_y = y + usize::from(facing != 0);
    let walls = Vector::<I>::splat((!full << 1) | 1);
    let upper = (Vector::load(&rows[(centre_y + 1) % ROWS]) << 1) | walls;
    let lower = match centre_y.checked_sub(1) {
        Some(y) => (Vector::load(&rows[y % ROWS]) << 1) | walls,
        None => Vector::splat(!0),
    };
    let upper_left = upper >> centre_x;
    let lower_left = lower >> centre_x;
    let upper_right = upper_left >> 2;
    let lower_right = lower_left >> 2;
    let both_upper = upper_left & upper_right;
    let both_lower = lower_left & lower_right;
    Corners {
        three: (both_upper & (lower_left | lower_right))
            | (both_lower & (upper_left | upper_right)),
        front: match facing {
            0 => both_upper,
            1 => upper_right & lower_right,
            2 => both_lower,
            _ => upper_left & lower_left,
        },
    }
}

/// Each board's highest slot for a T-spin.
pub(super) struct Slots<I> {
    /// 1 if the board has one.
    pub(super) found: Vector<I>,
    /// The rows that a T would clear in it.
    pub(super) rows: Vector<I>,
}

/// Finds each board's highest slot for a T-spin. Where it would clear two rows or more, the T is
/// put in and the rows go, so that its roof counts as no fault.
#[inline(always)]
pub(super) fn take_slot<I: Isa>(batch: &mut Batch, full: u16) -> Slots<I> {
    let all = Vector::<I>::splat(full);
    let mut found = Vector::splat(0);
    let mut rows = Vector::splat(0);
    // The columns that are open to the sky down to three rows above this one.
    let mut sky = all;
    for y in (0..batch.height.saturating_sub(2)).rev() {
        // The slot's bottom row, and the four above it.
        let r0 = batch.row::<I>(y);
        let r1 = batch.row::<I>(y + 1);
        let r2 = batch.row::<I>(y + 2);
        let r3 = batch.row::<I>(y + 3);
        let r4 = batch.row::<I>(y + 4);
        sky = sky & !r3;

        // A T that points down, as in a T-spin double, has a roof over one arm.
        let bar = all & !r1;
        let open = sky & !r2 & !r1;
        let roofed_on_left = (r2 << 1) & (bar << 1) & (open >> 1);
        let roofed_on_right = (r2 >> 1) & (bar >> 1) & (open << 1);
        let notch = open & !r0 & (r0 << 1) & (r0 >> 1);
        let down = (notch & (roofed_on_left | roofed_on_right)).lowest_bit();

        // An upright T, as in a T-spin triple, is kicked in under a roof, with its nose between
        // two ledges.
        let shaft = r4 & !(r0 | r1 | r2 | r3);
        let ledges = r0 & bar & r2 & sky;
        let kicks_off_left = backed_on_left(r0 | r2) & !(backed_on_left(r3) ^ backed_on_left(r4));
        let kicks_off_right = backed_on_right(r0 | r2, full)
            & !(backed_on_right(r3, full) ^ backed_on_right(r4, full));
        let right = (shaft & (ledges >> 1) & (sky >> 2) & kicks_off_left).lowest_bit();
        let left = (shaft & (ledges << 1) & (sky << 2) & kicks_off_right).lowest_bit();

        let is_first_slot = !(down | right | left).zero_mask() & found.zero_mask();
        if !is_first_slot.any() {
            continue;
        }
        // A row may have slots of several kinds, and only one is taken.
        let left = left & right.zero_mask();
        let down = down & (left | right).zero_mask();
        let arms = (down << 1) | (down >> 1) | (right << 1) | (left >> 1);
        let stem = down | right | left;
        let filled = [r0 | stem, r1 | stem | arms, r2 | right | left];
        let mut cleared = Vector::splat(0);
        for row in filled {
            // A mask of all ones is -1, so taking it away counts one.
            cleared = cleared - (row ^ all).zero_mask();
        }
        let is_taken = is_first_slot & !(cleared >> 1).zero_mask();
        for (up, row) in filled.into_iter().enumerate() {
            batch.rows[(y + up) % ROWS] = is_taken.select(row, batch.row(y + up)).store();
        }
        found = found | is_first_slot.one_if_any();
        rows = rows | (cleared & is_first_slot);
    }
    if (rows >> 1).any() {
        batch.clear::<I>(full);
    }
    Slots { found, rows }
}
