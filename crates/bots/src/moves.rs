//! A move of any game.

use std::fmt;

use serde::{Deserialize, Serialize};
use tilefall_rules::{Cell, Input, Pos, Rules, Spin, Square, Visible};

/// One move of any game.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Move {
    /// Where a piece or a pair comes to rest. A piece that is not in play comes through the hold.
    Place(Vec<Cell>, Option<Spin>),
    /// A ball, from and to.
    Ball(Pos, Pos),
}

/// A move, and what the bot expects to follow it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// The moves in order. There is always at least one.
    pub moves: Vec<Move>,
    /// More is better. Each game has its own scale.
    pub value: i32,
}

impl Move {
    /// The inputs that make this move from where things are, if any do.
    pub fn inputs(&self, rules: &Rules, visible: &Visible) -> Option<Vec<Input>> {
        match self {
            Self::Place(cells, spin) => rules.route(visible, cells, *spin),
            Self::Ball(from, to) => Some(vec![Input::Move(Square::new(*from)?, Square::new(*to)?)]),
        }
    }

    /// Whether two moves leave the same things in the same places.
    pub fn is_alike(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Place(cells, _), Self::Place(other_cells, _)) => {
                cells.iter().all(|cell| other_cells.contains(cell))
            }
            _ => self == other,
        }
    }

    /// Whether it places another piece than the one in play, which must come through the hold.
    pub fn needs_hold(&self, visible: &Visible) -> bool {
        let Some(falling) = &visible.falling else {
            return false;
        };
        let is_in_play = |&(_, tile): &Cell| falling.cells.iter().any(|&(_, other)| other == tile);
        !self.cells().iter().all(is_in_play)
    }

    /// The spin that it is, if it is one.
    pub fn spin(&self) -> Option<Spin> {
        match self {
            Self::Place(_, spin) => *spin,
            Self::Ball(..) => None,
        }
    }

    /// The cells of a piece or a pair. A ball's move has none.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Place(cells, _) => cells,
            Self::Ball(..) => &[],
        }
    }
}

/// A ball's move as in a replay, or each cell of a piece or pair, as in `T:d1 T:e1 T:f1 T:e2`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ball(from, to) => {
                write_square(f, *from)?;
                f.write_str("-")?;
                write_square(f, *to)
            }
            Self::Place(cells, _) => {
                let mut cells = cells.clone();
                cells.sort_by_key(|(pos, _)| (pos.y, pos.x));
                for (index, (pos, tile)) in cells.into_iter().enumerate() {
                    let separator = if index == 0 { "" } else { " " };
                    write!(f, "{separator}{tile}:")?;
                    write_square(f, pos)?;
                }
                Ok(())
            }
        }
    }
}

/// Writes a square's name. A position that is on no board has none.
fn write_square(f: &mut fmt::Formatter<'_>, pos: Pos) -> fmt::Result {
    match Square::new(pos) {
        Some(square) => write!(f, "{square}"),
        None => Ok(()),
    }
}
