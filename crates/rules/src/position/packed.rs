//! The digits and the field that puyop and ishikawapuyo share.

use super::from_top;
use crate::{Grid, ReadError, Tile};

pub(super) const WIDTH: usize = 6;
pub(super) const ROWS: usize = 13;
/// By their numbers in a field, from 1.
pub(super) const PUYOS: &str = "RGBYPO";
const DIGITS: &str = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ[].-";

/// The last two digits are `[]` on puyop and `.-` on ishikawapuyo.
pub(super) fn digits(text: &str) -> Result<Vec<u8>, ReadError> {
    let digit = |c: char| match DIGITS.find(c) {
        Some(value) => Ok(if value > 63 { value - 2 } else { value } as u8),
        None => Err(ReadError::new(format!("`{c}` cannot be part of this link"))),
    };
    text.chars().map(digit).collect()
}

pub(super) fn digit(value: usize) -> char {
    DIGITS.as_bytes()[value].into()
}

pub(super) fn puyo(index: u8) -> Option<Tile> {
    PUYOS.chars().nth(index.into()).and_then(Tile::new)
}

pub(super) fn unsupported(kind: &str) -> ReadError {
    ReadError::new(format!(
        "the field has {kind} puyos, which Tsu rules do not have"
    ))
}

/// Cell numbers from the top left. Leading empty cells may be left out.
pub(super) fn fill(mut board: Grid<Tile>, cells: &[u8]) -> Result<Grid<Tile>, ReadError> {
    let (width, rows) = (board.width() as usize, board.height() as usize - 1);
    let cells = &cells[cells.iter().take_while(|&&cell| cell == 0).count()..];
    let missing = (width * rows).checked_sub(cells.len()).ok_or_else(|| {
        ReadError::new(format!(
            "the field has more than its {width} by {rows} cells"
        ))
    })?;
    for (index, &cell) in (missing..).zip(cells).filter(|(_, cell)| **cell > 0) {
        let tile =
            puyo(cell - 1).ok_or_else(|| unsupported(if cell == 8 { "iron" } else { "hard" }));
        board.put(from_top(index, width, rows), Some(tile?));
    }
    Ok(board)
}

pub(super) fn read_field(text: &str) -> Result<Grid<Tile>, ReadError> {
    let cells = if let Some(plain) = text.strip_prefix('=') {
        digits(plain)?
    } else if let Some(rows) = text.strip_prefix('~') {
        let mut cells = Vec::new();
        for row in rows.split_terminator('.') {
            let row = digits(row)?;
            let full = row.len().next_multiple_of(WIDTH).max(WIDTH);
            cells.extend(row.into_iter().chain([0; WIDTH]).take(full));
        }
        cells
    } else {
        digits(text)?
            .into_iter()
            .flat_map(|two| [two / 8, two % 8])
            .collect()
    };
    // A Chains board has a 14th row, which no link can fill.
    fill(Grid::new(WIDTH as u16, ROWS as u16 + 1), &cells)
}

pub(super) fn write_field(board: &Grid<Tile>) -> Result<String, ReadError> {
    if board.filled().any(|(pos, _)| pos.y >= ROWS as i32) {
        return Err(ReadError::new("a puyop link holds only 13 rows"));
    }
    let cell = |index| {
        let tile = board.at(from_top(index, WIDTH, ROWS));
        tile.and_then(|tile| PUYOS.find(tile.letter()))
            .map_or(0, |number| number + 1)
    };
    let two = |index| digit(8 * cell(index) + cell(index + 1));
    Ok((0..WIDTH * ROWS)
        .step_by(2)
        .map(two)
        .skip_while(|&digit| digit == '0')
        .collect())
}
