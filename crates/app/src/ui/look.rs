//! All that a view needs besides its own state: the scene, colours, words and time.

use std::rc::Rc;

use tilefall_draw::Scene;
use tilefall_rules::Millis;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::Language;
use crate::text::Text;
use crate::theme::Theme;

#[derive(Clone)]
pub(crate) struct Look {
    pub(crate) scene: Scene,
    pub(crate) theme: Theme,
    pub(crate) text: Rc<Text>,
    pub(crate) marks: bool,
    /// Reduced motion.
    pub(crate) calm: bool,
    pub(crate) now: Millis,
}

/// A size in scene units, and a weight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Font {
    pub(crate) size: f32,
    pub(crate) bold: bool,
}

impl Font {
    pub(crate) const SMALL: Self = Self {
        size: 0.5,
        bold: false,
    };
    pub(crate) const BODY: Self = Self {
        size: 0.6,
        bold: false,
    };
    pub(crate) const STRONG: Self = Self::bold(0.62);
    pub(crate) const HEADING: Self = Self::bold(0.92);
    pub(crate) const TITLE: Self = Self::bold(1.25);

    pub(crate) const fn bold(size: f32) -> Self {
        Self { size, bold: true }
    }
}

impl Look {
    /// The look with no settings.
    pub(crate) fn new(scene: Scene, language: Language) -> Self {
        Self {
            scene,
            theme: Theme::DARK,
            text: Text::new(language).into(),
            marks: false,
            calm: false,
            now: Millis::ZERO,
        }
    }

    /// The same look on another clock.
    pub(crate) fn at(&self, now: Millis) -> Self {
        Self {
            now,
            ..self.clone()
        }
    }

    /// A distance in scene units. A coarse surface has its own, as it can only afford whole lines.
    pub(crate) fn space(&self, fine: f32, coarse: f32) -> f32 {
        self.scene.unit * if self.scene.is_coarse() { coarse } else { fine }
    }

    /// Whether things glide, swell and fade, rather than jump.
    pub(crate) fn glides(&self) -> bool {
        !self.scene.is_coarse() && !self.calm
    }

    /// Views cannot measure text, so this reckons with wide letters, and renderers shrink the rest.
    pub(crate) fn text_width(&self, text: &str, font: Font) -> f32 {
        text.width() as f32 * self.space(font.size * if font.bold { 0.68 } else { 0.56 }, 0.5)
    }

    /// Breaks text into at most `most` lines; the last takes all that is left.
    pub(crate) fn wrap(&self, text: &str, width: f32, font: Font, most: usize) -> Vec<String> {
        let columns = (width / self.text_width("n", font)).max(2.0) as usize;
        let (mut lines, mut rest) = (Vec::new(), text.trim());
        while rest.width() > columns && lines.len() + 1 < most {
            let mut used = 0;
            let full = rest.find(|c: char| {
                used += c.width().unwrap_or(0);
                used > columns
            });
            let full = full.unwrap_or(rest.len());
            // Chinese and Japanese break anywhere, but not before a full stop or a comma.
            let space = rest[..full]
                .rfind(' ')
                .filter(|_| !rest[full..].starts_with(' '));
            let hangs = rest[full..]
                .chars()
                .next()
                .filter(|c| "。、，！".contains(*c));
            let end = match space.filter(|&at| rest[at..full].chars().all(|c| c.width() < Some(2)))
            {
                Some(space) => space,
                None if hangs.is_some() => rest.floor_char_boundary(full - 1),
                None => full,
            };
            lines.push(rest[..end].trim_end().to_owned());
            rest = rest[end..].trim_start();
        }
        lines.push(rest.to_owned());
        lines
    }
}
