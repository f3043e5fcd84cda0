//! Values that nobody can guess, from the operating system's RNG.

use crate::hex;

pub(crate) fn bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has randomness");
    bytes
}

/// Returns 128 random bits as hex digits, for a token, a player's id or a secret.
pub(crate) fn token() -> String {
    hex(&bytes::<16>())
}

/// Returns 64 random bits as hex digits, which is short enough for a link.
pub(crate) fn replay_id() -> String {
    hex(&bytes::<8>())
}
