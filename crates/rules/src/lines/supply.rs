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
        if free == 0 {
            return None;
        }
        board.nth_free(self.random.below(free as u32) as usize)
    }

    /// Chooses the next turn's balls: no more than there are free cells.
    pub(super) fn prepare(&mut self, rules: &Rules, board: &Grid<Tile>) {
        // This copy of the board also has the coming balls, so that no cell is promised twice.
        let mut promised = rules.preview_cells.then(|| board.clone());
        for _ in 0..board.free_count().min(rules.new_balls.into()) {
            let colour = match self.given.pop_front() {
                Some(given) => given,
                None => self.colour(rules),
            };
            let mut cell = None;
            if let Some(promised) = &mut promised
                && let Some(free) = self.free_cell(promised)
            {
                promised.put(free, Some(colour));
                cell = Some(free);
            }
            self.coming.push(Coming { colour, cell });
        }
    }
}
