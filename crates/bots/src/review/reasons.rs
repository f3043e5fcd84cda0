//! Facts that are true of the played move and not of the better one.

use tilefall_rules::lines::Routes;
use tilefall_rules::{Grid, Pos, Rules, Spin, Tally, Tile};

use super::Turn;
use super::board::{AfterMove, height, lines_through};
use crate::Move;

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
    /// The other move's line empties the board with its move of this number, and its own does not.
    PerfectClearAhead(u32),
    /// The other move's line has a T-spin of two rows or more at its move of this number, and its own has none.
    SpinAhead(u32),
    /// It clears rows plainly, and so ends a back-to-back.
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
}

/// A move, the board after it, and what it made.
struct Outcome<'a> {
    of: &'a Move,
    board: Grid<Tile>,
    made: u32,
}

impl Reason {
    /// The first fact that tells a played move from the best.
    pub fn between(turn: &Turn, best: &Move) -> Option<Self> {
        let (rules, before) = (&turn.rules, &turn.visible.board);
        let [played, best] = [&turn.played, best].map(|of| {
            let AfterMove {
                board,
                cleared: made,
            } = of.after(rules, before);
            Outcome { of, board, made }
        });
        match turn.visible.tally {
            Tally::Blocks(tally) => blocks(
                rules,
                before,
                tally.hard_clears_in_a_row > 0,
                &played,
                &best,
            ),
            Tally::Chains(tally) => chains(rules, before, tally.incoming > 0, &played, &best),
            _ => lines(before, &played, &best),
        }
    }

    /// In Blocks, what the better line reaches with the pieces in sight and the played one does not.
    pub fn ahead(turn: &Turn, played: &[Move], best: &[Move]) -> Option<Self> {
        turn.rules.blocks()?;
        let follow = |line: &[Move]| {
            let (mut board, mut clear, mut spin) = (turn.visible.board.clone(), None, None);
            for (choice, number) in line.iter().zip(1..) {
                let rows;
                AfterMove {
                    board,
                    cleared: rows,
                } = choice.after(&turn.rules, &board);
                clear = clear.or(board.is_empty().then_some(number));
                spin = spin.or((rows >= 2 && choice.spin() == Some(Spin::Full)).then_some(number));
            }
            (clear, spin)
        };
        match (follow(played), follow(best)) {
            ((None, _), (Some(number), _)) => Some(Self::PerfectClearAhead(number)),
            ((_, None), (_, Some(number))) => Some(Self::SpinAhead(number)),
            _ => None,
        }
    }
}

/// The empty cells under something, the highest last.
fn holes(board: &Grid<Tile>) -> Vec<Pos> {
    board
        .places()
        .filter(|&pos| board.is_free(pos) && pos.y < height(board, pos.x))
        .collect()
}

fn blocks(
    rules: &Rules,
    before: &Grid<Tile>,
    back_to_back: bool,
    played: &Outcome<'_>,
    best: &Outcome<'_>,
) -> Option<Reason> {
    let (width, old_holes) = (before.width(), holes(before));
    let is_blocked = |own: &Outcome<'_>| {
        (width / 2 - 2..width / 2 + 2).any(|x| height(&own.board, x) > rules.height().into())
    };
    let [added, added_by_best] =
        [played, best].map(|own| holes(&own.board).len().saturating_sub(old_holes.len()) as u32);
    let side = |x| {
        if (0..width).contains(&x) {
            height(before, x)
        } else {
            i32::MAX
        }
    };
    let mut wells = (0..width).filter(|&x| side(x - 1).min(side(x + 1)) >= side(x) + 3);
    let roofs = |own: &Outcome<'_>, x| {
        holes(&own.board).iter().filter(|hole| hole.x == x).count()
            > old_holes.iter().filter(|hole| hole.x == x).count()
    };
    let buries = |own: &Outcome<'_>| match (own.of, old_holes.last()) {
        (Move::Place(cells, _), Some(hole)) => {
            own.made == 0
                && cells
                    .iter()
                    .any(|(pos, _)| pos.x == hole.x && pos.y > hole.y)
        }
        _ => false,
    };
    let is_plain = |own: &Outcome<'_>| (1..4).contains(&own.made) && own.of.spin().is_none();
    let is_spin = |own: &Outcome<'_>| own.made > 0 && own.of.spin() == Some(Spin::Full);
    let facts = [
        (is_blocked(played) && !is_blocked(best), Reason::BlocksEntry),
        (
            best.board.is_empty() && !played.board.is_empty(),
            Reason::MissesPerfectClear,
        ),
        (
            is_spin(best) && !is_spin(played),
            Reason::MissesSpin(best.made),
        ),
        (
            wells.any(|x| roofs(played, x) && !roofs(best, x)),
            Reason::CoversWell,
        ),
        (added > added_by_best, Reason::LeavesHoles(added)),
        (best.made == 4 && played.made < 4, Reason::MissesQuad),
        (
            back_to_back && is_plain(played) && !is_plain(best),
            Reason::BreaksBackToBack,
        ),
        (buries(played) && !buries(best), Reason::BuriesHole),
    ];
    facts
        .into_iter()
        .find_map(|(is_true, reason)| is_true.then_some(reason))
}

