//! The windows of five cells on a board, and the patterns that they and their surroundings make.

use std::sync::LazyLock;

/// A row takes this many bits, so that its last is never a cell and a step cannot wrap.
pub(super) const STRIDE: usize = 10;
pub(super) const CELLS: usize = 9 * STRIDE;
pub(super) const DIRECTIONS: [usize; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];
/// Windows on a board of 9 by 9.
pub(super) const WINDOWS: usize = 140;
/// The kinds of place that a window can have: nine straight and six diagonal.
pub(super) const PLACES: usize = 15;

pub(super) struct Window {
    pub(super) cells: u128,
    pub(super) place: usize,
}

pub(super) struct Geometry {
    pub(super) all: u128,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) windows: Vec<Window>,
    /// For each cell, the windows that it is in and its shift in their codes.
    pub(super) through: Vec<Vec<(u8, u8)>>,
    /// For each cell, the others that share a window with it.
    pub(super) in_line: Vec<u128>,
}

impl Geometry {
    pub(super) fn new(width: usize, height: usize) -> Self {
        let all = (0..height).fold(0, |all, y| all | ((1 << width) - 1) << (y * STRIDE));
        let (through, in_line) = (vec![Vec::new(); CELLS], vec![0; CELLS]);
        let mut geometry = Self {
            all,
            width,
            height,
            windows: Vec::new(),
            through,
            in_line,
        };
        for (first, step) in bits(all).flat_map(|first| DIRECTIONS.map(|step| (first, step))) {
            let run = [0, 1, 2, 3, 4].map(|n| first + n * step);
            if run
                .iter()
                .any(|&cell| cell >= CELLS || all >> cell & 1 == 0)
            {
                continue;
            }
            let gap = |of: fn(usize) -> usize, side: usize| {
                run.iter()
                    .map(|&cell| of(cell).min(side - 1 - of(cell)))
                    .min()
                    .unwrap_or(0)
                    .min(2)
            };
            let (x, y) = (
                gap(|cell| cell % STRIDE, width),
                gap(|cell| cell / STRIDE, height),
            );
            let place = match step {
                1 => 3 * y + x,
                STRIDE => 3 * x + y,
                _ => 9 + x.max(y) * (x.max(y) + 1) / 2 + x.min(y),
            };
            let cells = run.iter().fold(0, |cells, cell| cells | 1 << cell);
            for (n, cell) in (0..).zip(run) {
                geometry.through[cell].push((geometry.windows.len() as u8, 3 * n));
                geometry.in_line[cell] |= cells;
            }
            geometry.windows.push(Window { cells, place });
        }
        geometry
    }
}

pub(super) fn bits(mut cells: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

pub(super) fn around(cells: u128) -> u128 {
    cells << 1 | cells >> 1 | cells << STRIDE | cells >> STRIDE
}

/// What a window holds, whatever the colours are called and whichever way it is read.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    pub(super) index: u8,
    /// Its commonest colour, and how many balls have that.
    pub(super) colour: u8,
    pub(super) alike: u8,
}

/// How many patterns there are.
pub(super) const PATTERNS: usize = 117;

/// By a window's code: three bits a cell, 0 for an empty one.
pub(super) static PATTERN: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    let mut known = Vec::new();
    let pattern = |code: usize| {
        let cells = [0, 3, 6, 9, 12].map(|shift| (code >> shift & 7) as u8);
        let renamed = |cells: [u8; 5]| {
            cells.map(|own| {
                cells
                    .iter()
                    .position(|&c| c == own && c > 0)
                    .map_or(0, |first| first + 1)
            })
        };
        let [a, b, c, d, e] = cells;
        let alike = |colour: &u8| {
            cells
                .iter()
                .filter(|&cell| cell == colour && *cell > 0)
                .count() as u8
        };
        let colour = cells.into_iter().max_by_key(alike).unwrap_or(0);
        let index = number(&mut known, renamed(cells).min(renamed([e, d, c, b, a])));
        Pattern {
            index,
            colour,
            alike: alike(&colour),
        }
    };
    (0..1 << 15).map(pattern).collect()
});

/// How many ways three by three cells can be free or not, turns and mirrors aside.
pub(super) const PATCHES: usize = 102;

/// By the free cells among three by three, row by row.
pub(super) static PATCH: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut known = Vec::new();
    let image = |free: usize, way: usize| {
        (0..9)
            .filter(|bit| free >> bit & 1 != 0)
            .fold(0, |image, bit| {
                let (x, y) = if way & 4 == 0 {
                    (bit % 3, bit / 3)
                } else {
                    (bit / 3, bit % 3)
                };
                let flip = |at, flag: usize| if way & flag == 0 { at } else { 2 - at };
                image | 1 << (3 * flip(y, 1) + flip(x, 2))
            })
    };
    (0..512)
        .map(|free| number(&mut known, (0..8).map(|way| image(free, way)).min()))
        .collect()
});

fn number<T: PartialEq>(known: &mut Vec<T>, kind: T) -> u8 {
    let index = known
        .iter()
        .position(|own| *own == kind)
        .unwrap_or(known.len());
    known.extend((index == known.len()).then_some(kind));
    index as u8
}
