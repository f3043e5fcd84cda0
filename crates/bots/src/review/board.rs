//! Moves made on a plain board, where anyone can check them.

use tilefall_rules::{Cell, Grid, Pos, Rules, Spin, Tile};

use crate::Move;

/// Where a pair's halves come to rest.
pub(super) fn landing(board: &Grid<Tile>, cells: &[Cell]) -> Vec<Cell> {
    let fall = |&(pos, tile): &Cell| {
        let under = cells
            .iter()
            .filter(|(other, _)| other.x == pos.x && other.y < pos.y)
            .count();
        (Pos::new(pos.x, height(board, pos.x) + under as i32), tile)
    };
    cells.iter().map(fall).collect()
}

pub(super) fn height(board: &Grid<Tile>, x: i32) -> i32 {
    (0..board.height())
        .rfind(|&y| !board.is_free(Pos::new(x, y)))
        .map_or(0, |y| y + 1)
}

/// The balls in lines of five through a cell.
pub(super) fn lines_through(board: &Grid<Tile>, centre: Pos) -> Vec<Pos> {
    let line = |step: Pos| {
        let arm = |way: i32| {
            (1..)
                .map(move |n| centre + step * (way * n))
                .take_while(|&pos| board.at(pos) == board.at(centre))
        };
        Some(arm(1).chain(arm(-1)).chain([centre]).collect::<Vec<_>>())
            .filter(|line| line.len() >= 5)
    };
    let steps = [Pos::RIGHT, Pos::UP, Pos::new(1, 1), Pos::new(1, -1)];
    steps
        .into_iter()
        .filter(|_| board.at(centre).is_some())
        .filter_map(line)
        .flatten()
        .collect()
}

/// What a move has done to a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AfterMove {
    /// The board, before anything new arrives.
    pub board: Grid<Tile>,
    /// The rows that it cleared, the steps of its chain, or 1 for a line of balls.
    pub cleared: u32,
}

impl Move {
    /// Whether two moves leave the same things in the same places.
    pub fn is_alike(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Place(own, _), Self::Place(theirs, _)) => {
                own.iter().all(|cell| theirs.contains(cell))
            }
            _ => self == other,
        }
    }

    pub(crate) fn spin(&self) -> Option<Spin> {
        if let Self::Place(_, spin) = self {
            *spin
        } else {
            None
        }
    }

    /// What it does to a board.
    pub fn after(&self, rules: &Rules, board: &Grid<Tile>) -> AfterMove {
        let mut board = board.clone();
        let made = match *self {
            Self::Place(ref cells, _) => {
                cells
                    .iter()
                    .for_each(|&(pos, tile)| _ = board.set(pos, Some(tile)));
                match rules.chains() {
                    Some(chains) => chains.resolve(&mut board).len(),
                    None => board.take_full_rows().len() / usize::from(rules.width()),
                }
            }
            Self::Ball(from, to) => {
                let _ = board.set(from, None).and_then(|ball| board.set(to, ball));
                let gone = lines_through(&board, to);
                gone.iter().for_each(|&pos| _ = board.set(pos, None));
                gone.len().min(1)
            }
        };
        AfterMove {
            board,
            cleared: made as u32,
        }
    }
}