/// The longest chain that one or two puyos of a colour would set off.
fn potential(rules: &Rules, board: &Grid<Tile>) -> u32 {
    let trial = |(x, tile, count): (i32, Tile, i32)| {
        let cells = (0..count).map(|n| (Pos::new(x, height(board, x) + n), tile));
        Move::Place(
            cells
                .filter(|(pos, _)| pos.y < rules.height().into())
                .collect(),
            None,
        )
        .after(rules, board)
        .cleared
    };
    let places =
        (0..board.width()).flat_map(|x| rules.dealt_tiles().into_iter().map(move |tile| (x, tile)));
    places
        .flat_map(|(x, tile)| [(x, tile, 1), (x, tile, 2)])
        .map(trial)
        .max()
        .unwrap_or(0)
}

fn chains(
    rules: &Rules,
    before: &Grid<Tile>,
    is_attacked: bool,
    played: &Outcome<'_>,
    best: &Outcome<'_>,
) -> Option<Reason> {
    let entry = rules.chains()?.death_cell();
    let there = potential(rules, before).max(best.made);
    let is_lost = |own: &Outcome<'_>| own.made.max(potential(rules, &own.board)) + 2 <= there;
    let is_spent =
        played.made > 0 && played.made + 2 <= there && potential(rules, &played.board) < there;
    let facts = [
        (
            !played.board.is_free(entry) && best.board.is_free(entry),
            Reason::BlocksEntry,
        ),
        (
            is_spent && !is_lost(best),
            Reason::FiresShort(played.made, there),
        ),
        (
            is_attacked && best.made > 1 && played.made == 0,
            Reason::MissesCounter(best.made),
        ),
        (
            there >= 3 && is_lost(played) && !is_lost(best),
            Reason::BuriesTrigger(there),
        ),
    ];
    facts
        .into_iter()
        .find_map(|(is_true, reason)| is_true.then_some(reason))
}

/// The free cells where a ball would make a line, each with whether one can get there.
fn fours(board: &Grid<Tile>) -> Vec<(Pos, bool)> {
    let mut found = Vec::new();
    for (from, ball) in board.filled() {
        let (routes, mut trial) = (Routes::from(from, board), board.clone());
        let _ = trial.set(from, None);
        for to in board.places().filter(|&to| board.is_free(to)) {
            let _ = trial.set(to, Some(ball));
            found.extend((!lines_through(&trial, to).is_empty()).then(|| (to, routes.reaches(to))));
            let _ = trial.set(to, None);
        }
    }
    found
}

/// The free cells outside the largest area.
fn parted(board: &Grid<Tile>) -> u32 {
    let area = |from| {
        let routes = Routes::from(from, board);
        1 + board.places().filter(|&to| routes.reaches(to)).count()
    };
    let largest = board
        .places()
        .filter(|&pos| board.is_free(pos))
        .map(area)
        .max()
        .unwrap_or(0);
    (board.free_count() - largest) as u32
}

fn lines(before: &Grid<Tile>, played: &Outcome<'_>, best: &Outcome<'_>) -> Option<Reason> {
    let open: Vec<Pos> = fours(before)
        .into_iter()
        .filter_map(|(gap, is_open)| is_open.then_some(gap))
        .collect();
    let cuts = |own: &Outcome<'_>| {
        let left = fours(&own.board);
        let is_cut = |gap: &Pos| {
            !left.contains(&(*gap, true))
                && (left.contains(&(*gap, false)) || own.board.at(*gap).is_some())
        };
        own.made == 0 && !open.is_empty() && open.iter().all(is_cut)
    };
    let walled = parted(&played.board).saturating_sub(parted(before));
    let facts = [
        (cuts(played) && !cuts(best), Reason::CutsOffFour),
        (best.made > 0 && played.made == 0, Reason::MissesLine),
        (
            walled >= 2 && parted(&played.board) > parted(&best.board),
            Reason::WallsIn(walled),
        ),
    ];
    facts
        .into_iter()
        .find_map(|(is_true, reason)| is_true.then_some(reason))
}
