//! The terminal's renderer: the five calls, onto a grid of character cells.

use tilefall_draw::{Colour, Rect, Renderer, Size, Sprite, Surface, TextStyle, fit_text};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::abilities::Abilities;

/// The second cell of a wide character.
pub(super) const TAIL: char = '\0';
pub(super) const STEP: Size = Size { w: 1.0, h: 2.0 };

/// Two pixels, one above the other, or else a character on the colour of the upper one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) pixels: [Colour; 2],
    pub(super) glyph: char,
    pub(super) ink: Colour,
    pub(super) bold: bool,
}

impl Cell {
    fn plain(colour: Colour) -> Self {
        Self {
            pixels: [colour; 2],
            glyph: ' ',
            ink: colour,
            bold: false,
        }
    }
}

pub(super) struct Cells {
    pub(super) abilities: Abilities,
    pub(super) columns: u16,
    pub(super) rows: u16,
    pub(super) background: Colour,
    pub(super) cells: Vec<Cell>,
}

impl Cells {
    pub(super) fn new(abilities: Abilities, columns: u16, rows: u16) -> Self {
        let cells = vec![Cell::plain(Colour::BLACK); usize::from(columns) * usize::from(rows)];
        Self {
            abilities,
            columns,
            rows,
            background: Colour::BLACK,
            cells,
        }
    }

    pub(super) fn surface(&self) -> Surface {
        Surface::characters(self.columns, self.rows)
    }

    fn index(&self, column: i32, row: i32) -> Option<usize> {
        let inside =
            (0..self.columns.into()).contains(&column) && (0..self.rows.into()).contains(&row);
        inside.then(|| row as usize * usize::from(self.columns) + column as usize)
    }

    /// A cell that is about to be drawn over. Half a wide character cannot stay, so all of it goes.
    fn erase(&mut self, column: i32, row: i32) -> Option<&mut Cell> {
        let index = self.index(column, row)?;
        let other = match self.cells[index].glyph {
            TAIL => index - 1,
            glyph if !glyph.is_ascii() && glyph.width() == Some(2) => index + 1,
            _ => index,
        };
        self.cells[other].glyph = ' ';
        self.cells[index].glyph = ' ';
        Some(&mut self.cells[index])
    }

    pub(super) fn paper(&self, column: i32, row: i32) -> Option<Colour> {
        Some(self.cells[self.index(column, row)?].pixels[0])
    }

    /// Blends a colour into one pixel. `y` counts half rows.
    pub(super) fn pixel(&mut self, x: i32, y: i32, colour: Colour) {
        if let Some(cell) = self.erase(x, y.div_euclid(2)) {
            let pixel = &mut cell.pixels[y.rem_euclid(2) as usize];
            *pixel = colour.over(*pixel);
        }
    }

    /// Writes characters rightwards from a cell, on whatever colour is there.
    pub(super) fn print(&mut self, mut column: i32, row: i32, text: &str, ink: Colour, bold: bool) {
        for glyph in text.chars() {
            let width = glyph.width().unwrap_or(0) as i32;
            if width > 0 && column >= 0 && self.index(column + width - 1, row).is_some() {
                self.erase(column + width - 1, row);
                for (offset, glyph) in (0..width).zip([glyph, TAIL]) {
                    if let Some(index) = self.index(column + offset, row) {
                        if offset == 0 {
                            self.erase(column, row);
                        }
                        let paper = self.cells[index].pixels[0];
                        self.cells[index] = Cell {
                            glyph,
                            ink: ink.over(paper),
                            bold,
                            ..Cell::plain(paper)
                        };
                    }
                }
            }
            column += width;
        }
    }

    /// Blends a colour over some cells. Unless it `covers` them, their characters show through.
    pub(super) fn wash(&mut self, rect: Rect, colour: Colour, covers: bool) {
        let (columns, rows) = span(rect);
        for row in rows.start.max(0)..rows.end.min(self.rows.into()) {
            for column in columns.start.max(0)..columns.end.min(self.columns.into()) {
                if covers {
                    self.erase(column, row);
                }
                let cell =
                    &mut self.cells[row as usize * usize::from(self.columns) + column as usize];
                if colour.a == 255 {
                    cell.pixels = [colour; 2];
                } else {
                    cell.pixels = cell.pixels.map(|pixel| colour.over(pixel));
                    cell.ink = colour.over(cell.ink);
                }
            }
        }
    }
}

/// The columns and rows that a rectangle covers.
pub(super) fn span(rect: Rect) -> (std::ops::Range<i32>, std::ops::Range<i32>) {
    let rect = rect.snapped(STEP);
    (
        rect.x as i32..rect.right() as i32,
        rect.y as i32 / 2..rect.bottom() as i32 / 2,
    )
}

impl Renderer for Cells {
    fn clear(&mut self, colour: Colour) {
        self.background = colour;
        self.cells.fill(Cell::plain(colour));
    }

    fn fill_rect(&mut self, rect: Rect, colour: Colour) {
        self.wash(rect, colour, colour.a == 255);
    }

    fn draw_scaled_image(&mut self, sprite: Sprite, size: Size, rect: Rect) {
        super::forms::draw(self, sprite, size, rect);
    }

    fn draw_text(&mut self, text: &str, bounds: Rect, style: TextStyle) {
        let unicode = self.abilities.unicode;
        let plain = |c: char| match c {
            _ if c.is_control() => ' ',
            _ if unicode || c.is_ascii() => c,
            '·' | '–' | '−' => '-',
            '\u{a0}' => ' ',
            _ => '?',
        };
        let (text, bounds) = (
            text.chars().map(plain).collect::<String>(),
            bounds.snapped(STEP),
        );
        let (text, _) = fit_text(
            &text,
            bounds.w,
            1.0,
            if unicode { "…" } else { "~" },
            |text| text.width() as f32,
        );
        let (column, rows) = (
            style.align.start(bounds, text.width() as f32) as i32,
            span(bounds).1,
        );
        if !rows.is_empty() {
            self.print(
                column,
                (rows.start + rows.end - 1) / 2,
                &text,
                style.colour,
                style.bold,
            );
        }
    }
}
