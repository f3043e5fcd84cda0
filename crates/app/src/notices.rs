//! Warnings along the bottom of the screen. They never stop play.

use tilefall_draw::Align;
use tilefall_rules::Millis;

use crate::ui::{Font, Painter};

/// A key that was already on its way must not dismiss a warning unread.
const READING_TIME: Millis = Millis(4000);
const MOST_KEPT: usize = 100;

#[derive(Default)]
pub(crate) struct Notices {
    all: Vec<String>,
    /// The first one that has not been dismissed.
    shown: usize,
    since: Option<Millis>,
}

impl Notices {
    /// A fault that recurs, such as a full disk, is told once.
    pub(crate) fn warn(&mut self, text: String, now: Millis) {
        if !self.all.contains(&text) && self.all.len() < MOST_KEPT {
            self.all.push(text);
            self.since = Some(now);
        }
    }

    /// Shows at once, however often it has been said, and goes at the next key.
    pub(crate) fn tell(&mut self, text: String) {
        self.all.retain(|said| *said != text);
        self.all.truncate(MOST_KEPT - 1);
        (self.shown, self.since) = (self.all.len(), None);
        self.all.push(text);
    }

    pub(crate) fn dismiss(&mut self, now: Millis) {
        if self.since.is_none_or(|since| now >= since + READING_TIME) {
            self.shown = self.all.len();
        }
    }

    pub(crate) fn current(&self) -> Option<&String> {
        self.all.get(self.shown)
    }

    pub(crate) fn all(&self) -> &[String] {
        &self.all
    }

    pub(crate) fn view(&self, most_lines: usize, p: &mut Painter<'_>) {
        let Some(first) = self.current() else { return };
        let more = self.all.len() - self.shown - 1;
        let more = if more > 0 {
            p.text.count("trouble-more", more)
        } else {
            String::new()
        };
        let mut area = p.scene.content.inset(p.space(0.4, 0.0), p.space(0.3, 0.0));
        let (margin, line) = (p.space(0.4, 0.5), p.space(0.85, 1.0));
        let lines = p.wrap(
            &format!("{first:.600} {more}"),
            area.w - 2.0 * margin,
            Font::SMALL,
            most_lines,
        );
        let padding = p.space(0.25, 0.0);
        let bar = area.take_bottom(lines.len() as f32 * line + 2.0 * padding);
        p.panel(bar, p.theme.warning);
        let mut inside = bar.inset(margin, padding);
        for text in lines {
            p.write(
                &text,
                inside.take_top(line),
                Font::SMALL,
                p.theme.warning.ink(),
                Align::Left,
            );
        }
    }
}
