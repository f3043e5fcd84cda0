//! Which Blocks opener a game builds, either way round and in any order.

use std::cmp::Reverse;

use tilefall_bots::Move;
use tilefall_rules::{Grid, Pos, Tile};

use super::stage::{Stage, WIDTH};
use super::{BookMove, Entry};
use crate::review::blocks::Aim;
use crate::review::board::{made_on, set_if_inside};
use crate::review::{Turn, after};

/// The cells of an opener that a game has to fill: four pieces.
const MEANT: usize = 16;
/// The same, for a game that ends while it still builds the opener.
const MEANT_SO_FAR: usize = 12;
/// A shorter run of moves fits a picture by chance.
const SHORTEST_RUN: usize = 4;
/// Four lines take ten pieces, and an opener has placed six of them.
const PIECES_TO_PERFECT_CLEAR: usize = 4;

/// A turn without the garbage that has risen under the stack.
struct Site<'a> {
    turn: &'a Turn,
    before: Grid<Tile>,
    played: Move,
    /// With the piece on it, and no row cleared.
    placed: Grid<Tile>,
    /// Whether the move is a perfect clear.
    empties_board: bool,
}

/// A move that follows one of an opener's pictures.
struct Step<'a> {
    index: usize,
    stage: &'a Stage,
    is_spin: bool,
}

/// How far a game has followed one opener.
struct Attempt<'a> {
    entry: &'a Entry,
    /// The indices of the moves that follow it.
    moves: Vec<usize>,
    is_finished: bool,
    /// What the game lacked of the earlier bags at the first of those moves.
    held_cells: usize,
}

pub(super) fn read(entries: &[Entry], turns: &[Turn]) -> Vec<Option<BookMove>> {
    let mut book = vec![None; turns.len()];
    let rules = &turns[0].rules;
    // In a race, an opener is only a slow way to clear lines.
    if Aim::of(rules) != Aim::Attack || i32::from(rules.width()) != WIDTH {
        return book;
    }
    let sites: Vec<Site<'_>> = turns.iter().map(Site::of).collect();
    let mut attempts = Vec::new();
    for entry in entries {
        for is_mirrored in [false, true] {
            attempts.extend(Attempt::of(entry, is_mirrored, &sites));
        }
    }
    // Several openers share a second bag, and are told apart by their first.
    let misfit = |attempt: &&Attempt<'_>| (Reverse(attempt.moves.len()), attempt.held_cells);
    let Some(attempt) = attempts.iter().min_by_key(misfit) else {
        return book;
    };
    for &index in &attempt.moves {
        book[index] = Some(attempt.entry.followed());
    }
    if !attempt.is_finished
        && let Some(next) = attempt.moves.last().and_then(|last| book.get_mut(last + 1))
    {
        *next = Some(attempt.entry.left());
    }
    book
}

impl<'a> Site<'a> {
    fn of(turn: &'a Turn) -> Self {
        let board = &turn.visible.board;
        let garbage = board.filled().filter(|&(_, tile)| tile == Tile::GARBAGE);
        let risen = garbage.map(|(pos, _)| pos.y + 1).max().unwrap_or(0);
        let lower = |(pos, tile): (Pos, Tile)| (Pos::new(pos.x, pos.y - risen), tile);
        let mut before = turn.rules.empty_board();
        for (pos, tile) in board.filled().map(lower) {
            set_if_inside(&mut before, pos, Some(tile));
        }
        let cells = turn.played.cells().iter().copied().map(lower).collect();
        let played = Move::Place(cells, turn.played.spin());
        Self {
            turn,
            placed: made_on(&before, &played),
            empties_board: after(&turn.rules, board, &turn.played).board.is_empty(),
            before,
            played,
        }
    }

    /// Whether the piece is where a picture wants one, and so are all the others.
    fn builds(&self, stage: &Stage) -> bool {
        let is_above_garbage = self.played.cells().iter().all(|(pos, _)| pos.y >= 0);
        is_above_garbage && stage.fits(&self.placed)
    }

