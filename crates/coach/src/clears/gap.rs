//! The empty cells that a perfect clear must fill, and the ways to put a piece in them.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tilefall_bots::Move;
use tilefall_bots::blocks::{PlaceFinder, Resting};
use tilefall_rules::{Grid, Pos, Rules, Tile, Turn};

use super::Steering;
use crate::SolveError;

/// A bit for each cell, row by row from the bottom left. A row that is full has been cleared, so
/// the gap alone tells how many lines are left, and a perfect clear is a gap of 0.
pub(super) type Gap = u128;

pub(super) const MOST_LINES: u8 = 12;
/// The steps that are kept take 12 MB at most.
const MOST_KEPT_STEPS: usize = 250_000;
/// A gap of up to this many cells is dropped at once unless some pieces can fill it.
const SMALL_GAP: u32 = 8;

/// A piece at one facing, placed by the bottom left corner of its bounding box.
struct Shape {
    cells: Gap,
    offsets: [u32; 4],
    height: u32,
    /// The corners at which it is between the walls.
    inside: Gap,
}

/// One piece put in a gap.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) after: Gap,
    pub(super) cells: Gap,
    /// How ragged it leaves the gap. Most clears go through smooth ones.
    pub(super) roughness: u16,
    pub(super) piece: u8,
}

/// Lists the steps from any gap, and keeps the lists.
pub(super) struct Steps {
    width: u32,
    kinds: Vec<Tile>,
    /// The distinct facings of each piece.
    shapes: Vec<Vec<Shape>>,
    /// For each column, the cells in it and to its left.
    up_to_column: Vec<Gap>,
    steering: Steering,
    finder: PlaceFinder,
    lists: FxHashMap<(Gap, u8), Range<u32>>,
    kept: Vec<Step>,
}

/// The cells of the first so many columns, in every row.
fn columns(count: u32, width: u32) -> Gap {
    let row: Gap = (1 << count) - 1;
    (0..u32::from(MOST_LINES)).fold(0, |cells, y| cells | row << (y * width))
}

impl Shape {
    fn new(cells: &[Pos], width: u32) -> Self {
        let left = cells.iter().map(|cell| cell.x).min().unwrap_or(0);
        let bottom = cells.iter().map(|cell| cell.y).min().unwrap_or(0);
        let mut shape = Self {
            cells: 0,
            offsets: [0; 4],
            height: 0,
            inside: Gap::MAX,
        };
        for (offset, cell) in shape.offsets.iter_mut().zip(cells) {
            let x = (cell.x - left) as u32;
            let y = (cell.y - bottom) as u32;
            *offset = y * width + x;
            shape.cells |= 1 << *offset;
            shape.height = shape.height.max(y + 1);
            shape.inside &= columns(width - x, width);
        }
        shape
    }

    /// The corners at which all of it is in some cells.
    #[inline]
    fn within(&self, cells: Gap) -> Gap {
        let offsets = self.offsets.iter();
        offsets.fold(self.inside, |corners, &offset| corners & (cells >> offset))
    }
}

fn shapes_of(piece: Tile, rules: &Rules) -> Vec<Shape> {
    let mut shapes: Vec<Shape> = Vec::new();
    let Some(blocks) = rules.blocks() else {
        return shapes;
    };
    let can_turn = blocks.kicks(piece, 0, Turn::Clockwise).is_some();
    for facing in 0..if can_turn { 4 } else { 1 } {
        let shape = Shape::new(blocks.cells(piece, facing), rules.width().into());
        if shapes.iter().all(|other| other.cells != shape.cells) {
            shapes.push(shape);
        }
    }
    shapes
}

/// The empty cells in the lowest so many rows of a board.
pub(super) fn gap_of(board: &Grid<Tile>, lines: u8) -> Gap {
    let mut gap = 0;
    for pos in board.places() {
        if pos.y < lines.into() && board.is_free(pos) {
            gap |= 1 << (pos.y * board.width() + pos.x);
        }
    }
    gap
}

impl Steps {
    pub(super) fn new(rules: &Rules, steering: Steering) -> Result<Self, SolveError> {
        // This refuses wells of more than 10 columns, and pieces that are not of four cells.
        let finder = PlaceFinder::new(rules)?;
        let width = u32::from(rules.width());
        let kinds = rules.dealt_tiles();
        Ok(Self {
            width,
            shapes: kinds.iter().map(|&kind| shapes_of(kind, rules)).collect(),
            kinds,
            up_to_column: (1..=width).map(|count| columns(count, width)).collect(),
            steering,
            finder,
            lists: FxHashMap::default(),
            kept: Vec::new(),
        })
    }

    pub(super) fn kinds(&self) -> &[Tile] {
        &self.kinds
    }

    pub(super) fn width(&self) -> u32 {
        self.width
    }

    /// The cells of one row, as the lowest bits.
    #[inline]
    pub(super) fn row(&self, cells: Gap, y: u32) -> u16 {
        (cells >> (y * self.width)) as u16 & ((1 << self.width) - 1)
    }

    pub(super) fn move_of(&self, step: Step) -> Move {
        let name = self.kinds[usize::from(step.piece)];
        let bits = (0..Gap::BITS).filter(|bit| (step.cells >> bit) & 1 != 0);
        let cell = |bit: u32| Pos::new((bit % self.width) as i32, (bit / self.width) as i32);
        Move::Place(bits.map(|bit| (cell(bit), name)).collect(), None)
    }

