//! The digits and the field that puyop and ishikawapuyo share.

use super::from_top;
use crate::{Grid, ReadError, Tile};

pub(super) const WIDTH: usize = 6;
pub(super) const ROWS: usize = 13;
/// The puyos in the order of their numbers in a field, from 1. An empty cell is 0.
pub(super) const PUYOS: &str = "RGBYPO";
/// The number in a field of an iron puyo.
const IRON: u8 = 8;
/// Base 64. The last two digits are `[]` on puyop and `.-` on ishikawapuyo.
const DIGITS: &str = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ[].-";
/// A packed digit holds the numbers of two cells, in this base.
const CELL_BASE: u8 = 8;

pub(super) fn digits(text: &str) -> Result<Vec<u8>, ReadError> {
    let value = |letter: char| match DIGITS.find(letter) {
        Some(index @ 0..64) => Ok(index as u8),
        Some(index) => Ok(index as u8 - 2),
        None => Err(foreign_letter(letter)),
    };
    text.chars().map(value).collect()
}

pub(super) fn digit(value: usize) -> char {
    DIGITS.as_bytes()[value].into()
}

/// The puyo at an index of [`PUYOS`].
pub(super) fn puyo(index: u8) -> Option<Tile> {
    PUYOS.chars().nth(index.into()).and_then(Tile::new)
}

pub(super) fn foreign_letter(letter: char) -> ReadError {
    ReadError::new(format!("`{letter}` cannot be part of this link"))
}

pub(super) fn unsupported(kind: &str) -> ReadError {
    ReadError::new(format!(
        "the field has {kind} puyos, which Tsu rules do not have"
    ))
}

/// Fills all but a board's top row with cell numbers that run from the top left. Leading empty
/// cells may be left out.
pub(super) fn fill(mut board: Grid<Tile>, cells: &[u8]) -> Result<Grid<Tile>, ReadError> {
    let width = board.width() as usize;
    let rows = board.height() as usize - 1;
    let leading_empty = cells.iter().take_while(|&&cell| cell == 0).count();
    let cells = &cells[leading_empty..];
    let Some(first_index) = (width * rows).checked_sub(cells.len()) else {
        return Err(ReadError::new(format!(
            "the field has more than its {width} by {rows} cells"
        )));
    };
    for (index, &cell) in (first_index..).zip(cells) {
        let tile = match cell {
            0 => continue,
            IRON => return Err(unsupported("iron")),
            _ => puyo(cell - 1).ok_or_else(|| unsupported("hard"))?,
        };
        board.put(from_top(index, width, rows), Some(tile));
    }
    Ok(board)
}

pub(super) fn read_field(text: &str) -> Result<Grid<Tile>, ReadError> {
    let mut cells = Vec::new();
    if let Some(plain) = text.strip_prefix('=') {
        // This form has a digit for each cell.
        cells = digits(plain)?;
    } else if let Some(rows) = text.strip_prefix('~') {
        // In this form a full stop leaves the rest of a row empty.
        for row in rows.split_terminator('.') {
            let mut row = digits(row)?;
            let full_length = row.len().next_multiple_of(WIDTH).max(WIDTH);
            row.resize(full_length, 0);
            cells.extend(row);
        }
    } else {
        for packed in digits(text)? {
            cells.extend([packed / CELL_BASE, packed % CELL_BASE]);
        }
    }
    fill(empty_board(), &cells)
}

/// A Chains board has a 14th row, which no link can fill.
pub(super) fn empty_board() -> Grid<Tile> {
    Grid::new(WIDTH as u16, ROWS as u16 + 1)
}

pub(super) fn write_field(board: &Grid<Tile>) -> Result<String, ReadError> {
    if board.filled().any(|(pos, _)| pos.y >= ROWS as i32) {
        return Err(ReadError::new("a puyop link holds only 13 rows"));
    }
    let number = |index| {
        let tile = board.at(from_top(index, WIDTH, ROWS));
        let puyo_index = tile.and_then(|tile| PUYOS.find(tile.letter()));
        puyo_index.map_or(0, |index| index + 1)
    };
    let mut text = String::new();
    for index in (0..WIDTH * ROWS).step_by(2) {
        let packed = usize::from(CELL_BASE) * number(index) + number(index + 1);
        text.push(digit(packed));
    }
    Ok(text.trim_start_matches('0').into())
}
