//! A pool's players by their ratings. Each opens as a profile.

use tilefall_client::ClubIntent;
use tilefall_protocol::{Ratings, pools};
use tilefall_rules::GameKind;
use tilefall_stage::view_of;
use tilefall_ui::{Element, Gap, Length, Tone, button, column, item, list, status, switch};

use super::missing_list::missing_list;
use crate::env::Env;
use crate::location::{FormKind, Location, ProfileTab};
use crate::outbox::Outbox;
use crate::parts::{Page, rating_text, tab_row};
use crate::screen::{Screen, ScreenBase};

pub(crate) struct RatingList {
    pool: GameKind,
    /// Whether those whose rating is still unsure are listed. A young club has no others.
    shows_all: bool,
}

#[derive(Clone, Hash)]
pub(crate) enum Message {
    Pool(GameKind),
    ShowAll(bool),
    Find,
    Profile(String),
    More,
}

impl RatingList {
    pub(crate) fn new(pool: GameKind) -> Self {
        Self {
            pool,
            shows_all: true,
        }
    }

    fn ask(&self, out: &mut Outbox) {
        out.club(ClubIntent::ShowRatings {
            pool: self.pool,
            all: self.shows_all,
        });
    }
}

fn listing<'a>(found: &'a Ratings, name: String, env: Env<'a>) -> Element<'a, Message> {
    let count = found.entries.len() + usize::from(found.next.is_some());
    list(name, count, Length::new(2.0, 1), move |index| {
        let Some(entry) = found.entries.get(index) else {
            return button(env.text.get("more"), Message::More).on_focus(Message::More);
        };
        let title = format!("{}. {}", entry.rank, entry.name);
        item(
            title,
            String::new(),
            rating_text(entry.rating),
            Message::Profile(entry.name.clone()),
        )
    })
}

impl ScreenBase for RatingList {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Ratings(self.pool)
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get("ratings")
    }

    fn on_show(&mut self, _: Env<'_>, out: &mut Outbox) {
        self.ask(out);
    }
}

impl Screen for RatingList {
    type Message = Message;

    fn update(&mut self, message: Message, _: Env<'_>, out: &mut Outbox) {
        match message {
            Message::Pool(pool) => {
                self.pool = pool;
                self.ask(out);
            }
            Message::ShowAll(shows_all) => {
                self.shows_all = shows_all;
                self.ask(out);
            }
            Message::Find => out.go(Location::Form(FormKind::Player, String::new())),
            Message::Profile(name) => out.go(Location::Profile(name, ProfileTab::Ratings)),
            Message::More => out.club(ClubIntent::MoreRatings),
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let text = env.text;
        let entries = match env.client.club().ratings() {
            Some(found) if found.entries.is_empty() => {
                status(text.get("no-ratings")).tone(Tone::Muted)
            }
            Some(found) => listing(found, text.game(self.pool), env),
            None => missing_list(env),
        };
        let labels = pools().map(|pool| (pool, text.game(pool)));
        let states = [text.get("off"), text.get("on")];
        let body = column()
            .gap(Gap::Small)
            .push(tab_row(
                text.get("next-game"),
                labels,
                self.pool,
                Message::Pool,
            ))
            .push(
                switch(
                    text.get("with-new-players"),
                    states,
                    self.shows_all,
                    Message::ShowAll,
                )
                .rigid(),
            )
            .push(entries);
        Page::new(self.title(env), env)
            .tool(
                button(text.get("find-player"), Message::Find)
                    .focus_last()
                    .rigid(),
            )
            .accent(view_of(self.pool).accent())
            .hint("hint-list")
            .body(body)
    }
}
