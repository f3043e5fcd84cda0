//! Seeded randomness that never changes: ChaCha8 under our own range reduction and shuffle.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

/// Each use of chance has a stream of its own, so that garbage never changes the pieces.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Deal = 0,
    Garbage = 1,
}

/// The RNG of a game.
#[derive(Clone, Debug)]
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    /// The key is the SHA-256 of the seed's UTF-8 bytes.
    pub(crate) fn new(seed: &str, stream: Stream) -> Self {
        let mut generator = ChaCha8Rng::from_seed(Sha256::digest(seed).into());
        generator.set_stream(stream as u64);
        Self(generator)
    }

    pub(crate) fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number in `0..bound`. Words from the uneven top of the range are drawn again.
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        let even_range = u32::MAX - u32::MAX % bound;
        loop {
            let word = self.word();
            if word < even_range {
                return word % bound;
            }
        }
    }

    /// Shuffles by Fisher-Yates, from the back.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
