//! The puzzles so far: how many of each kind are still wanted, and which boards are taken.

use std::collections::HashMap;

use tilefall_coach::{Puzzle, Theme};
use tilefall_rules::{GameKind, Grid, Pos, Tile};

use super::proof::{Candidate, theme};

/// Two boards are twins unless they differ in a fifth of their filled cells, and in this many.
const LEAST_DIFFERENCE: usize = 3;

/// How many puzzles a theme is to have of 1 move, of 2, and so on.
pub(super) struct Quota {
    pub(super) theme: &'static str,
    pub(super) by_moves: &'static [usize],
}

pub(super) struct Collection {
    wanted: HashMap<(&'static Theme, usize), usize>,
    signatures: Vec<BoardSignature>,
    puzzles: Vec<Puzzle>,
}

/// A board as a player tells it from another: 0 for an empty cell, and colours by their first
/// appearance. Only the shape counts in Blocks.
struct BoardSignature(Vec<u8>);

impl BoardSignature {
    fn of(board: &Grid<Tile>, game: GameKind, is_mirrored: bool) -> Self {
        let mut colours = Vec::new();
        let mut cells = Vec::new();
        for pos in board.places() {
            let x = if is_mirrored {
                board.width() - 1 - pos.x
            } else {
                pos.x
            };
            let Some(tile) = board.at(Pos::new(x, pos.y)) else {
                cells.push(0);
                continue;
            };
            let colour = if game == GameKind::Blocks {
                Tile::GARBAGE
            } else {
                tile
            };
            if !colours.contains(&colour) {
                colours.push(colour);
            }
            cells.push(1 + colours.iter().take_while(|&&known| known != colour).count() as u8);
        }
        Self(cells)
    }

    fn is_twin_of(&self, other: &Self) -> bool {
        let filled = self.0.iter().filter(|&&cell| cell != 0).count();
        let different = self
            .0
            .iter()
            .zip(&other.0)
            .filter(|(ours, theirs)| ours != theirs)
            .count();
        different < LEAST_DIFFERENCE.max(filled / 5)
    }
}

impl Collection {
    pub(super) fn new(quotas: &[Quota]) -> Self {
        let mut wanted = HashMap::new();
        for &Quota {
            theme: name,
            by_moves: counts,
        } in quotas
        {
            for (moves, &count) in (1..).zip(counts) {
                wanted.insert((theme(name), moves), count);
            }
        }
        Self {
            wanted,
            signatures: Vec::new(),
            puzzles: Vec::new(),
        }
    }

    /// The lengths of solution that a theme still wants, the longest first.
    pub(super) fn wanted_moves(&self, theme: &'static Theme) -> Vec<usize> {
        let is_wanted = |&moves: &usize| {
            self.wanted
                .get(&(theme, moves))
                .is_some_and(|&count| count > 0)
        };
        (1..=8).rev().filter(is_wanted).collect()
    }

    pub(super) fn wants_any_of(&self, themes: &[&str]) -> bool {
        themes
            .iter()
            .any(|name| !self.wanted_moves(theme(name)).is_empty())
    }

    pub(super) fn has_twin(&self, board: &Grid<Tile>, game: GameKind) -> bool {
        let both_ways =
            [false, true].map(|is_mirrored| BoardSignature::of(board, game, is_mirrored));
        self.signatures
            .iter()
            .any(|known| both_ways.iter().any(|look| look.is_twin_of(known)))
    }

    /// Adds a candidate with a count, if it proves to be a puzzle. Returns whether it has.
    pub(super) fn offer(
        &mut self,
        candidate: &Candidate,
        count: Option<u32>,
    ) -> anyhow::Result<bool> {
        let game = candidate.theme.game;
        let Some(count) = count else {
            return Ok(false);
        };
        if !self
            .wanted_moves(candidate.theme)
            .contains(&candidate.moves)
            || self.has_twin(&candidate.board, game)
        {
            return Ok(false);
        }
        let Some(puzzle) = candidate.prove(count)? else {
            return Ok(false);
        };
        self.wanted
            .entry((candidate.theme, candidate.moves))
            .and_modify(|count| *count -= 1);
        self.signatures
            .push(BoardSignature::of(&candidate.board, game, false));
        self.puzzles.push(puzzle);
        if self.puzzles.len().is_multiple_of(50) {
            self.print_progress(game);
        }
        Ok(true)
    }

    fn print_progress(&self, game: GameKind) {
        let mut wanted = Vec::new();
        for (&(theme, moves), &count) in &self.wanted {
            if count > 0 {
                wanted.push(format!("{count} {} in {moves}", theme.name));
            }
        }
        wanted.sort();
        println!(
            "{} {game} puzzles; to come: {}",
            self.puzzles.len(),
            wanted.join(", ")
        );
    }

    /// The file's text, by theme and then by rating.
    pub(super) fn into_text(mut self) -> String {
        self.puzzles
            .sort_by_key(|puzzle| (puzzle.theme.name, puzzle.rating));
        self.puzzles
            .iter()
            .map(|puzzle| puzzle.to_line() + "\n")
            .collect()
    }
}
