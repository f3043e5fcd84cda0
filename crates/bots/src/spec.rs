//! The one table of what differs by game. Outside the games' modules, nothing else asks which game
//! this is.

use tilefall_rules::{Cell, GameKind, Grid, Rules, Tile, Visible};

use crate::ladder::{self, Ladder};
use crate::moves::AfterMove;
use crate::reason::{Comparison, Reason};
use crate::unsupported::Need;
use crate::{Move, Question, Search, Unsupported, blocks, chains, lines};

type StartSearch = fn(&Question) -> Result<Box<dyn Search>, Unsupported>;
type Landing = fn(&Grid<Tile>, &[Cell]) -> Vec<Cell>;
type ReasonAhead = fn(&Rules, &Grid<Tile>, played: &[Move], best: &[Move]) -> Option<Reason>;

/// How one game's bot plays, and how its coach judges.
pub(crate) struct Spec {
    pub(crate) start_search: StartSearch,
    pub(crate) ladder: &'static Ladder,

    /// Where the cells of a lock come to rest on the board as it was before.
    pub(crate) landing: Landing,
    /// Makes a move on a plain board, and clears what it completes.
    pub(crate) after: fn(&Rules, &Grid<Tile>, &Move) -> AfterMove,

    /// The nodes of each search in a review.
    pub(crate) review_nodes: u64,
    /// A review checks the best move's lead again with up to this many shorter queues.
    pub(crate) shorter_queues: usize,
    /// The lead that makes the played move a mistake, given the value of the best one. These scales
    /// come from `cargo xtask bench review`.
    pub(crate) mistake_lead: fn(&Rules, &Visible, best_value: i32) -> i32,
    /// Whether a move that leaves no visible harm has only passed up a gain, and so is no blunder.
    pub(crate) blunders_need_a_reason: bool,
    /// The first fact on the board that sets a played move apart from the best.
    pub(crate) reason: fn(&Comparison<'_>) -> Option<Reason>,
    /// What the best line reaches in later moves, and the played one does not.
    pub(crate) reason_ahead: Option<ReasonAhead>,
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
    landing: |_, cells| cells.to_vec(),
    after: blocks::coach::after,
    review_nodes: 200_000,
    shorter_queues: 3,
    mistake_lead: |rules, visible, _| {
        // The bot stacks for a future that the last rows of a race do not have.
        if blocks::coach::is_near_goal(rules, visible) {
            1200
        } else {
            400
        }
    },
    blunders_need_a_reason: true,
    reason: blocks::coach::reason,
    reason_ahead: Some(blocks::coach::reason_ahead),
};

static CHAINS: Spec = Spec {
    start_search: |question| Ok(Box::new(chains::Beam::new(question)?)),
    ladder: &ladder::CHAINS,
    landing: chains::coach::landing,
    after: chains::coach::after,
    review_nodes: 30_000,
    shorter_queues: 0,
    mistake_lead: |_, _, best_value| best_value.max(20_000) / 6,
    blunders_need_a_reason: false,
    reason: chains::coach::reason,
    reason_ahead: None,
};

static LINES: Spec = Spec {
    start_search: lines::start_search,
    ladder: &ladder::LINES,
    landing: |_, cells| cells.to_vec(),
    after: |_, board, choice| lines::coach::after(board, choice),
    review_nodes: 4_000,
    shorter_queues: 0,
    mistake_lead: |_, _, _| 140,
    blunders_need_a_reason: false,
    reason: lines::coach::reason,
    reason_ahead: None,
};
