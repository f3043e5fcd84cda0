//! The order in which pieces come.

use std::collections::VecDeque;

use super::Rules;
use super::rules::Dealing;
use crate::Setup;
use crate::random::{Random, Stream};

/// Deals indices into the rules' list of pieces.
#[derive(Clone, Debug)]
pub(super) struct Dealer {
    queue: VecDeque<u8>,
    random: Random,
    drawn_last: Option<u8>,
}

impl Dealer {
    pub(super) fn new(rules: &Rules, setup: &Setup) -> Self {
        let given = setup.opening.queue.iter();
        let queue = given.filter_map(|&name| rules.index_of(name)).collect();
        Self {
            queue,
            random: Random::new(setup.seed(), Stream::Deal),
            drawn_last: None,
        }
    }

    pub(super) fn deal(&mut self, rules: &Rules) -> u8 {
        while self.queue.len() <= usize::from(rules.previews) {
            match rules.dealer {
                Dealing::Bag => self.add_bag(rules),
                Dealing::Odds => self.add_by_odds(rules),
            }
        }
        self.queue
            .pop_front()
            .expect("the queue has just been filled")
    }

    pub(super) fn coming(&self) -> impl Iterator<Item = u8> {
        self.queue.iter().copied()
    }

    fn add_bag(&mut self, rules: &Rules) {
        let mut bag: Vec<u8> = (0..rules.pieces.len() as u8).collect();
        self.random.shuffle(&mut bag);
        self.queue.extend(bag);
    }

    fn add_by_odds(&mut self, rules: &Rules) {
        let odds: &[u16] = match self.drawn_last {
            Some(last) => &rules.pieces[usize::from(last)].odds,
            None => &[],
        };
        // Without odds, every piece is as likely as any other.
        let weight = |piece: u8| u32::from(odds.get(usize::from(piece)).copied().unwrap_or(1));
        let total_weight = (0..rules.pieces.len() as u8).map(weight).sum();
        let mut ticket = self.random.below(total_weight);
        let mut piece = 0;
        while ticket >= weight(piece) {
            ticket -= weight(piece);
            piece += 1;
        }
        self.drawn_last = Some(piece);
        self.queue.push_back(piece);
    }
}
