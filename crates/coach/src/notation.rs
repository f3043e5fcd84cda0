//! Moves as a lesson or a puzzle writes them: `T d1 e1 f1 e2`, `R a1 G a2` or `e5-a1`.

use tilefall_bots::Move;
use tilefall_rules::{Pos, Spin, Square, Tile};

/// Reads a square such as `e5`. Columns are lettered from the left, and rows numbered from 1.
pub(crate) fn read_square(text: &str) -> Option<Pos> {
    let mut letters = text.chars();
    let column = letters.next().filter(char::is_ascii_alphabetic)?;
    let row: u8 = letters.as_str().parse().ok()?;
    let x = column.to_ascii_lowercase() as i32 - 'a' as i32;
    Some(Pos::new(x, row.checked_sub(1)?.into()))
}

/// A letter names the piece or colour of the squares after it. `spin` or `mini` may come last.
pub(crate) fn read_move(text: &str) -> Option<Move> {
    if let Some((from, to)) = text.split_once('-') {
        return Some(Move::Ball(
            read_square(from.trim())?,
            read_square(to.trim())?,
        ));
    }
    let mut cells = Vec::new();
    let mut spin = None;
    let mut tile = None;
    for word in text.split_whitespace() {
        match word.to_ascii_lowercase().as_str() {
            "spin" => spin = Some(Spin::Full),
            "mini" => spin = Some(Spin::Mini),
            _ if word.len() == 1 => tile = Tile::new(word.chars().next()?),
            _ => cells.push((read_square(word)?, tile?)),
        }
    }
    (!cells.is_empty()).then_some(Move::Place(cells, spin))
}

pub(crate) fn write_move(made: &Move) -> String {
    let Move::Place(cells, spin) = made else {
        return made.to_string();
    };
    let mut words = Vec::new();
    let mut last_tile = None;
    for &(pos, tile) in cells {
        if last_tile.replace(tile) != Some(tile) {
            words.push(tile.to_string());
        }
        words.extend(Square::new(pos).map(|square| square.to_string()));
    }
    match spin {
        Some(Spin::Mini) => words.push("mini".into()),
        Some(_) => words.push("spin".into()),
        None => {}
    }
    words.join(" ")
}
