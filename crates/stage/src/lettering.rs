//! The type of a game's scene, and how text is made to fit: first smaller, and then on more lines.

use tilefall_ui::{Font, Style, wrap};

/// Goals and captions.
pub(crate) const SMALL: Font = Font::regular(0.5);
/// The name under an opponent's small board.
pub(crate) const SMALL_NAME: Font = Font::regular(0.44);

/// Text is shrunk no further than to this share of its size.
const MIN_SCALE: f32 = 0.7;
/// The least size of type on a phone on its side, in units: 11 CSS pixels.
const MIN_SHORT_SIZE: f32 = 0.46;
/// Text is shrunk a hair more than it must be, so that rounding never leaves it too wide.
const SAFETY: f32 = 0.9999;
/// From this character on, scripts are written without spaces and may break anywhere.
const FIRST_CJK: char = '\u{2e80}';

/// Text broken into lines, with the font in which they fit.
pub(crate) struct Fitted<'t> {
    pub(crate) font: Font,
    pub(crate) lines: Vec<&'t str>,
}

/// The font of the small headings over figures and boxes.
pub(crate) fn label_font(style: &Style) -> Font {
    let size = if style.scene.is_short() {
        MIN_SHORT_SIZE
    } else {
        0.44
    };
    Font {
        size,
        bold: !style.scene.is_coarse(),
    }
}

/// The smallest that a font may become.
fn smallest(font: Font, style: &Style) -> Font {
    let size = if style.scene.is_coarse() {
        font.size
    } else if style.scene.is_short() {
        (font.size * MIN_SCALE).max(MIN_SHORT_SIZE)
    } else {
        font.size * MIN_SCALE
    };
    Font { size, ..font }
}

/// The font, or a smaller one however small, in which text is no wider than `room`.
pub(crate) fn shrunk(text: &str, font: Font, room: f32, style: &Style) -> Font {
    let width = style.text_width(text, font);
    if width <= room {
        return font;
    }
    let size = font.size * room / width * SAFETY;
    Font { size, ..font }
}

/// Breaks text into lines, in type of the size that it has.
pub(crate) fn wrapped<'t>(text: &'t str, font: Font, room: f32, style: &Style) -> Fitted<'t> {
    let lines = wrap(text, room, |line| style.text_width(line, font));
    Fitted { font, lines }
}

/// Fits a phrase on one line if it can be read there, and otherwise on several.
pub(crate) fn fit_phrase<'t>(text: &'t str, font: Font, room: f32, style: &Style) -> Fitted<'t> {
    let smallest = smallest(font, style);
    let font = shrunk(text, font, room, style);
    if font.size < smallest.size {
        return wrapped(text, smallest, room, style);
    }
    Fitted {
        font,
        lines: vec![text],
    }
}

/// The distance from one line of a paragraph to the next.
pub(crate) fn line_pitch(font: Font, style: &Style) -> f32 {
    style.space(font.size * 1.45, 1.0)
}

/// Wraps running text, in smaller type if a word would be broken or the lines would be too many.
pub(crate) fn fit_paragraph<'t>(
    text: &'t str,
    font: Font,
    width: f32,
    height: f32,
    style: &Style,
) -> Fitted<'t> {
    let smallest = smallest(font, style);
    let mut size = font.size;
    for word in text.split(|letter: char| letter == ' ' || letter >= FIRST_CJK) {
        size = size.min(shrunk(word, font, width, style).size);
    }
    let font = Font {
        size: size.max(smallest.size),
        ..font
    };
    let fitted = wrapped(text, font, width, style);
    if fitted.lines.len() as f32 * line_pitch(font, style) <= height {
        fitted
    } else {
        wrapped(text, smallest, width, style)
    }
}
