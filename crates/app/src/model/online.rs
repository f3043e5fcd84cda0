//! What a server says that concerns more than the screen on top.

use tilefall_referee::online::ToClient;
use tilefall_referee::{GameStart, Reply, Request};
use tilefall_rules::Replay;

use super::Model;
use crate::context::Route;
use crate::net::News;
use crate::screens::{Dealing, Room, Viewer, share};

impl Model {
    pub(super) fn hear_server(&mut self, news: News) {
        let message = match news {
            News::Message(message) => message,
            News::Lost if self.cx.route == Route::Here => return,
            News::Lost => ToClient::Voided(self.cx.look.text.get("connection-lost")),
        };
        let (is_busy, cx) = (self.top().is_busy(), &mut self.cx);
        match &message {
            // The referee here runs the game too, so that it is saved whatever becomes of the server.
            ToClient::Game(Reply::Dealt(GameStart::Copy(replay)))
                if cx.route == Route::Server && cx.net.room.is_none() =>
            {
                cx.route = Route::Both;
                cx.requests.push(Request::Resume(replay.clone()));
            }
            ToClient::Game(reply) if cx.route == Route::Server => self.hear(reply.clone()),
            ToClient::Room(..) if !self.above.iter().any(|screen| screen.is_room()) => {
                self.above.push(Box::new(Room::new()));
            }
            &ToClient::Begin { plays } => {
                self.above.truncate(
                    self.above
                        .iter()
                        .position(|screen| screen.is_room())
                        .map_or(0, |room| room + 1),
                );
                self.above.push(Dealing::in_room(plays, cx));
            }
            ToClient::Replay(id, text) if !is_busy => {
                let link = cx.net.link_to("replay", id);
                let viewer =
                    Replay::from_json(text).and_then(|replay| Viewer::new(replay, Some(link), cx));
                self.above
                    .extend(cx.or_tell(viewer).map(|viewer| Box::new(viewer) as _));
            }
            ToClient::Shared(id) => share::copy(Ok(cx.net.link_to("replay", id)), cx),
            ToClient::Error(why) => cx.tell(why.clone()),
            ToClient::Voided(why) if cx.route == Route::Both => {
                cx.route = Route::Here;
                cx.tell(cx.look.text.with("voided", [("cause", why.into())]));
            }
            ToClient::Voided(why) => cx.tell(why.clone()),
            _ => {}
        }
        self.with_top(|screen, cx| screen.news(&message, cx));
    }
}
