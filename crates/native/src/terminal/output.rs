//! Sends a terminal only what differs from its last frame, in as few bytes as will do.

use tilefall_draw::Colour;
use unicode_width::UnicodeWidthChar;

use super::capabilities::ColourDepth;
use super::cells::{Cell, CellGrid, WIDE_TAIL};
use super::colours;

/// A frame of more bytes than this is sent as a synchronized update, so that it does not tear.
const SYNCHRONIZE_ABOVE: usize = 1000;
const BEGIN_SYNCHRONIZED: &str = "\x1b[?2026h";
const END_SYNCHRONIZED: &str = "\x1b[?2026l";
/// A change of colour costs more than a move, so fewer changes than this are sent colour by colour.
const SORT_BY_COLOUR_BELOW: usize = 200;
/// Up to this many backspaces are no longer than an escape sequence.
const MAX_BACKSPACES: usize = 4;
/// Without colours, a cell is in reverse video if a channel is further than this from the screen's.
const REVERSE_VIDEO_CONTRAST: u8 = 76;

// Parameters of Select Graphic Rendition (SGR).
const SGR_BOLD: &str = "1";
const SGR_NOT_BOLD: &str = "22";
const SGR_REVERSE: &str = "7";
const SGR_NOT_REVERSE: &str = "27";
/// The first of the eight foreground colours, and of the eight background ones.
const SGR_FOREGROUND: u32 = 30;
const SGR_BACKGROUND: u32 = 40;
/// Added to either, this introduces an index or an RGB colour.
const SGR_EXTENDED: u32 = 8;
/// Added to either, this gives the first of the eight bright colours.
const SGR_BRIGHT: u32 = 60;

/// A colour as the terminal takes it: RGB, a palette index, or [`REVERSE_VIDEO`].
type ColourCode = u32;
const REVERSE_VIDEO: ColourCode = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Style {
    background: ColourCode,
    /// A space has no foreground, so whichever is set will do.
    foreground: Option<Foreground>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Foreground {
    colour: ColourCode,
    is_bold: bool,
}

/// A cell as this terminal can show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct StyledGlyph {
    style: Style,
    glyph: char,
}

#[derive(Clone, Copy)]
struct Position {
    column: usize,
    row: usize,
}

/// Remembers the state of the terminal. Whatever is `None` is unknown, and must be sent.
#[derive(Default)]
pub(super) struct FrameEncoder {
    /// The last frame as it was drawn, so that a cell that is the same needs no colours worked out.
    drawn: Vec<Cell>,
    /// The same cells, as they were sent.
    sent: Vec<StyledGlyph>,
    background: Option<ColourCode>,
    foreground: Option<ColourCode>,
    is_bold: bool,
    cursor: Option<Position>,
}

impl FrameEncoder {
    /// Makes the next frame a whole one.
    pub(super) fn forget_screen(&mut self) {
        self.drawn.clear();
        self.cursor = None;
    }

    /// The bytes that turn the last frame into this one.
    pub(super) fn encode(&mut self, grid: &CellGrid) -> String {
        let mut changed = self.record_changes(grid);
        if changed.len() < SORT_BY_COLOUR_BELOW {
            changed.sort_by_key(|&index| {
                let style = self.sent[index].style;
                let needs_new_background = Some(style.background) != self.background;
                (needs_new_background, style, index)
            });
        }

        let columns = usize::from(grid.size.columns);
        let mut out = String::new();
        for index in changed {
            let StyledGlyph { style, glyph } = self.sent[index];
            if glyph == WIDE_TAIL {
                continue;
            }
            let position = Position {
                column: index % columns,
                row: index / columns,
            };
            self.move_cursor(position, &mut out);
            self.set_style(style, grid.capabilities.depth, &mut out);
            out.push(glyph);
            // Terminals disagree on where the cursor is after the last column.
            let column = position.column + glyph.width().unwrap_or(1);
            self.cursor = (column < columns).then_some(Position { column, ..position });
        }
        if out.len() > SYNCHRONIZE_ABOVE {
            return format!("{BEGIN_SYNCHRONIZED}{out}{END_SYNCHRONIZED}");
        }
        out
    }

