//! Why a move was worse than another: a fact that is true of it, and not of the better one.

use tilefall_rules::{Grid, Rules, Tile, Visible};

use crate::Move;
use crate::moves::AfterMove;

/// Why a move was worse than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It fills the place where the next piece or pair enters.
    BlocksEntry,
    /// It roofs over a shaft of three rows or more.
    CoversWell,
    /// It covers so many more empty cells.
    LeavesHoles(u32),
    /// It adds cells over the highest hole.
    BuriesHole,
    /// The other move is a T-spin of so many rows.
    MissesSpin(u32),
    /// The other move clears four rows.
    MissesQuad,
    /// The other move empties the board.
    MissesPerfectClear,
    /// The other move's line has a perfect clear at the move with this number, and this one's has
    /// none.
    PerfectClearAhead(u32),
    /// The other move's line has a T-spin double or triple at the move with this number, and this
    /// one's has none.
    SpinAhead(u32),
    /// It clears rows plainly, and so ends a B2B.
    BreaksBackToBack,
    /// It fires a chain of so many steps, where one of so many was there.
    FiresShort(u32, u32),
    /// One or two puyos could set off a chain of so many steps before it, and cannot after.
    BuriesTrigger(u32),
    /// Nuisance is coming, and the other move answers with a chain of so many steps.
    MissesCounter(u32),
    /// A line lacked one ball, which could get there before it and cannot after.
    CutsOffFour,
    /// The other move makes a line.
    MissesLine,
    /// It parts so many more free cells from the rest.
    WallsIn(u32),
    /// A puzzle could be solved before it, and cannot be after.
    LosesGoal,
}

/// A played move beside the best one, in the position that both start from.
pub(crate) struct Comparison<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) before: &'a Visible,
    pub(crate) played: Outcome<'a>,
    pub(crate) best: Outcome<'a>,
}

impl Comparison<'_> {
    /// Whether something is true of the played move and not of the best.
    pub(crate) fn only_played(&self, is_true: impl Fn(&Outcome<'_>) -> bool) -> bool {
        is_true(&self.played) && !is_true(&self.best)
    }

    /// Whether something is true of the best move and not of the played one.
    pub(crate) fn only_best(&self, is_true: impl Fn(&Outcome<'_>) -> bool) -> bool {
        is_true(&self.best) && !is_true(&self.played)
    }
}

/// A move, with the fields of its [`AfterMove`].
pub(crate) struct Outcome<'a> {
    pub(crate) choice: &'a Move,
    pub(crate) board: Grid<Tile>,
    pub(crate) cleared: u32,
}

impl<'a> Outcome<'a> {
    pub(crate) fn new(choice: &'a Move, after: AfterMove) -> Self {
        Self {
            choice,
            board: after.board,
            cleared: after.cleared,
        }
    }
}
