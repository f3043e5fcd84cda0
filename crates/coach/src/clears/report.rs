//! What a player is told of a position: the chance of a perfect clear, and some ways to one.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tilefall_bots::Move;
use tilefall_rules::{Grid, Rules, Setup, Tile};

use super::{ClearSolver, SMALL_CLEAR, Steering, clearable_lines, pieces_to_clear};
use crate::{Effort, Filling, Pattern, SolveError, Watch};

/// More solutions than this are more than anyone steps through.
const MOST_SOLUTIONS: usize = 100;
/// The largest clear that is looked for is one of four lines on an empty board.
const MOST_PIECES: usize = 10;
/// These keep the wait to about a minute.
const MOST_QUEUES: u64 = 50_000;
const MOST_NODES: u64 = 100_000_000;

/// A position to look for perfect clears in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClearQuestion {
    rules: Rules,
    board: Grid<Tile>,
    /// Any held piece, and the queue.
    known: Vec<Tile>,
    /// What the bag deals after those. Fresh bags follow.
    bag: Vec<Tile>,
}

/// The perfect clears of the fewest lines that a position has any of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ClearReport {
    /// The lines that they clear.
    pub lines: u8,
    /// The queues that can come.
    pub queues: u64,
    /// Those of them that have a perfect clear, for a player who knows which will come.
    pub solved: u64,
    /// The moves of distinct clears.
    pub solutions: Vec<Vec<Move>>,
    /// Whether there are no others.
    pub has_every_solution: bool,
}

impl ClearQuestion {
    /// The question about a game's start. Of its pieces, only those that it was given are known.
    pub fn of(setup: &Setup) -> Self {
        let start = setup.start_position().cloned().unwrap_or_default();
        let tiles = |letters: &str| letters.chars().filter_map(Tile::new).collect::<Vec<_>>();
        let mut board = setup.start().visible().board;
        board.take_full_rows();
        Self {
            rules: setup.rules().clone(),
            board,
            known: tiles(&(start.hold.unwrap_or_default() + &start.queue)),
            bag: tiles(&start.bag),
        }
    }

    /// The rules that the pieces move by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The board that the solutions begin from.
    pub fn board(&self) -> &Grid<Tile> {
        &self.board
    }

    /// Looks for clears of more and more lines, until there is one. With none, no queue is solved.
    pub fn answer(&self, watch: &mut Watch<'_>) -> Result<ClearReport, SolveError> {
        let mut watch = |share| watch(share);
        let mut effort = Effort::watched(MOST_NODES, &mut watch);
        for lines in clearable_lines(&self.board, MOST_PIECES) {
            let report = self.report(lines, &mut effort)?;
            if report.solved > 0 {
                return Ok(report);
            }
        }
        Ok(ClearReport::default())
    }

    fn pattern(&self, pieces: usize) -> Result<Pattern, SolveError> {
        let has_hold = self.rules.blocks().is_some_and(|blocks| blocks.has_hold());
        let length = pieces + usize::from(has_hold);
        match Pattern::of_bags(&self.known, &self.bag, &self.rules.dealt_tiles(), length) {
            Ok(pattern) if pattern.queue_count() <= MOST_QUEUES => Ok(pattern),
            _ => Err(SolveError::TooLarge),
        }
    }

    fn report(&self, lines: u8, effort: &mut Effort<'_>) -> Result<ClearReport, SolveError> {
        let mut solver = ClearSolver::new(&self.rules, &self.board, lines, Steering::Any)?;
        let pieces = pieces_to_clear(&self.board, lines).unwrap_or(0);
        let pattern = self.pattern(pieces)?;
        let mut report = ClearReport {
            lines,
            queues: pattern.queue_count(),
            solved: solver.count_solved(&pattern, 0..pattern.queue_count(), effort)?,
            ..ClearReport::default()
        };
        if pieces <= SMALL_CLEAR as usize {
            let mut keep = |moves| report.solutions.push(moves);
            let count = solver.fillings(&pattern, MOST_SOLUTIONS, effort, &mut keep)?;
            report.has_every_solution = count < MOST_SOLUTIONS;
            return Ok(report);
        }
        // To list all of a large clear takes seconds for each queue, so each gives only one.
        let mut listed = BTreeSet::new();
        for index in 0..pattern.queue_count() {
            if listed.len() == MOST_SOLUTIONS {
                break;
            }
            if let Some(moves) = solver.solution(&pattern.queue(index), effort)?
                && listed.insert(Filling::of(&self.board, &moves).into_set())
            {
                report.solutions.push(moves);
            }
        }
        Ok(report)
    }
}
