//! Sends a terminal only what differs from its last frame, in as few bytes as will do.

use std::fmt::Write;

use tilefall_draw::Colour;
use unicode_width::UnicodeWidthChar;

use super::abilities::{self, Depth};
use super::cells::{Cell, Cells, TAIL};

/// A frame longer than this is bracketed, so that a terminal shows it all at once.
const TEARS_ABOVE: usize = 1000;

/// A colour as the terminal takes it: RGB, a palette index, or 1 for reverse video.
type Code = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Pen {
    paper: Code,
    /// With boldness. A space has no use for either.
    ink: Option<(Code, bool)>,
}

#[derive(Default)]
pub(super) struct Output {
    /// The last frame, as it was drawn and as it was sent.
    shown: Vec<(Cell, (Pen, char))>,
    paper: Option<Code>,
    ink: Option<Code>,
    bold: bool,
    cursor: Option<(usize, usize)>,
}

impl Output {
    /// Makes the next frame whole.
    pub(super) fn forget(&mut self) {
        self.shown.clear();
        self.cursor = None;
    }

    /// The bytes that turn the last frame into this one.
    pub(super) fn update(&mut self, cells: &Cells) -> String {
        let is_first = self.shown.len() != cells.cells.len();
        let mut changes = Vec::new();
        if is_first {
            self.shown = cells
                .cells
                .iter()
                .map(|&cell| (cell, resolve(cell, cells)))
                .collect();
            changes.extend(
                self.shown
                    .iter()
                    .enumerate()
                    .map(|(index, (_, (pen, _)))| (*pen, index)),
            );
        }
        for (index, (&cell, shown)) in cells.cells.iter().zip(&mut self.shown).enumerate() {
            if cell != shown.0 {
                let sent = resolve(cell, cells);
                changes.extend((sent != shown.1).then_some((sent.0, index)));
                *shown = (cell, sent);
            }
        }
        // A change of colour costs more than a move, so a few changes go colour by colour.
        if changes.len() < 200 {
            changes.sort_by_key(|&(pen, index)| (Some(pen.paper) != self.paper, pen, index));
        }
        let (mut out, columns) = (String::new(), usize::from(cells.columns));
        for (pen, index) in changes {
            let (glyph, column) = (self.shown[index].1.1, index % columns);
            if glyph != TAIL {
                self.go_to(column, index / columns, &mut out);
                self.take_pen(pen, cells.abilities.depth, &mut out);
                out.push(glyph);
                let next = column + glyph.width().unwrap_or(1);
                self.cursor = (next < columns).then_some((next, index / columns));
            }
        }
        if out.len() > TEARS_ABOVE {
            format!("\x1b[?2026h{out}\x1b[?2026l")
        } else {
            out
        }
    }

    fn go_to(&self, column: usize, row: usize, out: &mut String) {
        let near = self
            .cursor
            .and_then(|(x, y)| Some((column as isize - x as isize, row.checked_sub(y)?)));
        // Raw mode makes a line feed go straight down.
        let _ = match near {
            Some((right @ -4..=0, down @ 0..=1)) => {
                write!(
                    out,
                    "{}{}",
                    "\n".repeat(down),
                    "\x08".repeat(right.unsigned_abs())
                )
            }
            Some((right @ 1.., down @ 0..=1)) => write!(out, "{}\x1b[{right}C", "\n".repeat(down)),
            _ => write!(out, "\x1b[{};{}H", row + 1, column + 1),
        };
    }

    fn take_pen(&mut self, pen: Pen, depth: Depth, out: &mut String) {
        let mut codes = Vec::new();
        if self.paper.replace(pen.paper) != Some(pen.paper) {
            codes.push(select(pen.paper, depth, 40));
        }
        if let Some((ink, bold)) = pen.ink {
            if self.ink.replace(ink) != Some(ink) && depth != Depth::None {
                codes.push(select(ink, depth, 30));
            }
            if std::mem::replace(&mut self.bold, bold) != bold {
                codes.push(if bold { "1" } else { "22" }.into());
            }
        }
        if !codes.is_empty() {
            let _ = write!(out, "\x1b[{}m", codes.join(";"));
        }
    }
}

