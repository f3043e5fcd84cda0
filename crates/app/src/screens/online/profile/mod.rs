//! A player's profile: their ratings over time, their games and their bests.

mod chart;
mod games;

use tilefall_client::{ClubIntent, Intent, ReplayRef};
use tilefall_protocol::{Best, PastGame, Profile};
use tilefall_rules::Rules;
use tilefall_ui::{Element, Gap, Tone, button, button_row, column, item, layers, scroll, status};

use super::missing_list::missing_list;
use crate::env::Env;
use crate::location::{FormKind, Location, ProfileTab};
use crate::outbox::Outbox;
use crate::parts::{Page, tab_row};
use crate::screen::{Screen, ScreenBase};

pub(crate) struct ProfileScreen {
    name: String,
    tab: ProfileTab,
    /// The game whose card is open.
    chosen: Option<PastGame>,
}

#[derive(Clone, Hash)]
pub(crate) enum Message {
    Tab(ProfileTab),
    Challenge,
    CopyLink,
    Choose(usize),
    CloseCard,
    Watch(ReplayRef),
    Review(ReplayRef),
    Profile(String),
    More,
}

/// A later server may have a mode that is unknown here.
fn best_row<'a>(best: &Best, env: Env<'_>) -> Option<Element<'a, Message>> {
    let record = Rules::standard(best.game, &best.mode).ok()?.record();
    let figure = if record.is_a_time() {
        best.time_ms.0
    } else {
        best.moves.unwrap_or(best.score)
    };
    let watch = Message::Watch(ReplayRef::Shared(best.replay.clone()));
    let title = env.text.title(best.game, &best.mode);
    Some(item(
        title,
        String::new(),
        env.text.figure(record, figure),
        watch,
    ))
}

fn bests<'a>(profile: &Profile, env: Env<'_>) -> Element<'a, Message> {
    if profile.bests.is_empty() {
        return status(env.text.get("no-entries")).tone(Tone::Muted);
    }
    let rows = profile.bests.iter().filter_map(|best| best_row(best, env));
    scroll(column().gap(Gap::Small).extend(rows))
}

fn overview<'a>(profile: &'a Profile, env: Env<'a>) -> Element<'a, Message> {
    let is_mine = env.client.connection().name() == Some(&profile.name);
    let mut buttons = vec![button(env.text.get("copy-link"), Message::CopyLink)];
    if !is_mine {
        buttons.insert(0, button(env.text.get("challenge"), Message::Challenge));
    }
    let panels = profile
        .ratings
        .keys()
        .map(|&pool| chart::panel(profile, pool, env));
    scroll(
        column()
            .gap(Gap::Medium)
            .push(button_row(buttons))
            .extend(panels),
    )
}

impl ProfileScreen {
    pub(crate) fn new(name: String, tab: ProfileTab) -> Self {
        Self {
            name,
            tab,
            chosen: None,
        }
    }
}

impl ScreenBase for ProfileScreen {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Profile(self.name.clone(), self.tab)
    }

    fn title(&self, env: Env<'_>) -> String {
        let profile = env.client.club().profile();
        profile.map_or_else(|| env.text.get("profile"), |profile| profile.name.clone())
    }

    fn on_show(&mut self, _: Env<'_>, out: &mut Outbox) {
        out.club(ClubIntent::ShowProfile(self.name.clone()));
    }
}

impl Screen for ProfileScreen {
    type Message = Message;

    fn update(&mut self, message: Message, env: Env<'_>, out: &mut Outbox) {
        let connection = env.client.connection();
        self.chosen = None;
        match message {
            Message::Tab(tab) => self.tab = tab,
            Message::Challenge if connection.needs_name() => {
                out.go(Location::Form(FormKind::Name, String::new()));
            }
            Message::Challenge => out.club(ClubIntent::Challenge(self.name.clone())),
            Message::CopyLink => {
                let address = Location::Profile(self.name.clone(), ProfileTab::Ratings);
                out.send(Intent::Copy(format!("{}/#{address}", connection.site())));
            }
            Message::Choose(index) => {
                let found = env.client.club().games();
                self.chosen = found.and_then(|found| found.games.get(index)).cloned();
            }
            Message::CloseCard => {}
            Message::Watch(replay) => out.go(Location::Watch(replay, None)),
            Message::Review(replay) => out.go(Location::Review(replay, 0)),
            Message::Profile(name) => out.go(Location::Profile(name, ProfileTab::Ratings)),
            Message::More => out.club(ClubIntent::MoreGames),
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let page = Page::new(self.title(env), env).hint("hint-list");
        let Some(profile) = env.client.club().profile() else {
            return page.body(column().push(missing_list(env)));
        };
        let text = env.text;
        let labels = [
            (ProfileTab::Ratings, text.get("ratings")),
            (ProfileTab::Games, text.get("profile-games")),
            (ProfileTab::Bests, text.get("bests")),
        ];
        let part = match self.tab {
            ProfileTab::Ratings => overview(profile, env),
            ProfileTab::Games => games::listing(&profile.name, env),
            ProfileTab::Bests => bests(profile, env),
        };
        let body = column()
            .gap(Gap::Medium)
            .push(tab_row(text.get("profile"), labels, self.tab, Message::Tab))
            .push(part);
        let card = self
            .chosen
            .as_ref()
            .map(|game| games::card(game, &profile.name, env));
        layers([page.body(body)].into_iter().chain(card))
    }
}
