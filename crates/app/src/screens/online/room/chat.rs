//! A room's chat. The field comes first, where a phone's keyboard cannot cover it, so the newest
//! line is at the top.

use tilefall_client::Membership;
use tilefall_protocol::v2::ChatLine;
use tilefall_ui::{
    Element, Font, Gap, Tone, announcement, button, column, row, scroll, status, text, text_input,
};

use super::RoomScreen;
use super::message::Message;
use crate::env::Env;

/// The name is an element of its own, so that no text can pass for another's line.
fn line_view<'a>(line: &ChatLine, env: Env<'_>) -> Element<'a, Message> {
    let name = text(&line.name)
        .font(Font::LABEL)
        .tone(Tone::Accent)
        .one_line();
    if env.scene().is_portrait() {
        return column().push(name).push(text(&line.text));
    }
    row()
        .gap(Gap::Medium)
        .push(name.rigid())
        .push(text(&line.text).fill())
}

impl RoomScreen {
    pub(super) fn chat<'a>(
        &'a self,
        membership: &Membership,
        env: Env<'_>,
    ) -> Element<'a, Message> {
        let muted = |id| status(env.text.get(id)).tone(Tone::Muted);
        let entry = if !membership.room.settings.has_chat {
            muted("chat-is-off")
        } else if env.client.connection().needs_name() {
            button(env.text.get("choose-name"), Message::ChooseName)
        } else {
            let field = text_input(
                env.text.get("chat-message"),
                &self.typed,
                Message::Type,
                Message::Say,
            );
            let send = button(env.text.get("send"), Message::Say);
            row()
                .gap(Gap::Small)
                .push(field.autofocus().fill())
                .push(send.rigid())
        };
        let lines = column()
            .gap(Gap::Small)
            .extend(membership.chat.is_empty().then(|| muted("no-chat")))
            .extend(
                membership
                    .chat
                    .iter()
                    .rev()
                    .map(|line| line_view(line, env)),
            );
        let latest = membership.chat.last();
        column()
            .gap(Gap::Medium)
            .push(entry.rigid())
            .push(scroll(lines))
            .extend(latest.map(|line| announcement(format!("{}: {}", line.name, line.text))))
    }
}
