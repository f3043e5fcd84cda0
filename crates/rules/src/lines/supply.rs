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
        Self {
            random: Random::new(setup.seed(), Stream::Deal),
            given,
            coming: Vec::new(),
        }
    }

    pub(super) fn colour(&mut self, rules: &Rules) -> Tile {
        Tile::ascii(b'1' + self.random.below(rules.colours.into()) as u8)
    }

    pub(super) fn free_cell(&mut self, board: &Grid<Tile>) -> Option<Pos> {
        let free = board.free_count();
        (free > 0)
            .then(|| board.nth_free(self.random.below(free as u32) as usize))
            .flatten()
    }

    /// Chooses the next turn's balls: no more than there are free cells.
    pub(super) fn prepare(&mut self, rules: &Rules, board: &Grid<Tile>) {
        let mut promised = rules.preview_cells.then(|| board.clone());
        for _ in 0..board.free_count().min(rules.new_balls.into()) {
            let colour = self.given.pop_front().unwrap_or_else(|| self.colour(rules));
            let cell = promised.as_mut().and_then(|promised| {
                self.free_cell(promised)
                    .inspect(|&cell| _ = promised.put(cell, Some(colour)))
            });
            self.coming.push(Coming { colour, cell });
        }
    }
}
