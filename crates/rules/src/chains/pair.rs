//! The falling pair: where it fits, and how it turns.

use crate::{Cell, Grid, Pos, Tile, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pair {
    /// The axis, then the child.
    pub(super) colours: [Tile; 2],
    pub(super) axis: Pos,
    /// Where the child is, in quarter turns clockwise from above.
    pub(super) facing: u8,
}

impl Pair {
    /// The step from the axis to the child.
    fn arm(self) -> Pos {
        Pos::STEPS[usize::from(self.facing)]
    }

    pub(super) fn cells(self) -> [Cell; 2] {
        [
            (self.axis, self.colours[0]),
            (self.axis + self.arm(), self.colours[1]),
        ]
    }

    /// The pair moved by a step, if it fits there. Only the child may enter the top row.
    pub(super) fn shift(self, step: Pos, field: &Grid<Tile>) -> Option<Self> {
        let moved = Self {
            axis: self.axis + step,
            ..self
        };
        let fits = moved.cells().iter().all(|&(pos, _)| field.is_free(pos));
        (fits && moved.axis.y < field.height() - 1).then_some(moved)
    }

    /// The pair as far as it goes one way.
    pub(super) fn slide(mut self, step: Pos, field: &Grid<Tile>) -> Self {
        while let Some(moved) = self.shift(step, field) {
            self = moved;
        }
        self
    }

    /// How many rows this pair's axis is above another's.
    pub(super) fn rows_above(self, lower: Self) -> u32 {
        (self.axis.y - lower.axis.y) as u32
    }

    /// A blocked child pushes the axis away: off a wall, or up off the floor.
    pub(super) fn turn(self, turn: Turn, field: &Grid<Tile>) -> Option<Self> {
        let turned = Self {
            facing: (self.facing + turn as u8) % 4,
            ..self
        };
        turned
            .shift(Pos::default(), field)
            .or_else(|| turned.shift(turned.arm() * -1, field))
    }

    /// The quick turn of an upright pair in a shaft: the two swap cells.
    pub(super) fn swap(self, field: &Grid<Tile>) -> Option<Self> {
        let is_upright = self.arm().x == 0;
        if !is_upright {
            return None;
        }
        let upside_down = Self {
            facing: (self.facing + 2) % 4,
            ..self
        };
        upside_down.shift(self.arm(), field)
    }

    /// Where each half comes to rest after a drop and a split.
    pub(super) fn landing(self, field: &Grid<Tile>) -> [Cell; 2] {
        let resting = self.slide(Pos::DOWN, field);
        let splits = resting.arm().y == 0;
        resting.cells().map(|(mut pos, colour)| {
            while splits && field.is_free(pos + Pos::DOWN) {
                pos.y -= 1;
            }
            (pos, colour)
        })
    }
}
