//! What solves a Lines puzzle.

use serde::{Deserialize, Serialize};

use crate::Status;

/// The `[goal]` table of a rules file. With one, no new balls come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Goal {
    /// What is counted.
    pub measure: Measure,
    /// The number to reach. More than that solves it too.
    pub count: u32,
    /// The most moves that it may take.
    pub moves: u32,
}

/// What a goal counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Measure {
    /// Balls cleared in the whole game.
    Balls,
    /// Balls cleared by one move.
    BallsAtOnce,
}

impl Goal {
    /// How the game stands after so many moves, the last of which cleared `at_once` balls.
    pub(super) fn status(self, moves: u32, at_once: u32, in_all: u32) -> Status {
        let reached = match self.measure {
            Measure::Balls => in_all,
            Measure::BallsAtOnce => at_once,
        };
        if reached >= self.count {
            Status::Won
        } else if moves >= self.moves {
            Status::Lost
        } else {
            Status::Playing
        }
    }
}
