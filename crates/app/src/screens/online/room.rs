//! A room between its matches.

use tilefall_referee::online::{ToClient, ToServer};

use crate::Message;
use crate::context::Context;
use crate::screens::versus::MATCH_GAMES;
use crate::screens::{Go, Screen, share};
use crate::ui::{List, Page, Painter, Picked, Row, cycled};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Ready,
    Game,
    Sit,
    Seat(usize),
    Link,
}

pub(crate) struct Room {
    game: usize,
    list: List,
}

impl Room {
    pub(crate) fn new() -> Self {
        Self {
            game: 0,
            list: List::new(true),
        }
    }

    fn items(cx: &Context) -> Vec<Item> {
        let own: &[Item] = match &cx.net.room {
            Some((_, Some(_))) => &[Item::Ready, Item::Game],
            Some((room, None)) if room.seats.contains(&None) => &[Item::Sit],
            _ => &[],
        };
        [own, &[Item::Seat(0), Item::Seat(1), Item::Link]].concat()
    }

    fn row(&self, item: Item, cx: &Context) -> Row {
        let (text, Some((room, seat))) = (&cx.look.text, &cx.net.room) else {
            return Row::default();
        };
        let is_ready = seat
            .and_then(|seat| room.seats.get(seat)?.as_ref()?.ready)
            .is_some();
        let (label, detail, value) = match item {
            Item::Ready if is_ready => {
                (text.get("waiting"), text.get("about-ready"), String::new())
            }
            Item::Ready => (text.get("ready"), text.get("about-ready"), String::new()),
            Item::Game => {
                let game = MATCH_GAMES[self.game];
                (
                    text.get("your-game"),
                    text.get(&format!("about-{game}")),
                    text.game(game),
                )
            }
            Item::Sit => (text.get("take-seat"), text.get("seat-free"), String::new()),
            Item::Seat(index) => match &room.seats[index] {
                Some(own) => {
                    let ready = own
                        .ready
                        .map(|game| format!("{} · {}", text.get("ready"), text.game(game)));
                    let state = ready.unwrap_or_else(|| {
                        text.get(if room.is_playing {
                            "in-match"
                        } else {
                            "not-ready"
                        })
                    });
                    (own.name.clone(), state, text.count("wins-count", own.wins))
                }
                None => ("-".into(), text.get("seat-free"), String::new()),
            },
            Item::Link => (
                text.get("copy-link"),
                cx.net.link_to("room", &room.code),
                text.count("watchers", room.watchers),
            ),
        };
        Row {
            label,
            detail,
            value,
            adjustable: item == Item::Game,
            alarming: false,
        }
    }
}

impl Screen for Room {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        let (page, items) = (Page::new(&cx.look), Self::items(cx));
        let Some(code) = cx.net.room.as_ref().map(|(room, _)| room.code.clone()) else {
            return Go::Back;
        };
        let (item, way) = match self.list.update(
            message,
            (page.body, items.len()),
            |i| items[i] == Item::Game,
            cx,
        ) {
            Some(Picked::Select(index)) => (items[index], 1),
            Some(Picked::Adjust(index, way)) => (items[index], way),
            None if page.goes_back(message) || matches!(message, Message::Closing) => {
                cx.net.leave();
                return Go::Back;
            }
            None => return Go::Stay,
        };
        match item {
            Item::Ready => cx.net.send(ToServer::Ready(
                MATCH_GAMES[self.game],
                cx.settings.handling,
            )),
            Item::Game => self.game = cycled(self.game, MATCH_GAMES.len(), way),
            Item::Sit if cx.net.name.is_none() => return super::ask_name(),
            Item::Sit => cx.net.send(ToServer::Join(code)),
            Item::Link => share::copy(Ok(cx.net.link_to("room", &code)), cx),
            Item::Seat(_) => {}
        }
        Go::Stay
    }

    /// A name is only ever chosen here in order to sit down.
    fn news(&mut self, news: &ToClient, cx: &mut Context) -> Go {
        if let (ToClient::Account(..), Some((room, _))) = (news, &cx.net.room) {
            cx.net.send(ToServer::Join(room.code.clone()));
        }
        Go::Stay
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let (page, items) = (Page::new(p), Self::items(cx));
        let code = cx.net.room.as_ref().map_or("", |(room, _)| &room.code);
        page.view(
            &p.text.with("room", [("code", code.into())]),
            &cx.hint("hint-list"),
            p.theme.accent,
            p,
        );
        self.list.view(
            (page.body, items.len()),
            |index| self.row(items[index], cx),
            p.theme.accent,
            p,
        );
    }

    fn announcement(&self, cx: &Context) -> String {
        Self::items(cx)
            .get(self.list.index)
            .map(|&item| self.row(item, cx).spoken())
            .unwrap_or_default()
    }

    fn is_room(&self) -> bool {
        true
    }
}
