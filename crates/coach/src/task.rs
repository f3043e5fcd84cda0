//! Whatever a host has a thread or a worker think about.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use tilefall_bots::review::{Judgement, Turn};
use tilefall_bots::{Line, Question};
use tilefall_rules::Replay;

use crate::goal::judge_by_goal;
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
}

/// The answer to a [`Task`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Finding {
    /// Moves, the best first.
    Lines(Vec<Line>),
    /// Perfect clears, or nothing if the search is too large.
    Clears(Option<ClearReport>),
}

impl Task {
    /// What the coach has to know for its verdict on one turn of a replay.
    pub fn review(replay: &Replay, turn: &Turn) -> Self {
        if turn.rules.has_goal() {
            Self::Goal(GoalQuestion::review(replay, turn))
        } else {
            turn.question().into()
        }
    }

    /// Does the work.
    pub fn run(&self, watch: &mut Watch<'_>) -> Result<Finding, SolveError> {
        match self {
            Self::Moves(question) => Ok(Finding::Lines(question.answer_watched(watch)?)),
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

/// The verdict on a turn, from the lines that [`Task::review`] has found.
pub fn judge(turn: &Turn, lines: &[Line]) -> Judgement {
    if turn.rules.has_goal() {
        judge_by_goal(turn, lines)
    } else {
        turn.judge(lines)
    }
}

/// The verdict on one turn of a replay, for a caller that can wait for it.
pub fn review(replay: &Replay, turn: &Turn) -> Result<Judgement, SolveError> {
    if !turn.rules.has_goal() {
        return Ok(turn.review()?);
    }
    let lines = GoalQuestion::review(replay, turn).answer(&mut |_| ControlFlow::Continue(()))?;
    Ok(judge_by_goal(turn, &lines))
}
