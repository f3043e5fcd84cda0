//! The balls that come next, and the cells that they land on.

use std::collections::VecDeque;

use super::Rules;
use crate::random::{Random, Stream};
use crate::{Grid, Pos, Setup, Tile};

/// A ball of the next turn. Its cell is chosen ahead only where the rules show it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Coming {
    pub(super) colour: Tile,
    pub(super) cell: Option<Pos>,
}

#[derive(Clone, Debug)]
pub(super) struct Supply {
    random: Random,
    given: VecDeque<Tile>,
    pub(super) coming: Vec<Coming>,
}

impl Supply {
    pub(super) fn new(setup: &Setup) -> Self {
        let given = setup.opening.queue.iter().copied().collect();
        Self { random: Random::new(setup.seed(), Stream::Deal), given, coming: Vec::new() }
    }

    pub(super) fn colour(&mut self, rules: &Rules) -> Tile {
        Tile::ascii(b'1' + self.random.below(rules.colours.into()) as u8)
    }

    pub(super) fn free_cell(&mut self, board: &Grid<Tile>) -> Option<Pos> {
        self.random.pick(&free_cells(board))
    }

    /// Chooses the next turn's balls: no more than there are free cells.
    pub(super) fn prepare(&mut self, rules: &Rules, board: &Grid<Tile>) {
        let mut free = free_cells(board);
        for _ in 0..free.len().min(rules.new_balls.into()) {
            let colour = self.given.pop_front().unwrap_or_else(|| self.colour(rules));
            let cell = rules.preview_cells.then(|| {
                let index = self.random.below(free.len() as u32);
                free.remove(index as usize)
            });
            self.coming.push(Coming { colour, cell });
        }
    }
}

fn free_cells(board: &Grid<Tile>) -> Vec<Pos> {
    let mut free = Vec::with_capacity((board.width() * board.height()) as usize);
    for (y, row) in (0..).zip(board.rows()) {
        free.extend((0..).zip(row).filter(|(_, cell)| cell.is_none()).map(|(x, _)| Pos::new(x, y)));
    }
    free
}
