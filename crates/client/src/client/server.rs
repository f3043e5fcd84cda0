//! The client's dealings with a server: what screens ask of it, and what it says.

use tilefall_referee::online::{MESSAGE_BYTES, REPLAY_BYTES, ToClient, ToServer};
use tilefall_rules::Replay;

use super::{Client, ClientEvent};
use crate::game::{Plan, Services};
use crate::intent::OnlineIntent;
use crate::notice::Notice;
use crate::online::{ConnectionStatus, Lobby, ServerEvent, Visit};

impl Client {
    pub(super) fn on_online_intent(&mut self, intent: OnlineIntent) {
        let Services {
            connection,
            settings,
            queue,
            now,
            ..
        } = &mut self.services;
        match intent {
            OnlineIntent::Visit(visit) => {
                self.lobby = Lobby::default();
                connection.connect(visit.site, visit.name, now.steady, queue);
                if let Some(code) = visit.room {
                    connection.send(ToServer::Join(code));
                }
            }
            OnlineIntent::Connect => connection.reconnect(now.steady, queue),
            OnlineIntent::Register(name) => {
                // A second name would replace the only copy of the first one's token.
                let message = match connection.token() {
                    Some(token) if !connection.needs_name() => ToServer::SignIn(token.into()),
                    _ => ToServer::Register(name),
                };
                self.ask_server(message);
            }
            OnlineIntent::SignIn(token) => self.ask_server(ToServer::SignIn(token)),
            OnlineIntent::ListRooms => connection.send(ToServer::Rooms),
            OnlineIntent::OpenRoom { is_listed } => connection.send(ToServer::Open {
                listed: is_listed,
                seed: None,
            }),
            OnlineIntent::Join(text) => {
                let code = Visit::to(&text)
                    .and_then(|visit| visit.room)
                    .unwrap_or(text);
                self.ask_server(ToServer::Join(code));
            }
            OnlineIntent::Ready(game) => {
                connection.send(ToServer::Ready(game, settings.handling()));
            }
            OnlineIntent::Leave => {
                if self.lobby.membership().is_some() {
                    self.lobby.leave_room();
                    connection.send(ToServer::Leave);
                }
            }
            OnlineIntent::ShowLeaderboard(id) => {
                self.lobby.expect_leaderboard(id.clone());
                connection.send(ToServer::Entries(id, None));
            }
            OnlineIntent::MoreEntries => {
                if let Some(next) = self.lobby.take_next_page() {
                    connection.send(ToServer::Entries(next.leaderboard, Some(next.key)));
                }
            }
            OnlineIntent::Share(replay) => self.share(&replay),
        }
    }

    /// Sends what a screen awaits an answer to. If no server is known, that is refused at once.
    fn ask_server(&mut self, message: ToServer) {
        self.on_online_intent(OnlineIntent::Connect);
        if self.services.connection.is_active() {
            self.services.connection.send(message);
        } else {
            self.lobby.on_lost("");
        }
    }

    /// Sends a replay in parts that each fit in a message, however they are escaped.
    fn share(&mut self, replay: &Replay) {
        let connection = &self.services.connection;
        let text = replay.to_json();
        if connection.name().is_none() && connection.token().is_none() {
            return self.services.queue.notify(Notice::ShareNeedsName);
        }
        if text.len() > REPLAY_BYTES {
            return self.services.queue.notify(Notice::ShareTooLarge);
        }
        self.on_online_intent(OnlineIntent::Connect);
        let mut rest = text.as_str();
        while !rest.is_empty() {
            let (part, after) = rest.split_at(rest.floor_char_boundary(MESSAGE_BYTES / 3));
            self.services
                .connection
                .send(ToServer::Share(part.into(), after.is_empty()));
            rest = after;
        }
    }

    pub(super) fn on_server_event(&mut self, event: ServerEvent) {
        let ServerEvent::Message(message) = event else {
            let cause = match self.services.connection.status() {
                ConnectionStatus::Failed(cause) => cause,
                _ => "",
            };
            self.lobby.on_lost(cause);
            self.services.loader.fail_shared();
            return self.games.on_voided(None, &mut self.services);
        };
        let was_in_room = self.lobby.membership().is_some();
        self.lobby.on_server_message(&message);
        let Services {
            connection,
            loader,
            queue,
            ..
        } = &mut self.services;
        match message {
            ToClient::Room(room, _) if !was_in_room => {
                self.events.push(ClientEvent::EnteredRoom(room.code));
            }
            ToClient::Account(..) => {
                // In a room, a name is only ever chosen in order to sit down.
                if let Some(membership) = self.lobby.membership() {
                    connection.send(ToServer::Join(membership.room.code.clone()));
                }
            }
            ToClient::Begin { plays } => {
                let game = self.start_game(Plan::in_room(plays));
                self.events.push(ClientEvent::MatchBegan(game));
            }
            ToClient::Replay(id, text) => loader.on_shared(&id, &text, queue),
            ToClient::Shared(id) => queue.copy(connection.link_to("replay", &id)),
            ToClient::Voided(cause) => self.games.on_voided(Some(cause), &mut self.services),
            ToClient::Error(ref cause) => {
                queue.notify(Notice::Server(cause.clone()));
                loader.fail_shared();
                self.games.on_server_message(message, &mut self.services);
            }
            message => self.games.on_server_message(message, &mut self.services),
        }
    }
}
