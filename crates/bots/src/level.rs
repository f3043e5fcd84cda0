//! The twenty strengths. A weaker bot sees less, stacks more simply and slips, as people do.

use std::fmt;
use std::ops::Index;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const LEVELS: usize = 20;

/// How well a bot plays, from 1 to 20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "usize")]
pub struct Level(usize);

#[expect(missing_docs)]
impl Level {
    pub const WEAKEST: Self = Self(1);
    pub const EASY: Self = Self(3);
    pub const NORMAL: Self = Self(9);
    pub const HARD: Self = Self(15);
    pub const MAX: Self = Self(LEVELS);
}

impl Level {
    /// The levels that have a name, the weakest first.
    pub const NAMED: [Self; 4] = [Self::EASY, Self::NORMAL, Self::HARD, Self::MAX];

    /// From 1 to 20.
    pub fn number(self) -> usize {
        self.0
    }

    /// Its name in commands, if it has one.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::EASY => Some("easy"),
            Self::NORMAL => Some("normal"),
            Self::HARD => Some("hard"),
            Self::MAX => Some("max"),
            _ => None,
        }
    }
}

/// A name that is not a level's. Wherever a level is asked for, a TBP bot may be named instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected 1 to 20, easy, normal, hard, max or tbp:COMMAND")]
pub struct UnknownLevel;

impl TryFrom<usize> for Level {
    type Error = UnknownLevel;

    fn try_from(number: usize) -> Result<Self, Self::Error> {
        if (1..=LEVELS).contains(&number) {
            Ok(Self(number))
        } else {
            Err(UnknownLevel)
        }
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Ok(number) = text.parse::<usize>() {
            return Self::try_from(number);
        }
        let is_meant = |level: &Self| level.to_string().eq_ignore_ascii_case(text);
        Self::NAMED.into_iter().find(is_meant).ok_or(UnknownLevel)
    }
}

/// Its name, or else its number.
impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => formatter.write_str(name),
            None => write!(formatter, "{}", self.0),
        }
    }
}

/// A value for each level, the weakest first.
pub(crate) struct PerLevel<T>(pub(crate) [T; LEVELS]);

impl<T> Index<Level> for PerLevel<T> {
    type Output = T;

    fn index(&self, level: Level) -> &T {
        &self.0[level.0 - 1]
    }
}