    /// Takes the grid as the frame that is shown. Returns the indices of the cells to send.
    fn record_changes(&mut self, grid: &CellGrid) -> Vec<usize> {
        if self.drawn.len() != grid.cells.len() {
            self.drawn.clone_from(&grid.cells);
            let cells = grid.cells.iter();
            self.sent = cells.map(|&cell| styled_glyph(cell, grid)).collect();
            return (0..self.sent.len()).collect();
        }
        let mut changed = Vec::new();
        for (index, (cell, drawn)) in grid.cells.iter().zip(&mut self.drawn).enumerate() {
            if cell == drawn {
                continue;
            }
            *drawn = *cell;
            let glyph = styled_glyph(*cell, grid);
            if self.sent[index] != glyph {
                self.sent[index] = glyph;
                changed.push(index);
            }
        }
        changed
    }

    fn move_cursor(&self, to: Position, out: &mut String) {
        let is_near = |from: &Position| {
            let is_same_or_next_row = to.row == from.row || to.row == from.row + 1;
            is_same_or_next_row && from.column <= to.column + MAX_BACKSPACES
        };
        let Some(from) = self.cursor.filter(is_near) else {
            out.push_str(&format!("\x1b[{};{}H", to.row + 1, to.column + 1));
            return;
        };
        if to.row > from.row {
            // In raw mode, a line feed goes straight down.
            out.push('\n');
        }
        if to.column > from.column {
            out.push_str(&format!("\x1b[{}C", to.column - from.column));
        }
        for _ in to.column..from.column {
            out.push('\x08');
        }
    }

    fn set_style(&mut self, style: Style, depth: ColourDepth, out: &mut String) {
        let mut parameters = Vec::new();
        if self.background != Some(style.background) {
            self.background = Some(style.background);
            parameters.push(colour_parameters(style.background, depth, SGR_BACKGROUND));
        }
        if let Some(Foreground { colour, is_bold }) = style.foreground {
            if self.foreground != Some(colour) && depth != ColourDepth::None {
                self.foreground = Some(colour);
                parameters.push(colour_parameters(colour, depth, SGR_FOREGROUND));
            }
            if self.is_bold != is_bold {
                self.is_bold = is_bold;
                let weight = if is_bold { SGR_BOLD } else { SGR_NOT_BOLD };
                parameters.push(weight.to_owned());
            }
        }
        if !parameters.is_empty() {
            out.push_str("\x1b[");
            out.push_str(&parameters.join(";"));
            out.push('m');
        }
    }
}

/// The SGR parameters that select a colour. `layer` is [`SGR_FOREGROUND`] or [`SGR_BACKGROUND`].
fn colour_parameters(code: ColourCode, depth: ColourDepth, layer: u32) -> String {
    match depth {
        ColourDepth::True => {
            let [_, r, g, b] = code.to_be_bytes();
            format!("{};2;{r};{g};{b}", layer + SGR_EXTENDED)
        }
        ColourDepth::Indexed => format!("{};5;{code}", layer + SGR_EXTENDED),
        ColourDepth::Sixteen => match code.checked_sub(colours::BRIGHT.into()) {
            Some(hue) => (layer + SGR_BRIGHT + hue).to_string(),
            None => (layer + code).to_string(),
        },
        ColourDepth::None if code == REVERSE_VIDEO => SGR_REVERSE.to_owned(),
        ColourDepth::None => SGR_NOT_REVERSE.to_owned(),
    }
}

fn colour_code(colour: Colour, grid: &CellGrid) -> ColourCode {
    match grid.capabilities.depth {
        ColourDepth::True => u32::from_be_bytes([0, colour.r, colour.g, colour.b]),
        ColourDepth::Indexed => colours::to_indexed(colour).into(),
        ColourDepth::Sixteen => colours::to_sixteen(colour).into(),
        ColourDepth::None => {
            let red = colour.r.abs_diff(grid.background.r);
            let green = colour.g.abs_diff(grid.background.g);
            let blue = colour.b.abs_diff(grid.background.b);
            if red.max(green).max(blue) > REVERSE_VIDEO_CONTRAST {
                REVERSE_VIDEO
            } else {
                0
            }
        }
    }
}

