//! Fumen: pages of a Blocks board, each stored as its difference from the one before.

mod digits;
mod field;
mod piece;
mod quiz;

use std::sync::Arc;

use self::digits::{Reader, Writer};
use self::field::{Field, ROWS};
use self::quiz::Quiz;
use super::pasted::Form;
use super::{Page, PageBudget, Position};
use crate::{GameKind, ReadError};

/// Rows in version 110.
const OLD_ROWS: usize = 21;
/// A version, such as `115`, has this many digits.
const VERSION_DIGITS: usize = 3;
/// A page's action holds its piece and, above that, its flags.
const ACTION_DIGITS: usize = 3;

// The flags of an action.
const RISE: usize = 1;
const MIRROR: usize = 2;
const GUIDELINE_COLOURS: usize = 4;
const COMMENT: usize = 8;
const NO_LOCK: usize = 16;

/// A fumen's data is taken to begin with its version, as in `115@bhI8KeAgH`.
pub(super) const FORM: Form = Form {
    find: find_versions,
    punctuation: "@+/?",
    closers: "",
    checks_its_length: true,
    // A slash is a digit, but some sites add one to every address.
    read: |text| read(text).or_else(|error| read(text.strip_suffix('/').ok_or(error)?)),
};

/// Finds `115@` and `110@` after any prefix, and other versions where they have a usual one.
fn find_versions(text: &str) -> Vec<usize> {
    let mut starts = Vec::new();
    for (at, _) in text.match_indices('@') {
        let is_version = matches!(
            text.as_bytes()[..at],
            [.., b'1', b'1', b'0' | b'5']
                | [
                    ..,
                    b'v' | b'm' | b'd',
                    b'0' | b'1',
                    b'0'..=b'9',
                    b'0'..=b'9'
                ]
        );
        if is_version && !is_domain(&text[at + 1..]) {
            starts.push(at - VERSION_DIGITS);
        }
    }
    starts
}

/// Whether some text begins as the part of a mail address after the `@` does.
fn is_domain(text: &str) -> bool {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
    let name_length = text.len() - rest.len();
    let has_ending = [".com", ".org", ".net", ".jp"]
        .iter()
        .any(|ending| rest.starts_with(ending));
    name_length > 0 && has_ending
}

fn read(text: &str) -> Result<Position, ReadError> {
    let Some((version, data)) = text.split_once('@') else {
        return Err(ReadError::new("the fumen is cut short"));
    };
    let data = data.replace('?', "");
    let pages = match version {
        "115" => read_pages(&data, ROWS)?,
        "110" => read_pages(&data, OLD_ROWS)?,
        other => {
            return Err(ReadError::new(format!(
                "only fumen v115 and v110 can be read, not v{other}"
            )));
        }
    };
    Ok(Position::of_pages(GameKind::Blocks, pages))
}

fn read_pages(data: &str, rows: usize) -> Result<Vec<Page>, ReadError> {
    let mut reader = Reader::new(data);
    let mut field = Field::new(rows);
    let piece_values = piece::VALUES_PER_CELL * field.cell_count();
    let mut pages = Vec::new();
    // How many of the coming pages store no field, because theirs is unchanged.
    let mut unchanged_pages = 0;
    let mut comment: Arc<str> = "".into();
    let mut quiz = None;
    let mut budget = PageBudget::default();
    while pages.is_empty() || !reader.is_done() {
        if unchanged_pages > 0 {
            unchanged_pages -= 1;
        } else if field.read_differences(&mut reader)? {
            unchanged_pages = reader.take(1)?;
        }
        let action = reader.take(ACTION_DIGITS)?;
        let flags = action / piece_values;
        if flags & COMMENT != 0 {
            comment = reader.comment()?.into();
            quiz = Quiz::read(&comment);
        }
        let page = Page {
            board: field.board.clone(),
            queue: quiz.as_ref().map_or_else(Vec::new, Quiz::queue),
            hold: quiz.as_ref().and_then(Quiz::hold),
            piece: piece::read(action % piece_values, rows),
            comment: comment.clone(),
        };
        budget.spend(&page)?;
        if flags & NO_LOCK == 0 {
            field.lock(&page.piece);
            if flags & RISE != 0 {
                field.rise();
            }
            if flags & MIRROR != 0 {
                field.mirror();
            }
            if let Some(playing) = &mut quiz
                && let Some(&(_, used)) = page.piece.first()
            {
                comment = playing.play(used).into();
                quiz = Quiz::read(&comment);
            }
        }
        pages.push(page);
    }
    Ok(pages)
}

pub(super) fn write(pages: &[Page]) -> Result<String, ReadError> {
    let mut writer = Writer::default();
    let mut field = Field::new(ROWS);
    let piece_values = piece::VALUES_PER_CELL * field.cell_count();
    // The index of the digit that counts a run of unchanged pages, while that run lasts.
    let mut counter = None;
    // The comment that a reader gives to a page that stores none.
    let mut inherited_comment = String::new();
    for (index, page) in pages.iter().enumerate() {
        if page.board.filled().any(|(pos, _)| pos.y >= ROWS as i32) {
            return Err(ReadError::new("a fumen holds only 23 rows"));
        }
        counter = write_field(&mut writer, &field, page, counter);

        let comment = Quiz::comment_for(page);
        let stored_piece = piece::write(&page.piece);
        let mut flags = 0;
        if index == 0 {
            flags |= GUIDELINE_COLOURS;
        }
        if comment != inherited_comment {
            flags |= COMMENT;
        }
        writer.put(
            flags * piece_values + stored_piece.unwrap_or(0),
            ACTION_DIGITS,
        );
        if flags & COMMENT != 0 {
            writer.comment(&comment)?;
        }

        // The next page is stored as its difference from what a reader makes of this one.
        let piece = if stored_piece.is_some() {
            &page.piece[..]
        } else {
            &[]
        };
        field = Field::of(&page.board);
        field.lock(piece);
        inherited_comment = match (Quiz::read(&comment), piece.first()) {
            (Some(mut quiz), Some(&(_, used))) => quiz.play(used),
            _ => comment,
        };
    }
    Ok(writer.finish())
}

/// Writes a page's board, or counts it among the unchanged pages at the digit `counter`. Returns
/// the counter for the next page.
fn write_field(
    writer: &mut Writer,
    before: &Field,
    page: &Page,
    counter: Option<usize>,
) -> Option<usize> {
    let differences = before.differences_to(&page.board);
    if !differences.are_none() {
        differences.write(writer);
        return None;
    }
    if let Some(index) = counter
        && writer.count_up(index)
    {
        return counter;
    }
    differences.write(writer);
    Some(writer.put(0, 1))
}
