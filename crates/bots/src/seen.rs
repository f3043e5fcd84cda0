//! Finds transpositions: positions that a search reaches by more than one order of moves.

/// Arbitrary odd numbers with about half their bits set, which mix well.
const SALT: u64 = 0x2d35_8dcc_aa6c_78a5;
const MULTIPLIER: u128 = 0x8bb8_4b93_962e_acc9;

/// The table has at least this many slots for each position that is expected.
const SLOTS_PER_POSITION: usize = 4;

/// A hash that is good enough to tell the boards of one search apart.
pub(crate) fn fingerprint(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |hash: u64, word| {
        let product = u128::from(hash ^ word ^ SALT) * MULTIPLIER;
        (product >> 64) as u64 ^ product as u64
    })
}

/// The fingerprints met in one layer of a search. A collision makes it forget one, which costs only
/// repeated work.
#[derive(Default)]
pub(crate) struct Seen(Vec<u64>);

impl Seen {
    pub(crate) fn reset(&mut self, expected: usize) {
        let slots = (SLOTS_PER_POSITION * expected).next_power_of_two();
        self.0.clear();
        self.0.resize(slots, 0);
    }

    /// Remembers a fingerprint, and returns whether it is new.
    pub(crate) fn insert(&mut self, fingerprint: u64) -> bool {
        let slot = fingerprint as usize & (self.0.len() - 1);
        std::mem::replace(&mut self.0[slot], fingerprint) != fingerprint
    }
}
