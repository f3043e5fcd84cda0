//! The terminal's [`Renderer`]: the app's drawing calls, onto the grid of character cells.

use tilefall_draw::{Colour, Rect, Renderer, Size, Sprite, TextStyle, fit_text};
use unicode_width::UnicodeWidthStr;

use super::capabilities::Capabilities;
use super::cells::{CELL_SIZE, CellGrid, Ink, Span};
use super::forms;

const NO_BREAK_SPACE: char = '\u{a0}';

impl Renderer for CellGrid {
    fn clear(&mut self, colour: Colour) {
        self.clear_to(colour);
    }

    fn fill_rect(&mut self, rect: Rect, colour: Colour) {
        if colour.a == u8::MAX {
            self.cover(rect, colour);
        } else {
            self.tint(rect, colour);
        }
    }

    fn draw_scaled_image(&mut self, sprite: Sprite, size: Size, rect: Rect) {
        forms::draw(self, sprite, size, rect);
    }

    fn draw_text(&mut self, text: &str, bounds: Rect, style: TextStyle) {
        let bounds = bounds.snapped(CELL_SIZE);
        let span = Span::of(bounds);
        if span.rows.is_empty() {
            return;
        }
        let capabilities = self.capabilities;
        let text: String = text
            .chars()
            .map(|glyph| printable(glyph, capabilities))
            .collect();
        let ellipsis = capabilities.unicode_or("…", "~");
        let measure = |text: &str| text.width() as f32;
        // Characters cannot shrink, so text that is too long can only be cut.
        let min_scale = 1.0;
        let (text, _scale) = fit_text(&text, bounds.w, min_scale, ellipsis, measure);
        let column = style.align.start(bounds, measure(&text)) as i32;
        let ink = Ink {
            colour: style.colour,
            is_bold: style.bold,
        };
        self.print(column, span.middle_row(), &text, ink);
    }
}

/// The nearest character that the terminal can show. A control character in a player's text must
/// never reach it, as it could begin an escape sequence.
fn printable(glyph: char, capabilities: Capabilities) -> char {
    if glyph.is_control() {
        return ' ';
    }
    if capabilities.has_unicode || glyph.is_ascii() {
        return glyph;
    }
    match glyph {
        '·' | '–' | '−' => '-',
        NO_BREAK_SPACE => ' ',
        _ => '?',
    }
}
