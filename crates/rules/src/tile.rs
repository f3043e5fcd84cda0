//! What fills a cell, named by its letter in a text board.

use std::fmt;
use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use crate::Pos;

/// A mino, a puyo or a ball.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "char", into = "char")]
pub struct Tile(NonZeroU8);

impl Tile {
    /// Garbage in Blocks.
    pub const GARBAGE: Self = Self::ascii(b'#');
    /// Nuisance in Chains. In Blocks the same letter is the square piece.
    pub const NUISANCE: Self = Self::ascii(b'O');

    /// The tile for an ASCII letter in either case, a digit or `#`.
    pub fn new(letter: char) -> Option<Self> {
        if !letter.is_ascii_alphanumeric() && letter != '#' {
            return None;
        }
        Some(Self::ascii(letter.to_ascii_uppercase() as u8))
    }

    pub(crate) const fn ascii(byte: u8) -> Self {
        Self(NonZeroU8::new(byte).expect("a letter is not zero"))
    }

    /// Its letter, in upper case.
    pub fn letter(self) -> char {
        self.0.get().into()
    }
}

impl TryFrom<char> for Tile {
    type Error = String;

    fn try_from(letter: char) -> Result<Self, String> {
        Self::new(letter).ok_or_else(|| format!("{letter:?} is not a letter or a digit"))
    }
}

impl From<Tile> for char {
    fn from(tile: Tile) -> Self {
        tile.letter()
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A tile at a place.
pub type Cell = (Pos, Tile);
