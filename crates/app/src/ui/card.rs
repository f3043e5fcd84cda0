//! A card of choices over a screen.

use tilefall_draw::{Align, Colour, Rect};

use super::{Button, Focus, Font, Look, Nav, Painter};
use crate::context::Context;
use crate::{Message, Touch};

/// Its heading and its choices are ids of messages.
pub(crate) struct Card<T> {
    heading: &'static str,
    choices: Vec<(T, &'static str)>,
    focus: Focus<T>,
}

impl<T: Copy + PartialEq> Card<T> {
    pub(crate) fn new(heading: &'static str, choices: Vec<(T, &'static str)>) -> Self {
        Self {
            heading,
            choices,
            focus: Focus::default(),
        }
    }

    pub(crate) fn is(&self, heading: &str) -> bool {
        self.heading == heading
    }

    /// The card, its heading and its buttons.
    fn layout(&self, look: &Look) -> (Rect, Rect, Vec<Button<T>>) {
        let (pitch, margin) = (look.space(1.8, 1.0), look.space(0.8, 1.0));
        let head = look.space(2.2, 3.0);
        let height = head + self.choices.len() as f32 * pitch + 2.0 * margin;
        let card = look
            .scene
            .snap(look.scene.content.centred(look.space(12.0, 18.0), height));
        let mut inside = card.inset(margin, margin);
        let heading = inside.take_top(head);
        let button = |&(choice, id): &(T, &str)| {
            let rect = inside.take_top(pitch).inset(0.0, look.space(0.14, 0.0));
            Button {
                choice,
                label: look.text.get(id),
                rect,
            }
        };
        (card, heading, self.choices.iter().map(button).collect())
    }

    pub(crate) fn update(&mut self, message: &Message, cx: &mut Context) -> Option<T> {
        self.focus.update(message, &self.layout(&cx.look).2, cx)
    }

    /// Whether a message is Back, or a press beside the card.
    pub(crate) fn is_dismissed(&self, message: &Message, look: &Look) -> bool {
        let beside = |at| !self.layout(look).0.contains(at);
        Nav::of(message) == Some(Nav::Back)
            || matches!(message, Message::Pointer(p) if p.touch == Touch::Up && beside(p.at))
    }

    pub(crate) fn spoken(&self, look: &Look) -> String {
        format!(
            "{}. {}",
            look.text.get(self.heading),
            self.focus.label(&self.layout(look).2)
        )
    }

    pub(crate) fn view(&self, accent: Colour, p: &mut Painter<'_>) {
        let ((card, room, buttons), heading) = (self.layout(p), p.text.get(self.heading));
        p.dialog(card, accent);
        if heading.chars().count() > 14 {
            p.paragraph(&heading, room, Font::STRONG, p.theme.text, Align::Centre);
        } else {
            p.write(&heading, room, Font::TITLE, p.theme.text, Align::Centre);
        }
        self.focus.view(&buttons, accent, p);
    }
}
