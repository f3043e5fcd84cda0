//! Lessons: steps that explain, show, and have the player do it.

mod deal;
mod file;
mod pages;

use std::collections::BTreeMap;

use serde::Deserialize;
use tilefall_rules::{GameKind, Pos, Position, ReadError, Setup};

use crate::Pattern;
use crate::drill::Check;

/// A lesson is kept with the player's progress, whose file has a limit of 1 MiB.
const MOST_BYTES: usize = 256 * 1024;
const MOST_STEPS: usize = 200;

/// A few sentences, in one language or in several.
#[derive(Clone, Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "a text, or a table with a text for each language"
)]
pub enum Words {
    /// The same for everyone.
    Plain(String),
    /// By the codes of their languages.
    Translated(BTreeMap<String, String>),
}

impl Default for Words {
    fn default() -> Self {
        Self::Plain(String::new())
    }
}

impl Words {
    /// The words in the language of a code, or else in English, or else in any that it has.
    pub fn in_language(&self, code: &str) -> &str {
        match self {
            Self::Plain(text) => text,
            Self::Translated(texts) => {
                let text = texts
                    .get(code)
                    .or(texts.get("en"))
                    .or(texts.values().next());
                text.map_or("", String::as_str)
            }
        }
    }
}

/// A lesson. It has at least one step.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// Its game.
    pub game: GameKind,
    /// Its name. One that is made from a position has none.
    pub title: Words,
    /// A line about it, for a list.
    pub about: Words,
    /// Its steps.
    pub steps: Vec<Step>,
}

/// One board of a lesson, with its words and its task.
#[derive(Clone, Debug)]
pub struct Step {
    /// What it explains.
    pub words: Words,
    /// The names of the actions whose keys, buttons or gestures it tells.
    pub controls: Vec<String>,
    /// Whether it is played for the player first.
    pub shows_first: bool,
    /// How many deals the player has to get right.
    pub rounds: u8,
    /// The rules, the board and the hold, and the queue unless `queues` deals that.
    setup: Setup,
    queues: Queues,
    check: Check,
    pointers: Vec<Pos>,
}

/// Where a step's pieces or pairs come from.
#[derive(Clone, Debug)]
enum Queues {
    /// Its setup has them.
    Given,
    /// One queue of these, at random.
    OneOf(Pattern),
    /// So many from a random seed, as in a game.
    Dealt(usize),
}

/// Why a text is no lesson.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LessonError {
    /// It is past the limit.
    #[error("the lesson is larger than the limit of 256 KiB and 200 steps")]
    TooLarge,
    /// It is not TOML, or a key is wrong.
    #[error("line {line}: {cause}")]
    Toml {
        /// The line, from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A step cannot be played.
    #[error("step {number}: {cause}")]
    Step {
        /// The step, from 1.
        number: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// It has no step.
    #[error("a lesson needs at least one [[step]]")]
    NoSteps,
    /// It is a position with no move and no whole piece.
    #[error("this position has no moves or pieces to drill")]
    NothingToDrill,
    /// It is neither a lesson file nor a position.
    #[error("this is no lesson file, which has a title and a [[step]], nor a link to drill: {0}")]
    Position(#[from] ReadError),
}

impl Lesson {
    /// Whether a text is meant as a lesson file.
    pub fn is_file(text: &str) -> bool {
        let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
        let is_title = |line: &str| {
            line.split(['=', '.'])
                .next()
                .is_some_and(|key| key.trim() == "title")
                && line.contains('=')
        };
        lines.any(|line| line.starts_with("[[step") || is_title(line))
    }

    /// Reads a lesson file, or makes a lesson of the pages of a fumen or the moves of a link.
    pub fn read(text: &str) -> Result<Self, LessonError> {
        if text.len() > MOST_BYTES {
            return Err(LessonError::TooLarge);
        }
        let text = text.trim_start_matches('\u{feff}');
        let lesson = if Self::is_file(text) {
            file::read(text)?
        } else {
            pages::lesson_of(&Position::read(text, None)?)?
        };
        if lesson.steps.len() > MOST_STEPS {
            return Err(LessonError::TooLarge);
        }
        Ok(lesson)
    }

    /// Reads a lesson that a player has brought. A file is refused if a step of it cannot be done.
    pub fn read_and_try(text: &str) -> Result<Self, LessonError> {
        let lesson = Self::read(text)?;
        if !Self::is_file(text) {
            return Ok(lesson);
        }
        for (number, step) in (1..).zip(&lesson.steps) {
            if step.is_hopeless() {
                let cause = "its task cannot be done on its board, with its queue".into();
                return Err(LessonError::Step { number, cause });
            }
        }
        Ok(lesson)
    }
}

impl Step {
    fn new(setup: Setup, check: Check) -> Self {
        Self {
            words: Words::default(),
            controls: Vec::new(),
            shows_first: false,
            rounds: 1,
            setup,
            queues: Queues::Given,
            check,
            pointers: Vec::new(),
        }
    }

    /// Whether each deal of it is another.
    pub fn is_random(&self) -> bool {
        !matches!(self.queues, Queues::Given)
    }
}
