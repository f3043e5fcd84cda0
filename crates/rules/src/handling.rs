//! How held keys repeat.

use serde::{Deserialize, Serialize};

use crate::GameKind;

/// One of the four numbers in a [`Handling`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Knob {
    /// Milliseconds from a press to its first repeat.
    Das,
    /// Milliseconds between repeats; 0 is instant.
    Arr,
    /// Milliseconds without repeats after each spawn and turn.
    Dcd,
    /// How many times faster a soft drop is than gravity; 0 is instant.
    Sdf,
}

impl Knob {
    /// All of them.
    pub const ALL: &[Self] = &[Self::Das, Self::Arr, Self::Dcd, Self::Sdf];

    /// Its name in an input, as in `das:120`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Das => "das",
            Self::Arr => "arr",
            Self::Dcd => "dcd",
            Self::Sdf => "sdf",
        }
    }
}

/// Two frames, as in Tsu.
const DEFAULT_ARR_MS: u16 = 33;
const DEFAULT_SDF: u16 = 20;

/// A player's handling. What is not set has the game's default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handling {
    #[serde(skip_serializing_if = "Option::is_none")]
    das_ms: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arr_ms: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dcd_ms: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sdf: Option<u16>,
}

impl Handling {
    /// The value in force for a game.
    pub fn get(&self, knob: Knob, game: GameKind) -> u16 {
        match knob {
            Knob::Das => self.das_ms.unwrap_or(game.info().default_das_ms),
            Knob::Arr => self.arr_ms.unwrap_or(DEFAULT_ARR_MS),
            Knob::Dcd => self.dcd_ms.unwrap_or(0),
            Knob::Sdf => self.sdf.unwrap_or(DEFAULT_SDF),
        }
    }

    /// This handling with one value set.
    #[must_use]
    pub fn with(mut self, knob: Knob, value: u16) -> Self {
        let setting = match knob {
            Knob::Das => &mut self.das_ms,
            Knob::Arr => &mut self.arr_ms,
            Knob::Dcd => &mut self.dcd_ms,
            Knob::Sdf => &mut self.sdf,
        };
        *setting = Some(value);
        self
    }
}
