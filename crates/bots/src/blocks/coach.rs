//! The facts that explain a worse move in Blocks.

use tilefall_rules::{Grid, Pos, Rules, Spin, Tally, Tile, Visible};

use crate::Move;
use crate::moves::{AfterMove, column_height};
use crate::reason::{Comparison, Outcome, Reason};

/// The rows that an upright I clears.
const QUAD: u32 = 4;
/// A column that is this far below both its neighbours is a well.
const WELL_DEPTH: i32 = 3;

pub(crate) fn after(rules: &Rules, board: &Grid<Tile>, choice: &Move) -> AfterMove {
    let mut board = choice.made_on(board);
    let rows = board.take_full_rows().len() / usize::from(rules.width());
    AfterMove {
        board,
        cleared: rows as u32,
    }
}

/// Whether one clear could end a race.
pub(crate) fn is_near_goal(rules: &Rules, visible: &Visible) -> bool {
    let goal = rules.blocks().and_then(|rules| rules.goal_lines());
    match (&visible.tally, goal) {
        (Tally::Blocks(tally), Some(goal)) => tally.lines + QUAD >= goal,
        _ => false,
    }
}

pub(crate) fn reason(moves: &Comparison<'_>) -> Option<Reason> {
    let Comparison {
        rules,
        before,
        played,
        best,
    } = moves;
    let old_holes = holes(&before.board);
    let added_holes = |outcome: &Outcome<'_>| {
        let count = holes(&outcome.board).len();
        count.saturating_sub(old_holes.len()) as u32
    };
    let covers_well = |x| moves.only_played(|outcome| adds_hole_in(outcome, x, &old_holes));
    let has_b2b = matches!(before.tally, Tally::Blocks(tally) if tally.hard_clears_in_a_row > 0);

    if moves.only_played(|outcome| blocks_entry(rules, &outcome.board)) {
        Some(Reason::BlocksEntry)
    } else if moves.only_best(|outcome| outcome.board.is_empty()) {
        Some(Reason::MissesPerfectClear)
    } else if moves.only_best(is_t_spin_clear) {
        Some(Reason::MissesSpin(best.cleared))
    } else if wells(&before.board).any(covers_well) {
        Some(Reason::CoversWell)
    } else if added_holes(played) > added_holes(best) {
        Some(Reason::LeavesHoles(added_holes(played)))
    } else if best.cleared == QUAD && played.cleared < QUAD {
        Some(Reason::MissesQuad)
    } else if has_b2b && moves.only_played(is_plain_clear) {
        Some(Reason::BreaksBackToBack)
    } else if let Some(&highest_hole) = old_holes.last()
        && moves.only_played(|outcome| buries(outcome, highest_hole))
    {
        Some(Reason::BuriesHole)
    } else {
        None
    }
}

/// The empty cells that are under something, the highest last.
fn holes(board: &Grid<Tile>) -> Vec<Pos> {
    let is_hole = |&pos: &Pos| board.is_free(pos) && pos.y < column_height(board, pos.x);
    board.places().filter(is_hole).collect()
}

/// The columns that are wells. A wall counts as a neighbour of any height.
fn wells(board: &Grid<Tile>) -> impl Iterator<Item = i32> {
    let height = move |x| {
        if (0..board.width()).contains(&x) {
            column_height(board, x)
        } else {
            i32::MAX
        }
    };
    (0..board.width()).filter(move |&x| height(x - 1).min(height(x + 1)) >= height(x) + WELL_DEPTH)
}

/// Whether the stack rises out of the well in the four columns where pieces spawn.
fn blocks_entry(rules: &Rules, board: &Grid<Tile>) -> bool {
    let middle = board.width() / 2;
    (middle - 2..middle + 2).any(|x| column_height(board, x) > rules.height().into())
}

fn adds_hole_in(outcome: &Outcome<'_>, x: i32, old_holes: &[Pos]) -> bool {
    let count = |holes: &[Pos]| holes.iter().filter(|hole| hole.x == x).count();
    count(&holes(&outcome.board)) > count(old_holes)
}

fn buries(outcome: &Outcome<'_>, hole: Pos) -> bool {
    let Move::Place(cells, _) = outcome.choice else {
        return false;
    };
    let is_above = |pos: Pos| pos.x == hole.x && pos.y > hole.y;
    outcome.cleared == 0 && cells.iter().any(|&(pos, _)| is_above(pos))
}

/// Whether it is a single, double or triple with no spin, which ends a B2B.
fn is_plain_clear(outcome: &Outcome<'_>) -> bool {
    (1..QUAD).contains(&outcome.cleared) && outcome.choice.spin().is_none()
}

fn is_t_spin_clear(outcome: &Outcome<'_>) -> bool {
    outcome.cleared > 0 && outcome.choice.spin() == Some(Spin::Full)
}

/// The first move of a line, counted from 1, that makes each of these.
#[derive(Default)]
struct Milestones {
    perfect_clear: Option<u32>,
    /// A T-spin double or triple.
    t_spin: Option<u32>,
}

impl Milestones {
    fn of(rules: &Rules, board: &Grid<Tile>, line: &[Move]) -> Self {
        let mut milestones = Self::default();
        let mut board = board.clone();
        for (choice, number) in line.iter().zip(1..) {
            let after = after(rules, &board, choice);
            if after.board.is_empty() {
                milestones.perfect_clear.get_or_insert(number);
            }
            if after.cleared >= 2 && choice.spin() == Some(Spin::Full) {
                milestones.t_spin.get_or_insert(number);
            }
            board = after.board;
        }
        milestones
    }
}

pub(crate) fn reason_ahead(
    rules: &Rules,
    board: &Grid<Tile>,
    played: &[Move],
    best: &[Move],
) -> Option<Reason> {
    let played = Milestones::of(rules, board, played);
    let best = Milestones::of(rules, board, best);
    if let Some(number) = best.perfect_clear
        && played.perfect_clear.is_none()
    {
        Some(Reason::PerfectClearAhead(number))
    } else if let Some(number) = best.t_spin
        && played.t_spin.is_none()
    {
        Some(Reason::SpinAhead(number))
    } else {
        None
    }
}
