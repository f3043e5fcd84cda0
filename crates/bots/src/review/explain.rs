//! Moves made on a plain board, where anyone can check the reasons that are given for a verdict.

use tilefall_rules::{Grid, Rules, Tile};

use super::Turn;
use crate::Move;
use crate::moves::AfterMove;
use crate::reason::{Comparison, Outcome, Reason};
use crate::spec::Spec;

impl Move {
    /// What it does to a board. In a game that has no bot, nothing is known to clear.
    pub fn after(&self, rules: &Rules, board: &Grid<Tile>) -> AfterMove {
        match Spec::of(rules) {
            Ok(spec) => (spec.after)(rules, board, self),
            Err(_) => AfterMove {
                board: self.made_on(board),
                cleared: 0,
            },
        }
    }
}

impl Reason {
    /// The first fact that sets a played move apart from the best.
    pub fn between(turn: &Turn, best: &Move) -> Option<Self> {
        let spec = Spec::of(&turn.rules).ok()?;
        let after = |choice: &Move| choice.after(&turn.rules, &turn.visible.board);
        (spec.reason)(&Comparison {
            rules: &turn.rules,
            before: &turn.visible,
            played: Outcome::new(&turn.played, after(&turn.played)),
            best: Outcome::new(best, after(best)),
        })
    }

    /// What the best line reaches with the pieces in sight, and the played one does not.
    pub fn ahead(turn: &Turn, played: &[Move], best: &[Move]) -> Option<Self> {
        let reason_ahead = Spec::of(&turn.rules).ok()?.reason_ahead?;
        reason_ahead(&turn.rules, &turn.visible.board, played, best)
    }
}
