//! A server's front door: the player's name, its leaderboards and its rooms.

mod boards;
mod room;

use tilefall_referee::online::{self, ToClient, ToServer};
use tilefall_rules::Millis;

use self::boards::Boards;
pub(crate) use self::room::Room;
use super::prompt::Prompt;
use super::{Go, Screen, share};
use crate::context::Context;
use crate::net::{Status, Visit};
use crate::ui::{List, Page, Painter, Picked, Row};
use crate::{Message, Wake};

/// How often the list of rooms is asked for.
const REFRESH: Millis = Millis(3000);

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Server,
    Retry,
    Name,
    Ranked,
    Daily,
    Open(bool),
    Code,
    Room(usize),
    CopyToken,
    UseToken,
}

pub(crate) struct Online {
    rooms: Vec<online::Room>,
    asked_at: Option<Millis>,
    list: List,
}

fn ask_server(cx: &Context) -> Box<Prompt> {
    Prompt::new("server", "about-server", &cx.net.visit.site, |text, cx| {
        let visit = Visit::to(text).ok_or_else(|| cx.look.text.get("no-address"))?;
        cx.net.connect(visit, cx.look.now);
        Ok(Go::Back)
    })
}

/// Asks for a line, and sends it to the server.
macro_rules! ask {
    ($title:literal, $about:literal, $message:expr) => {
        Go::Push(Prompt::new($title, $about, "", |text, cx| {
            cx.net.send($message(text.trim().into()));
            Ok(Go::Back)
        }))
    };
}

fn ask_name() -> Go {
    ask!("your-name", "about-name", ToServer::Register)
}

impl Online {
    /// Connects to a server, or if none is given to the last one.
    pub(crate) fn open(visit: Option<Visit>, cx: &mut Context) -> Box<Self> {
        let is_idle = matches!(cx.net.status, Status::Off | Status::Failed(_))
            && !cx.net.visit.site.is_empty();
        if let Some(visit) = visit.or_else(|| is_idle.then(|| cx.net.visit.clone())) {
            cx.net.connect(visit, cx.look.now);
        }
        Box::new(Self {
            rooms: Vec::new(),
            asked_at: None,
            list: List::new(true),
        })
    }

    fn items(&self, cx: &Context) -> Vec<Item> {
        match cx.net.status {
            Status::Failed(_) => return vec![Item::Retry, Item::Server],
            Status::Off | Status::Connecting(_) => return vec![Item::Server],
            Status::Up => {}
        }
        let mut items = Vec::from_iter(cx.net.name.is_none().then_some(Item::Name));
        items.extend([
            Item::Ranked,
            Item::Daily,
            Item::Open(true),
            Item::Open(false),
            Item::Code,
        ]);
        items.extend((0..self.rooms.len()).map(Item::Room));
        items.extend(cx.net.name.is_some().then_some(Item::CopyToken));
        items.extend([Item::UseToken, Item::Server]);
        items
    }

    fn row(&self, item: Item, cx: &Context) -> Row {
        let (text, net) = (&cx.look.text, &cx.net);
        let id = match item {
            Item::Server => {
                let detail = if net.visit.site.is_empty() {
                    text.get("about-server-short")
                } else {
                    net.visit.site.clone()
                };
                let value =
                    matches!(net.status, Status::Connecting(_)).then(|| text.get("connecting"));
                return Row {
                    label: text.get("server"),
                    detail,
                    value: value.unwrap_or_default(),
                    ..Row::default()
                };
            }
            Item::Retry => {
                let why = if let Status::Failed(why) = &net.status {
                    why.clone()
                } else {
                    String::new()
                };
                return Row {
                    label: text.get("unreachable"),
                    detail: why,
                    alarming: true,
                    ..Row::default()
                };
            }
            Item::Room(index) => {
                let room = &self.rooms[index];
                let names: Vec<_> = room
                    .seats
                    .iter()
                    .flatten()
                    .map(|own| own.name.clone())
                    .collect();
                let detail = text.get(if names.len() < 2 {
                    "seat-free"
                } else {
                    "come-watch"
                });
                return Row {
                    label: text.list(names),
                    detail,
                    value: room.code.clone(),
                    ..Row::default()
                };
            }
            Item::Name => "choose-name",
            Item::Ranked => "ranked",
            Item::Daily => "daily",
            Item::Open(true) => "open-room",
            Item::Open(false) => "private-room",
            Item::Code => "join-room",
            Item::CopyToken => "copy-token",
            Item::UseToken => "use-token",
        };
        Row {
            label: text.get(id),
            detail: text.get(&format!("about-{id}")),
            ..Row::default()
        }
    }
}

impl Screen for Online {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        if cx.net.status == Status::Up && self.asked_at.is_none_or(|at| cx.look.now >= at + REFRESH)
        {
            self.asked_at = Some(cx.look.now);
            cx.net.send(ToServer::Rooms);
        }
        let (page, items) = (Page::new(&cx.look), self.items(cx));
        let Some(Picked::Select(index)) =
            self.list
                .update(message, (page.body, items.len()), |_| false, cx)
        else {
            return if page.goes_back(message) {
                Go::Back
            } else {
                Go::Stay
            };
        };
        match items[index] {
            Item::Server => return Go::Push(ask_server(cx)),
            Item::Retry => cx.net.connect(cx.net.visit.clone(), cx.look.now),
            Item::Name => return ask_name(),
            Item::Open(_) if cx.net.name.is_none() => return ask_name(),
            item @ (Item::Ranked | Item::Daily) => {
                return Go::Push(Box::new(Boards::new(item == Item::Daily, cx)));
            }
            Item::Open(listed) => cx.net.send(ToServer::Open { listed, seed: None }),
            Item::Code => {
                return ask!("join-room", "about-join-room", join);
            }
            Item::Room(index) => cx.net.send(ToServer::Join(self.rooms[index].code.clone())),
            Item::CopyToken => share::copy(Ok(cx.net.token().cloned().unwrap_or_default()), cx),
            Item::UseToken => return ask!("use-token", "about-token", ToServer::SignIn),
        }
        Go::Stay
    }

    fn news(&mut self, news: &ToClient, _: &mut Context) -> Go {
        if let ToClient::Rooms(rooms) = news {
            self.rooms.clone_from(rooms);
        }
        Go::Stay
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let (page, items) = (Page::new(p), self.items(cx));
        let title = [p.text.get("online")]
            .into_iter()
            .chain(cx.net.name.clone())
            .collect::<Vec<_>>()
            .join(" · ");
        page.view(&title, &cx.hint("hint-list"), p.theme.accent, p);
        self.list.view(
            (page.body, items.len()),
            |index| self.row(items[index], cx),
            p.theme.accent,
            p,
        );
    }

    fn announcement(&self, cx: &Context) -> String {
        self.items(cx)
            .get(self.list.index)
            .map(|&item| self.row(item, cx).spoken())
            .unwrap_or_default()
    }

    fn wake(&self, cx: &Context) -> Wake {
        self.asked_at
            .filter(|_| cx.net.status == Status::Up)
            .map_or(Wake::Never, |at| Wake::At(at + REFRESH))
    }
}

/// By a room's code, or by its link.
fn join(text: String) -> ToServer {
    ToServer::Join(
        Visit::to(&text)
            .and_then(|visit| visit.room)
            .unwrap_or(text),
    )
}
