//! What every game's analyst does with a plain board.

use tilefall_bots::Move;
use tilefall_rules::{Cell, Grid, Pos, Tile};

/// A board with a move made on it, and nothing cleared yet.
pub(super) fn made_on(board: &Grid<Tile>, made: &Move) -> Grid<Tile> {
    let mut board = board.clone();
    match made {
        Move::Place(cells, _) => {
            for &(pos, tile) in cells {
                set_if_inside(&mut board, pos, Some(tile));
            }
        }
        Move::Ball(from, to) => {
            if let Ok(ball) = board.set(*from, None) {
                set_if_inside(&mut board, *to, ball);
            }
        }
    }
    board
}

/// A cell that is outside the board is lost, as is a puyo that lands above the field.
pub(super) fn set_if_inside(board: &mut Grid<Tile>, pos: Pos, tile: Option<Tile>) {
    let _out_of_range = board.set(pos, tile);
}

/// The row above a column's highest cell.
pub(super) fn column_height(board: &Grid<Tile>, x: i32) -> i32 {
    let highest = (0..board.height()).rfind(|&y| !board.is_free(Pos::new(x, y)));
    highest.map_or(0, |y| y + 1)
}

pub(super) fn column_heights(board: &Grid<Tile>) -> Vec<i32> {
    (0..board.width())
        .map(|x| column_height(board, x))
        .collect()
}

pub(super) fn positions(cells: &[Cell]) -> Vec<Pos> {
    cells.iter().map(|&(pos, _)| pos).collect()
}
