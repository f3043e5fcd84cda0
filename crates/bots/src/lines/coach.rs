//! The facts that explain a worse move in Lines.

use tilefall_rules::lines::Routes;
use tilefall_rules::{Grid, Pos, Tile};

use super::geometry::LINE_LENGTH;
use crate::Move;
use crate::moves::{AfterMove, set_if_inside};
use crate::reason::{Comparison, Outcome, Reason};

/// Walling in fewer cells than this is not worth a remark.
const NOTABLE_WALLED_IN: u32 = 2;

pub(crate) fn after(board: &Grid<Tile>, choice: &Move) -> AfterMove {
    let mut board = choice.made_on(board);
    let mut cleared = 0;
    if let Move::Ball(_, to) = *choice {
        for pos in lines_through(&board, to) {
            set_if_inside(&mut board, pos, None);
            cleared = 1;
        }
    }
    AfterMove { board, cleared }
}

/// The balls that are in lines through a cell.
fn lines_through(board: &Grid<Tile>, centre: Pos) -> Vec<Pos> {
    let mut balls = Vec::new();
    let Some(colour) = board.at(centre) else {
        return balls;
    };
    for direction in [Pos::RIGHT, Pos::UP, Pos::new(1, 1), Pos::new(1, -1)] {
        let mut line = vec![centre];
        for step in [direction, direction * -1] {
            let mut pos = centre + step;
            while board.at(pos) == Some(colour) {
                line.push(pos);
                pos = pos + step;
            }
        }
        if line.len() >= LINE_LENGTH {
            balls.extend(line);
        }
    }
    balls
}

/// The free cells where one of the board's balls would make a line.
#[derive(Default)]
struct Gaps {
    /// Those that such a ball can get to.
    open: Vec<Pos>,
    /// Those that such a ball cannot get to. A cell is in both if one ball can and another cannot.
    shut: Vec<Pos>,
}

impl Gaps {
    fn of(board: &Grid<Tile>) -> Self {
        let mut gaps = Self::default();
        for (from, ball) in board.filled() {
            let routes = Routes::from(from, board);
            let mut trial = board.clone();
            set_if_inside(&mut trial, from, None);
            for to in board.places().filter(|&to| board.is_free(to)) {
                set_if_inside(&mut trial, to, Some(ball));
                let makes_line = !lines_through(&trial, to).is_empty();
                set_if_inside(&mut trial, to, None);
                if makes_line && routes.reaches(to) {
                    gaps.open.push(to);
                } else if makes_line {
                    gaps.shut.push(to);
                }
            }
        }
        gaps
    }
}

/// Whether a move fills, or cuts the way to, every gap that was open.
fn cuts_off(outcome: &Outcome<'_>, open_before: &[Pos]) -> bool {
    if outcome.cleared > 0 || open_before.is_empty() {
        return false;
    }
    let gaps = Gaps::of(&outcome.board);
    open_before.iter().all(|gap| {
        let is_filled = outcome.board.at(*gap).is_some();
        !gaps.open.contains(gap) && (gaps.shut.contains(gap) || is_filled)
    })
}

/// How many free cells are outside the largest free area.
fn walled_in(board: &Grid<Tile>) -> u32 {
    let area_from = |from| {
        let routes = Routes::from(from, board);
        1 + board.places().filter(|&to| routes.reaches(to)).count()
    };
    let free_cells = board.places().filter(|&pos| board.is_free(pos));
    let largest = free_cells.map(area_from).max().unwrap_or(0);
    (board.free_count() - largest) as u32
}

pub(crate) fn reason(moves: &Comparison<'_>) -> Option<Reason> {
    let before = &moves.before.board;
    let open_before = Gaps::of(before).open;
    let walled = walled_in(&moves.played.board);
    let newly_walled = walled.saturating_sub(walled_in(before));

    if moves.only_played(|outcome| cuts_off(outcome, &open_before)) {
        Some(Reason::CutsOffFour)
    } else if moves.only_best(|outcome| outcome.cleared > 0) {
        Some(Reason::MissesLine)
    } else if newly_walled >= NOTABLE_WALLED_IN && walled > walled_in(&moves.best.board) {
        Some(Reason::WallsIn(newly_walled))
    } else {
        None
    }
}
