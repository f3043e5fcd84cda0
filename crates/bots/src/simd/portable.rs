//! The vector on any processor: four words to a `u64`, with masks that keep them apart.

use super::{Isa, Words};

/// The lowest bit of each of the four words.
const LOW: u64 = 0x0001_0001_0001_0001;
/// The highest bit of each. Sums leave it out, so that no carry crosses into the next word.
const HIGH: u64 = LOW << 15;

#[derive(Clone, Copy)]
pub(crate) struct Portable([u64; 8]);

impl Portable {
    #[inline(always)]
    fn zip_with(mut self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        for index in 0..8 {
            self.0[index] = join(self.0[index], other.0[index]);
        }
        self
    }
}

impl Isa for Portable {
    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self([u64::from(word) * LOW; 8])
    }

    #[inline(always)]
    fn load(words: &Words) -> Self {
        Self(words.fours())
    }

    #[inline(always)]
    fn store(self) -> Words {
        let mut words = Words::default();
        for (four, packed) in words.0.as_chunks_mut().0.iter_mut().zip(self.0) {
            *four = [
                packed as u16,
                (packed >> 16) as u16,
                (packed >> 32) as u16,
                (packed >> 48) as u16,
            ];
        }
        words
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip_with(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip_with(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip_with(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip_with(other, |a, b| ((a & !HIGH) + (b & !HIGH)) ^ ((a ^ b) & HIGH))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip_with(other, |a, b| ((a | HIGH) - (b & !HIGH)) ^ (!(a ^ b) & HIGH))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.zip_with(Self::splat((0xffff_u32 << bits) as u16), |a, kept| {
            (a << bits) & kept
        })
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.zip_with(Self::splat((0xffff_u32 >> bits) as u16), |a, kept| {
            (a >> bits) & kept
        })
    }

    #[inline(always)]
    fn zero_mask(self) -> Self {
        self.zip_with(self, |a, _| {
            // The sum carries into a word's highest bit if any lower bit is set.
            let is_nonzero = ((a & !HIGH) + !HIGH) | a;
            let is_zero = (!is_nonzero & HIGH) >> 15;
            is_zero * 0xffff
        })
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.zip_with(self, |a, _| {
            let twos = a - ((a >> 1) & (0x5555 * LOW));
            let fours = (twos & (0x3333 * LOW)) + ((twos >> 2) & (0x3333 * LOW));
            let eights = (fours + (fours >> 4)) & (0x0f0f * LOW);
            (eights + (eights >> 8)) & (0x1f * LOW)
        })
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.into_iter().fold(0, |all, four| all | four) != 0
    }

    #[inline(always)]
    fn words_before(mut self) -> Self {
        for plane in self.0.as_chunks_mut().0 {
            let [low, high] = *plane;
            *plane = [low << 16, (high << 16) | (low >> 48)];
        }
        self
    }

    #[inline(always)]
    fn words_after(mut self) -> Self {
        for plane in self.0.as_chunks_mut().0 {
            let [low, high] = *plane;
            *plane = [(low >> 16) | (high << 48), high >> 16];
        }
        self
    }

    #[inline(always)]
    fn merge_planes(self) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0;
        let low = a | c | e | g;
        let high = b | d | f | h;
        Self([low, high, low, high, low, high, low, high])
    }
}
