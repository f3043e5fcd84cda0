//! The vector as four registers of WebAssembly SIMD, each of which is one plane.

use std::arch::wasm32::*;

use super::{Isa, Words};

#[derive(Clone, Copy)]
pub(crate) struct Simd128([v128; 4]);

impl Simd128 {
    #[inline(always)]
    fn map(self, change: impl Fn(v128) -> v128) -> Self {
        let [a, b, c, d] = self.0;
        Self([change(a), change(b), change(c), change(d)])
    }

    #[inline(always)]
    fn zip_with(self, other: Self, join: impl Fn(v128, v128) -> v128) -> Self {
        let [a, b, c, d] = self.0;
        let [e, f, g, h] = other.0;
        Self([join(a, e), join(b, f), join(c, g), join(d, h)])
    }

    #[inline(always)]
    fn union(self) -> v128 {
        let [a, b, c, d] = self.0;
        v128_or(v128_or(a, b), v128_or(c, d))
    }
}

#[allow(
    clippy::redundant_closure,
    reason = "an intrinsic does not implement `Fn`"
)]
impl Isa for Simd128 {
    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self([u16x8_splat(word); 4])
    }

    #[inline(always)]
    #[allow(unsafe_code, reason = "the standard library has no safe load")]
    fn load(words: &Words) -> Self {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { std::mem::transmute::<Words, Self>(*words) }
    }

    #[inline(always)]
    #[allow(unsafe_code, reason = "the standard library has no safe store")]
    fn store(self) -> Words {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { std::mem::transmute::<Self, Words>(self) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip_with(other, |left, right| v128_and(left, right))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip_with(other, |left, right| v128_or(left, right))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip_with(other, |left, right| v128_xor(left, right))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip_with(other, |left, right| u16x8_add(left, right))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip_with(other, |left, right| u16x8_sub(left, right))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.map(|plane| u16x8_shl(plane, bits))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.map(|plane| u16x8_shr(plane, bits))
    }

    #[inline(always)]
    fn zero_mask(self) -> Self {
        self.zip_with(Self::splat(0), |left, right| u16x8_eq(left, right))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.map(|plane| u16x8_extadd_pairwise_u8x16(u8x16_popcnt(plane)))
    }

    #[inline(always)]
    fn any(self) -> bool {
        v128_any_true(self.union())
    }

    #[inline(always)]
    fn words_before(self) -> Self {
        self.map(|plane| u16x8_shuffle::<7, 8, 9, 10, 11, 12, 13, 14>(u16x8_splat(0), plane))
    }

    #[inline(always)]
    fn words_after(self) -> Self {
        self.map(|plane| u16x8_shuffle::<1, 2, 3, 4, 5, 6, 7, 8>(plane, u16x8_splat(0)))
    }

    #[inline(always)]
    fn merge_planes(self) -> Self {
        Self([self.union(); 4])
    }
}
