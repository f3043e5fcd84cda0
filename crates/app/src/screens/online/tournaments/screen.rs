//! One tournament. A player is paired only while this screen is in their trail.

use tilefall_client::{ClubIntent, ConnectionStatus, Intent, ReplayRef};
use tilefall_protocol::v2::ToServer;
use tilefall_protocol::{Tournament, TournamentKind, TournamentStatus};
use tilefall_rules::Millis;
use tilefall_stage::{Wake, view_of};
use tilefall_ui::{Element, Font, Gap, Tone, button, button_row, column, hint, status, text};

use super::parts::{self, Message};
use super::words::{plan_line, status_line};
use crate::env::Env;
use crate::location::{FormKind, Location, ProfileTab, TournamentTab};
use crate::outbox::Outbox;
use crate::parts::{Page, server_state, tab_row, waiting_for_server};
use crate::screen::{Screen, ScreenBase};

pub(crate) struct TournamentScreen {
    id: String,
    tab: TournamentTab,
    /// While the server is being asked: how many answers it had given before.
    answers_before: Option<u64>,
    is_inside: bool,
}

impl TournamentScreen {
    pub(crate) fn new(id: &str, tab: TournamentTab) -> Self {
        Self {
            id: id.trim().to_ascii_uppercase(),
            tab,
            answers_before: None,
            is_inside: false,
        }
    }

    fn tournament<'a>(&self, env: Env<'a>) -> Option<&'a Tournament> {
        env.client
            .club()
            .tournament()
            .filter(|tournament| tournament.summary.id == self.id)
    }
}

/// What the player is waiting for, and what they can do about it.
fn own_part<'a>(tournament: &Tournament, env: Env<'_>) -> Vec<Element<'a, Message>> {
    let summary = &tournament.summary;
    let name = env.client.connection().name();
    let me = tournament
        .standings
        .iter()
        .find(|line| Some(line.name.as_str()) == name);
    let choice = |label, message| button(env.text.get(label), message);
    let is_waiting = summary.status == TournamentStatus::Waiting;
    let mut buttons = Vec::new();
    let state = match me {
        _ if summary.status == TournamentStatus::Finished => None,
        None => {
            buttons.push(choice("enter-tournament", Message::Enrol(true)).autofocus());
            None
        }
        Some(me) if me.is_out => Some("you-are-out"),
        Some(me) if me.is_paused => {
            buttons.push(choice("play-on", Message::Enrol(true)).autofocus());
            Some("you-are-paused")
        }
        Some(_) => {
            buttons.push(choice(
                if is_waiting { "withdraw" } else { "take-break" },
                Message::Enrol(false),
            ));
            Some(if is_waiting {
                "you-have-entered"
            } else {
                "you-will-be-paired"
            })
        }
    };
    if is_waiting && name == Some(&summary.host) {
        buttons.push(choice("start-now", Message::Start));
    }
    buttons.push(choice("copy-link", Message::CopyLink));
    let state = state.map(|id| status(env.text.get(id)).font(Font::SMALL).rigid());
    state.into_iter().chain([button_row(buttons)]).collect()
}

impl ScreenBase for TournamentScreen {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Tournament(self.id.clone(), self.tab)
    }

    fn title(&self, env: Env<'_>) -> String {
        match self.tournament(env) {
            Some(tournament) => tournament.summary.plan.name.clone(),
            None => env.text.get("tournament"),
        }
    }

    /// The player may have been to a room since, by a challenge.
    fn on_show(&mut self, env: Env<'_>, out: &mut Outbox) {
        if self.tournament(env).is_none() {
            self.is_inside = false;
            self.answers_before = Some(env.client.lobby().answers());
            out.club(ClubIntent::Follow(self.id.clone()));
        }
    }

    fn sync(&mut self, env: Env<'_>, out: &mut Outbox) {
        let lobby = env.client.lobby();
        let is_answered = self
            .answers_before
            .is_some_and(|before| before != lobby.answers());
        if self.tournament(env).is_some() {
            self.is_inside = true;
        } else if self.is_inside || (is_answered && lobby.last_refusal().is_some()) {
            out.back();
        }
    }

    fn on_close(&mut self, out: &mut Outbox) {
        out.club(ClubIntent::Unfollow);
    }

    fn wake(&self, env: Env<'_>) -> Wake {
        let Some(summary) = self.tournament(env).map(|tournament| &tournament.summary) else {
            return Wake::Never;
        };
        let counts_down = match summary.status {
            TournamentStatus::Waiting => true,
            TournamentStatus::Running => summary.plan.kind == TournamentKind::Arena,
            TournamentStatus::Finished => false,
        };
        if counts_down {
            Wake::At(Millis((env.now().0 / 1000 + 1) * 1000))
        } else {
            Wake::Never
        }
    }
}

impl Screen for TournamentScreen {
    type Message = Message;

    fn update(&mut self, message: Message, env: Env<'_>, out: &mut Outbox) {
        let connection = env.client.connection();
        match message {
            Message::Tab(tab) => self.tab = tab,
            Message::Enrol(_) if connection.needs_name() => {
                out.go(Location::Form(FormKind::Name, String::new()));
            }
            Message::Enrol(plays) => out.in_place(ToServer::Enrol { plays }),
            Message::Start => out.in_place(ToServer::Start),
            Message::CopyLink => {
                let address = Location::Tournament(self.id.clone(), TournamentTab::Standings);
                out.send(Intent::Copy(format!("{}/#{address}", connection.site())));
            }
            Message::Profile(name) => out.go(Location::Profile(name, ProfileTab::Ratings)),
            Message::Spectate(id) => out.in_place(ToServer::Spectate { game_id: Some(id) }),
            Message::Watch(id) => out.go(Location::Watch(ReplayRef::Shared(id), None)),
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let Some(tournament) = self.tournament(env) else {
            return waiting_for_server(self.title(env), env);
        };
        let summary = &tournament.summary;
        let now = env
            .client
            .club()
            .tournament_time(env.now())
            .unwrap_or(tournament.now);
        let state = if *env.client.connection().status() == ConnectionStatus::Up {
            text(status_line(summary, now, env.text))
                .font(Font::STRONG)
                .tone(Tone::Accent)
        } else {
            server_state(env)
        };
        let mut labels = vec![(TournamentTab::Standings, env.text.get("standings"))];
        if summary.plan.kind == TournamentKind::Knockout {
            labels.push((TournamentTab::Bracket, env.text.get("bracket")));
        }
        labels.push((TournamentTab::Matches, env.text.get("matches")));
        let part = match self.tab {
            TournamentTab::Standings => parts::standings(tournament, env),
            TournamentTab::Bracket => parts::bracket(tournament, env),
            TournamentTab::Matches => parts::matches(tournament, env),
        };
        let has_room = !env.scene().is_short();
        let body = column()
            .gap(Gap::Small)
            .push(state.rigid())
            .extend(has_room.then(|| hint(plan_line(&summary.plan, env.text)).rigid()))
            .extend(own_part(tournament, env))
            .push(tab_row(self.title(env), labels, self.tab, Message::Tab))
            .push(part);
        Page::new(self.title(env), env)
            .accent(view_of(summary.plan.game).accent())
            .hint("hint-list")
            .body(body)
    }
}