fn styled_glyph(cell: Cell, grid: &CellGrid) -> StyledGlyph {
    let [upper, lower] = cell.pixels.map(|pixel| colour_code(pixel, grid));
    let on_upper = |glyph, foreground| StyledGlyph {
        style: Style {
            background: upper,
            foreground,
        },
        glyph,
    };
    if cell.glyph != ' ' {
        return on_upper(cell.glyph, Some(text_foreground(cell, upper, grid)));
    }
    if upper == lower || !grid.capabilities.has_pixels() {
        return on_upper(' ', None);
    }
    let lower_half = Foreground {
        colour: lower,
        is_bold: false,
    };
    on_upper('▄', Some(lower_half))
}

fn text_foreground(cell: Cell, background: ColourCode, grid: &CellGrid) -> Foreground {
    let colour = colour_code(cell.foreground, grid);
    if grid.capabilities.depth != ColourDepth::Sixteen {
        return Foreground {
            colour,
            is_bold: cell.is_bold,
        };
    }
    // With so few colours, text can come out the same as its background.
    let legible = if colour != background {
        colour
    } else if background == ColourCode::from(colours::BLACK) {
        colours::DARK_GREY.into()
    } else {
        colours::BLACK.into()
    };
    // Many such terminals show bold as the bright colour, which would be another colour.
    Foreground {
        colour: legible,
        is_bold: false,
    }
}

#[cfg(test)]
mod tests {
    use tilefall_draw::{Align, Rect, Renderer, TextStyle};

    use super::*;
    use crate::terminal::capabilities::Capabilities;
    use crate::terminal::cells::GridSize;

    const SIZE: GridSize = GridSize {
        columns: 12,
        rows: 4,
    };

    fn emulator() -> vt100::Parser {
        vt100::Parser::new(SIZE.rows, SIZE.columns, 0)
    }

    fn text_of(emulator: &vt100::Parser) -> Vec<String> {
        let rows = emulator.screen().rows(0, SIZE.columns);
        rows.map(|row| row.trim_end().to_owned()).collect()
    }

    /// Wide characters and a block that overlap each other and the edges, differently each step.
    fn draw_step(grid: &mut CellGrid, step: u32) {
        let wander = |speed: u32| (step * speed % 13) as f32 - 2.0;
        let style = TextStyle {
            size: 1.0,
            colour: Colour::hex(step % 3 * 99),
            align: Align::Left,
            bold: step.is_multiple_of(2),
        };
        let line = Rect::new(wander(5), 2.0 * (step % 4) as f32, 9.0, 2.0);
        let block = Rect::new(wander(7), wander(3), 3.0, 4.0);
        grid.clear(Colour::BLACK);
        grid.draw_text("連鎖 go\x1b[2J", line, style);
        grid.fill_rect(block, Colour::hex(step % 2 * 0xff));
        grid.draw_text("落", Rect::new(wander(2), 2.0, 2.0, 2.0), style);
    }

    #[test]
    fn a_run_of_changes_leaves_the_screen_as_a_fresh_frame_would() {
        let capabilities = Capabilities {
            depth: ColourDepth::True,
            has_unicode: true,
        };
        let mut grid = CellGrid::new(capabilities, SIZE);
        let mut encoder = FrameEncoder::default();
        let mut updated = emulator();
        for step in 0..200 {
            draw_step(&mut grid, step);
            updated.process(encoder.encode(&grid).as_bytes());
            let mut fresh = emulator();
            fresh.process(FrameEncoder::default().encode(&grid).as_bytes());
            assert_eq!(text_of(&updated), text_of(&fresh), "step {step}");
            assert_eq!(encoder.encode(&grid), "", "step {step}, sent again");
        }
    }
}
