//! The reasons of Lines, by looking at every five cells in a line.

use anyhow::{Context, bail, ensure};
use tilefall_bots::Move;
use tilefall_coach::review::{Explanation, Judgement, Reason, Turn};
use tilefall_rules::{Grid, Pos, Tile};

use super::flood;

/// A move that has been made, before new balls come.
struct Moved {
    from: Pos,
    to: Pos,
    colour: Tile,
    board: Grid<Tile>,
    cleared: usize,
}

impl Moved {
    fn of(before: &Grid<Tile>, made: &Move) -> anyhow::Result<Self> {
        let Move::Ball(from, to) = *made else {
            bail!("{made} moves no ball");
        };
        ensure!(
            flood(from, |pos| before.is_free(pos)).contains(&to),
            "{made} has no path"
        );
        let mut board = before.clone();
        let colour = board.set(from, None)?.context("there is no ball")?;
        board.set(to, Some(colour))?;
        let mut lines = fives(&board);
        lines.retain(|five| row(&board, five, colour) == 5);
        for pos in lines.concat() {
            board.set(pos, None)?;
        }
        let cleared = before.filled().count() - board.filled().count();
        Ok(Self {
            from,
            to,
            colour,
            board,
            cleared,
        })
    }

    /// The balls in the longest row through the moved one.
    fn joined_row(&self) -> u32 {
        let through = fives(&self.board)
            .into_iter()
            .filter(|five| five.contains(&self.to));
        let rows = through.map(|five| row(&self.board, &five, self.colour));
        rows.max().unwrap_or(0).max(1)
    }
}

fn fives(board: &Grid<Tile>) -> Vec<[Pos; 5]> {
    let mut fives = Vec::new();
    for start in board.places() {
        for (x, y) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            fives.push([0, 1, 2, 3, 4].map(|step| start + Pos::new(x, y) * step));
        }
    }
    fives.retain(|five| five.iter().all(|&pos| board.get(pos).is_ok()));
    fives
}

/// The balls of a colour among five cells, or 0 if another colour is there too.
fn row(board: &Grid<Tile>, five: &[Pos], colour: Tile) -> u32 {
    let balls: Vec<Tile> = five.iter().filter_map(|&pos| board.at(pos)).collect();
    if balls.iter().all(|&ball| ball == colour) {
        balls.len() as u32
    } else {
        0
    }
}

fn longest_row(board: &Grid<Tile>, colour: Tile) -> u32 {
    let rows = fives(board)
        .into_iter()
        .map(|five| row(board, &five, colour));
    rows.max().unwrap_or(0)
}

fn can_clear(board: &Grid<Tile>, colour: Tile) -> bool {
    let fours = fives(board)
        .into_iter()
        .filter(|five| row(board, five, colour) == 4);
    fours.into_iter().any(|five| {
        let mut spares = board
            .filled()
            .filter(|(pos, ball)| *ball == colour && !five.contains(pos));
        spares.any(|(from, _)| {
            flood(from, |pos| board.is_free(pos))
                .iter()
                .any(|pos| five.contains(pos))
        })
    })
}

/// Whether a cell is in a free area that is as large as any.
fn is_open(board: &Grid<Tile>, cell: Pos) -> bool {
    board.is_free(cell) && area(board, cell) == largest_area(board)
}

fn area(board: &Grid<Tile>, start: Pos) -> usize {
    flood(start, |pos| board.is_free(pos)).len()
}

fn largest_area(board: &Grid<Tile>) -> usize {
    let free = board.places().filter(|&pos| board.is_free(pos));
    free.map(|start| area(board, start)).max().unwrap_or(0)
}

/// The marked cells are as many as is said. They are open on one board, and after the played move
/// are outside an area that is as large as any.
fn check_walls(
    marked: &[Pos],
    cells: u32,
    open_on: &Grid<Tile>,
    good: &Moved,
    bad: &Moved,
) -> anyhow::Result<()> {
    let walled_in = |moved: &Moved| moved.board.free_count() - largest_area(&moved.board);
    ensure!(marked.len() == cells as usize && walled_in(bad) > walled_in(good));
    ensure!(
        marked
            .iter()
            .all(|&cell| is_open(open_on, cell) && bad.board.is_free(cell))
    );
    let is_apart = |pos: Pos| {
        !flood(pos, |pos| bad.board.is_free(pos))
            .iter()
            .any(|pos| marked.contains(pos))
    };
    ensure!(
        bad.board
            .places()
            .any(|pos| is_open(&bad.board, pos) && is_apart(pos))
    );
    Ok(())
}

pub(super) fn check(
    turn: &Turn,
    judgement: &Judgement,
    explanation: &Explanation,
) -> anyhow::Result<()> {
    let before = &turn.visible.board;
    let good = Moved::of(before, &judgement.best.moves[0])?;
    let bad = Moved::of(before, &turn.played)?;
    let marked = &explanation.cells;
    let marked_colour = || before.at(*marked.first()?);
    match explanation.reason {
        Reason::MissesLine { balls } => {
            ensure!(good.cleared == balls as usize && bad.cleared < good.cleared);
        }
        Reason::BreaksRow { balls } => {
            ensure!(marked.contains(&bad.from) && longest_row(before, bad.colour) == balls);
            ensure!(longest_row(&bad.board, bad.colour) < balls && bad.cleared == 0);
        }
        Reason::BlocksRow { balls } => {
            let colour = marked_colour().context("no ball is marked")?;
            ensure!(colour != bad.colour && longest_row(before, colour) == balls);
            ensure!(longest_row(&bad.board, colour) < balls && bad.cleared == 0);
        }
        Reason::CutsOffFour => {
            let colour = marked_colour().context("no ball is marked")?;
            ensure!(can_clear(before, colour) && !can_clear(&bad.board, colour));
            ensure!(bad.cleared == 0 && (good.cleared > 0 || can_clear(&good.board, colour)));
        }
        Reason::WallsIn { cells } => check_walls(marked, cells, before, &good, &bad)?,
        Reason::ShorterRow { better, played } => {
            ensure!(good.joined_row() == better && bad.joined_row() == played && better > played);
        }
        Reason::LeavesBlocker { balls } => {
            let colour = marked_colour().context("no ball is marked")?;
            let is_freed = |five: &[Pos; 5]| {
                five.contains(&good.from) && row(&good.board, five, colour) == balls
            };
            ensure!(good.colour != colour && fives(before).iter().any(is_freed));
            ensure!(bad.from != good.from);
        }
        Reason::MissesOpening { cells } => check_walls(marked, cells, &good.board, &good, &bad)?,
        _ => bail!("it is no reason of Lines"),
    }
    Ok(())
}