    /// The pieces in sight after the move: the one in the hold, and then the previews.
    fn pieces_left(&self) -> Vec<Tile> {
        let visible = &self.turn.visible;
        let in_play = visible
            .falling
            .iter()
            .filter_map(|falling| falling.cells.first());
        let mut pieces: Vec<Tile> = in_play.map(|&(_, tile)| tile).collect();
        pieces.extend(visible.hold);
        pieces.extend(&visible.next);
        if let [last_of_bag] = visible.bag[..] {
            pieces.push(last_of_bag);
        }
        let placed = self.played.cells().first().map(|&(_, tile)| tile);
        if let Some(index) = pieces.iter().position(|&piece| Some(piece) == placed) {
            pieces.remove(index);
        }
        pieces
    }

    fn can_finish(&self, stage: &Stage) -> bool {
        stage.can_finish(&self.turn.rules, &self.placed, &self.pieces_left())
    }
}

/// The first unbroken run of moves that follow some pictures, and any of their spins after it. It
/// need not begin with the game, as a first bag that is not the book's can lead to its second.
fn steps_along<'a>(stages: &'a [Stage], sites: &[Site<'_>]) -> Vec<Step<'a>> {
    let mut steps: Vec<Step<'a>> = Vec::new();
    let mut has_left = false;
    for (index, site) in sites.iter().enumerate() {
        let steps_before = steps.len();
        for stage in stages {
            let is_spin = stage.is_spun(&site.before, &site.played);
            if is_spin || (!has_left && site.builds(stage)) {
                steps.push(Step {
                    index,
                    stage,
                    is_spin,
                });
            }
        }
        if steps.len() == steps_before
            && let Some(first) = steps.first()
        {
            // A position that is given may have most of a picture on it already.
            let goes_on_from_start = first.index == 0 && !sites[0].before.is_empty();
            if goes_on_from_start || index - first.index >= SHORTEST_RUN {
                has_left = true;
            } else {
                steps.clear();
            }
        }
        // What is built after a perfect clear is another opener.
        if site.empties_board {
            break;
        }
    }
    steps
}

impl<'a> Attempt<'a> {
    /// Nothing, unless the game has plainly meant to build the opener.
    fn of(entry: &'a Entry, is_mirrored: bool, sites: &[Site<'_>]) -> Option<Self> {
        let pictures = entry.pictures.iter();
        let stages: Vec<Stage> = pictures
            .map(|picture| Stage::read(picture, is_mirrored))
            .collect();
        let steps = steps_along(&stages, sites);
        let is_meant = |step: &Step<'_>| {
            let is_last = step.index + 1 == sites.len();
            let needed = if is_last { MEANT_SO_FAR } else { MEANT };
            sites[step.index].placed.filled().count() >= needed
        };
        // A piece can be in its place and still leave no way to place the rest. The moves before
        // the last that leaves a way have shown theirs by leading to it.
        let last = steps.iter().rfind(|step| {
            is_meant(step) && (step.is_spin || sites[step.index].can_finish(step.stage))
        })?;
        let mut moves: Vec<usize> = steps.iter().map(|step| step.index).collect();
        moves.retain(|&index| index <= last.index);
        // The moves before the first of them have built its base, unless rows have been cleared.
        // Then the likeness is chance.
        let first = steps[0].index;
        if first > 0 && sites[first].before.filled().count() != 4 * first {
            return None;
        }
        moves.splice(..0, 0..first);
        moves.dedup();

        let is_built = last.stage.is_built(&sites[last.index].placed);
        if is_built && entry.perfect_clear {
            let mut later = sites[last.index + 1..].iter().take(PIECES_TO_PERFECT_CLEAR);
            if let Some(pieces_before) = later.position(|site| site.empties_board) {
                moves.extend(last.index + 1..=last.index + 1 + pieces_before);
            }
        }
        let is_finished = is_built && (last.stage.has_slot() || entry.perfect_clear);
        Some(Self {
            entry,
            moves,
            is_finished,
            held_cells: steps[0].stage.held_cells(&sites[steps[0].index].before),
        })
    }
}
