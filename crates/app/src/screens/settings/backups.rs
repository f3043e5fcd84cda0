//! Backing everything up as one file, and restoring such a file.

use tilefall_client::{Command, Intent};
use tilefall_ui::{Element, Gap, Tone, column, item, scroll, status, text};

use crate::env::Env;
use crate::location::{FormKind, Location};
use crate::outbox::Outbox;
use crate::parts::Page;
use crate::screen::{Screen, ScreenBase};

pub(crate) struct Backups;

#[derive(Clone, Hash)]
pub(crate) enum Message {
    BackUp,
    Restore,
}

impl ScreenBase for Backups {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Backups
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get("backups")
    }
}

impl Screen for Backups {
    type Message = Message;

    fn update(&mut self, message: Message, env: Env<'_>, out: &mut Outbox) {
        match message {
            Message::BackUp if env.client.is_busy_with_backup() => {}
            Message::BackUp => out.send(Intent::BackUp),
            Message::Restore if env.client.settings().host().has_file_picker => {
                out.send(Intent::Host(Command::PickFile));
            }
            Message::Restore => out.go(Location::Form(FormKind::Restore, String::new())),
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let action =
            |label: &str, message| item(env.text.get(label), String::new(), String::new(), message);
        let about = |id: &str| text(env.text.get(id)).tone(Tone::Muted);
        let mut body = column()
            .gap(Gap::Medium)
            .push(action("back-up", Message::BackUp).autofocus())
            .push(about("about-back-up"))
            .push(action("restore", Message::Restore))
            .push(about("about-restore"));
        if env.client.is_busy_with_backup() {
            body = body.push(status(env.text.get("reading-library")));
        }
        let page = Page::new(self.title(env), env).hint("hint-menu");
        page.body(scroll(body))
    }
}
