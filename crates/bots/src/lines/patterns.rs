//! What a window or a patch of three by three cells can hold, with symmetries taken out. The stored
//! weights depend on the order in which these are numbered.

use std::sync::LazyLock;

use super::geometry::{COLOUR_BITS, LINE_LENGTH};

/// How many patterns there are.
pub(super) const PATTERNS: usize = 117;
/// How many ways three by three cells can be free or not, turns and mirrors aside.
pub(super) const PATCHES: usize = 102;

/// What a window holds, whatever the colours are called and whichever way it is read.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    /// Which of the [`PATTERNS`] it is.
    pub(super) index: u8,
    /// Its commonest colour.
    pub(super) colour: u8,
    /// How many balls have that colour.
    pub(super) alike: u8,
}

/// The colours in a window, with 0 for an empty cell.
type Colours = [u8; LINE_LENGTH];

/// The pattern of each window code.
pub(super) static PATTERN: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    let mut known = Vec::new();
    let mut patterns = Vec::new();
    for code in 0..1_usize << (COLOUR_BITS * LINE_LENGTH) {
        let colours: Colours =
            std::array::from_fn(|cell| ((code >> (COLOUR_BITS * cell)) & 0b111) as u8);
        let mut reversed = colours;
        reversed.reverse();
        let count = |colour: u8| {
            let is_alike = |&cell: &u8| cell == colour && cell > 0;
            colours.into_iter().filter(is_alike).count() as u8
        };
        let commonest = colours.into_iter().max_by_key(|&colour| count(colour));
        let colour = commonest.unwrap_or(0);
        patterns.push(Pattern {
            index: intern(&mut known, renamed(colours).min(renamed(reversed))),
            colour,
            alike: count(colour),
        });
    }
    patterns
});

/// Names each colour after the first cell that has it, counted from 1.
fn renamed(colours: Colours) -> Colours {
    colours.map(
        |colour| match colours.iter().position(|&cell| cell == colour) {
            Some(first) if colour > 0 => first as u8 + 1,
            _ => 0,
        },
    )
}

/// Which of the [`PATCHES`] a patch is, by its free cells as nine bits, row by row.
pub(super) static PATCH: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut known = Vec::new();
    let mut patches = Vec::new();
    for free in 0..1 << 9 {
        let canonical = (0..8).map(|symmetry| image(free, symmetry)).min();
        patches.push(intern(&mut known, canonical));
    }
    patches
});

/// A patch under one of the square's eight symmetries, whose three bits choose the steps.
fn image(free: usize, symmetry: usize) -> usize {
    const FLIP_Y: usize = 0b001;
    const FLIP_X: usize = 0b010;
    const TRANSPOSE: usize = 0b100;

    let mut image = 0;
    for cell in (0..9).filter(|cell| (free >> cell) & 1 != 0) {
        let mut x = cell % 3;
        let mut y = cell / 3;
        if symmetry & TRANSPOSE != 0 {
            std::mem::swap(&mut x, &mut y);
        }
        if symmetry & FLIP_X != 0 {
            x = 2 - x;
        }
        if symmetry & FLIP_Y != 0 {
            y = 2 - y;
        }
        image |= 1 << (3 * y + x);
    }
    image
}

/// The index of a value among the known ones, which it joins if it is new.
fn intern<T: PartialEq>(known: &mut Vec<T>, value: T) -> u8 {
    if let Some(index) = known.iter().position(|other| *other == value) {
        return index as u8;
    }
    known.push(value);
    (known.len() - 1) as u8
}
