//! The lessons and puzzles that we ship.

use serde::{Deserialize, Serialize};
use tilefall_rules::GameKind;

use crate::{Lesson, LessonError, Puzzle};

/// The text of every lesson and puzzle. A native host has it built in, and a browser fetches it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bundle {
    lessons: Vec<LessonText>,
    /// One to a line.
    puzzles: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct LessonText {
    id: String,
    group: String,
    text: String,
}

macro_rules! lessons {
    ($($group:literal: $($id:literal)*;)*) => {
        vec![$($(LessonText {
            id: $id.into(),
            group: $group.into(),
            text: include_str!(concat!("../lessons/", $id, ".toml")).into(),
        },)*)*]
    };
}

impl Bundle {
    /// What is built in. The browser's module never calls this, and so is without the data.
    pub fn shipped() -> Self {
        // In the order of teaching. Each game's first lesson is the one for a beginner.
        let lessons = lessons! {
            "basics": "blocks-first" "flat-stacking" "stacking-9-0" "stacking-6-3" "finesse";
            "techniques": "t-spin-double" "t-spin-single" "t-spin-triple" "downstacking" "4-wide"
                "perfect-clear";
            "openers": "tki-3" "pco" "dt-cannon" "mko" "albatross" "pelican" "grace-system"
                "hachispin" "mountainous-stacking-2" "honey-cup" "stray-cannon" "gamushiro";
            "basics": "chains-first" "stairs" "sandwich";
            "forms": "gtr" "new-gtr" "tails" "second-floor";
            "techniques": "countering" "digging" "all-clear";
            "basics": "lines-first" "open-paths";
            "techniques": "free-moves" "long-lines";
        };
        let puzzles = concat!(
            include_str!("../puzzles/blocks.tsv"),
            include_str!("../puzzles/chains.tsv"),
            include_str!("../puzzles/lines.tsv"),
        );
        Self {
            lessons,
            puzzles: puzzles.into(),
        }
    }
}

/// A lesson, with its place among the others.
#[derive(Clone, Debug)]
pub struct ListedLesson {
    /// Its name in commands and addresses.
    pub id: String,
    /// The name of the heading that it stands under.
    pub group: String,
    /// The lesson.
    pub lesson: Lesson,
}

/// Every lesson and puzzle, read.
#[derive(Debug)]
pub struct Catalogue {
    lessons: Vec<ListedLesson>,
    puzzles: Vec<Puzzle>,
}

/// Why a bundle cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum CatalogueError {
    /// The lesson of this id is not sound.
    #[error("the lesson {0}: {1}")]
    Lesson(String, LessonError),
    /// The puzzle on this line, counted from 1, is not.
    #[error("the puzzle on line {0} cannot be read")]
    Puzzle(usize),
}

impl Catalogue {
    /// What is built in.
    pub fn shipped() -> Result<Self, CatalogueError> {
        Self::read(Bundle::shipped())
    }

    /// Reads all of a bundle.
    pub fn read(bundle: Bundle) -> Result<Self, CatalogueError> {
        let mut lessons = Vec::new();
        for LessonText { id, group, text } in bundle.lessons {
            match Lesson::read(&text) {
                Ok(lesson) => lessons.push(ListedLesson { id, group, lesson }),
                Err(error) => return Err(CatalogueError::Lesson(id, error)),
            }
        }
        let mut puzzles = Vec::new();
        for (number, line) in (1..).zip(bundle.puzzles.lines()) {
            puzzles.push(Puzzle::from_line(line).ok_or(CatalogueError::Puzzle(number))?);
        }
        Ok(Self { lessons, puzzles })
    }

    /// A game's lessons, in the order of teaching.
    pub fn lessons(&self, game: GameKind) -> impl Iterator<Item = &ListedLesson> {
        self.lessons
            .iter()
            .filter(move |listed| listed.lesson.game == game)
    }

    /// The lesson of an id, in any letter case.
    pub fn lesson(&self, id: &str) -> Option<&ListedLesson> {
        self.lessons
            .iter()
            .find(|listed| listed.id.eq_ignore_ascii_case(id))
    }

    /// A game's puzzles.
    pub fn puzzles(&self, game: GameKind) -> impl Iterator<Item = &Puzzle> {
        self.puzzles
            .iter()
            .filter(move |puzzle| puzzle.theme.game == game)
    }

    /// The puzzle of an id, in any letter case.
    pub fn puzzle(&self, id: &str) -> Option<&Puzzle> {
        self.puzzles
            .iter()
            .find(|puzzle| puzzle.id.eq_ignore_ascii_case(id))
    }
}
