//! Which part of a text input's text is in sight, and where its caret is.

use tilefall_draw::Rect;

use crate::state::Caret;
use crate::style::{Font, Length, Style};
use crate::widget::Edit;

pub(crate) const FIELD_FONT: Font = Font::BODY;
/// A megabyte may be pasted. No more than this on each side of the caret is ever measured.
const WINDOW_BYTES: usize = 800;

pub(crate) struct TextBox {
    pub(crate) lines: Vec<Line>,
    pub(crate) caret: Rect,
}

pub(crate) struct Line {
    pub(crate) text: String,
    pub(crate) rect: Rect,
}

/// Lines of text, and the place of the caret among them.
struct Broken {
    lines: Vec<String>,
    caret_line: usize,
    before_caret: String,
}

impl TextBox {
    pub(crate) fn new(edit: &Edit<'_>, caret: &Caret, field: Rect, style: &Style) -> Self {
        let margin = style.width(Length::new(0.45, 2));
        let inside = field.inset(margin, style.height(Length::new(0.3, 1)));
        let line_height = style.line_height(FIELD_FONT);
        let caret_width = style.width(Length::new(0.08, 1));
        let width = |text: &str| style.label_width(text, FIELD_FONT);

        let offset = caret.offset(edit.text);
        let start = edit
            .text
            .ceil_char_boundary(offset.saturating_sub(WINDOW_BYTES));
        let end = edit.text.floor_char_boundary(offset + WINDOW_BYTES);
        let before = format!("{}{}", &edit.text[start..offset], caret.composing);
        let after = &edit.text[offset..end];
        let room = inside.w - caret_width;

        let mut area = inside;
        let mut broken;
        if edit.is_multiline {
            broken = break_lines(&before, after, room, width);
        } else {
            broken = break_lines(tail_that_fits(&before, room, width), after, room, width);
            broken.lines.truncate(1);
            area = style.scene.snap(inside.centred(inside.w, line_height));
        }

        let shown = ((area.h / line_height) as usize).max(1);
        let first = (broken.caret_line + 1).saturating_sub(shown);
        let place = |line: usize| Rect {
            y: area.y + (line - first) as f32 * line_height,
            h: line_height,
            ..area
        };
        let caret = Rect {
            x: area.x + width(&broken.before_caret),
            w: caret_width,
            ..place(broken.caret_line)
        };
        let numbered = broken.lines.into_iter().enumerate().skip(first).take(shown);
        let lines = numbered.map(|(line, text)| Line {
            text,
            rect: place(line),
        });
        Self {
            lines: lines.collect(),
            caret,
        }
    }
}

fn tail_that_fits(text: &str, room: f32, width: impl Fn(&str) -> f32) -> &str {
    let starts: Vec<usize> = text.char_indices().map(|(start, _)| start).collect();
    let too_wide = starts.partition_point(|&start| width(&text[start..]) > room);
    starts.get(too_wide).map_or("", |&start| &text[start..])
}

/// Breaks between any two characters, so that the text does not jump about as it is typed.
fn break_lines(before: &str, after: &str, room: f32, width: impl Fn(&str) -> f32) -> Broken {
    let mut lines = vec![String::new()];
    append(&mut lines, before, room, &width);
    let caret_line = lines.len() - 1;
    let before_caret = lines[caret_line].clone();
    append(&mut lines, after, room, &width);
    Broken {
        lines,
        caret_line,
        before_caret,
    }
}

fn append(lines: &mut Vec<String>, text: &str, room: f32, width: impl Fn(&str) -> f32) {
    let mut line = lines.pop().unwrap_or_default();
    for letter in text.chars() {
        if letter == '\n' {
            lines.push(std::mem::take(&mut line));
        } else if !letter.is_control() {
            line.push(letter);
            if width(&line) > room {
                line.pop();
                lines.push(std::mem::replace(&mut line, letter.into()));
            }
        }
    }
    lines.push(line);
}
