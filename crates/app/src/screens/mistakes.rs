//! The mistakes that have not yet been put right.

use tilefall_ui::{Element, Length, Tone, column, item, list, text};

use crate::env::Env;
use crate::location::Location;
use crate::outbox::Outbox;
use crate::parts::Page;
use crate::screen::{Screen, ScreenBase};

pub(crate) struct MistakeList;

/// Retries the mistake with this key.
#[derive(Clone, Hash)]
pub(crate) struct Open(String);

impl ScreenBase for MistakeList {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Mistakes
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get("mistakes")
    }
}

impl Screen for MistakeList {
    type Message = Open;

    fn update(&mut self, Open(key): Open, _: Env<'_>, out: &mut Outbox) {
        out.go(Location::Mistake(key));
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Open> {
        let page = Page::new(self.title(env), env);
        let mistakes = env.client.mistakes();
        let now = env.client.now().unix_seconds;
        let keys = mistakes.due_keys(now);
        if keys.is_empty() {
            let words = match mistakes.resting(now) {
                0 => env.text.get("about-mistakes"),
                resting => env.text.count("mistakes-resting", resting),
            };
            return page.body(column().push(text(words).tone(Tone::Muted)));
        }
        let rows = list(
            self.title(env),
            keys.len(),
            Length::new(2.1, 1),
            move |index| {
                let Some(mistake) = mistakes.get(keys[index]) else {
                    return column();
                };
                let title = format!(
                    "{} · #{}",
                    env.text.title(mistake.game, &mistake.mode),
                    mistake.number
                );
                item(
                    title,
                    String::new(),
                    env.age(mistake.added),
                    Open(keys[index].into()),
                )
            },
        );
        page.hint("hint-menu").body(rows)
    }
}
