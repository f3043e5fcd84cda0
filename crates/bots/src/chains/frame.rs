//! A field's outline: where a pair can get to, and where it can land.

use std::ops::RangeInclusive;

use tilefall_rules::{GameKind, Rules};

use super::field::{COLUMNS, Heights};
use crate::Unsupported;
use crate::unsupported::Need;

/// A column is a word of 16 bits, which has to hold the hidden rows too.
const MAX_ROWS: u16 = 13;

/// The most ways for a pair to land on the standard field, which has six columns.
pub(super) const USUAL_LANDINGS: usize = 22;

/// A cell of a field.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    /// Its column.
    pub x: u8,
    /// Its row.
    pub y: u8,
}

/// Where a pair's axis and its child come to rest.
pub type Landing = [Spot; 2];

/// A field's size, and the column where pairs enter.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) width: usize,
    /// The shown rows.
    pub(super) rows: u8,
    pub(super) entry: usize,
}

impl Frame {
    /// The frame of some rules, if the kernel takes them.
    pub(super) fn new(rules: &Rules) -> Result<Self, Unsupported> {
        let lacks = |need| Unsupported::new(GameKind::Chains, need);
        let width = usize::from(rules.width());
        if width > COLUMNS || rules.height() > MAX_ROWS {
            return Err(lacks(Need::SmallerField));
        }
        let Some(chains) = rules.chains().filter(|chains| chains.group_size() == 4) else {
            return Err(lacks(Need::GroupsOfFour));
        };
        Ok(Self {
            width,
            rows: rules.height() as u8,
            entry: chains.death_cell().x as usize,
        })
    }

    /// The columns that a falling pair can get to, by going straight there.
    pub(super) fn reach(self, heights: &Heights) -> RangeInclusive<usize> {
        // A pair climbs onto a full column by a floor kick: after a quick turn between two full
        // columns, or from a column that is one short of full.
        let is_shaft = heights[self.entry - 1].min(heights[self.entry + 1]) >= self.rows;
        self.reach_from(heights, is_shaft)
    }

    /// The same where nothing falls: the pair can climb on one side, and then cross to the other.
    pub(super) fn unhurried_reach(self, heights: &Heights) -> RangeInclusive<usize> {
        let straight = self.reach(heights);
        if straight.clone().any(|x| heights[x] + 1 == self.rows) {
            return self.reach_from(heights, true);
        }
        straight
    }

    fn reach_from(self, heights: &Heights, has_climbed: bool) -> RangeInclusive<usize> {
        let farthest = |direction: isize| {
            let mut x = self.entry;
            let mut can_climb = has_climbed;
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

    /// Lists every way for a falling pair to come to rest, in place of what the list held. The
    /// halves of a double have one colour, so swapping them makes no new landing.
    pub(super) fn landings(self, heights: &Heights, is_double: bool, list: &mut Vec<Landing>) {
        self.landings_within(self.reach(heights), heights, is_double, list);
    }

    pub(super) fn landings_within(
        self,
        reach: RangeInclusive<usize>,
        heights: &Heights,
        is_double: bool,
        list: &mut Vec<Landing>,
    ) {
        list.clear();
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
