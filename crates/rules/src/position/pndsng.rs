//! The field in a link to pndsng.com, such as `a72b3ecg`: a letter is a cell, and a number after
//! it is how many of that cell there are.

use super::packed::{self, ROWS, WIDTH, foreign_letter};
use crate::{Grid, ReadError, Tile};

/// The site's letters for an empty cell and then for each of [`packed::PUYOS`].
const CELLS: &str = "abecdfg";
const CELL_COUNT: usize = WIDTH * ROWS;

pub(super) fn read(query: &str) -> Result<Grid<Tile>, ReadError> {
    let mut cells = Vec::new();
    let mut rest = query.chars();
    while let Some(letter) = rest.next() {
        let number = CELLS.find(letter).ok_or_else(|| foreign_letter(letter))?;
        let after_count = rest
            .as_str()
            .trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &rest.as_str()[..rest.as_str().len() - after_count.len()];
        let count = match digits {
            "" => 1,
            _ => digits.parse().unwrap_or(usize::MAX),
        };
        if count > CELL_COUNT - cells.len() {
            return Err(ReadError::new(format!(
                "the field has more than its {CELL_COUNT} cells"
            )));
        }
        cells.resize(cells.len() + count, number as u8);
        rest = after_count.chars();
    }
    if cells.len() < CELL_COUNT {
        return Err(ReadError::new(format!(
            "the link is cut short: it has {} of {CELL_COUNT} cells",
            cells.len()
        )));
    }
    packed::fill(packed::empty_board(), &cells)
}
