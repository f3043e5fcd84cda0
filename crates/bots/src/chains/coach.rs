//! The facts that explain a worse move in Chains.

use tilefall_rules::{Cell, Grid, Pos, Rules, Tally, Tile};

use crate::Move;
use crate::moves::{AfterMove, column_height};
use crate::reason::{Comparison, Outcome, Reason};

/// A chain counts as lost when what is left of it is this many steps shorter.
const STEPS_LOST: u32 = 2;
/// A shorter chain than this is not worth a remark when its trigger is buried.
const NOTABLE_CHAIN: u32 = 3;

/// Where a pair's halves come to rest.
pub(crate) fn landing(board: &Grid<Tile>, cells: &[Cell]) -> Vec<Cell> {
    let fall = |&(pos, tile): &Cell| {
        let is_under = |(other, _): &&Cell| other.x == pos.x && other.y < pos.y;
        let halves_under = cells.iter().filter(is_under).count() as i32;
        let y = column_height(board, pos.x) + halves_under;
        (Pos::new(pos.x, y), tile)
    };
    cells.iter().map(fall).collect()
}

pub(crate) fn after(rules: &Rules, board: &Grid<Tile>, choice: &Move) -> AfterMove {
    let mut board = choice.made_on(board);
    let steps = match rules.chains() {
        Some(chains) => chains.resolve(&mut board).len(),
        None => 0,
    };
    AfterMove {
        board,
        cleared: steps as u32,
    }
}

/// The steps of the longest chain that one or two puyos of a colour would set off.
fn potential(rules: &Rules, board: &Grid<Tile>) -> u32 {
    let mut longest = 0;
    for x in 0..board.width() {
        let height = column_height(board, x);
        for tile in rules.dealt_tiles() {
            for count in [1, 2] {
                let top = (height + count).min(rules.height().into());
                let cells = (height..top).map(|y| (Pos::new(x, y), tile)).collect();
                let steps = after(rules, board, &Move::Place(cells, None)).cleared;
                longest = longest.max(steps);
            }
        }
    }
    longest
}

pub(crate) fn reason(moves: &Comparison<'_>) -> Option<Reason> {
    let Comparison {
        rules,
        before,
        played,
        best,
    } = moves;
    let death_cell = rules.chains()?.death_cell();
    let is_attacked = matches!(before.tally, Tally::Chains(tally) if tally.incoming > 0);
    let available = potential(rules, &before.board).max(best.cleared);
    let loses_chain = |outcome: &Outcome<'_>| {
        let kept = outcome.cleared.max(potential(rules, &outcome.board));
        kept + STEPS_LOST <= available
    };
    let fires_short = played.cleared > 0
        && played.cleared + STEPS_LOST <= available
        && potential(rules, &played.board) < available;

    if moves.only_played(|outcome| !outcome.board.is_free(death_cell)) {
        Some(Reason::BlocksEntry)
    } else if fires_short && !loses_chain(best) {
        Some(Reason::FiresShort(played.cleared, available))
    } else if is_attacked && best.cleared > 1 && played.cleared == 0 {
        Some(Reason::MissesCounter(best.cleared))
    } else if available >= NOTABLE_CHAIN && moves.only_played(loses_chain) {
        Some(Reason::BuriesTrigger(available))
    } else {
        None
    }
}
