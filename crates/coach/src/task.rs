//! Whatever a host has a thread or a worker think about.

use serde::{Deserialize, Serialize};
use tilefall_bots::{Line, Question};

use crate::review::{Judgement, Turn};
use crate::{ClearQuestion, ClearReport, GoalQuestion, SolveError, Watch};

/// A question for a bot or a solver.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Task {
    /// A bot's best moves.
    Moves(Box<Question>),
    /// The way to a puzzle's goal.
    Goal(GoalQuestion),
    /// A position's perfect clears.
    Clears(Box<ClearQuestion>),
    /// The verdict on a move.
    Review(Box<Turn>),
}

/// The answer to a [`Task`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Finding {
    /// Moves, the best first.
    Lines(Vec<Line>),
    /// Perfect clears, or nothing if the search is too large.
    Clears(Option<ClearReport>),
    /// A verdict.
    Judgement(Box<Judgement>),
}

impl Task {
    /// Does the work.
    pub fn run(&self, watch: &mut Watch<'_>) -> Result<Finding, SolveError> {
        match self {
            Self::Moves(question) => Ok(Finding::Lines(question.answer_watched(watch)?)),
            Self::Review(turn) => Ok(Finding::Judgement(turn.review_watched(watch)?.into())),
            Self::Goal(question) => question.answer(watch).map(Finding::Lines),
            Self::Clears(question) => match question.answer(watch) {
                Err(SolveError::TooLarge | SolveError::ClearTooLarge) => Ok(Finding::Clears(None)),
                report => Ok(Finding::Clears(Some(report?))),
            },
        }
    }
}

impl From<Question> for Task {
    fn from(question: Question) -> Self {
        Self::Moves(question.into())
    }
}

impl From<Turn> for Task {
    fn from(turn: Turn) -> Self {
        Self::Review(turn.into())
    }
}
