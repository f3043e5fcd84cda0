//! The one table of what differs by game. Outside the games' modules, nothing else asks which game
//! this is.

use tilefall_rules::{GameKind, Rules};

use crate::ladder::{self, Ladder};
use crate::unsupported::Need;
use crate::{Question, Search, Unsupported, blocks, chains, lines};

type StartSearch = fn(&Question) -> Result<Box<dyn Search>, Unsupported>;

/// How one game's bot plays.
pub(crate) struct Spec {
    pub(crate) start_search: StartSearch,
    pub(crate) ladder: &'static Ladder,
}

impl Spec {
    pub(crate) fn of(rules: &Rules) -> Result<&'static Self, Unsupported> {
        Self::of_game(rules.game())
    }

    pub(crate) fn of_game(game: GameKind) -> Result<&'static Self, Unsupported> {
        match game {
            GameKind::Blocks => Ok(&BLOCKS),
            GameKind::Chains => Ok(&CHAINS),
            GameKind::Lines => Ok(&LINES),
            game => Err(Unsupported::new(game, Need::Spec)),
        }
    }
}

static BLOCKS: Spec = Spec {
    start_search: |question| Ok(Box::new(blocks::Beam::new(question)?)),
    ladder: &ladder::BLOCKS,
};

static CHAINS: Spec = Spec {
    start_search: |question| Ok(Box::new(chains::Beam::new(question)?)),
    ladder: &ladder::CHAINS,
};

static LINES: Spec = Spec {
    start_search: lines::start_search,
    ladder: &ladder::LINES,
};
