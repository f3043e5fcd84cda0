//! A room between its matches.

use std::mem::replace;

use tilefall_client::{ConnectionStatus, Intent, Membership, OnlineIntent};
use tilefall_protocol::v2::Room;
use tilefall_rules::GameKind;
use tilefall_ui::{Element, Gap, TableRow, choice, column, item, scroll, table};

use crate::env::Env;
use crate::location::{FormKind, Location};
use crate::outbox::Outbox;
use crate::parts::{Page, server_state, waiting_for_server};
use crate::screen::{Screen, ScreenBase};

pub(crate) struct RoomScreen {
    code: String,
    /// An index among the games that a room can play.
    game: usize,
    /// The game that the server last said that the player is ready for.
    ready_in: Option<GameKind>,
    entry: Entry,
}

/// How far the player has come into the room. An address can lead here from outside it.
#[derive(Clone, Copy)]
enum Entry {
    Outside,
    /// The server has been asked. It had given so many answers before.
    Asked(u64),
    Inside,
}

#[derive(Clone, Hash)]
pub(crate) enum Message {
    ToggleReady,
    Game(usize),
    Sit,
    CopyLink,
}

/// The games that a server can show to both players, in menu order.
fn room_games() -> Vec<GameKind> {
    let games = GameKind::ALL.iter().copied();
    games.filter(|game| game.is_real_time()).collect()
}

impl RoomScreen {
    pub(crate) fn new(code: String) -> Self {
        Self {
            code,
            game: 0,
            ready_in: None,
            entry: Entry::Outside,
        }
    }

    fn actions<'a>(&self, membership: &Membership, env: Env<'_>) -> Vec<Element<'a, Message>> {
        let text = env.text;
        if let Some(me) = membership.me() {
            let (label, detail) = match me.ready {
                Some(_) => ("waiting", "about-waiting"),
                None => ("ready", "about-ready"),
            };
            let games = room_games()
                .into_iter()
                .map(|game| text.game(game))
                .collect();
            vec![
                item(
                    text.get(label),
                    text.get(detail),
                    String::new(),
                    Message::ToggleReady,
                ),
                choice(text.get("your-game"), games, self.game, Message::Game),
            ]
        } else if membership.room.seats.contains(&None) {
            vec![item(
                text.get("take-seat"),
                text.get("seat-free"),
                String::new(),
                Message::Sit,
            )]
        } else {
            Vec::new()
        }
    }
}

fn seats<'a>(room: &Room, env: Env<'_>) -> Element<'a, Message> {
    let text = env.text;
    let mut rows = Vec::new();
    for seat in &room.seats {
        let Some(member) = seat else {
            rows.push(TableRow {
                label: text.get("seat-free"),
                values: vec![String::new(); 2],
            });
            continue;
        };
        let state = match member.ready {
            Some(game) => format!("{} · {}", text.get("ready"), text.game(game)),
            None if member.is_away => text.get("away"),
            None if room.is_playing => text.get("in-match"),
            None => text.get("not-ready"),
        };
        rows.push(TableRow {
            label: member.name.clone(),
            values: vec![state, text.count("wins-count", member.wins)],
        });
    }
    column()
        .padding(Gap::Large, Gap::Medium)
        .on_panel()
        .push(table(text.get("player"), None, rows))
}

impl ScreenBase for RoomScreen {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Room(self.code.clone())
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.with("room", [("code", self.code.as_str().into())])
    }

    fn sync(&mut self, env: Env<'_>, out: &mut Outbox) {
        let lobby = env.client.lobby();
        if let Some(membership) = lobby.membership() {
            self.code.clone_from(&membership.room.code);
            self.entry = Entry::Inside;
            // A rematch is asked for in the game of the last match.
            let ready_in = membership.me().and_then(|me| me.ready);
            if ready_in != replace(&mut self.ready_in, ready_in)
                && let Some(index) = room_games().iter().position(|&game| Some(game) == ready_in)
            {
                self.game = index;
            }
            return;
        }
        match self.entry {
            Entry::Outside => {
                self.entry = Entry::Asked(lobby.answers());
                out.online(OnlineIntent::ReturnToRoom(self.code.clone()));
            }
            Entry::Asked(before) => {
                if lobby.answers() != before && lobby.last_refusal().is_some() {
                    out.back();
                }
            }
            Entry::Inside => out.back(),
        }
    }

    fn on_close(&mut self, out: &mut Outbox) {
        out.online(OnlineIntent::Leave);
    }
}

impl Screen for RoomScreen {
    type Message = Message;

    fn update(&mut self, message: Message, env: Env<'_>, out: &mut Outbox) {
        let connection = env.client.connection();
        match message {
            Message::ToggleReady if self.ready_in.is_some() => {
                out.online(OnlineIntent::Ready(None));
            }
            Message::ToggleReady => out.online(OnlineIntent::Ready(Some(room_games()[self.game]))),
            Message::Game(game) => {
                self.game = game;
                // Whoever is changing their mind must not be dealt the game that they are leaving.
                if self.ready_in.is_some() {
                    out.online(OnlineIntent::Ready(None));
                }
            }
            Message::Sit if connection.needs_name() => {
                out.go(Location::Form(FormKind::Name, String::new()));
            }
            Message::Sit => out.online(OnlineIntent::Join(self.code.clone())),
            Message::CopyLink => out.send(Intent::Copy(connection.link_to("room", &self.code))),
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let Some(membership) = env.client.lobby().membership() else {
            return waiting_for_server(self.title(env), env);
        };
        let room = &membership.room;
        let link = env.client.connection().link_to("room", &room.code);
        let watchers = env.text.count("watchers", room.watchers);
        let is_cut_off = *env.client.connection().status() != ConnectionStatus::Up;
        let rows = column()
            .gap(Gap::Small)
            .extend(is_cut_off.then(|| server_state(env)))
            .extend(self.actions(membership, env))
            .push(seats(room, env))
            .push(item(
                env.text.get("copy-link"),
                link,
                watchers,
                Message::CopyLink,
            ));
        Page::new(self.title(env), env)
            .hint("hint-list")
            .body(scroll(rows))
    }
}
