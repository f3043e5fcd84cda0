//! The fewest key presses that put a piece in a place.

use std::collections::HashSet;

use super::{Mover, Rules};
use crate::{Cell, Grid, Pos, Turn};

/// Some cells, wherever they are up the well.
fn outline(cells: impl Iterator<Item = Pos>) -> Vec<Pos> {
    let mut cells: Vec<Pos> = cells.collect();
    let bottom = cells.iter().map(|cell| cell.y).min().unwrap_or(0);
    cells.iter_mut().for_each(|cell| cell.y -= bottom);
    cells.sort_unstable();
    cells
}

impl Rules {
    /// The fewest taps, slides to a wall and quarter turns that bring a new piece over these cells
    /// in an open well. More than that is a finesse fault.
    pub fn fewest_presses(&self, cells: &[Cell]) -> Option<u32> {
        let open = Grid::new(self.width, self.height + self.hidden_rows());
        let (mover, goal) = (
            Mover::new(self, &open),
            outline(cells.iter().map(|&(pos, _)| pos)),
        );
        let mut reached = vec![mover.spawn(cells.first()?.1)?];
        let mut seen: HashSet<_> = reached.iter().copied().collect();
        for presses in 0.. {
            if reached
                .iter()
                .any(|&piece| outline(mover.cells(piece)) == goal)
            {
                return Some(presses);
            }
            let next = reached.into_iter().flat_map(|piece| {
                let sideways = [Pos::LEFT, Pos::RIGHT];
                let taps = sideways.map(|step| mover.shift(piece, step));
                let slides = sideways.map(|step| Some(mover.slide(piece, step).0));
                let turns = [Turn::Clockwise, Turn::Anticlockwise].map(|t| mover.turn(piece, t));
                [taps, slides, turns].into_iter().flatten().flatten()
            });
            reached = next.filter(|&piece| seen.insert(piece)).collect();
            reached.first()?;
        }
        None
    }
}
