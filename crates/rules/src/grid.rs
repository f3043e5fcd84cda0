//! The board under all three games.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

use crate::Tile;

/// A cell's place, or a step between two. x grows rightwards and y upwards, both from 0.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
pub struct Pos {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Pos {
    /// One row up.
    pub const UP: Self = Self::new(0, 1);
    /// One column right.
    pub const RIGHT: Self = Self::new(1, 0);
    /// One row down.
    pub const DOWN: Self = Self::new(0, -1);
    /// One column left.
    pub const LEFT: Self = Self::new(-1, 0);
    /// The four steps, clockwise from up.
    pub const STEPS: [Self; 4] = [Self::UP, Self::RIGHT, Self::DOWN, Self::LEFT];

    /// The place in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl From<(i32, i32)> for Pos {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl From<Pos> for (i32, i32) {
    fn from(pos: Pos) -> Self {
        (pos.x, pos.y)
    }
}

impl Add for Pos {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        Self::new(self.x + step.x, self.y + step.y)
    }
}

impl Sub for Pos {
    type Output = Self;

    fn sub(self, step: Self) -> Self {
        Self::new(self.x - step.x, self.y - step.y)
    }
}

impl Mul<i32> for Pos {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

/// A read or write outside a [`Grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("({}, {}) is outside the grid: x is in 0..{width} and y in 0..{height}", pos.x, pos.y)]
pub struct OutOfRange {
    pos: Pos,
    width: u16,
    height: u16,
}

/// A rectangle of cells, each empty or holding a `T`.
///
/// ```
/// use tilefall_rules::{Grid, Pos};
///
/// let mut grid = Grid::new(4, 4);
/// grid.set(Pos::new(1, 0), Some('x'))?;
/// assert_eq!(grid.get(Pos::new(1, 0))?, Some('x'));
/// assert!(grid.set(Pos::new(4, 0), Some('x')).is_err());
/// # Ok::<(), tilefall_rules::OutOfRange>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked<T>")]
pub struct Grid<T> {
    width: u16,
    height: u16,
    cells: Vec<Option<T>>,
}

#[derive(Deserialize)]
struct Unchecked<T> {
    width: u16,
    height: u16,
    cells: Vec<Option<T>>,
}

impl<T> TryFrom<Unchecked<T>> for Grid<T> {
    type Error = &'static str;

    fn try_from(grid: Unchecked<T>) -> Result<Self, Self::Error> {
        if grid.cells.len() != usize::from(grid.width) * usize::from(grid.height) {
            return Err("the cells do not fill the grid");
        }
        Ok(Self {
            width: grid.width,
            height: grid.height,
            cells: grid.cells,
        })
    }
}

impl<T: Copy> Grid<T> {
    /// An empty grid.
    pub fn new(width: u16, height: u16) -> Self {
        Self {
            width,
            height,
            cells: vec![None; usize::from(width) * usize::from(height)],
        }
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.height.into()
    }

    fn index(&self, pos: Pos) -> Result<usize, OutOfRange> {
        if (0..self.width()).contains(&pos.x) && (0..self.height()).contains(&pos.y) {
            Ok(pos.y as usize * usize::from(self.width) + pos.x as usize)
        } else {
            Err(OutOfRange {
                pos,
                width: self.width,
                height: self.height,
            })
        }
    }

    /// What a cell holds.
    pub fn get(&self, pos: Pos) -> Result<Option<T>, OutOfRange> {
        Ok(self.cells[self.index(pos)?])
    }

    /// Writes a cell and returns what it held. An error leaves the grid as it was.
    pub fn set(&mut self, pos: Pos, value: Option<T>) -> Result<Option<T>, OutOfRange> {
        let index = self.index(pos)?;
        Ok(std::mem::replace(&mut self.cells[index], value))
    }

    /// Writes a cell that the rules have already found to be in range.
    pub(crate) fn put(&mut self, pos: Pos, value: Option<T>) -> Option<T> {
        self.set(pos, value).expect("the rules keep to the grid")
    }

    /// What a cell holds, for looking at neighbours: outside the grid there is nothing.
    pub fn at(&self, pos: Pos) -> Option<T> {
        self.get(pos).ok().flatten()
    }

    /// Whether a cell is inside the grid and empty.
    pub fn is_free(&self, pos: Pos) -> bool {
        matches!(self.get(pos), Ok(None))
    }

    /// The lowest empty cell of a column.
    pub(crate) fn lowest_free(&self, x: i32) -> Option<Pos> {
        let mut column = (0..self.height()).map(|y| Pos::new(x, y));
        column.find(|&pos| self.is_free(pos))
    }

    /// Whether no cell holds anything.
    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(Option::is_none)
    }

