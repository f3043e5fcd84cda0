//! The order in which pairs come: 128 of them, shuffled as the eSports games do, then repeated.

use std::sync::Arc;

use super::rules::COLOURS;
use crate::random::{Random, Stream};
use crate::{Setup, Tile};

const POOL: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Sequence {
    given: Arc<[Tile]>,
    pool: Arc<[u8; POOL]>,
    dealt: usize,
}

impl Sequence {
    pub(super) fn new(setup: &Setup, colours: u8) -> Self {
        let seed = setup.seed();
        let esports = seed.parse::<u16>().ok().filter(|_| !seed.starts_with('+'));
        let state = esports.map_or_else(|| Random::new(seed, Stream::Deal).word(), u32::from);
        Self {
            given: setup.opening.queue[..].into(),
            pool: pool(state, colours).into(),
            dealt: 0,
        }
    }

    /// The puyo that comes `ahead` places from now.
    pub(super) fn peek(&self, ahead: usize) -> Tile {
        let index = self.dealt + ahead;
        let from_pool = || COLOURS[usize::from(self.pool[(index - self.given.len()) % POOL])];
        self.given.get(index).copied().unwrap_or_else(from_pool)
    }

    /// How much of the given queue is still to come, if one was given.
    pub(super) fn given_left(&self) -> Option<usize> {
        (!self.given.is_empty()).then(|| self.given.len().saturating_sub(self.dealt))
    }

    /// The axis and the child.
    pub(super) fn deal(&mut self) -> [Tile; 2] {
        let pair = [self.peek(0), self.peek(1)];
        self.dealt += 2;
        pair
    }
}

fn pool(mut state: u32, colours: u8) -> [u8; POOL] {
    let mut draw = || {
        state = state.wrapping_mul(0x5D58_8B65).wrapping_add(0x26_9EC3);
        state
    };
    // Five draws choose the palette, which we keep fixed.
    for _ in 0..5 {
        draw();
    }
    let three = shuffled(3, &mut draw);
    let mut pool = three;
    for colours in 4..=colours {
        pool = shuffled(colours, &mut draw);
    }
    // The first two pairs have at most three colours.
    pool[..4].copy_from_slice(&three[..4]);
    pool
}

/// Three passes, each swapping cells between neighbouring blocks of 16, 32 and then 64.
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
