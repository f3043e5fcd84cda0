//! A field's outline: where a pair can get to, and where it can land.

use std::ops::RangeInclusive;

use super::field::Heights;

/// The most ways for a pair to land on the standard field, which has six columns.
pub(super) const USUAL_LANDINGS: usize = 22;

#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    pub(super) x: u8,
    pub(super) y: u8,
}

/// Where a pair's axis and its child come to rest.
pub(super) type Landing = [Spot; 2];

/// A field's size, and the column where pairs enter.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) width: usize,
    /// The shown rows.
    pub(super) rows: u8,
    pub(super) entry: usize,
}

impl Frame {
    /// The columns that a pair can get to.
    pub(super) fn reach(self, heights: &Heights) -> RangeInclusive<usize> {
        // A pair climbs onto a full column by a floor kick: after a quick turn between two full
        // columns, or from a column that is one short of full.
        let is_shaft = heights[self.entry - 1].min(heights[self.entry + 1]) >= self.rows;
        let farthest = |direction: isize| {
            let mut x = self.entry;
            let mut can_climb = is_shaft;
            loop {
                can_climb |= heights[x] + 1 == self.rows;
                let too_high = self.rows + u8::from(can_climb);
                match x.checked_add_signed(direction) {
                    Some(next) if next < self.width && heights[next] < too_high => x = next,
                    _ => return x,
                }
            }
        };
        farthest(-1)..=farthest(1)
    }

    /// Lists every way for a pair to come to rest, in place of what the list held. The halves of a
    /// double have one colour, so swapping them makes no new landing.
    pub(super) fn landings(self, heights: &Heights, is_double: bool, list: &mut Vec<Landing>) {
        list.clear();
        let reach = self.reach(heights);
        let top = |x: usize| Spot {
            x: x as u8,
            y: heights[x],
        };
        for x in reach.clone() {
            let here = top(x);
            let above = Spot {
                y: here.y + 1,
                ..here
            };
            list.push([here, above]);
            if !is_double && here.y < self.rows {
                list.push([above, here]);
            }
            if x < *reach.end() {
                let beside = top(x + 1);
                list.push([here, beside]);
                if !is_double {
                    list.push([beside, here]);
                }
            }
        }
    }

    /// How freely a chain could grow on from a trigger in this column.
    pub(super) fn room(self, heights: &Heights, x: usize) -> i32 {
        let left = heights[..x].iter().rev();
        let right = heights[x + 1..self.width].iter();
        room_on_side(heights[x], left) + room_on_side(heights[x], right)
    }
}

/// Counts the columns up to the first that is higher than the trigger's. Those that come before the
/// first of its own height count twice.
fn room_on_side<'a>(trigger_height: u8, side: impl Iterator<Item = &'a u8>) -> i32 {
    let mut all_lower = true;
    let mut room = 0;
    for &height in side.take_while(|&&height| height <= trigger_height) {
        all_lower &= height < trigger_height;
        room += 1 + i32::from(all_lower);
    }
    room
}
