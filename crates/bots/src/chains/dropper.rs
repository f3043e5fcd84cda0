//! The kernel for one pair at a time, as a depth-first solver needs it.

use tilefall_rules::{Grid, Rules, Tile};

use super::field::{COLUMNS, Chain, Field, Heights, LoadedField};
use super::frame::{Frame, Landing, Spot};
use crate::simd::{Isa, dispatch};
use crate::{Path, Unsupported};

/// How many there are of each puyo, by [`puyo_of`](super::puyo_of).
pub type Census = [u8; 6];

/// A settled field, with its outline and the number of each puyo in it.
#[derive(Clone, Copy, Debug)]
pub struct Pile {
    field: Field,
    heights: Heights,
    census: Census,
}

impl Pile {
    /// The puyos of a board that [`Dropper::new`] has taken the rules of.
    pub fn of(board: &Grid<Tile>) -> Self {
        let field = Field::of(board);
        let mut heights = [0; COLUMNS];
        for (pos, _) in board.filled() {
            heights[pos.x as usize] += 1;
        }
        Self {
            census: census_of(&field),
            field,
            heights,
        }
    }

    /// The puyos in each column.
    pub fn heights(&self) -> &[u8] {
        &self.heights
    }

    /// How many there are of each puyo.
    pub fn census(&self) -> Census {
        self.census
    }

    /// Words that tell it from any other pile. Each plane has two, with 16 bits to a column.
    #[inline]
    pub fn words(&self) -> [u64; 12] {
        self.field.words()
    }
}

#[inline(always)]
fn census_of(field: &Field) -> Census {
    let words = field.words();
    std::array::from_fn(|puyo| {
        let count = words[2 * puyo].count_ones() + words[2 * puyo + 1].count_ones();
        count as u8
    })
}

/// Drops pairs on piles, and runs their chains.
#[derive(Clone, Copy)]
pub struct Dropper {
    path: Path,
    frame: Frame,
}

impl Dropper {
    /// A dropper for these rules, if the kernel takes them.
    pub fn new(rules: &Rules) -> Result<Self, Unsupported> {
        Ok(Self {
            path: Path::best(),
            frame: Frame::new(rules)?,
        })
    }

    /// Lists every way for a pair to come to rest, in place of what the list held.
    pub fn landings(&self, pile: &Pile, is_double: bool, list: &mut Vec<Landing>) {
        let reach = self.frame.unhurried_reach(&pile.heights);
        self.frame
            .landings_within(reach, &pile.heights, is_double, list);
    }

    /// Whether a pair can get to all of some columns.
    #[inline]
    pub fn reaches(&self, pile: &Pile, columns: [u8; 2]) -> bool {
        let is_low = |&height: &u8| height < self.frame.rows;
        if pile.heights.iter().all(is_low) {
            return true;
        }
        let reach = self.frame.unhurried_reach(&pile.heights);
        columns.iter().all(|&x| reach.contains(&x.into()))
    }

    /// Puts a pair in its place. A puyo above the hidden row vanishes.
    #[inline]
    pub fn put(&self, pile: &mut Pile, landing: Landing, puyos: [usize; 2]) {
        for (spot, puyo) in landing.into_iter().zip(puyos) {
            self.put_one(pile, spot, puyo);
        }
    }

    /// The same for one puyo.
    #[inline]
    pub fn put_one(&self, pile: &mut Pile, spot: Spot, puyo: usize) {
        if spot.y <= self.frame.rows {
            pile.field.put(spot.x.into(), spot.y, puyo);
            pile.heights[usize::from(spot.x)] += 1;
            pile.census[puyo] += 1;
        }
    }

    /// Runs the chain. `on_step` is given the number of each puyo that a step has popped.
    #[inline]
    pub fn run_chain(&self, pile: &mut Pile, on_step: impl FnMut(Census)) -> Chain {
        run_chain(self.path, pile, self.frame.rows, on_step)
    }

    /// Whether a puyo rests where the next pair would enter.
    #[inline]
    pub fn is_blocked(&self, pile: &Pile) -> bool {
        pile.heights[self.frame.entry] >= self.frame.rows
    }
}

dispatch! {
    fn run_chain(pile: &mut Pile, rows: u8, on_step: impl FnMut(Census)) -> Chain = run_chain_on;
}

#[inline(always)]
fn run_chain_on<I: Isa>(pile: &mut Pile, rows: u8, mut on_step: impl FnMut(Census)) -> Chain {
    let mut loaded = LoadedField::<I>::new(&pile.field, rows);
    let mut chain = Chain::default();
    while loaded.pop::<true>(&mut chain) {
        pile.field = loaded.store();
        let left = census_of(&pile.field);
        on_step(std::array::from_fn(|puyo| pile.census[puyo] - left[puyo]));
        pile.census = left;
    }
    if chain.steps > 0 {
        pile.heights = loaded.heights();
    }
    chain
}
