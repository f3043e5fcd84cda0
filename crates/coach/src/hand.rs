//! The pieces that are still to be placed, packed in a word.

use tilefall_rules::Tile;

use crate::SolveError;

const BITS: u32 = 4;
const PIECE_MASK: u64 = (1 << BITS) - 1;
pub(crate) const MOST_PIECES: usize = (u64::BITS / BITS) as usize;

/// A queue, with any held piece second. A player with a hold can take either of the first two, and
/// whichever is left is then first, so the hold needs no state of its own.
///
/// Each piece is one more than its index among the rules' pieces, and the first is lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hand(u64);

/// A piece that can be placed now, and what is left after it.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) piece: u8,
    pub(crate) rest: Hand,
}

impl Hand {
    /// `kinds` are the rules' pieces.
    pub(crate) fn new(queue: &[Tile], kinds: &[Tile]) -> Result<Self, SolveError> {
        if queue.len() > MOST_PIECES || kinds.len() > PIECE_MASK as usize {
            return Err(SolveError::TooLarge);
        }
        let mut word = 0;
        for tile in queue.iter().rev() {
            if let Some(index) = kinds.iter().position(|kind| kind == tile) {
                word = (word << BITS) | (index as u64 + 1);
            }
        }
        Ok(Self(word))
    }

    #[inline]
    pub(crate) fn len(self) -> u32 {
        (u64::BITS - self.0.leading_zeros()).div_ceil(BITS)
    }

    pub(crate) fn pieces(self) -> impl Iterator<Item = u8> {
        (0..self.len()).map(move |place| ((self.0 >> (BITS * place)) & PIECE_MASK) as u8 - 1)
    }

    #[inline]
    pub(crate) fn choices(self, can_hold: bool) -> impl Iterator<Item = Choice> {
        let first = self.0 & PIECE_MASK;
        let second = (self.0 >> BITS) & PIECE_MASK;
        let in_play = (first != 0).then(|| Choice {
            piece: first as u8 - 1,
            rest: Self(self.0 >> BITS),
        });
        let through_hold = (can_hold && second != 0 && second != first).then(|| Choice {
            piece: second as u8 - 1,
            rest: Self(((self.0 >> BITS) & !PIECE_MASK) | first),
        });
        in_play.into_iter().chain(through_hold)
    }

    /// The same word for any two hands that can be played in the same ways.
    #[inline]
    pub(crate) fn word(self, can_hold: bool) -> u64 {
        let first = self.0 & PIECE_MASK;
        let second = (self.0 >> BITS) & PIECE_MASK;
        if can_hold && second > first {
            let swap = first ^ second;
            self.0 ^ swap ^ (swap << BITS)
        } else {
            self.0
        }
    }
}
