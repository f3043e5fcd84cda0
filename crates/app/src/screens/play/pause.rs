//! The card over a paused game, which also asks before an undo unranks it.

use tilefall_draw::{Align, Rect};

use super::Choice;
use super::session::Session;
use crate::text::Text;
use crate::ui::{Button, Focus, Font, Look, Painter};

#[derive(Default)]
pub(super) struct Pause {
    pub(super) asks_to_unrank: bool,
    pub(super) focus: Focus<Choice>,
}

impl Pause {
    /// The card, its heading and its buttons.
    pub(super) fn layout(
        &self,
        session: &Session,
        look: &Look,
    ) -> (Rect, Rect, Vec<Button<Choice>>) {
        let mut choices = vec![(Choice::Resume, "resume"), (Choice::Restart, "restart")];
        choices
            .extend((session.stage.visible.progress.moves > 0).then_some((Choice::Undo, "undo")));
        choices.extend([
            (Choice::Settings, "settings"),
            (Choice::Help, "help"),
            (Choice::Menu, "to-menu"),
        ]);
        if self.asks_to_unrank {
            choices = vec![(Choice::Undo, "undo"), (Choice::Resume, "keep-ranked")];
        }
        let (pitch, margin, head) =
            (look.space(1.8, 1.0), look.space(0.8, 1.0), look.space(2.2, 3.0));
        let height = head + choices.len() as f32 * pitch + 2.0 * margin;
        let card = look.scene.snap(look.scene.content.centred(look.space(11.0, 16.0), height));
        let mut inside = card.inset(margin, margin);
        let heading = inside.take_top(head);
        let button = |(choice, id)| {
            let rect = inside.take_top(pitch).inset(0.0, look.space(0.14, 0.0));
            Button { choice, label: look.text.get(id), rect }
        };
        (card, heading, choices.into_iter().map(button).collect())
    }

    pub(super) fn heading(&self, text: &Text) -> String {
        text.get(if self.asks_to_unrank { "ask-unrank" } else { "paused" })
    }

    pub(super) fn view(&self, session: &Session, p: &mut Painter<'_>) {
        let (card, heading, buttons) = self.layout(session, p);
        p.dialog(card, session.stage.accent());
        if self.asks_to_unrank {
            p.paragraph(&self.heading(&p.text), heading, Font::STRONG, p.theme.text, Align::Centre);
        } else {
            p.write(&self.heading(&p.text), heading, Font::TITLE, p.theme.text, Align::Centre);
        }
        self.focus.view(&buttons, session.stage.accent(), p);
    }
}