    /// How many cells are empty.
    pub fn free_count(&self) -> usize {
        self.cells.chunks(RUN).map(free_in).sum()
    }

    /// The empty cell with `n` empty cells before it, row by row from the bottom left.
    pub(crate) fn nth_free(&self, mut n: usize) -> Option<Pos> {
        for (start, run) in (0..).step_by(RUN).zip(self.cells.chunks(RUN)) {
            if let Some(beyond) = n.checked_sub(free_in(run)) {
                n = beyond;
                continue;
            }
            let mut free_cells = (start..).zip(run).filter(|(_, cell)| cell.is_none());
            let (index, _) = free_cells.nth(n)?;
            return Some(Pos::new(index % self.width(), index / self.width()));
        }
        None
    }

    /// Every place, row by row from the bottom left.
    pub fn places(&self) -> impl Iterator<Item = Pos> + use<T> {
        let width = self.width();
        (0..self.height()).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
    }

    /// The cells that hold something, row by row from the bottom left.
    pub fn filled(&self) -> impl Iterator<Item = (Pos, T)> {
        (0..).zip(self.rows()).flat_map(|(y, row)| {
            (0..)
                .zip(row)
                .filter_map(move |(x, cell)| Some((Pos::new(x, y), (*cell)?)))
        })
    }

    /// The rows, from the bottom.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[Option<T>]> + ExactSizeIterator {
        self.cells.chunks_exact(usize::from(self.width).max(1))
    }

    /// Removes the full rows, lets empty ones enter at the top, and returns the removed cells.
    pub fn take_full_rows(&mut self) -> Vec<(Pos, T)> {
        let mut taken = Vec::new();
        for (y, row) in (0..).zip(self.rows()) {
            if row.iter().all(Option::is_some) {
                let cells = (0..).zip(row.iter().flatten());
                taken.extend(cells.map(|(x, &value)| (Pos::new(x, y), value)));
            }
        }
        let width = usize::from(self.width);
        let size = self.cells.len();
        // The highest row goes first, so that the others keep their places until their turn.
        for (pos, _) in taken.iter().rev().filter(|(pos, _)| pos.x == 0) {
            let row_start = pos.y as usize * width;
            self.cells.drain(row_start..row_start + width);
        }
        self.cells.resize(size, None);
        taken
    }

    /// Pushes a row in at the bottom. Returns whether that pushed anything off the top.
    pub fn push_up(&mut self, cell: impl FnMut(i32) -> Option<T>) -> bool {
        let size = self.cells.len();
        self.cells.splice(..0, (0..self.width()).map(cell));
        self.cells.drain(size..).any(|lost| lost.is_some())
    }
}

/// Empty cells are counted in runs of this many, which fit one SIMD register.
const RUN: usize = 16;

fn free_in<T>(run: &[Option<T>]) -> usize {
    let count = |cells: &[Option<T>]| {
        cells
            .iter()
            .map(|cell| u8::from(cell.is_none()))
            .sum::<u8>()
    };
    // The compiler vectorises the count only where it knows the length.
    let free = match run.first_chunk::<RUN>() {
        Some(whole) => count(whole),
        None => count(run),
    };
    free.into()
}

impl Grid<Tile> {
    /// The rows as text, top row first, with `.` for an empty cell.
    pub fn to_text(&self) -> Vec<String> {
        let letter = |cell: &Option<Tile>| cell.map_or('.', Tile::letter);
        self.rows()
            .rev()
            .map(|row| row.iter().map(letter).collect())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(rows: &[&str]) -> Grid<Tile> {
        let mut grid = Grid::new(4, 4);
        for row in rows {
            grid.push_up(|x| row.chars().nth(x as usize).and_then(Tile::new));
        }
        grid
    }

    #[test]
    fn a_write_out_of_range_names_the_cell_and_changes_nothing() {
        let mut board = grid(&["T..."]);
        let error = board.set(Pos::new(4, -1), Some(Tile::GARBAGE)).unwrap_err();
        assert_eq!(
            error.to_string(),
            "(4, -1) is outside the grid: x is in 0..4 and y in 0..4"
        );
        assert_eq!(board, grid(&["T..."]));
    }

    #[test]
    fn full_rows_leave_and_the_rest_come_down() {
        let mut board = grid(&["T...", "IIII", ".S..", "####"]);
        assert_eq!(board.take_full_rows().len(), 8);
        assert_eq!(board.to_text(), ["....", "....", "T...", ".S.."]);
    }

    #[test]
    fn a_row_from_below_can_push_a_cell_off_the_top() {
        let mut board = grid(&["T...", "....", "...."]);
        assert!(!board.push_up(|_| None));
        assert!(board.push_up(|_| None));
    }
}
