//! A room between its matches.

use tilefall_client::{ConnectionStatus, Intent, Membership, OnlineIntent};
use tilefall_referee::online::Room;
use tilefall_rules::GameKind;
use tilefall_ui::{Element, Gap, TableRow, choice, column, item, scroll, table};

use crate::env::Env;
use crate::location::{FormKind, Location};
use crate::outbox::Outbox;
use crate::parts::{Page, waiting};
use crate::screen::{Screen, ScreenBase};

pub(crate) struct RoomScreen {
    code: String,
    /// An index among the games that a room can play.
    game: usize,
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
    Ready,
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
            entry: Entry::Outside,
        }
    }

    fn actions<'a>(&self, membership: &Membership, env: Env<'_>) -> Vec<Element<'a, Message>> {
        let text = env.text;
        if let Some(me) = membership.me() {
            let label = text.get(if me.ready.is_some() {
                "waiting"
            } else {
                "ready"
            });
            let games = room_games()
                .into_iter()
                .map(|game| text.game(game))
                .collect();
            vec![
                item(
                    label,
                    text.get("about-ready"),
                    String::new(),
                    Message::Ready,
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
            return;
        }
        match self.entry {
            Entry::Outside => {
                self.entry = Entry::Asked(lobby.answers());
                out.online(OnlineIntent::Connect);
                out.online(OnlineIntent::Join(self.code.clone()));
            }
            Entry::Asked(before) => {
                let is_refused = lobby.answers() != before && lobby.last_refusal().is_some();
                if is_refused || *env.client.connection().status() == ConnectionStatus::Off {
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
            Message::Ready => out.online(OnlineIntent::Ready(room_games()[self.game])),
            Message::Game(game) => self.game = game,
            Message::Sit if connection.needs_name() => {
                out.go(Location::Form(FormKind::Name, String::new()));
            }
            Message::Sit => out.online(OnlineIntent::Join(self.code.clone())),
            Message::CopyLink => out.send(Intent::Copy(connection.link_to("room", &self.code))),
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let Some(membership) = env.client.lobby().membership() else {
            return waiting(self.title(env), "waiting-server", env);
        };
        let room = &membership.room;
        let link = env.client.connection().link_to("room", &room.code);
        let watchers = env.text.count("watchers", room.watchers);
        let rows = column()
            .gap(Gap::Small)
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
