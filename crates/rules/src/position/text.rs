//! Boards as text, with optional `queue:`, `hold:` and `comment:` lines.

use super::{Page, Position};
use crate::read::clip;
use crate::{GameKind, ReadError, Rules, Setup, Start};

pub(super) fn read(text: &str, game: Option<GameKind>) -> Result<Position, ReadError> {
    let (mut rows, mut start, mut comment) = (Vec::new(), Start::default(), "");
    for line in text
        .split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.starts_with("```"))
    {
        match line
            .split_once(':')
            .map(|(key, value)| (key.to_lowercase(), value.trim()))
        {
            Some((key, value)) if key == "queue" => start.queue = value.into(),
            Some((key, value)) if key == "hold" => start.hold = Some(value.into()),
            Some((key, value)) if key == "comment" => comment = value,
            _ => rows.extend(rows_of(line)),
        }
    }
    let first = rows
        .first()
        .ok_or_else(|| ReadError::new("the position is empty"))?;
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
    let (queue, hold) = (setup.opening.queue.clone(), setup.opening.hold);
    let page = Page {
        queue,
        hold,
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
    if words.iter().all(|word| word.len() > 5) {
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
        standard_height(game, width)?.unwrap_or(rows.max(4))
    };
    rules.with_value(&serde_json::json!({"width": width.min(9999), "height": height.min(9999)}))
}
