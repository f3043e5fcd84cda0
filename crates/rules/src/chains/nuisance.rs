//! Points turned into attack, and attack turned into falling nuisance (ojama).

use super::{Rules, Tally};
use crate::random::{Random, Stream};
use crate::{Fall, Grid, Millis, Tile};

/// The most nuisance that falls after one move.
const AT_ONCE: u32 = 30;

#[derive(Clone, Debug)]
pub(super) struct Nuisance {
    random: Random,
    /// Points, from drops too, that have not yet made a whole nuisance puyo.
    pub(super) leftover: u64,
}

impl Nuisance {
    pub(super) fn new(seed: &str) -> Self {
        Self {
            random: Random::new(seed, Stream::Garbage),
            leftover: 0,
        }
    }

    /// Counts a step's attack, offsets what is incoming, and returns the excess to send.
    pub(super) fn attack(
        &mut self,
        points: u64,
        now: Millis,
        rules: &Rules,
        tally: &mut Tally,
    ) -> u32 {
        let points = points + self.leftover;
        let target = rules.target_points(now);
        self.leftover = points % target;
        let mut puyos = points / target;
        if tally.all_clear {
            tally.all_clear = false;
            puyos += u64::from(rules.all_clear_nuisance);
        }
        let mut attack = u32::try_from(puyos).unwrap_or(u32::MAX);
        tally.attack = tally.attack.saturating_add(attack);
        for incoming in [&mut tally.announced, &mut tally.incoming] {
            let offset = attack.min(*incoming);
            *incoming -= offset;
            attack -= offset;
        }
        attack
    }

    /// Drops what is due: full rows, and the rest on distinct columns. What has no room is lost.
    pub(super) fn fall(&mut self, field: &mut Grid<Tile>, tally: &mut Tally) -> Vec<Fall> {
        let amount = tally.incoming.min(AT_ONCE);
        tally.incoming -= amount;
        let mut columns: Vec<i32> = (0..field.width()).collect();
        self.random.shuffle(&mut columns);
        land(field, columns.into_iter().cycle().take(amount as usize))
    }
}

/// Drops the nuisance that a puzzle's rules call for once so many pairs are placed.
pub(super) fn drop_for_puzzle(field: &mut Grid<Tile>, rules: &Rules, pairs: u32) -> Vec<Fall> {
    let mut falls = Vec::new();
    for drop in rules.drops.iter().filter(|drop| drop.after == pairs) {
        falls.extend(land(field, columns_of(&drop.columns)));
    }
    falls
}

/// Drops `counts[x]` nuisance puyos on each column `x`.
pub(crate) fn drop_nuisance(field: &mut Grid<Tile>, counts: &[u8]) {
    land(field, columns_of(counts));
}

/// Each column's number, as many times as its count says.
fn columns_of(counts: &[u8]) -> impl Iterator<Item = i32> {
    (0..)
        .zip(counts)
        .flat_map(|(x, &count)| std::iter::repeat_n(x, count.into()))
}

/// Lands one nuisance puyo on each of `columns`. None rests in the top row.
fn land(field: &mut Grid<Tile>, columns: impl Iterator<Item = i32>) -> Vec<Fall> {
    let top = field.height() - 1;
    let mut falls = Vec::new();
    for x in columns {
        if let Some(to) = field.lowest_free(x)
            && to.y < top
        {
            field.put(to, Some(Tile::NUISANCE));
            let rows = (top - to.y) as u32;
            falls.push(Fall { to, rows });
        }
    }
    falls
}

/// Frames for which the field shakes after so many have landed.
pub(super) fn landing_frames(landed: usize) -> u16 {
    match landed {
        0..=3 => 8,
        4..=18 => 24,
        _ => 32,
    }
}
