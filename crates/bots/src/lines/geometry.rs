//! A board's cells as bits, and its *windows*: the runs of five cells in which a line can be made.

/// The longest side of a board that the bot takes.
pub(super) const SIDE: usize = 9;
pub(super) const LINE_LENGTH: usize = 5;
/// A row takes this many bits, so that its last is never a cell and a step cannot wrap.
pub(super) const STRIDE: usize = SIDE + 1;
pub(super) const CELLS: usize = SIDE * STRIDE;
/// The steps along a row, a column and the two diagonals.
pub(super) const DIRECTIONS: [usize; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];
/// The windows on a board of 9 by 9.
pub(super) const WINDOWS: usize = 140;
/// The kinds of place that a window can have, by its distances from the edges.
pub(super) const PLACES: usize = STRAIGHT_PLACES + DIAGONAL_PLACES;
const STRAIGHT_PLACES: usize = 9;
const DIAGONAL_PLACES: usize = 6;
/// A window's *code* has this many bits for the colour of each of its cells.
pub(super) const COLOUR_BITS: usize = 3;

pub(super) struct Window {
    pub(super) cells: u128,
    /// Which of the [`PLACES`] it has.
    pub(super) place: usize,
}

/// A cell's part in one window.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) window: u8,
    /// Where the cell's colour is in the window's code.
    pub(super) shift: u8,
}

pub(super) struct Geometry {
    /// Every cell of the board.
    pub(super) all: u128,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) windows: Vec<Window>,
    /// For each cell, its part in each window that it is in.
    pub(super) slots: Vec<Vec<Slot>>,
    /// For each cell, the cells that share a window with it.
    pub(super) in_line: Vec<u128>,
}

impl Geometry {
    pub(super) fn new(width: usize, height: usize) -> Self {
        let row: u128 = (1 << width) - 1;
        let all = (0..height).fold(0, |all, y| all | (row << (y * STRIDE)));
        let mut geometry = Self {
            all,
            width,
            height,
            windows: Vec::new(),
            slots: vec![Vec::new(); CELLS],
            in_line: vec![0; CELLS],
        };
        let is_on_board = |cell: usize| cell < CELLS && (all >> cell) & 1 != 0;
        for first in bits(all) {
            for step in DIRECTIONS {
                let run = std::array::from_fn(|index| first + index * step);
                if run.into_iter().all(is_on_board) {
                    geometry.add_window(run, step);
                }
            }
        }
        geometry
    }

    fn add_window(&mut self, run: [usize; LINE_LENGTH], step: usize) {
        let cells = run.iter().fold(0, |cells, cell| cells | (1 << cell));
        for (index, cell) in run.into_iter().enumerate() {
            self.slots[cell].push(Slot {
                window: self.windows.len() as u8,
                shift: (COLOUR_BITS * index) as u8,
            });
            self.in_line[cell] |= cells;
        }
        let place = self.place(run, step);
        self.windows.push(Window { cells, place });
    }

    /// Windows that a turn or a mirror of the board maps to each other have the same place.
    fn place(&self, run: [usize; LINE_LENGTH], step: usize) -> usize {
        // Distances of two cells or more from an edge are all alike.
        let mut x_gap = 2;
        let mut y_gap = 2;
        for cell in run {
            let x = cell % STRIDE;
            let y = cell / STRIDE;
            x_gap = x.min(self.width - 1 - x).min(x_gap);
            y_gap = y.min(self.height - 1 - y).min(y_gap);
        }
        match step {
            1 => 3 * y_gap + x_gap,
            STRIDE => 3 * x_gap + y_gap,
            _ => {
                // On a diagonal the two gaps have no order, so they index a triangle.
                let larger = x_gap.max(y_gap);
                STRAIGHT_PLACES + larger * (larger + 1) / 2 + x_gap.min(y_gap)
            }
        }
    }
}

/// The indexes of some cells, the lowest first.
pub(super) fn bits(mut cells: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if cells == 0 {
            return None;
        }
        let cell = cells.trailing_zeros() as usize;
        cells &= cells - 1;
        Some(cell)
    })
}

/// The cells next to some cells.
pub(super) fn around(cells: u128) -> u128 {
    (cells << 1) | (cells >> 1) | (cells << STRIDE) | (cells >> STRIDE)
}
