//! The kinds of position that the coach is measured on.

use std::ops::RangeInclusive;

use tilefall_coach::review::Turn;
use tilefall_rules::GameKind;

use super::play_out::{self, PlayOuts};

pub(super) struct Suite {
    pub(super) name: &'static str,
    pub(super) game: GameKind,
    pub(super) mode: &'static str,
    /// The level that a match is played against. With none, each plays its equal, as in Chains a
    /// stronger one would end the game before there is anything to judge.
    pub(super) opponent: Option<&'static str>,
    /// The games that each level plays, and the moves of each.
    pub(super) games: u32,
    pub(super) moves: u32,
    /// The weakest level from whose games positions are taken.
    pub(super) weakest: usize,
    /// The filled cells of those positions.
    filled: RangeInclusive<usize>,
    /// The nodes of a strong move: several times those of a review.
    pub(super) strong_nodes: u64,
    pub(super) play_outs: PlayOuts,
}

impl Suite {
    pub(super) fn has(&self, turn: &Turn) -> bool {
        self.filled.contains(&turn.visible.board.filled().count())
    }
}

const fn blocks(name: &'static str, mode: &'static str, play_outs: PlayOuts) -> Suite {
    Suite {
        name,
        game: GameKind::Blocks,
        mode,
        opponent: Some("12"),
        games: 8,
        moves: 70,
        weakest: 12,
        filled: 0..=200,
        strong_nodes: 1_000_000,
        play_outs,
    }
}

/// Until a field has a chain in it, play-outs find hardly any move bad.
const fn chains(name: &'static str, mode: &'static str, play_outs: PlayOuts) -> Suite {
    Suite {
        name,
        game: GameKind::Chains,
        mode,
        opponent: None,
        games: 3,
        moves: 36,
        weakest: 16,
        filled: 30..=72,
        strong_nodes: 150_000,
        play_outs,
    }
}

const fn lines(name: &'static str, filled: RangeInclusive<usize>, play_outs: PlayOuts) -> Suite {
    Suite {
        name,
        game: GameKind::Lines,
        mode: "practice",
        opponent: None,
        games: 4,
        moves: 60,
        weakest: 1,
        filled,
        strong_nodes: 40_000,
        play_outs,
    }
}

pub(super) static SUITES: [Suite; 8] = [
    blocks("blocks-practice", "practice", play_out::ATTACK),
    blocks("blocks-sprint", "sprint", play_out::LOW_STACK),
    blocks("blocks-dig", "dig-100", play_out::DIG),
    blocks("blocks-versus", "versus", play_out::ATTACK),
    chains("chains-practice", "practice", play_out::CHAIN),
    chains("chains-versus", "versus", play_out::CHAIN_IN_A_MATCH),
    lines("lines-sparse", 0..=20, play_out::SPARSE_BOARD),
    lines("lines-crowded", 40..=75, play_out::CROWDED_BOARD),
];
