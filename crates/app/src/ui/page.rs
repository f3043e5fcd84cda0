//! The frame about most screens: a title with a way back, a body, and a line of hints.

use tilefall_draw::{Align, Colour, Icon, Rect};

use super::{Font, Look, Nav, Painter};
use crate::{Message, Touch};

pub(crate) struct Page {
    back: Rect,
    pub(crate) title: Rect,
    pub(crate) body: Rect,
    footer: Rect,
}

impl Page {
    pub(crate) fn new(look: &Look) -> Self {
        let content = look.scene.content;
        let width = (content.w - look.space(1.0, 1.0)).min(look.space(27.0, 39.0));
        let height = (content.h - look.space(0.8, 0.0)).min(look.space(40.0, 32.0));
        let mut body = look.scene.snap(content.centred(width, height));
        let mut title = body.take_top(look.space(1.7, 1.0));
        let back = title.take_left(look.space(1.7, 2.0));
        title.take_left(look.space(0.5, 0.5));
        body.take_top(look.space(0.5, 1.0));
        let footer = body.take_bottom(look.space(1.1, 1.0));
        Self {
            back,
            title,
            body,
            footer,
        }
    }

    pub(crate) fn goes_back(&self, message: &Message) -> bool {
        let clicked = matches!(message, Message::Pointer(p) if p.touch == Touch::Up && self.back.contains(p.at));
        clicked || Nav::of(message) == Some(Nav::Back)
    }

    pub(crate) fn view(&self, title: &str, hint: &str, accent: Colour, p: &mut Painter<'_>) {
        p.glow(
            self.title.centre(),
            p.scene.content.h * 1.5,
            accent.faded(0.13),
        );
        p.panel(self.back, p.theme.panel);
        p.icon(Icon::Left, self.back.centre(), 0.8, p.theme.text);
        p.write(
            title,
            self.title,
            Font::TITLE,
            p.theme.readable(accent),
            Align::Left,
        );
        p.write(hint, self.footer, Font::SMALL, p.theme.muted, Align::Centre);
    }
}
