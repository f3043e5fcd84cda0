//! The openers and forms of Learn, as a review finds them in a game.
//!
//! One move fits many of them by chance. So a move is a book move only in hindsight: the game has
//! to go on to build a good part of the same opener or form.

mod forms;
mod openers;
mod stage;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use tilefall_rules::GameKind;

use super::Turn;

/// No opener or form takes more moves than this.
pub(super) const BOOK_DEPTH: usize = 30;

/// How a move stands to an opener or a form.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BookMove {
    /// The id of the lesson that teaches it.
    pub lesson: String,
    /// If not, this is the move that has left it unfinished.
    pub is_followed: bool,
}

/// `book.toml` explains its pictures.
#[derive(Deserialize)]
struct Book {
    openers: Vec<Entry>,
    forms: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    lesson: String,
    /// Whether an opener ends in a perfect clear of four lines.
    #[serde(default)]
    perfect_clear: bool,
    /// Whether a form can stand away from the wall.
    #[serde(default)]
    slides: bool,
    /// Each has its rows from the top, one to a line.
    pictures: Vec<String>,
}

static BOOK: LazyLock<Book> =
    LazyLock::new(|| toml::from_str(include_str!("book.toml")).expect("the book is well formed"));

impl Entry {
    fn followed(&self) -> BookMove {
        BookMove {
            lesson: self.lesson.clone(),
            is_followed: true,
        }
    }

    fn left(&self) -> BookMove {
        BookMove {
            lesson: self.lesson.clone(),
            is_followed: false,
        }
    }
}

/// One for each of a game's first turns, or none at all where there is no book.
pub(super) fn read_book(turns: &[Turn]) -> Vec<Option<BookMove>> {
    let Some(first) = turns.first().filter(|turn| !turn.rules.has_goal()) else {
        return Vec::new();
    };
    match first.rules.game() {
        GameKind::Blocks => openers::read(&BOOK.openers, turns),
        GameKind::Chains => forms::read(&BOOK.forms, turns),
        _ => Vec::new(),
    }
}
