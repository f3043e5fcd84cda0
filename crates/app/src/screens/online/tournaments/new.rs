//! The setting up of a tournament. Every field has a default, so one press makes it.

use tilefall_client::ClubIntent;
use tilefall_protocol::{TournamentKind, TournamentPlan};
use tilefall_ui::{Element, Gap, column, item, scroll, switch, text_input};

use super::words::{kind_id, plan_line};
use crate::env::Env;
use crate::location::{HelpTopic, Location};
use crate::outbox::Outbox;
use crate::parts::{Contest, Page, note, pick};
use crate::screen::{Screen, ScreenBase};

const KINDS: [TournamentKind; 2] = [TournamentKind::Arena, TournamentKind::Knockout];
const LENGTHS: [u32; 8] = [5, 10, 20, 30, 45, 60, 90, 120];
const TIES: [u32; 4] = [1, 2, 3, 5];
const WAITS: [u32; 9] = [0, 2, 5, 10, 30, 60, 120, 360, 1440];

pub(crate) struct NewTournament {
    plan: TournamentPlan,
    contest: Contest,
    starts_in_minutes: u32,
}

#[derive(Clone, Hash)]
pub(crate) enum Message {
    Make,
    Name(String),
    Kind(TournamentKind),
    Contest(Contest),
    Minutes(u32),
    FirstTo(u32),
    StartsIn(u32),
    Rated(bool),
    /// Enter in the field of the name.
    NameDone,
}

impl Default for NewTournament {
    fn default() -> Self {
        Self {
            plan: TournamentPlan::default(),
            contest: Contest::all()[0],
            starts_in_minutes: 5,
        }
    }
}

impl NewTournament {
    fn plan(&self) -> TournamentPlan {
        TournamentPlan {
            game: self.contest.game,
            mode: self.contest.mode.into(),
            is_rated: self.plan.is_rated && !self.contest.is_race(),
            ..self.plan.clone()
        }
    }
}

impl ScreenBase for NewTournament {
    fn location(&self, _: Env<'_>) -> Location {
        Location::NewTournament
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get("new-tournament")
    }

    fn on_show(&mut self, env: Env<'_>, _: &mut Outbox) {
        if self.plan.name.is_empty() {
            self.plan.name = match env.client.connection().name() {
                Some(name) => env.text.with("tournament-of", [("name", name.into())]),
                None => env.text.get("tournament"),
            };
        }
    }

    fn help(&self, _: Env<'_>) -> Option<HelpTopic> {
        None
    }
}

impl Screen for NewTournament {
    type Message = Message;

    fn update(&mut self, message: Message, _: Env<'_>, out: &mut Outbox) {
        match message {
            Message::Make => out.club(ClubIntent::NewTournament {
                plan: self.plan(),
                starts_in_minutes: self.starts_in_minutes,
            }),
            Message::Name(name) => self.plan.name = name,
            Message::NameDone => {}
            Message::Kind(kind) => self.plan.kind = kind,
            Message::Contest(contest) => self.contest = contest,
            Message::Minutes(minutes) => self.plan.minutes = minutes,
            Message::FirstTo(wins) => self.plan.first_to = wins,
            Message::StartsIn(minutes) => self.starts_in_minutes = minutes,
            Message::Rated(is_rated) => self.plan.is_rated = is_rated,
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let text = env.text;
        let plan = &self.plan;
        let minutes = |minutes: u32| match minutes {
            0 => text.get("at-once"),
            120.. => text.count("hours-count", minutes / 60),
            _ => text.count("minutes-count", minutes),
        };
        let length = match plan.kind {
            TournamentKind::Arena => pick(
                text.get("set-length"),
                &LENGTHS,
                plan.minutes,
                minutes,
                Message::Minutes,
            ),
            TournamentKind::Knockout => {
                let name_of = |wins| text.count("first-to", wins);
                pick(
                    text.get("each-tie"),
                    &TIES,
                    plan.first_to,
                    name_of,
                    Message::FirstTo,
                )
            }
        };
        let states = [text.get("off"), text.get("on")];
        let rated = switch(text.get("rated"), states, plan.is_rated, Message::Rated);
        let rows = column()
            .gap(Gap::Small)
            .push(item(
                text.get("make-tournament"),
                plan_line(&self.plan(), text),
                String::new(),
                Message::Make,
            ))
            .push(text_input(
                text.get("tournament-name"),
                &plan.name,
                Message::Name,
                Message::NameDone,
            ))
            .push(pick(
                text.get("format"),
                &KINDS,
                plan.kind,
                |kind| text.get(kind_id(kind)),
                Message::Kind,
            ))
            .push(note(text.get(&format!("about-{}", kind_id(plan.kind)))))
            .push(pick(
                text.get("room-game"),
                &Contest::all(),
                self.contest,
                |contest| contest.title(text),
                Message::Contest,
            ))
            .push(length)
            .push(pick(
                text.get("begins"),
                &WAITS,
                self.starts_in_minutes,
                minutes,
                Message::StartsIn,
            ))
            .extend((!self.contest.is_race()).then_some(rated));
        Page::new(self.title(env), env)
            .hint("hint-list")
            .body(scroll(rows))
    }
}
