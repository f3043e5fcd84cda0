//! The tournaments that are running, are to come, or have lately ended.

use tilefall_client::{ClubIntent, ConnectionStatus};
use tilefall_protocol::TournamentSummary;
use tilefall_rules::Millis;
use tilefall_stage::Wake;
use tilefall_ui::{Element, Gap, column, item, scroll};

use super::words::{plan_line, status_line};
use crate::env::Env;
use crate::location::{FormKind, Location, TournamentTab};
use crate::outbox::Outbox;
use crate::parts::{Page, note};
use crate::screen::{Screen, ScreenBase};
use crate::screens::online::missing_list::missing_list;

const REFRESH_EVERY: Millis = Millis(3000);

#[derive(Default)]
pub(crate) struct TournamentList {
    due: Millis,
}

#[derive(Clone, Hash)]
pub(crate) enum Message {
    New,
    Open(String),
}

fn row_of<'a>(summary: &TournamentSummary, env: Env<'_>) -> Element<'a, Message> {
    let text = env.text;
    let state = status_line(summary, env.client.now().unix_seconds, text);
    let detail = format!("{state} · {}", plan_line(&summary.plan, text));
    let players = text.count("players-count", summary.players);
    item(
        summary.plan.name.clone(),
        detail,
        players,
        Message::Open(summary.id.clone()),
    )
}

fn is_up(env: Env<'_>) -> bool {
    *env.client.connection().status() == ConnectionStatus::Up
}

impl ScreenBase for TournamentList {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Tournaments
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get("tournaments")
    }

    fn on_show(&mut self, _: Env<'_>, _: &mut Outbox) {
        self.due = Millis::ZERO;
    }

    fn sync(&mut self, env: Env<'_>, out: &mut Outbox) {
        if is_up(env) && env.now() >= self.due {
            self.due = env.now() + REFRESH_EVERY;
            out.club(ClubIntent::ListTournaments);
        }
    }

    fn wake(&self, env: Env<'_>) -> Wake {
        if is_up(env) {
            Wake::At(self.due)
        } else {
            Wake::Never
        }
    }
}

impl Screen for TournamentList {
    type Message = Message;

    fn update(&mut self, message: Message, env: Env<'_>, out: &mut Outbox) {
        out.go(match message {
            Message::New if env.client.connection().needs_name() => {
                Location::Form(FormKind::Name, String::new())
            }
            Message::New => Location::NewTournament,
            Message::Open(id) => Location::Tournament(id, TournamentTab::Standings),
        });
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let text = env.text;
        let new = item(
            text.get("new-tournament"),
            text.get("about-new-tournament"),
            String::new(),
            Message::New,
        );
        let rows = column().gap(Gap::Small).push(new);
        let rows = match env.client.club().tournaments() {
            Some([]) => rows.push(note(text.get("no-tournaments"))),
            Some(found) => rows.extend(found.iter().map(|summary| row_of(summary, env))),
            None => rows.push(missing_list(env)),
        };
        Page::new(self.title(env), env)
            .hint("hint-list")
            .body(scroll(rows))
    }
}
