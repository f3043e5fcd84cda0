//! The order in which pieces come.

use std::collections::VecDeque;

use super::Rules;
use super::rules::Dealing;
use crate::random::{Random, Stream};
use crate::{Setup, Tile};

/// Deals indices into the rules' list of pieces.
#[derive(Clone, Debug)]
pub(super) struct Dealer {
    queue: VecDeque<u8>,
    /// How many of the queue, from its front, the start position gave in their order.
    given_left: usize,
    /// Whether those are all that there is, as in a puzzle.
    is_limited: bool,
    random: Random,
    drawn_last: Option<u8>,
}

impl Dealer {
    pub(super) fn new(rules: &Rules, setup: &Setup) -> Self {
        let indices = |names: &[Tile]| -> Vec<u8> {
            names
                .iter()
                .filter_map(|&name| rules.index_of(name))
                .collect()
        };
        let mut queue = VecDeque::from(indices(&setup.opening.queue));
        let given_left = queue.len();
        let mut random = Random::new(setup.seed(), Stream::Deal);
        let mut rest_of_bag = indices(&setup.opening.bag);
        rest_of_bag.sort_unstable();
        random.shuffle(&mut rest_of_bag);
        queue.extend(rest_of_bag);
        Self {
            queue,
            given_left,
            is_limited: rules.goal.is_some() && given_left > 0,
            random,
            drawn_last: None,
        }
    }

    /// See [`crate::Visible::bag`]. The queue never holds more than one bag past the previews.
    pub(super) fn bag(&self, rules: &Rules) -> Vec<u8> {
        let previews = usize::from(rules.previews);
        if rules.dealer != Dealing::Bag || self.given_left > previews || self.is_limited {
            return Vec::new();
        }
        let mut unseen: Vec<u8> = self.coming().skip(previews).collect();
        if unseen.is_empty() {
            unseen.extend(0..rules.pieces.len() as u8);
        }
        unseen.sort_unstable();
        unseen
    }

    pub(super) fn deal(&mut self, rules: &Rules) -> u8 {
        while self.queue.len() <= usize::from(rules.previews) {
            match rules.dealer {
                Dealing::Bag => self.add_bag(rules),
                Dealing::Odds => self.add_by_odds(rules),
            }
        }
        self.given_left = self.given_left.saturating_sub(1);
        self.queue
            .pop_front()
            .expect("the queue has just been filled")
    }

    pub(super) fn coming(&self) -> impl Iterator<Item = u8> {
        let count = if self.is_limited {
            self.given_left
        } else {
            self.queue.len()
        };
        self.queue.iter().copied().take(count)
    }

    /// Whether a puzzle has dealt its last piece.
    pub(super) fn has_run_out(&self) -> bool {
        self.is_limited && self.given_left == 0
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
