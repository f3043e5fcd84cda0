//! The order in which pairs come: 128 of them, shuffled as the eSports games do, then repeated.

use std::sync::Arc;

use super::rules::COLOURS;
use crate::random::{Random, Stream};
use crate::{Setup, Tile};

/// The puyos in a sequence, before it repeats.
const POOL: usize = 256;
/// The eSports games' RNG is a linear congruential generator with these constants.
const RNG_MULTIPLIER: u32 = 0x5D58_8B65;
const RNG_INCREMENT: u32 = 0x26_9EC3;

#[derive(Clone, Debug)]
pub(super) struct Sequence {
    given: Arc<[Tile]>,
    pool: Arc<[u8; POOL]>,
    dealt: usize,
}

impl Sequence {
    pub(super) fn new(setup: &Setup, colours: u8) -> Self {
        let seed = setup.seed();
        // A plain number up to 65535 deals what that seed does in the eSports games.
        let state = match seed.parse::<u16>() {
            Ok(number) if !seed.starts_with('+') => u32::from(number),
            _ => Random::new(seed, Stream::Deal).word(),
        };
        Self {
            given: setup.opening.queue[..].into(),
            pool: pool(state, colours).into(),
            dealt: 0,
        }
    }

    /// The puyo that comes `ahead` places from now.
    pub(super) fn peek(&self, ahead: usize) -> Tile {
        let index = self.dealt + ahead;
        if let Some(&given) = self.given.get(index) {
            return given;
        }
        let colour = self.pool[(index - self.given.len()) % POOL];
        COLOURS[usize::from(colour)]
    }

    /// How much of the given queue is still to come, if one was given.
    pub(super) fn given_left(&self) -> Option<usize> {
        if self.given.is_empty() {
            return None;
        }
        Some(self.given.len().saturating_sub(self.dealt))
    }

    /// Deals the next pair: its axis, and then its child.
    pub(super) fn deal(&mut self) -> [Tile; 2] {
        let pair = [self.peek(0), self.peek(1)];
        self.dealt += 2;
        pair
    }
}

fn pool(mut state: u32, colours: u8) -> [u8; POOL] {
    let mut draw = || {
        state = state
            .wrapping_mul(RNG_MULTIPLIER)
            .wrapping_add(RNG_INCREMENT);
        state
    };
    // Five draws choose the palette, which we keep fixed.
    for _ in 0..5 {
        draw();
    }
    // The pools of fewer colours are shuffled first, from the same RNG.
    let three_colours = shuffled(3, &mut draw);
    let mut pool = three_colours;
    for colours in 4..=colours {
        pool = shuffled(colours, &mut draw);
    }
    // The first two pairs have at most three colours.
    pool[..4].copy_from_slice(&three_colours[..4]);
    pool
}

/// Shuffles in three passes, which swap puyos between neighbouring blocks of 16, 32 and then 64.
fn shuffled(colours: u8, draw: &mut impl FnMut() -> u32) -> [u8; POOL] {
    let mut pool = std::array::from_fn(|index| index as u8 % colours);
    for bits in 4..=6 {
        let size = 1 << bits;
        for block in (0..POOL - size).step_by(size) {
            for _ in 0..size / 2 {
                let here = block + (draw() >> (32 - bits)) as usize;
                let there = block + size + (draw() >> (32 - bits)) as usize;
                pool.swap(here, there);
            }
        }
    }
    pool
}
