//! The vector on any processor: four words to a `u64`, with masks that keep them apart.

use super::{Isa, Words};

const LOW: u64 = 0x0001_0001_0001_0001;
const HIGH: u64 = LOW << 15;

#[derive(Clone, Copy)]
pub(crate) struct Portable([u64; 8]);

impl Portable {
    #[inline(always)]
    fn with(mut self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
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
        for (four, own) in words.0.as_chunks_mut().0.iter_mut().zip(self.0) {
            *four = [
                own as u16,
                (own >> 16) as u16,
                (own >> 32) as u16,
                (own >> 48) as u16,
            ];
        }
        words
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.with(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.with(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.with(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.with(other, |a, b| ((a & !HIGH) + (b & !HIGH)) ^ ((a ^ b) & HIGH))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.with(other, |a, b| ((a | HIGH) - (b & !HIGH)) ^ (!(a ^ b) & HIGH))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.with(Self::splat((0xffff_u32 << bits) as u16), |a, kept| {
            a << bits & kept
        })
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.with(Self::splat((0xffff_u32 >> bits) as u16), |a, kept| {
            a >> bits & kept
        })
    }

    #[inline(always)]
    fn zeros(self) -> Self {
        self.with(self, |a, _| {
            ((!(((a & !HIGH) + !HIGH) | a) & HIGH) >> 15) * 0xffff
        })
    }

    #[inline(always)]
    fn ones(self) -> Self {
        self.with(self, |a, _| {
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
    fn beside(self) -> (Self, Self) {
        let (mut before, mut after) = (self, self);
        for (plane, &[low, high]) in self.0.as_chunks().0.iter().enumerate() {
            before.0.as_chunks_mut().0[plane] = [low << 16, high << 16 | low >> 48];
            after.0.as_chunks_mut().0[plane] = [low >> 16 | high << 48, high >> 16];
        }
        (before, after)
    }

    #[inline(always)]
    fn fold(self) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0;
        let (low, high) = (a | c | e | g, b | d | f | h);
        Self([low, high, low, high, low, high, low, high])
    }
}
