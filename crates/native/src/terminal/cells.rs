//! The grid of character cells that a frame is drawn on.

use std::ops::Range;

use tilefall_draw::{Colour, Rect, Size, Surface};
use unicode_width::UnicodeWidthChar;

use super::capabilities::Capabilities;

/// The glyph in the second cell of a wide character.
pub(super) const WIDE_TAIL: char = '\0';
/// A cell's size in surface units. It is twice as high as wide, so that the units are square.
pub(super) const CELL_SIZE: Size = Size { w: 1.0, h: 2.0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GridSize {
    pub(super) columns: u16,
    pub(super) rows: u16,
}

impl GridSize {
    pub(super) const STANDARD: Self = Self {
        columns: 80,
        rows: 24,
    };
}

/// Two pixels, one above the other, or else a character on the colour of the upper one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) pixels: [Colour; 2],
    pub(super) glyph: char,
    pub(super) foreground: Colour,
    pub(super) is_bold: bool,
}

impl Cell {
    fn blank(colour: Colour) -> Self {
        Self {
            pixels: [colour; 2],
            glyph: ' ',
            foreground: colour,
            is_bold: false,
        }
    }

    fn background(&self) -> Colour {
        self.pixels[0]
    }

    fn blend(&mut self, colour: Colour) {
        if colour.a == u8::MAX {
            self.pixels = [colour; 2];
        } else {
            self.pixels = self.pixels.map(|pixel| colour.over(pixel));
            self.foreground = colour.over(self.foreground);
        }
    }
}

/// How characters are written.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub(super) colour: Colour,
    pub(super) is_bold: bool,
}

impl Ink {
    pub(super) fn regular(colour: Colour) -> Self {
        Self {
            colour,
            is_bold: false,
        }
    }

    pub(super) fn bold(colour: Colour) -> Self {
        Self {
            colour,
            is_bold: true,
        }
    }
}

/// The cells that a rectangle covers. They may lie outside the grid.
pub(super) struct Span {
    pub(super) columns: Range<i32>,
    pub(super) rows: Range<i32>,
}

impl Span {
    pub(super) fn of(rect: Rect) -> Self {
        let rect = rect.snapped(CELL_SIZE);
        Self {
            columns: rect.x as i32..rect.right() as i32,
            rows: rect.y as i32 / 2..rect.bottom() as i32 / 2,
        }
    }

    pub(super) fn left(&self) -> i32 {
        self.columns.start
    }

    /// The last column that is covered.
    pub(super) fn right(&self) -> i32 {
        self.columns.end - 1
    }

    pub(super) fn top(&self) -> i32 {
        self.rows.start
    }

    /// The last row that is covered.
    pub(super) fn bottom(&self) -> i32 {
        self.rows.end - 1
    }

    /// Of two middle rows, this is the upper.
    pub(super) fn middle_row(&self) -> i32 {
        (self.top() + self.bottom()) / 2
    }
}

pub(super) struct CellGrid {
    pub(super) capabilities: Capabilities,
    pub(super) size: GridSize,
    /// The colour that the grid was last cleared to.
    pub(super) background: Colour,
    /// The cells, row by row from the top.
    pub(super) cells: Vec<Cell>,
}

impl CellGrid {
    pub(super) fn new(capabilities: Capabilities, size: GridSize) -> Self {
        let count = usize::from(size.columns) * usize::from(size.rows);
        Self {
            capabilities,
            size,
            background: Colour::BLACK,
            cells: vec![Cell::blank(Colour::BLACK); count],
        }
    }

    pub(super) fn surface(&self) -> Surface {
        Surface::characters(self.size.columns, self.size.rows)
    }

    pub(super) fn clear_to(&mut self, colour: Colour) {
        self.background = colour;
        self.cells.fill(Cell::blank(colour));
    }

    pub(super) fn background_at(&self, column: i32, row: i32) -> Option<Colour> {
        let index = self.index(column, row)?;
        Some(self.cells[index].background())
    }

    /// Blends a colour into one pixel. `y` counts half rows.
    pub(super) fn blend_pixel(&mut self, x: i32, y: i32, colour: Colour) {
        if let Some(index) = self.index(x, y.div_euclid(2)) {
            self.erase_glyph(index);
            let pixel = &mut self.cells[index].pixels[y.rem_euclid(2) as usize];
            *pixel = colour.over(*pixel);
        }
    }

    /// Writes characters rightwards from a cell, on whatever colour is there.
    pub(super) fn print(&mut self, mut column: i32, row: i32, text: &str, ink: Ink) {
        for glyph in text.chars() {
            let width = glyph.width().unwrap_or(0) as i32;
            if width > 0
                && let Some(first) = self.index(column, row)
                && let Some(last) = self.index(column + width - 1, row)
            {
                self.erase_glyph(last);
                self.erase_glyph(first);
                self.put_glyph(first, glyph, ink);
                if width > 1 {
                    self.put_glyph(first + 1, WIDE_TAIL, ink);
                }
            }
            column += width;
        }
    }

    /// Blends a colour over some cells, and erases their characters.
    pub(super) fn cover(&mut self, rect: Rect, colour: Colour) {
        let Span { columns, rows } = self.clip(rect);
        if columns.is_empty() {
            return;
        }
        for row in rows {
            let first = self.index_inside(columns.start, row);
            let last = self.index_inside(columns.end - 1, row);
            // Only the two ends of a row can cut a wide character in half.
            self.erase_glyph(first);
            self.erase_glyph(last);
            // A panel lies on few colours, so each run of like cells is blended once.
            for run in self.cells[first..=last].chunk_by_mut(Cell::eq) {
                let mut covered = run[0];
                covered.glyph = ' ';
                covered.blend(colour);
                run.fill(covered);
            }
        }
    }

    /// Blends a colour over some cells, and lets their characters show through.
    pub(super) fn tint(&mut self, rect: Rect, colour: Colour) {
        let Span { columns, rows } = self.clip(rect);
        for row in rows {
            for column in columns.clone() {
                let index = self.index_inside(column, row);
                self.cells[index].blend(colour);
            }
        }
    }

    /// The cells of the grid that a rectangle covers.
    fn clip(&self, rect: Rect) -> Span {
        let Span { columns, rows } = Span::of(rect);
        Span {
            columns: columns.start.max(0)..columns.end.min(self.size.columns.into()),
            rows: rows.start.max(0)..rows.end.min(self.size.rows.into()),
        }
    }

    fn index(&self, column: i32, row: i32) -> Option<usize> {
        let has_column = (0..self.size.columns.into()).contains(&column);
        let has_row = (0..self.size.rows.into()).contains(&row);
        (has_column && has_row).then(|| self.index_inside(column, row))
    }

    /// The index of a cell that is known to be in the grid.
    fn index_inside(&self, column: i32, row: i32) -> usize {
        row as usize * usize::from(self.size.columns) + column as usize
    }

    /// Half a wide character cannot be shown, so erasing either half erases both.
    fn erase_glyph(&mut self, index: usize) {
        let glyph = std::mem::replace(&mut self.cells[index].glyph, ' ');
        if glyph == WIDE_TAIL {
            self.cells[index - 1].glyph = ' ';
        } else if !glyph.is_ascii() && glyph.width() == Some(2) {
            self.cells[index + 1].glyph = ' ';
        }
    }

    fn put_glyph(&mut self, index: usize, glyph: char, ink: Ink) {
        let background = self.cells[index].background();
        self.cells[index] = Cell {
            pixels: [background; 2],
            glyph,
            foreground: ink.colour.over(background),
            is_bold: ink.is_bold,
        };
    }
}
