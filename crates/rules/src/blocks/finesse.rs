//! The fewest key presses that put a piece in a place.

use super::{Mover, Piece, Rules};
use crate::search::shortest;
use crate::{Cell, Grid, Input, Pos, Side, Turn};

const PRESSES: [Input; 6] = [
    Input::Step(Side::Left),
    Input::Step(Side::Right),
    Input::Wall(Side::Left),
    Input::Wall(Side::Right),
    Input::Turn(Turn::Clockwise),
    Input::Turn(Turn::Anticlockwise),
];

/// Some cells, sorted and lowered to the floor, so that they compare equal at any height.
fn outline(cells: impl Iterator<Item = Pos>) -> Vec<Pos> {
    let mut cells: Vec<Pos> = cells.collect();
    let bottom = cells.iter().map(|cell| cell.y).min().unwrap_or(0);
    for cell in &mut cells {
        cell.y -= bottom;
    }
    cells.sort_unstable();
    cells
}

impl Rules {
    /// The fewest taps, slides to a wall and quarter turns that bring a new piece over these cells
    /// in an open well. More than that is a finesse fault.
    pub fn fewest_presses(&self, cells: &[Cell]) -> Option<u32> {
        let &(_, name) = cells.first()?;
        let open_well = Grid::new(self.width, self.height + self.hidden_rows());
        let mover = Mover::new(self, &open_well);
        let goal = outline(cells.iter().map(|&(pos, _)| pos));
        let press = |piece: Piece, input| match input {
            Input::Step(side) => mover.shift(piece, side.step()),
            Input::Wall(side) => Some(mover.slide(piece, side.step()).piece),
            Input::Turn(turn) => mover.turn(piece, turn),
            _ => None,
        };
        let is_goal = |piece| outline(mover.cells(piece)) == goal;
        let found = shortest(mover.spawn(name)?, &PRESSES, press, is_goal)?;
        Some(found.actions.len() as u32)
    }
}
