//! Blocks moves drawn on the board that they began from, as if no row had been taken away.

use tilefall_bots::Move;
use tilefall_rules::{Cell, GameKind, Grid, Page, Pos, Position, Tile};

/// Which piece covers which cells.
#[derive(Clone, Debug)]
pub struct Filling {
    /// The first board with every piece on it.
    pub board: Grid<Tile>,
    /// The cells of each piece there, in the order of the moves. Each piece's are sorted.
    pub pieces: Vec<Vec<Cell>>,
}

impl Filling {
    /// The filling of some moves, each of which is given in the rows that the earlier ones left.
    pub fn of(board: &Grid<Tile>, moves: &[Move]) -> Self {
        let mut filling = Self {
            board: board.clone(),
            pieces: Vec::new(),
        };
        // Rows that are full from the start stay until the first lock.
        let mut rows_left: Vec<i32> = (0..board.height()).collect();
        for made in moves {
            let Move::Place(cells, _) = made else {
                continue;
            };
            let mut piece = Vec::new();
            for &(pos, tile) in cells {
                if let Some(&y) = rows_left.get(pos.y as usize)
                    && filling.board.set(Pos::new(pos.x, y), Some(tile)).is_ok()
                {
                    piece.push((Pos::new(pos.x, y), tile));
                }
            }
            piece.sort_unstable();
            filling.pieces.push(piece);
            rows_left
                .retain(|&y| (0..board.width()).any(|x| filling.board.is_free(Pos::new(x, y))));
        }
        filling
    }

    /// A position with a page for the filling of each solution. Without a solution there is none.
    pub fn pages(board: &Grid<Tile>, solutions: &[Vec<Move>]) -> Option<Position> {
        let mut pages = solutions
            .iter()
            .map(|moves| Page::new(Self::of(board, moves).board));
        let mut position = Position::new(GameKind::Blocks, pages.next()?);
        for page in pages {
            position.push_page(page);
        }
        Some(position)
    }

    /// The same for any two orders of the same pieces.
    pub(crate) fn into_set(mut self) -> Vec<Vec<Cell>> {
        self.pieces.sort_unstable();
        self.pieces
    }
}
