//! A page's piece, stored as its kind, its turn and one cell.

use super::{ROWS, WIDTH, from_top, number, tile};
use crate::{Cell, Pos, Tile};

/// Quarter turns clockwise, by their stored numbers.
const FACINGS: [usize; 4] = [2, 1, 0, 3];

/// The cells about the stored one. Turns that look alike are stored alike.
fn shape(name: Tile, facing: usize) -> [Pos; 4] {
    let (cells, facing) = match (name.letter(), facing % 2) {
        ('T', _) => ([(-1, 0), (1, 0), (0, 1)], facing),
        ('L', _) => ([(-1, 0), (1, 0), (1, 1)], facing),
        ('J', _) => ([(-1, 0), (1, 0), (-1, 1)], facing),
        ('I', upright) => ([(-1, 0), (1, 0), (2, 0)], upright),
        ('S', 0) => ([(1, 0), (-1, -1), (0, -1)], 0),
        ('S', _) => ([(-1, 1), (-1, 0), (0, -1)], 0),
        ('Z', 0) => ([(-1, 0), (0, -1), (1, -1)], 0),
        ('Z', _) => ([(1, 1), (1, 0), (0, -1)], 0),
        _ => ([(1, 0), (0, -1), (1, -1)], 0),
    };
    let [a, b, c] = cells.map(|cell| (0..facing).fold(cell, |(x, y), _| (y, -x)).into());
    [Pos::default(), a, b, c]
}

pub(super) fn read(stored: usize, rows: usize) -> Vec<Cell> {
    let Some(name) = tile(stored % 8) else {
        return Vec::new();
    };
    let anchor = from_top(stored / 32, WIDTH, rows);
    shape(name, FACINGS[stored / 8 % 4])
        .map(|cell| (anchor + cell, name))
        .into()
}

/// Nothing, for cells that are none of the seven pieces.
pub(super) fn write(cells: &[Cell]) -> Option<usize> {
    let name = cells.first().filter(|_| cells.len() == 4)?.1;
    let kind = Some(number(Some(name))).filter(|&kind| kind < 8)?;
    let mut ways = (0..4).flat_map(|facing| cells.iter().map(move |&(anchor, _)| (facing, anchor)));
    let (facing, anchor) = ways.find(|&(facing, anchor)| {
        shape(name, facing)
            .iter()
            .all(|&cell| cells.contains(&(anchor + cell, name)))
    })?;
    let row = usize::try_from(ROWS as i32 - 1 - anchor.y).ok()?;
    Some(kind + 8 * FACINGS[facing] + 32 * (row * WIDTH + anchor.x as usize))
}
