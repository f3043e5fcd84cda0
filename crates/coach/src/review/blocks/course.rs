//! A line of Blocks moves, played out on a plain board.

use tilefall_bots::Move;
use tilefall_rules::blocks::Clearing;
use tilefall_rules::{Grid, Pos, Rules, Spin, Tally, Tile, Visible};

use super::stack::{full_rows, holes};
use crate::review::board::{made_on, positions};

/// The rows that an upright I clears.
pub(super) const QUAD: u32 = 4;

/// What each move of a line does. It has at least one.
pub(super) struct Course {
    pub(super) steps: Vec<Step>,
}

pub(super) struct Step {
    /// Its number in the line, from 1.
    pub(super) piece: u32,
    /// Where it was placed, in the rows of the first board.
    pub(super) cells: Vec<Pos>,
    pub(super) spin: Option<Spin>,
    pub(super) lines: u32,
    pub(super) garbage_lines: u32,
    pub(super) attack: u32,
    /// The board that it leaves.
    pub(super) board: Grid<Tile>,
    /// For each row of that board, the row of the first board that it was.
    first_rows: Vec<i32>,
}

impl Step {
    /// Where a cell of this step's board was on the first board.
    pub(super) fn at_first(&self, pos: Pos) -> Pos {
        at_first(&self.first_rows, pos)
    }

    /// The holes that it leaves, in the rows of the first board.
    pub(super) fn holes(&self) -> Vec<Pos> {
        let holes = holes(&self.board).into_iter();
        holes.map(|pos| self.at_first(pos)).collect()
    }

    /// The lines that it clears, if it is a full T-spin.
    pub(super) fn spun_lines(&self) -> u32 {
        match self.spin {
            Some(Spin::Full) => self.lines,
            _ => 0,
        }
    }

    /// Whether it is a single, double or triple with no spin, which ends a B2B.
    pub(super) fn is_plain_clear(&self) -> bool {
        (1..QUAD).contains(&self.lines) && self.spin.is_none() && !self.board.is_empty()
    }
}

fn at_first(first_rows: &[i32], pos: Pos) -> Pos {
    let row = first_rows.get(pos.y as usize);
    Pos::new(pos.x, row.copied().unwrap_or(pos.y))
}

impl Course {
    /// Garbage that waits to rise is left out, as its holes are unknown.
    pub(super) fn of(rules: &Rules, visible: &Visible, line: &[Move]) -> Self {
        let mut board = visible.board.clone();
        let mut first_rows: Vec<i32> = (0..2 * board.height()).collect();
        let mut clearing = Clearing::of(0);
        clearing.time = visible.progress.time;
        if let Tally::Blocks(tally) = visible.tally {
            clearing.combo = tally.clears_in_a_row;
            clearing.chain = tally.hard_clears_in_a_row;
        }

        let mut steps = Vec::new();
        for (piece, made) in (1..).zip(line) {
            let cells = positions(made.cells()).into_iter();
            let cells = cells.map(|pos| at_first(&first_rows, pos)).collect();
            let cleared = full_rows(&board, made);
            let has_garbage = |&&y: &&i32| {
                (0..board.width()).any(|x| board.at(Pos::new(x, y)) == Some(Tile::GARBAGE))
            };
            let garbage_lines = cleared.iter().filter(has_garbage).count() as u32;
            board = made_on(&board, made);
            board.take_full_rows();
            for &y in cleared.iter().rev() {
                first_rows.remove(y as usize);
            }

            clearing.lines = cleared.len() as u32;
            clearing.spin = made.spin();
            clearing.is_perfect = board.is_empty();
            clearing.clears_garbage = garbage_lines > 0;
            steps.push(Step {
                piece,
                cells,
                spin: clearing.spin,
                lines: clearing.lines,
                garbage_lines,
                attack: attack_and_count(rules, &mut clearing),
                board: board.clone(),
                first_rows: first_rows.clone(),
            });
        }
        Self { steps }
    }

    pub(super) fn first(&self) -> &Step {
        &self.steps[0]
    }

    pub(super) fn last(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }

    pub(super) fn attack(&self) -> u32 {
        self.steps.iter().map(|step| step.attack).sum()
    }

    pub(super) fn lines(&self) -> u32 {
        self.steps.iter().map(|step| step.lines).sum()
    }

    pub(super) fn garbage_lines(&self) -> u32 {
        self.steps.iter().map(|step| step.garbage_lines).sum()
    }

    pub(super) fn perfect_clear(&self) -> Option<&Step> {
        self.steps.iter().find(|step| step.board.is_empty())
    }

    pub(super) fn quad(&self) -> Option<&Step> {
        self.steps.iter().find(|step| step.lines == QUAD)
    }

    /// The first of its largest T-spins that clear rows.
    pub(super) fn largest_spin(&self) -> Option<&Step> {
        let spins = self.steps.iter().filter(|step| step.spun_lines() > 0);
        spins.rev().max_by_key(|step| step.lines)
    }
}

/// The attack of a lock. Brings the combo and the B2B up to date for the next.
fn attack_and_count(rules: &Rules, clearing: &mut Clearing) -> u32 {
    let Some(blocks) = rules.blocks() else {
        return 0;
    };
    if clearing.lines == 0 {
        clearing.combo = 0;
        return 0;
    }
    let attack = blocks.attack_of(clearing);
    clearing.combo += 1;
    clearing.chain = attack.chain;
    attack.total()
}