    /// The steps of a piece that may still lead to a perfect clear, the smoothest first.
    #[inline]
    pub(super) fn of(&mut self, gap: Gap, piece: u8) -> &[Step] {
        let range = match self.lists.get(&(gap, piece)) {
            Some(range) => range.clone(),
            None => self.find_and_keep(gap, piece),
        };
        &self.kept[range.start as usize..range.end as usize]
    }

    fn find_and_keep(&mut self, gap: Gap, piece: u8) -> Range<u32> {
        let mut steps = self.find(gap, piece);
        if gap.count_ones() <= SMALL_GAP + 4 {
            let kinds = 0..self.kinds.len() as u8;
            steps.retain(|step| {
                step.after == 0
                    || kinds
                        .clone()
                        .any(|next| !self.of(step.after, next).is_empty())
            });
        }
        steps.sort_unstable_by_key(|step| step.roughness);
        if self.kept.len().max(self.lists.len()) > MOST_KEPT_STEPS {
            self.kept.clear();
            self.lists.clear();
        }
        let start = self.kept.len() as u32;
        self.kept.extend(steps);
        let range = start..self.kept.len() as u32;
        self.lists.insert((gap, piece), range.clone());
        range
    }

    fn find(&mut self, gap: Gap, piece: u8) -> Vec<Step> {
        let open = self.under_open_sky(gap);
        let mut steps = Vec::new();
        let mut tucks = Vec::new();
        for shape in &self.shapes[usize::from(piece)] {
            let fits = shape.within(gap);
            let dropped = shape.within(open);
            let mut resting = fits & !(fits << self.width);
            if self.steering == Steering::HardDrop {
                resting &= dropped;
            }
            while resting != 0 {
                let corner = resting.trailing_zeros();
                resting &= resting - 1;
                let Some(step) = self.step(gap, shape, corner, piece) else {
                    continue;
                };
                if (dropped >> corner) & 1 != 0 {
                    steps.push(step);
                } else {
                    tucks.push(step);
                }
            }
        }
        // Only what is under an overhang needs the kernel to tell whether a piece can get there.
        if !tucks.is_empty() {
            self.keep_reachable(gap, piece, &mut tucks);
            steps.append(&mut tucks);
        }
        steps
    }

    fn keep_reachable(&mut self, gap: Gap, piece: u8, steps: &mut Vec<Step>) {
        let width = self.width;
        let lines = self.lines(gap);
        let mut rows = [0; MOST_LINES as usize];
        for (y, row) in (0..lines).zip(&mut rows) {
            *row = self.row(!gap, y);
        }
        let places = self.finder.find(&rows[..lines as usize], piece);
        steps.retain(|step| {
            let bottom = step.cells.trailing_zeros() / width;
            let is_step = |place: &Resting| {
                let rows = place.rows.iter();
                let cells = rows.rfold(0, |cells, &row| cells << width | u64::from(row));
                Gap::from(cells) == step.cells >> (bottom * width)
            };
            let mut level = places
                .iter()
                .filter(|place| u32::from(place.bottom) == bottom);
            level.any(is_step)
        });
    }

    #[inline]
    fn lines(&self, gap: Gap) -> u32 {
        (Gap::BITS - gap.leading_zeros()).div_ceil(self.width)
    }

    /// Each cell of some, and every cell under one.
    #[inline]
    fn shadow(&self, mut cells: Gap) -> Gap {
        for rows in [1, 2, 4, 8] {
            cells |= cells >> (rows * self.width);
        }
        cells
    }

    #[inline]
    fn under_open_sky(&self, gap: Gap) -> Gap {
        let all: Gap = (1 << (self.lines(gap) * self.width)) - 1;
        gap & !self.shadow(all & !gap)
    }

    /// Nothing, if what it leaves cannot be filled.
    #[inline]
    fn step(&self, gap: Gap, shape: &Shape, corner: u32, piece: u8) -> Option<Step> {
        let cells = shape.cells << corner;
        let mut after = gap ^ cells;
        let bottom = corner / self.width;
        for y in (bottom..bottom + shape.height).rev() {
            if self.row(after, y) == 0 {
                let below: Gap = (1 << (y * self.width)) - 1;
                after = (after & below) | ((after >> self.width) & !below);
            }
        }
        let not_last_column = self.up_to_column[self.width as usize - 2];
        let joined_to_right = after & (after >> 1) & not_last_column;
        if !self.splits_into_whole_pieces(after, joined_to_right) {
            return None;
        }
        let joined_to_above = after & (after >> self.width);
        let covered = after & !self.under_open_sky(after);
        let joints = joined_to_right.count_ones() + joined_to_above.count_ones();
        let roughness = 2 * after.count_ones() - joints + covered.count_ones();
        Some(Step {
            after,
            cells,
            roughness: roughness as u16,
            piece,
        })
    }

    /// Where no row is empty on both sides of a line between two columns, no piece will ever lie
    /// across it, whichever rows clear. So the cells to its left must make whole pieces.
    #[inline]
    fn splits_into_whole_pieces(&self, gap: Gap, joined_to_right: Gap) -> bool {
        let in_use = self.row(self.shadow(gap), 0);
        let mut walls = in_use & !self.row(self.shadow(joined_to_right), 0);
        // The last wall has all of the gap to its left.
        while walls & walls.wrapping_sub(1) != 0 {
            let left = gap & self.up_to_column[walls.trailing_zeros() as usize];
            if !left.count_ones().is_multiple_of(4) {
                return false;
            }
            walls &= walls - 1;
        }
        true
    }
}
