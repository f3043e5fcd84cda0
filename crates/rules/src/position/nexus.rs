//! The field in a link to the Puyo Nexus chain simulator.

use std::ops::RangeInclusive;

use super::packed::{self, foreign_letter, unsupported};
use crate::read::check_range;
use crate::{Grid, ReadError, Tile, limits};

/// The simulator's letters for an empty cell and then for each of [`packed::PUYOS`].
const CELLS: &str = "0475681";

/// The values of a link's query, as they were written.
#[derive(Default)]
struct Query<'a> {
    width: Option<&'a str>,
    height: Option<&'a str>,
    hidden_rows: Option<&'a str>,
    cells: Option<&'a str>,
}

impl<'a> Query<'a> {
    /// Reads `w=6&h=12&hr=1&chain=CELLS`, or the older `?(6,12,1)CELLS` or `?CELLS`.
    fn read(query: &'a str) -> Self {
        let Some(old) = query.strip_prefix('?') else {
            let value = |key: &str| query.split('&').find_map(|part| part.strip_prefix(key));
            return Self {
                width: value("w="),
                height: value("h="),
                hidden_rows: value("hr="),
                cells: value("chain="),
            };
        };
        let Some((size, cells)) = old.strip_prefix('(').and_then(|old| old.split_once(')')) else {
            return Self {
                cells: Some(old),
                ..Self::default()
            };
        };
        let mut numbers = size.split(',');
        Self {
            width: numbers.next(),
            height: numbers.next(),
            hidden_rows: numbers.next(),
            cells: Some(cells),
        }
    }
}

/// Reads what follows `/chainsim` in a link.
pub(super) fn read(rest: &str) -> Result<Grid<Tile>, ReadError> {
    if rest.starts_with("/chain/") {
        return Err(ReadError::new(
            "this short link is only a key in Puyo Nexus's database, and cannot be read offline. \
             Copy the board as text, or use a link with `chain=` in it",
        ));
    }
    let query = Query::read(rest.split_once('?').map_or("", |(_, query)| query));
    let width = number_in(query.width, 3..=16).unwrap_or(6);
    let height = number_in(query.height, 6..=26).unwrap_or(12);
    let hidden_rows = number_in(query.hidden_rows, 1..=2).unwrap_or(1);
    check_range("w", width, limits::BOARD_SIDE)?;

    let Some(letters) = query.cells else {
        return Err(ReadError::new("the link has no `chain=`"));
    };
    let cells: Vec<u8> = letters.chars().map(cell_number).collect::<Result<_, _>>()?;
    let field = packed::fill(Grid::new(width, height + hidden_rows + 1), &cells)?;
    // A Chains board has two hidden rows, however many the link has.
    let mut board = Grid::new(width, height + 2);
    for (pos, tile) in field.filled() {
        board.put(pos, Some(tile));
    }
    Ok(board)
}

fn number_in(text: Option<&str>, range: RangeInclusive<u16>) -> Option<u16> {
    let number = text?.parse().ok()?;
    range.contains(&number).then_some(number)
}

fn cell_number(letter: char) -> Result<u8, ReadError> {
    if let Some(number) = CELLS.find(letter) {
        return Ok(number as u8);
    }
    Err(match letter.to_ascii_uppercase() {
        '3' => unsupported("iron"),
        '2' => unsupported("block"),
        'A' => unsupported("hard"),
        'B' => unsupported("point"),
        'C' => unsupported("sun"),
        _ => foreign_letter(letter),
    })
}
