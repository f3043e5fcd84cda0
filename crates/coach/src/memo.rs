//! What a search has learnt of the positions that it has been through, in bounded memory.

/// The table begins small, so that an easy search touches little memory, and grows to 16 MB.
const FEWEST_SLOTS: usize = 1 << 10;
const MOST_SLOTS: usize = 1 << 21;
/// The low bits of a slot hold the note, and the others tell whose it is.
const NOTE_BITS: u64 = 0b111;

/// Two independent hashes of a position. One picks its slot and the other is checked there, so a
/// lookup takes one position for another once in 2^61 times.
#[derive(Clone, Copy)]
pub(crate) struct Key {
    slot: u64,
    check: u64,
}

#[inline]
fn mix(word: u64, multiplier: u64) -> u64 {
    let product = u128::from(word) * u128::from(multiplier);
    (product >> 64) as u64 ^ product as u64
}

impl Key {
    /// The constants are arbitrary odd numbers with about half their bits set.
    #[inline]
    pub(crate) fn of(words: impl IntoIterator<Item = u64>) -> Self {
        let mut slot = 0x243f_6a88_85a3_08d3;
        let mut check: u64 = 0x1319_8a2e_0370_7345;
        for word in words {
            slot = mix(slot ^ word, 0x9e37_79b9_7f4a_7c15);
            check = mix(check.wrapping_add(word), 0xd6e8_feb8_6659_fd93);
        }
        Self { slot, check }
    }
}

/// A note from 1 to 7 for each of many positions. It may forget one, which costs only repeated work.
pub(crate) struct Memo {
    slots: Vec<u64>,
    written: usize,
}

impl Memo {
    pub(crate) fn new() -> Self {
        Self {
            slots: vec![0; FEWEST_SLOTS],
            written: 0,
        }
    }

    #[inline]
    fn index(&self, key: Key) -> usize {
        key.slot as usize & (self.slots.len() - 1)
    }

    /// The note on a position, or 0.
    #[inline]
    pub(crate) fn get(&self, key: Key) -> u8 {
        let slot = self.slots[self.index(key)];
        if (slot ^ key.check) & !NOTE_BITS == 0 {
            (slot & NOTE_BITS) as u8
        } else {
            0
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, key: Key, note: u8) {
        self.written += 1;
        if 2 * self.written > self.slots.len() && self.slots.len() < MOST_SLOTS {
            // A note now belongs in its old slot or in that slot's twin, so it goes in both.
            self.slots.extend_from_within(..);
        }
        let index = self.index(key);
        self.slots[index] = (key.check & !NOTE_BITS) | u64::from(note);
    }
}
