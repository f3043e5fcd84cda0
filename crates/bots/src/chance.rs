//! Quick seeded chance, for imagined futures and for slips.

/// SplitMix64. It is ours so that a review comes out the same in every build.
#[derive(Clone, Debug)]
pub struct Chance(pub u64);

impl Chance {
    /// The next 64 bits.
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let word = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ word >> 31
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        (((self.word() >> 32) * bound as u64) >> 32) as usize
    }
}

/// A hash that is good enough to tell the boards of one search apart.
pub(crate) fn fingerprint(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |hash: u64, word| {
        let product = u128::from(hash ^ word ^ 0x2d35_8dcc_aa6c_78a5) * 0x8bb8_4b93_962e_acc9;
        (product >> 64) as u64 ^ product as u64
    })
}

/// The fingerprints met in one layer of a search. A crowded one may forget some, which costs only
/// repeated work.
#[derive(Default)]
pub(crate) struct Seen(Vec<u64>);

impl Seen {
    pub(crate) fn reset(&mut self, expected: usize) {
        self.0.clear();
        self.0.resize((4 * expected).next_power_of_two(), 0);
    }

    pub(crate) fn is_new(&mut self, fingerprint: u64) -> bool {
        let slot = fingerprint as usize & (self.0.len() - 1);
        std::mem::replace(&mut self.0[slot], fingerprint) != fingerprint
    }
}
