//! Boards as text, with optional `queue:`, `hold:` and `comment:` lines.

use std::borrow::Cow;

use super::pasted::percent_decoded;
use super::{Page, Position};
use crate::read::clip;
use crate::{GameKind, ReadError, Rules, Setup, Start, limits};

/// Words shorter than this are pieces of one row, not rows.
const SHORTEST_ROW: usize = 6;
/// A larger size is reported as this, so that the error names the limit and not a number's type.
const LARGEST_SIDE: usize = 9999;
/// The cells that are no letters or digits.
const MARKS: &str = "._#";
/// The letters and digits that are cells in a standard mode of some game.
const LETTERS: &str = "XIOTSZJLRGBYP123456789";
const FENCE: &str = "```";

/// The text without its `comment:` lines, which may say anything, unless it has no other.
pub(super) fn without_comments(text: &str) -> String {
    let is_comment = |line: &str| matches!(Line::of(line), Line::Comment(_));
    let others: Vec<&str> = lines(text).filter(|line| !is_comment(line)).collect();
    if others.is_empty() {
        return text.into();
    }
    others.join("\n")
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    // Mail and Markdown begin each quoted line with `>`.
    let lines = text.split(['\n', '\r']);
    let lines = lines.map(|line| line.trim_start_matches(['>', ' ']).trim());
    lines.filter(|line| !line.is_empty())
}

enum Line<'a> {
    Queue(&'a str),
    Hold(&'a str),
    Comment(&'a str),
    Cells(&'a str),
}

impl<'a> Line<'a> {
    fn of(line: &'a str) -> Self {
        // A chat's code fence is no part of the board, and nor is the language that it names.
        let unfenced = line.trim_matches('`');
        let names_language = line.starts_with(FENCE) && !is_cells(unfenced);
        let (key, value) = line.split_once(':').unwrap_or(("", ""));
        match key.to_lowercase().as_str() {
            "queue" => Self::Queue(value.trim().trim_end_matches('`')),
            "hold" => Self::Hold(value.trim().trim_end_matches('`')),
            "comment" => Self::Comment(value.trim()),
            // A line such as "Here is my board:" only leads up to the rows.
            _ if names_language || line.ends_with(':') => Self::Cells(""),
            _ => Self::Cells(unfenced),
        }
    }
}

pub(super) fn read(text: &str, game: Option<GameKind>) -> Result<Position, ReadError> {
    // A board that was a value in a link has its line breaks escaped.
    let text = if text.contains(char::is_whitespace) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(percent_decoded(text))
    };
    let mut rows = Vec::new();
    let mut start = Start::default();
    let mut comment = "";
    for line in lines(&text) {
        match Line::of(line) {
            Line::Queue(queue) => start.queue = queue.into(),
            Line::Hold(hold) => start.hold = Some(hold.into()),
            Line::Comment(words) => comment = words,
            Line::Cells(cells) => {
                refuse_address(cells)?;
                rows.extend(rows_of(cells));
            }
        }
    }
    if begins_with_line_count(&rows) {
        rows.remove(0);
    }
    let width = width_of(&rows)?;
    refuse_words(&rows, &start.queue)?;
    let Some(game) = game.or_else(|| game_of_width(width)) else {
        return Err(ReadError::new(format!(
            "`{}` is not a fumen, a link, or a row of a board 10, 6 or 9 wide; \
             for another width, name the game",
            clip(&rows[0])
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

fn refuse_address(line: &str) -> Result<(), ReadError> {
    let is_address = |word: &&str| word.contains("://") || word.starts_with("www.");
    match line.split_whitespace().find(is_address) {
        None => Ok(()),
        Some(address) => Err(ReadError::new(format!(
            "`{}` holds no position. If it is a short link, open it and copy the full address: \
             a fumen, puyop, ishikawapuyo, pndsng or Puyo Nexus link",
            clip(address)
        ))),
    }
}

/// solution-finder's `field.txt` begins with the number of lines to clear.
fn begins_with_line_count(rows: &[String]) -> bool {
    let [count, first_row, ..] = rows else {
        return false;
    };
    let is_count = count.len() <= 2 && count.parse::<u8>().is_ok();
    is_count && first_row.len() == GameKind::Blocks.info().text_width
}

/// The width of the first row, if that is a row of cells at all.
fn width_of(rows: &[String]) -> Result<usize, ReadError> {
    let Some(first) = rows.first() else {
        return Err(ReadError::new("the position is empty"));
    };
    if is_cells(first) {
        return Ok(first.chars().count());
    }
    let is_binary = rows.iter().any(|row| row.contains(['\0', '\u{fffd}']));
    if !is_binary && rows.iter().any(|row| is_cells(row)) {
        return Err(ReadError::new(format!(
            "`{}` is no row of a board. Give the board alone",
            clip(first)
        )));
    }
    Err(ReadError::new(format!(
        "this is no position or replay. Give {}",
        Position::FORMS
    )))
}

/// Whether some text is meant as a row, though one of its cells may be wrong.
fn is_cells(row: &str) -> bool {
    let is_cell = |cell: char| MARKS.contains(cell) || LETTERS.contains(cell.to_ascii_uppercase());
    let strangers = row.chars().filter(|&cell| !is_cell(cell)).count();
    let has_marks = row.matches(|cell| MARKS.contains(cell)).count() > strangers;
    let is_wide_enough = row.len() >= usize::from(*limits::BOARD_SIDE.start());
    is_wide_enough && (strangers == 0 || has_marks)
}

/// Some words are spelt with cells alone, as `groggy` is in Chains and `list` in Blocks. Among
/// cells that are not in lower case, they are not taken for more.
fn refuse_words(rows: &[String], queue: &str) -> Result<(), ReadError> {
    let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    let queue: Vec<&str> = queue.split_whitespace().collect();
    // We write a queue of single pieces as one word, so a lone letter after that is a word too.
    if let [first, .., "I"] = queue[..]
        && first.len() > 1
    {
        return Err(two_readings("I"));
    }
    for parts in [rows, queue] {
        let (words, cells): (Vec<&str>, Vec<&str>) = parts.iter().partition(|part| is_word(part));
        let has_lower_case = cells.iter().any(|part| part.contains(char::is_lowercase));
        if let Some(word) = words.first()
            && !cells.is_empty()
            && !has_lower_case
        {
            return Err(two_readings(word));
        }
    }
    Ok(())
}

fn two_readings(word: &str) -> ReadError {
    ReadError::new(format!(
        "there are two readings: `{}` may be a word, or part of the position. \
         Leave it out, or write it as the other cells are",
        clip(word)
    ))
}

fn is_word(text: &str) -> bool {
    let letters = text.trim_end_matches('.');
    let has_vowel = letters.contains(|letter| "aeiouyAEIOUY".contains(letter));
    has_vowel && letters.contains(char::is_lowercase) && letters.chars().all(char::is_alphabetic)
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
    // Between walls, or several in a row, spaces are empty cells.
    let inside = line
        .strip_prefix('|')
        .and_then(|rest| rest.strip_suffix('|'));
    let row = inside.unwrap_or(line);
    let has_blank_cells = inside.is_some() || row.contains("  ");
    if has_blank_cells && !row.contains('|') && game_of_width(row.len()).is_some() {
        return vec![row.replace(' ', ".")];
    }
    let is_gap = |c: char| c.is_whitespace() || "/,|".contains(c);
    let words: Vec<&str> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
    if words.is_empty() || words.iter().any(|word| word.len() >= SHORTEST_ROW) {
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
