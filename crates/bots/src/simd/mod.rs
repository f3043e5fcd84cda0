//! Thirty-two words of 16 bits, worked on at once. A kernel is written once over [`Vector`], and
//! [`dispatch`] compiles it for each instruction set.

#[cfg(not(target_feature = "simd128"))]
mod portable;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

#[cfg(not(target_feature = "simd128"))]
pub(crate) use self::portable::Portable;
// A module cannot ask the browser what it has, so one that is built with SIMD has no other path.
#[cfg(target_feature = "simd128")]
pub(crate) use self::wasm::Simd128 as Portable;
#[cfg(target_arch = "x86_64")]
pub(crate) use self::x86::{Avx2, Avx512};

pub(crate) const LANES: usize = 32;

/// A vector in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Words(pub(crate) [u16; LANES]);

impl Words {
    /// The words packed four to a `u64`, the first in the lowest bits.
    #[inline(always)]
    pub(crate) fn fours(&self) -> [u64; 8] {
        let four = |words: &[u16; 4]| {
            words
                .iter()
                .rfold(0, |four, &word| four << 16 | u64::from(word))
        };
        std::array::from_fn(|index| four(&self.0.as_chunks().0[index]))
    }
}

/// One instruction set's operations, word by word. [`Vector`] says what each does. Eight words in a
/// row are a *plane*.
pub(crate) trait Isa: Copy {
    fn splat(word: u16) -> Self;
    fn load(words: &Words) -> Self;
    fn store(self) -> Words;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    fn zero_mask(self) -> Self;
    fn count_ones(self) -> Self;
    fn any(self) -> bool;
    fn words_before(self) -> Self;
    fn words_after(self) -> Self;
    fn merge_planes(self) -> Self;
}

/// A vector in registers.
#[derive(Clone, Copy)]
pub(crate) struct Vector<I>(I);

macro_rules! operators {
    ($($operator:ident $method:ident($other:ty) = |$a:ident, $b:ident| $value:expr;)*) => {$(
        impl<I: Isa> $operator<$other> for Vector<I> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $other) -> Self {
                let $a = self.0;
                Self($value)
            }
        }
    )*};
}

operators! {
    BitAnd bitand(Self) = |a, b| a.and(b.0);
    BitOr bitor(Self) = |a, b| a.or(b.0);
    BitXor bitxor(Self) = |a, b| a.xor(b.0);
    Add add(Self) = |a, b| a.add(b.0);
    Sub sub(Self) = |a, b| a.sub(b.0);
    Shl shl(u32) = |a, bits| a.shl(bits);
    Shr shr(u32) = |a, bits| a.shr(bits);
}

impl<I: Isa> Not for Vector<I> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(!0)
    }
}

impl<I: Isa> Vector<I> {
    #[inline(always)]
    pub(crate) fn splat(word: u16) -> Self {
        Self(I::splat(word))
    }

    #[inline(always)]
    pub(crate) fn load(words: &Words) -> Self {
        Self(I::load(words))
    }

    #[inline(always)]
    pub(crate) fn store(self) -> Words {
        self.0.store()
    }

    /// All ones in each word that is zero.
    #[inline(always)]
    pub(crate) fn zero_mask(self) -> Self {
        Self(self.0.zero_mask())
    }

    /// 1 in each word that is not zero.
    #[inline(always)]
    pub(crate) fn one_if_any(self) -> Self {
        !self.zero_mask() & Self::splat(1)
    }

    /// The number of bits that are set in each word.
    #[inline(always)]
    pub(crate) fn count_ones(self) -> Self {
        Self(self.0.count_ones())
    }

    /// Whether any bit of any word is set.
    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        self.0.any()
    }

    /// Each word's lowest set bit.
    #[inline(always)]
    pub(crate) fn lowest_bit(self) -> Self {
        self & (Self::splat(0) - self)
    }

    /// The bits of `yes` where this is set, and of `no` elsewhere.
    #[inline(always)]
    pub(crate) fn select(self, yes: Self, no: Self) -> Self {
        (self & yes) | (!self & no)
    }

    /// In each word, the word before it in its plane. A plane's first word gets 0.
    #[inline(always)]
    pub(crate) fn words_before(self) -> Self {
        Self(self.0.words_before())
    }

    /// In each word, the word after it in its plane. A plane's last word gets 0.
    #[inline(always)]
    pub(crate) fn words_after(self) -> Self {
        Self(self.0.words_after())
    }

    /// The union of the four planes, in each plane.
    #[inline(always)]
    pub(crate) fn merge_planes(self) -> Self {
        Self(self.0.merge_planes())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// An instruction set that this processor has been found to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path(InstructionSet);

impl Path {
    /// All that this processor has, the slowest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        let sets = [
            Some(InstructionSet::Portable),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(InstructionSet::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512().then_some(InstructionSet::Avx512),
        ];
        sets.into_iter().flatten().map(Self)
    }

    /// The fastest that this processor has.
    pub fn best() -> Self {
        Self::all()
            .next_back()
            .unwrap_or(Self(InstructionSet::Portable))
    }

    /// `portable`, `avx2` or `avx512`.
    pub fn name(self) -> String {
        format!("{:?}", self.0).to_lowercase()
    }

    pub(crate) fn set(self) -> InstructionSet {
        self.0
    }
}

/// Defines a function that runs a generic kernel on a [`Path`]. The kernel and all that it calls
/// must be `#[inline(always)]`, with no vectors in closures, or it is compiled for the baseline.
macro_rules! dispatch {
    ($(#[$doc:meta])* $vis:vis fn $name:ident($($arg:ident: $type:ty),* $(,)?) $(-> $out:ty)? = $kernel:ident;) => {
        $(#[$doc])*
        #[allow(unsafe_code, reason = "calls code that is compiled for more than the baseline")]
        $vis fn $name(path: $crate::Path, $($arg: $type),*) $(-> $out)? {
            use $crate::simd::InstructionSet;

            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn avx2($($arg: $type),*) $(-> $out)? {
                $kernel::<$crate::simd::Avx2>($($arg),*)
            }

            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx512bw,avx512vl,avx512vbmi2,avx512bitalg,bmi1,bmi2,lzcnt,popcnt")]
            fn avx512($($arg: $type),*) $(-> $out)? {
                $kernel::<$crate::simd::Avx512>($($arg),*)
            }

            match path.set() {
                InstructionSet::Portable => $kernel::<$crate::simd::Portable>($($arg),*),
                #[cfg(target_arch = "x86_64")]
                // SAFETY: a `Path` is only made for features that the processor has.
                InstructionSet::Avx2 => unsafe { avx2($($arg),*) },
                #[cfg(target_arch = "x86_64")]
                // SAFETY: a `Path` is only made for features that the processor has.
                InstructionSet::Avx512 => unsafe { avx512($($arg),*) },
            }
        }
    };
}

pub(crate) use dispatch;