/// The parameters that select a colour. `base` is 30 for ink and 40 for paper.
fn select(code: Code, depth: Depth, base: u32) -> String {
    let [_, r, g, b] = code.to_be_bytes();
    match depth {
        Depth::True => format!("{};2;{r};{g};{b}", base + 8),
        Depth::Indexed => format!("{};5;{code}", base + 8),
        Depth::Sixteen => (base + code % 8 + code / 8 * 60).to_string(),
        Depth::None => if code == 1 { "7" } else { "27" }.into(),
    }
}

fn resolve(cell: Cell, cells: &Cells) -> (Pen, char) {
    let (depth, background) = (cells.abilities.depth, cells.background);
    let code = |colour: Colour| match depth {
        Depth::True => u32::from_be_bytes([0, colour.r, colour.g, colour.b]),
        Depth::Indexed => abilities::indexed(colour).into(),
        Depth::Sixteen => abilities::sixteen(colour).into(),
        Depth::None => {
            let pairs = [
                (colour.r, background.r),
                (colour.g, background.g),
                (colour.b, background.b),
            ];
            pairs.iter().any(|(a, b)| a.abs_diff(*b) > 76).into()
        }
    };
    let [upper, lower] = cell.pixels.map(code);
    match cell.glyph {
        ' ' if upper == lower || !cells.abilities.has_pixels() => (
            Pen {
                paper: upper,
                ink: None,
            },
            ' ',
        ),
        ' ' => (
            Pen {
                paper: upper,
                ink: Some((lower, false)),
            },
            '▄',
        ),
        glyph => {
            // Few colours can make ink and paper the same.
            let ink = Some(code(cell.ink)).filter(|&ink| ink != upper || depth != Depth::Sixteen);
            let ink = ink.unwrap_or(if upper == 0 { 8 } else { 0 });
            (
                Pen {
                    paper: upper,
                    ink: Some((ink, cell.bold && depth != Depth::Sixteen)),
                },
                glyph,
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use tilefall_draw::{Align, Rect, Renderer, TextStyle};

    use super::super::abilities::Abilities;
    use super::*;

    #[test]
    fn a_run_of_changes_leaves_the_screen_as_a_fresh_frame_would() {
        let mut cells = Cells::new(
            Abilities {
                depth: Depth::True,
                unicode: true,
            },
            12,
            4,
        );
        let (mut output, mut terminal) = (Output::default(), vt100::Parser::new(4, 12, 0));
        for step in 0..200_u32 {
            let at = |n: u32| (step * n % 13) as f32 - 2.0;
            let style = TextStyle {
                size: 1.0,
                colour: Colour::hex(step % 3 * 99),
                align: Align::Left,
                bold: step % 2 == 0,
            };
            cells.clear(Colour::BLACK);
            cells.draw_text(
                "連鎖 go\x1b[2J",
                Rect::new(at(5), 2.0 * (step % 4) as f32, 9.0, 2.0),
                style,
            );
            cells.fill_rect(
                Rect::new(at(7), at(3), 3.0, 4.0),
                Colour::hex(step % 2 * 0xff),
            );
            cells.draw_text("落", Rect::new(at(2), 2.0, 2.0, 2.0), style);
            terminal.process(output.update(&cells).as_bytes());
            let mut fresh = vt100::Parser::new(4, 12, 0);
            fresh.process(Output::default().update(&cells).as_bytes());
            let text = |parser: &vt100::Parser| {
                parser
                    .screen()
                    .rows(0, 12)
                    .map(|row| row.trim_end().to_owned())
                    .collect::<Vec<_>>()
            };
            assert_eq!(text(&terminal), text(&fresh), "step {step}");
            assert_eq!(output.update(&cells), "");
        }
    }
}
