//! The vector as one AVX-512 register, or as two of AVX2.

#![allow(unsafe_code, reason = "the processor's own instructions")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Isa, Words};

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

pub(super) fn has_avx512() -> bool {
    has_avx2()
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512bitalg")
}

/// Defines methods of [`Isa`] whose bodies call intrinsics.
macro_rules! operations {
    ($(fn $name:ident $parameters:tt -> $out:ty { $($body:tt)* })*) => {$(
        #[inline(always)]
        fn $name $parameters -> $out {
            // SAFETY: only `dispatch!` names these types, once it has found the processor's
            // features. Each is 64 bytes of plain integers, as `Words` is.
            unsafe { $($body)* }
        }
    )*};
}

/// Applies an intrinsic to both registers of each [`Avx2`] operand.
macro_rules! halves {
    ($operation:expr, $($vector:expr),*) => {
        Self([$operation($($vector.0[0]),*), $operation($($vector.0[1]),*)])
    };
}

#[derive(Clone, Copy)]
pub(crate) struct Avx512(__m512i);

impl Isa for Avx512 {
    operations! {
        fn splat(word: u16) -> Self { Self(_mm512_set1_epi16(word as i16)) }
        fn load(words: &Words) -> Self { transmute::<Words, Self>(*words) }
        fn store(self) -> Words { transmute::<Self, Words>(self) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi16(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm512_sub_epi16(self.0, other.0)) }
        fn shl(self, bits: u32) -> Self { Self(_mm512_sllv_epi16(self.0, Self::splat(bits as u16).0)) }
        fn shr(self, bits: u32) -> Self { Self(_mm512_srlv_epi16(self.0, Self::splat(bits as u16).0)) }
        fn zero_mask(self) -> Self { Self(_mm512_movm_epi16(_mm512_testn_epi16_mask(self.0, self.0))) }
        fn count_ones(self) -> Self { Self(_mm512_popcnt_epi16(self.0)) }
        fn any(self) -> bool { _mm512_test_epi32_mask(self.0, self.0) != 0 }
        fn words_before(self) -> Self { Self(_mm512_bslli_epi128::<2>(self.0)) }
        fn words_after(self) -> Self { Self(_mm512_bsrli_epi128::<2>(self.0)) }
        fn merge_planes(self) -> Self {
            let two = self.or(Self(_mm512_shuffle_i64x2::<0b10_11_00_01>(self.0, self.0)));
            two.or(Self(_mm512_shuffle_i64x2::<0b01_00_11_10>(two.0, two.0)))
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Avx2([__m256i; 2]);

impl Isa for Avx2 {
    operations! {
        fn splat(word: u16) -> Self { Self([_mm256_set1_epi16(word as i16); 2]) }
        fn load(words: &Words) -> Self { transmute::<Words, Self>(*words) }
        fn store(self) -> Words { transmute::<Self, Words>(self) }
        fn and(self, other: Self) -> Self { halves!(_mm256_and_si256, self, other) }
        fn or(self, other: Self) -> Self { halves!(_mm256_or_si256, self, other) }
        fn xor(self, other: Self) -> Self { halves!(_mm256_xor_si256, self, other) }
        fn add(self, other: Self) -> Self { halves!(_mm256_add_epi16, self, other) }
        fn sub(self, other: Self) -> Self { halves!(_mm256_sub_epi16, self, other) }
        fn shl(self, bits: u32) -> Self {
            let bits = _mm_cvtsi32_si128(bits as i32);
            Self([_mm256_sll_epi16(self.0[0], bits), _mm256_sll_epi16(self.0[1], bits)])
        }
        fn shr(self, bits: u32) -> Self {
            let bits = _mm_cvtsi32_si128(bits as i32);
            Self([_mm256_srl_epi16(self.0[0], bits), _mm256_srl_epi16(self.0[1], bits)])
        }
        fn zero_mask(self) -> Self { halves!(_mm256_cmpeq_epi16, self, Self::splat(0)) }
        fn count_ones(self) -> Self {
            // AVX2 has no popcount, so each nibble's count is looked up in a table.
            let table = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let table = Self([_mm256_broadcastsi128_si256(table); 2]);
            let nibbles = Self::splat(0x0f0f);
            let low = halves!(_mm256_shuffle_epi8, table, self.and(nibbles));
            let high = halves!(_mm256_shuffle_epi8, table, self.shr(4).and(nibbles));
            let bytes = low.add(high);
            halves!(_mm256_maddubs_epi16, bytes, Self::splat(0x0101))
        }
        fn any(self) -> bool {
            let both = _mm256_or_si256(self.0[0], self.0[1]);
            _mm256_testz_si256(both, both) == 0
        }
        fn words_before(self) -> Self { halves!(_mm256_bslli_epi128::<2>, self) }
        fn words_after(self) -> Self { halves!(_mm256_bsrli_epi128::<2>, self) }
        fn merge_planes(self) -> Self {
            let two = _mm256_or_si256(self.0[0], self.0[1]);
            Self([_mm256_or_si256(two, _mm256_permute2x128_si256::<1>(two, two)); 2])
        }
    }
}
