//! The list of games.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Grid, ReadError, Tile};

/// One of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", rename_all = "lowercase")]
#[non_exhaustive]
pub enum GameKind {
    /// Falling polyominoes that clear rows.
    Blocks,
    /// Falling pairs that pop in groups.
    Chains,
    /// Balls moved into lines.
    Lines,
}

impl GameKind {
    /// Every game, in menu order.
    pub const ALL: &[Self] = &[Self::Blocks, Self::Chains, Self::Lines];

    /// Its name in files and commands.
    pub fn name(self) -> &'static str {
        match self {
            Self::Blocks => "blocks",
            Self::Chains => "chains",
            Self::Lines => "lines",
        }
    }

    /// Whether things fall by themselves. The other kind of game waits for each move.
    pub fn is_real_time(self) -> bool {
        self != Self::Lines
    }

    /// A board as this game writes it: where things fall, without the empty top rows.
    pub fn board_text(self, board: &Grid<Tile>) -> Vec<String> {
        let is_sky = |row: &String| self.is_real_time() && row.bytes().all(|cell| cell == b'.');
        board.to_text().into_iter().skip_while(is_sky).collect()
    }
}

impl FromStr for GameKind {
    type Err = ReadError;

    fn from_str(name: &str) -> Result<Self, ReadError> {
        match name.trim().to_ascii_lowercase().as_str() {
            "blocks" | "tetris" => Ok(Self::Blocks),
            "chains" | "puyo" => Ok(Self::Chains),
            "lines" | "color-lines" => Ok(Self::Lines),
            _ => Err(ReadError::unknown("game", name, Self::ALL)),
        }
    }
}

impl TryFrom<String> for GameKind {
    type Error = ReadError;

    fn try_from(name: String) -> Result<Self, ReadError> {
        name.parse()
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
