//! The keys of a Lines rules file, and their limits.

use serde::{Deserialize, Serialize};

use super::Goal;
use crate::read::check_range;
use crate::{Millis, ReadError, Record, Tile, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Scoring {
    #[serde(rename = "classic")]
    Classic,
    #[serde(rename = "98")]
    NinetyEight,
}

/// The rules that only Lines has. [`crate::Rules::lines`] lends them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub(crate) width: u16,
    pub(crate) height: u16,
    pub(super) colours: u8,
    pub(super) line_length: u16,
    pub(super) start_balls: u16,
    pub(super) new_balls: u8,
    pub(crate) previews: u8,
    pub(crate) record: Record,
    pub(super) preview_cells: bool,
    pub(super) check_each_ball: bool,
    pub(super) new_lines_score: bool,
    pub(super) count_crossings_twice: bool,
    scoring: Scoring,
    /// The score that wins the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) goal_score: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) goal: Option<Goal>,
}

impl Rules {
    pub(crate) fn checked(self) -> Result<Self, ReadError> {
        check_range("width", self.width, limits::LINES_SIDE)?;
        check_range("height", self.height, limits::LINES_SIDE)?;
        check_range("colours", self.colours, 1..=9)?;
        check_range("line_length", self.line_length, 2..=26)?;
        let cells = self.width * self.height;
        check_range("start_balls", self.start_balls, 1..=cells - 1)?;
        check_range("new_balls", self.new_balls, 1..=12)?;
        check_range("previews", self.previews, 0..=12)?;
        check_range("goal_score", self.goal_score.unwrap_or(1), 1..=u32::MAX)?;
        if let Some(goal) = self.goal {
            check_range("goal.count", goal.count, 1..=cells.into())?;
            check_range("goal.moves", goal.moves, 1..=100)?;
        }
        Ok(self)
    }

    pub(crate) fn unhurried(&self) -> Self {
        Self {
            record: Record::None,
            goal_score: None,
            goal: None,
            ..self.clone()
        }
    }

    /// The score that wins the game. In a match, whoever reaches it first wins.
    pub fn goal_score(&self) -> Option<u32> {
        self.goal_score
    }

    /// What solves the game, if it is a puzzle.
    pub fn goal(&self) -> Option<Goal> {
        self.goal
    }

    /// Whether they have a key that version 1 of the replay format lacks.
    pub(crate) fn has_later_keys(&self) -> bool {
        self.goal_score.is_some() || self.goal.is_some()
    }

    /// How many colours the seed deals.
    pub fn colours(&self) -> u8 {
        self.colours
    }

    /// How many balls make a line.
    pub fn line_length(&self) -> u16 {
        self.line_length
    }

    /// How many balls land in a turn.
    pub fn new_balls(&self) -> u8 {
        self.new_balls
    }

    /// The points for clearing n balls. With lines of five, they are 2(n - 5)² + 10 by the classic
    /// scoring, and n(n - 4) by that of Lines 98.
    pub(super) fn points(&self, balls: u32) -> u64 {
        let balls = u64::from(balls);
        let extra = balls - u64::from(self.line_length);
        match self.scoring {
            Scoring::Classic => 2 * extra * extra + 10,
            Scoring::NinetyEight => balls * (extra + 1),
        }
    }

    /// A given board or queue may use any colour, whatever the seed deals.
    pub(crate) fn tiles(&self) -> Vec<Tile> {
        (b'1'..=b'9').map(Tile::ascii).collect()
    }

    pub(crate) fn hidden_rows(&self) -> u16 {
        0
    }

    pub(crate) fn time_limit(&self) -> Option<Millis> {
        None
    }

    pub(crate) fn has_gravity(&self) -> bool {
        false
    }
}
