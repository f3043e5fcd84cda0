//! Learn: the lessons and puzzles, the player's progress in them, and the one that is open.

mod choosing;
mod clear_search;
mod demonstration;
mod progress;
mod study;
mod subject;
mod topic;

pub use self::clear_search::{ClearSearch, ClearState};
pub use self::demonstration::Demonstration;
pub use self::progress::Progress;
pub(crate) use self::study::StudyContext;
pub use self::study::{Study, StudyIntent};
pub use self::subject::{LessonPlace, PuzzlePlace, Subject};
pub use self::topic::{OPENED_LESSON, Run, Topic};
