//! Values that nobody can guess.

use std::sync::Mutex;

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::{hex, lock};

/// These letters and digits cannot be mistaken for each other.
pub(crate) const CODE_ALPHABET: &str = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789";

/// The characters in the code of a room or a tournament.
pub(crate) const CODE_LENGTH: usize = 5;

/// A cryptographic RNG. A simulation seeds it, so that its runs can be repeated.
pub(crate) struct Random(Mutex<ChaCha20Rng>);

impl Random {
    pub(crate) fn from_system() -> Self {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed).expect("the system has randomness");
        Self(Mutex::new(ChaCha20Rng::from_seed(seed)))
    }

    #[cfg(feature = "simulation")]
    pub(crate) fn from_seed(seed: u64) -> Self {
        Self(Mutex::new(ChaCha20Rng::seed_from_u64(seed)))
    }

    #[cfg(feature = "simulation")]
    pub(crate) fn below(&self, bound: u64) -> u64 {
        self.number() % bound
    }

    pub(crate) fn bytes<const N: usize>(&self) -> [u8; N] {
        let mut bytes = [0; N];
        lock(&self.0).fill_bytes(&mut bytes);
        bytes
    }

    pub(crate) fn number(&self) -> u64 {
        lock(&self.0).next_u64()
    }

    /// Returns 128 random bits as hex digits, for a token, a player's id or a secret.
    pub(crate) fn token(&self) -> String {
        hex(&self.bytes::<16>())
    }

    /// Returns 64 random bits as hex digits, which is short enough for a link.
    pub(crate) fn short_id(&self) -> String {
        hex(&self.bytes::<8>())
    }

    /// Returns a code that people read out and type, with 5 bits to a character.
    pub(crate) fn code<const LENGTH: usize>(&self) -> String {
        let alphabet = CODE_ALPHABET.as_bytes();
        let letter = |byte: u8| char::from(alphabet[usize::from(byte) % alphabet.len()]);
        self.bytes::<LENGTH>().into_iter().map(letter).collect()
    }
}
