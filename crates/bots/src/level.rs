//! The four strengths. A weaker bot sees less, is slower and slips, as people do.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tilefall_rules::{GameKind, Millis};

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[expect(missing_docs)]
pub enum Level {
    Easy,
    Normal,
    Hard,
    Max,
}

impl Level {
    /// From the weakest.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Normal, Self::Hard, Self::Max];

    fn pick<T: Copy>(self, values: [T; 4]) -> T {
        values[self as usize]
    }

    /// Its name in commands.
    pub fn name(self) -> &'static str {
        self.pick(["easy", "normal", "hard", "max"])
    }

    /// The previewed tiles that it looks at.
    pub(crate) fn sight(self, game: GameKind) -> usize {
        self.pick(if game == GameKind::Blocks {
            [0, 1, 3, 7]
        } else {
            [0, 2, 4, 14]
        })
    }

    pub(crate) fn nodes(self, game: GameKind) -> u64 {
        self.pick(match game {
            GameKind::Chains => [500, 2_000, 12_000, 120_000],
            GameKind::Lines => [1, 1, 1, 4_000],
            _ => [100, 2_000, 20_000, 500_000],
        })
    }

    /// How often in a hundred moves it takes one of the next best.
    pub(crate) fn slips(self) -> usize {
        self.pick([45, 14, 3, 0])
    }

    /// The points of the chain that it builds in a match: of about 2, 4, 7 and 11 steps.
    pub(crate) fn ambition(self) -> u32 {
        self.pick([300, 2_200, 13_000, 45_000])
    }

    /// Game time from the start of a move to its first input, and then between inputs.
    pub(crate) fn pace(self, game: GameKind) -> (Millis, Millis) {
        let (first, between) = self.pick(match game {
            GameKind::Chains => [(1000, 400), (550, 220), (250, 100), (100, 0)],
            GameKind::Lines => [(1500, 0), (1200, 0), (900, 0), (700, 0)],
            _ => [(1500, 350), (650, 200), (330, 100), (330, 0)],
        });
        (Millis(first), Millis(between))
    }
}

/// A name that is not a level's. Wherever a level is asked for, a TBP bot may be named instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected easy, normal, hard, max or tbp:COMMAND")]
pub struct UnknownLevel;

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = Self::ALL
            .into_iter()
            .find(|level| level.name().eq_ignore_ascii_case(name));
        known.ok_or(UnknownLevel)
    }
}
