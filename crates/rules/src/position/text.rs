//! Boards as text, with optional `queue:`, `hold:` and `comment:` lines.

use super::{Page, Position};
use crate::read::clip;
use crate::{GameKind, ReadError, Rules, Setup, Start, limits};

/// Words shorter than this are pieces of one row, not rows.
const SHORTEST_ROW: usize = 6;
/// A larger size is reported as this, so that the error names the limit and not a number's type.
const LARGEST_SIDE: usize = 9999;

pub(super) fn read(text: &str, game: Option<GameKind>) -> Result<Position, ReadError> {
    let mut rows = Vec::new();
    let mut start = Start::default();
    let mut comment = "";
    for line in text.split(['\n', '\r']).map(str::trim) {
        // A chat's code fence is no part of the board.
        if line.starts_with("```") {
            continue;
        }
        let (key, value) = line.split_once(':').unwrap_or(("", ""));
        match key.to_lowercase().as_str() {
            "queue" => start.queue = value.trim().into(),
            "hold" => start.hold = Some(value.trim().into()),
            "comment" => comment = value.trim(),
            _ => rows.extend(rows_of(line)),
        }
    }
    let Some(first) = rows.first() else {
        return Err(ReadError::new("the position is empty"));
    };
    let width = first.chars().count();
    let Some(game) = game.or_else(|| game_of_width(width)) else {
        return Err(ReadError::new(format!(
            "`{}` is not a fumen, a link, or a row of a board 10, 6 or 9 wide; \
             for another width, name the game",
            clip(first)
        )));
    };
    let rules = sized(game, width, rows.len())?;
    start.board = Some(rows);
    let setup = Setup::new(rules, "").with_start(start)?;
    let page = Page {
        queue: setup.opening.queue.clone(),
        hold: setup.opening.hold,
        comment: comment.into(),
        ..Page::new(setup.board())
    };
    Ok(Position::new(game, page))
}

/// The height of the first standard mode that has this width.
fn standard_height(game: GameKind, width: usize) -> Result<Option<usize>, ReadError> {
    for mode in game.modes() {
        let rules = Rules::standard(game, mode)?;
        if usize::from(rules.width()) == width {
            return Ok(Some(rules.height().into()));
        }
    }
    Ok(None)
}

/// A line is one row with or without spaces in it, or several rows that have lost their line breaks.
fn rows_of(line: &str) -> Vec<String> {
    let is_gap = |c: char| c.is_whitespace() || "/,|".contains(c);
    let words: Vec<&str> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
    if words.iter().all(|word| word.len() >= SHORTEST_ROW) {
        words.into_iter().map(String::from).collect()
    } else {
        vec![words.concat()]
    }
}

fn game_of_width(width: usize) -> Option<GameKind> {
    let mut games = GameKind::ALL.iter().copied();
    games.find(|game| game.info().text_width == width)
}

/// The rules of `practice`, at the size of a board that was written with so many rows.
fn sized(game: GameKind, width: usize, rows: usize) -> Result<Rules, ReadError> {
    let rules = Rules::standard(game, "practice")?;
    // Where things fall, the empty top rows are left out, so the text cannot give the height.
    let height = if game.is_real_time() {
        rules.height().into()
    } else {
        let fewest_rows = usize::from(*limits::LINES_SIDE.start());
        standard_height(game, width)?.unwrap_or(rows.max(fewest_rows))
    };
    let width = width.min(LARGEST_SIDE);
    let height = height.min(LARGEST_SIDE);
    rules.with_value(&serde_json::json!({"width": width, "height": height}))
}
