//! A whole move of any game, and the list of those that are legal.

use serde::{Deserialize, Serialize};

use crate::lines::Routes;
use crate::modes::RuleSet;
use crate::{Cell, Input, Pos, Rules, Spin, Square, Visible};

/// One move: where a piece or a pair comes to rest, or where a ball goes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Placement {
    /// A piece or a pair. A piece that is not the one in play comes through the hold.
    Lock {
        /// Where it comes to rest, row by row from the bottom left.
        cells: Vec<Cell>,
        /// The spin that the lock counts as.
        spin: Option<Spin>,
    },
    /// A ball's move.
    Ball {
        /// Where it is.
        from: Pos,
        /// Where it goes.
        to: Pos,
    },
}

impl Placement {
    /// A lock on these cells, in any order.
    pub fn of_cells(mut cells: Vec<Cell>, spin: Option<Spin>) -> Self {
        cells.sort_by_key(|(pos, _)| (pos.y, pos.x));
        Self::Lock { cells, spin }
    }
}

impl Rules {
    /// Every move that can be made now, if gravity does not act in between. Moves that leave the
    /// same cells and count as the same spin are listed once.
    pub fn placements(&self, visible: &Visible) -> Vec<Placement> {
        match self.set() {
            _ if visible.progress.is_over() => Vec::new(),
            RuleSet::Blocks(rules) => rules.placements(visible),
            RuleSet::Chains(rules) => rules.placements(visible),
            RuleSet::Lines(_) => ball_moves(visible),
        }
    }

    /// The fewest inputs that make exactly this move, if it is legal.
    pub fn inputs_for(&self, visible: &Visible, placement: &Placement) -> Option<Vec<Input>> {
        match (self.set(), placement) {
            (RuleSet::Blocks(rules), Placement::Lock { cells, spin }) => {
                rules.route(visible, cells, |made| made == *spin)
            }
            (RuleSet::Chains(rules), Placement::Lock { cells, spin: None }) => {
                rules.route(visible, cells)
            }
            (RuleSet::Lines(_), &Placement::Ball { from, to }) => {
                visible.board.at(from)?;
                let input = Input::Move(Square::new(from)?, Square::new(to)?);
                Routes::from(from, &visible.board)
                    .reaches(to)
                    .then(|| vec![input])
            }
            _ => None,
        }
    }
}

fn ball_moves(visible: &Visible) -> Vec<Placement> {
    let board = &visible.board;
    let mut moves = Vec::new();
    for (from, _) in board.filled() {
        let routes = Routes::from(from, board);
        let goals = board.places().filter(|&to| routes.reaches(to));
        moves.extend(goals.map(|to| Placement::Ball { from, to }));
    }
    moves
}
