//! Every distinct perfect clear: which piece covers which cells, in whatever order.

use rustc_hash::FxHashSet;
use tilefall_bots::Move;

use super::gap::{Gap, MOST_LINES, Step};
use super::{Branch, ClearSolver, LAST_PASS};
use crate::hand::Hand;
use crate::memo::{Key, Memo};
use crate::{Effort, Pattern, SolveError};

/// For each row of a gap, its row on the first board.
type RowNumbers = [u8; MOST_LINES as usize];

struct Walk<'a> {
    /// The steps so far.
    path: Vec<Step>,
    /// Their cells on the first board, sorted. A piece's cells tell which piece it is, as they
    /// have its shape with at most some rows between.
    covered: Vec<Gap>,
    /// The parts of fillings that have been gone on from, each with a rest of a queue.
    visited: Memo,
    found: FxHashSet<Box<[Gap]>>,
    most: usize,
    on_solution: &'a mut dyn FnMut(Vec<Move>),
}

impl ClearSolver {
    /// Counts the distinct fillings that the queues of a pattern can build, but stops at `most`.
    /// `on_solution` is given one order of moves for each.
    pub fn fillings(
        &mut self,
        pattern: &Pattern,
        most: usize,
        effort: &mut Effort<'_>,
        on_solution: &mut dyn FnMut(Vec<Move>),
    ) -> Result<usize, SolveError> {
        let mut walk = Walk {
            path: Vec::new(),
            covered: Vec::new(),
            visited: Memo::new(),
            found: FxHashSet::default(),
            most,
            on_solution,
        };
        let rows = std::array::from_fn(|y| y as u8);
        self.path = None;
        self.branches.clear();
        for index in 0..pattern.queue_count() {
            effort.set_share(index as f32 / pattern.queue_count() as f32);
            if let Some(hand) = self.hand(&pattern.queue(index))? {
                self.walk(self.gap, hand, rows, &mut walk, effort)?;
            }
        }
        Ok(walk.found.len())
    }

    fn walk(
        &mut self,
        gap: Gap,
        hand: Hand,
        rows: RowNumbers,
        walk: &mut Walk<'_>,
        effort: &mut Effort<'_>,
    ) -> Result<(), SolveError> {
        if walk.found.len() >= walk.most {
            return Ok(());
        }
        if gap == 0 {
            if walk.found.insert(walk.covered.as_slice().into()) {
                (walk.on_solution)(
                    walk.path
                        .iter()
                        .map(|&step| self.steps.move_of(step))
                        .collect(),
                );
            }
            return Ok(());
        }
        if !self.search(gap, gap.count_ones() / 4, hand, LAST_PASS, effort)? {
            return Ok(());
        }
        let halves = |&cells: &Gap| [cells as u64, (cells >> 64) as u64];
        let words = walk.covered.iter().flat_map(halves);
        let key = Key::of(words.chain([hand.word(self.has_hold)]));
        if walk.visited.get(key) != 0 {
            return Ok(());
        }
        walk.visited.set(key, 1);
        effort.spend(1)?;

        let branches = self.push_branches(gap, hand);
        for index in branches.clone() {
            let Branch { step, rest } = self.branches[index];
            let cells = self.on_first_board(step.cells, rows);
            let place = walk.covered.partition_point(|&other| other < cells);
            walk.covered.insert(place, cells);
            walk.path.push(step);
            let rows_left = self.rows_left(gap ^ step.cells, rows);
            self.walk(step.after, rest, rows_left, walk, effort)?;
            walk.path.pop();
            walk.covered.remove(place);
        }
        self.branches.truncate(branches.start);
        Ok(())
    }

    fn on_first_board(&self, cells: Gap, rows: RowNumbers) -> Gap {
        let mut moved = 0;
        for (y, first_y) in (0..).zip(rows) {
            moved |=
                Gap::from(self.steps.row(cells, y)) << (u32::from(first_y) * self.steps.width());
        }
        moved
    }

    /// The numbers of the rows in which a gap still has a cell.
    fn rows_left(&self, gap: Gap, rows: RowNumbers) -> RowNumbers {
        let mut left = RowNumbers::default();
        let unfilled = (0..)
            .zip(rows)
            .filter(|&(y, _)| self.steps.row(gap, y) != 0);
        for (slot, (_, first_y)) in left.iter_mut().zip(unfilled) {
            *slot = first_y;
        }
        left
    }
}
