//! A page's piece, stored as its kind, its turn and one cell.

use super::field::{ROWS, WIDTH, number, tile};
use crate::position::from_top;
use crate::{Cell, Pos, Tile};

/// The kinds that can be stored: no piece, and the seven.
const KINDS: usize = 8;
/// Quarter turns clockwise, by their stored numbers. The table is its own inverse.
const FACINGS: [usize; 4] = [2, 1, 0, 3];
/// How many stored values share one cell.
pub(super) const VALUES_PER_CELL: usize = KINDS * FACINGS.len();

/// A piece's cells, relative to the stored one. Turns that look alike are stored alike.
fn shape(name: Tile, facing: usize) -> [Pos; 4] {
    let is_upright = facing % 2 == 1;
    let cells = match name.letter() {
        'T' => [(0, 0), (-1, 0), (1, 0), (0, 1)],
        'L' => [(0, 0), (-1, 0), (1, 0), (1, 1)],
        'J' => [(0, 0), (-1, 0), (1, 0), (-1, 1)],
        'I' => [(0, 0), (-1, 0), (1, 0), (2, 0)],
        'S' if is_upright => [(0, 0), (-1, 1), (-1, 0), (0, -1)],
        'S' => [(0, 0), (1, 0), (-1, -1), (0, -1)],
        'Z' if is_upright => [(0, 0), (1, 1), (1, 0), (0, -1)],
        'Z' => [(0, 0), (-1, 0), (0, -1), (1, -1)],
        _ => [(0, 0), (1, 0), (0, -1), (1, -1)],
    };
    let turns = match name.letter() {
        'T' | 'L' | 'J' => facing,
        'I' => facing % 2,
        _ => 0,
    };
    let mut cells = cells.map(Pos::from);
    for _ in 0..turns {
        cells = cells.map(|cell| Pos::new(cell.y, -cell.x));
    }
    cells
}

pub(super) fn read(stored: usize, rows: usize) -> Vec<Cell> {
    let Some(name) = tile(stored % KINDS) else {
        return Vec::new();
    };
    let facing = FACINGS[stored % VALUES_PER_CELL / KINDS];
    let anchor = from_top(stored / VALUES_PER_CELL, WIDTH, rows);
    shape(name, facing).map(|cell| (anchor + cell, name)).into()
}

/// Returns `None` for cells that are none of the seven pieces.
pub(super) fn write(cells: &[Cell]) -> Option<usize> {
    let [(_, name), _, _, _] = *cells else {
        return None;
    };
    let kind = number(Some(name));
    if kind >= KINDS {
        return None;
    }
    for (facing, stored_facing) in FACINGS.into_iter().enumerate() {
        let offsets = shape(name, facing);
        for &(anchor, _) in cells {
            if offsets
                .iter()
                .all(|&offset| cells.contains(&(anchor + offset, name)))
            {
                let row = usize::try_from(ROWS as i32 - 1 - anchor.y).ok()?;
                let cell_index = row * WIDTH + anchor.x as usize;
                return Some(kind + KINDS * stored_facing + VALUES_PER_CELL * cell_index);
            }
        }
    }
    None
}
