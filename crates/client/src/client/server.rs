//! The client's dealings with a server: what screens ask of it, and what it says.

use tilefall_protocol::v2::{Fault, Room, RoomSettings, ToClient, ToServer};
use tilefall_protocol::{LeaderboardId, REPLAY_BYTES};
use tilefall_rules::Replay;
use tilefall_stage::Cue;

use super::{Client, ClientEvent};
use crate::game::{Plan, Services};
use crate::games::{GameId, GameState};
use crate::intent::{ClubIntent, OnlineIntent};
use crate::notice::Notice;
use crate::online::{Club, Identity, Lobby, Membership, PlaceEvent, ServerEvent, Visit};

/// What is this long is a token, and what is shorter a code.
const TOKEN_DIGITS: usize = 32;
/// The seats of a new room. Its host can change that.
const ROOM_SIZE: usize = 16;

impl Client {
    /// Goes back to a ranked game from before a reload, at the server if that still has it.
    pub fn return_to_ranked(&mut self, leaderboard: LeaderboardId, game_id: &str) -> GameId {
        let plan = Plan::ranked(leaderboard);
        self.games.return_to(plan, game_id, &mut self.services)
    }

    /// Keeps the connection alive, and acts on what it has brought. It comes after each message.
    pub fn tend_connection(&mut self) {
        let Services {
            connection,
            queue,
            now,
            ..
        } = &mut self.services;
        connection.tick(now.steady, queue);
        for event in connection.take_events() {
            match event {
                ServerEvent::Answer(request, answer) => self.on_answer(&request, answer),
                ServerEvent::Place(event) => self.on_place_event(event),
            }
        }
        self.look_for_challenges();
    }

    pub(super) fn on_online_intent(&mut self, intent: OnlineIntent) {
        let request = match intent {
            OnlineIntent::Visit(visit) => return self.visit(visit),
            OnlineIntent::Connect => return self.connect(),
            OnlineIntent::Register(name) => match self.services.connection.token() {
                // The player has a name already, from another tab perhaps.
                Some(token) => ToServer::SignIn {
                    token: token.into(),
                },
                None => return self.ask_for_account(Identity::New(name)),
            },
            OnlineIntent::SignIn(token) if token.len() >= TOKEN_DIGITS => {
                ToServer::SignIn { token }
            }
            OnlineIntent::SignIn(code) => return self.ask_for_account(Identity::ByCode(code)),
            OnlineIntent::NewDeviceCode => ToServer::NewDeviceCode,
            OnlineIntent::ListDevices => ToServer::Devices,
            OnlineIntent::Revoke(device) => ToServer::Revoke { device },
            OnlineIntent::ListRooms => ToServer::Rooms,
            OnlineIntent::OpenRoom { is_listed } => ToServer::Open {
                listed: is_listed,
                seed: None,
                settings: RoomSettings {
                    size: ROOM_SIZE,
                    ..RoomSettings::default()
                },
                challenge: None,
            },
            OnlineIntent::Join(text) => {
                let in_link = Visit::to(&text).and_then(|visit| visit.room);
                ToServer::join(in_link.unwrap_or(text))
            }
            OnlineIntent::ReturnToRoom(code) => {
                self.connect_patiently();
                ToServer::join(code)
            }
            OnlineIntent::Watch => match self.lobby.membership() {
                Some(membership) => ToServer::Join {
                    code: membership.room.code.clone(),
                    game_id: None,
                    watch: true,
                },
                None => return,
            },
            OnlineIntent::InPlace(request) => *request,
            OnlineIntent::Ready(game) => ToServer::Ready {
                game,
                handling: self.services.settings.handling(),
            },
            // The player has gone on from the room to somewhere else.
            OnlineIntent::Leave if self.club.is_somewhere() => return,
            OnlineIntent::Leave => return self.leave(),
            OnlineIntent::ShowLeaderboard(leaderboard) => ToServer::Entries {
                leaderboard,
                after: None,
            },
            OnlineIntent::MoreEntries => return self.ask_for_page(self.lobby.next_entries()),
            OnlineIntent::ListOwnReplays => ToServer::OwnReplays { after: None },
            OnlineIntent::MoreOwnReplays => {
                return self.ask_for_page(self.lobby.next_own_replays());
            }
            OnlineIntent::DeleteReplay(replay) => ToServer::Delete { replay },
            OnlineIntent::Share(replay) => return self.share(&replay),
        };
        self.ask_server(request);
    }

    fn connect(&mut self) {
        let Services {
            connection,
            queue,
            now,
            ..
        } = &mut self.services;
        connection.reconnect(now.steady, queue);
    }

    /// After a reload, a server that is restarting is waited for.
    pub(super) fn connect_patiently(&mut self) {
        self.connect();
        self.services
            .connection
            .be_patient(self.services.now.steady);
    }

    pub(super) fn ask_server(&mut self, request: ToServer) {
        self.connect();
        self.lobby.on_request(&request);
        self.club.on_request(&request);
        self.services.connection.request(request);
    }

    pub(super) fn ask_for_page(&mut self, request: Option<ToServer>) {
        if let Some(request) = request {
            self.ask_server(request);
        }
    }

    pub(super) fn is_in_place(&self) -> bool {
        self.lobby.membership().is_some() || self.club.is_somewhere()
    }

    pub(super) fn close_game(&mut self, id: GameId) {
        let is_watching = matches!(self.games.get(id), GameState::Live(game) if game.is_watching());
        let is_held_by_server = self.games.close(id, &mut self.services);
        if is_held_by_server && is_watching {
            self.services.connection.stop_watching();
        } else if is_held_by_server {
            // A match is lost, and a game of turns waits on the server.
            self.leave();
        }
    }

    pub(super) fn leave(&mut self) {
        self.lobby.membership = None;
        self.club.leave();
        self.services.connection.leave();
    }

    fn visit(&mut self, visit: Visit) {
        let Services {
            connection,
            queue,
            now,
            ..
        } = &mut self.services;
        self.lobby = Lobby::default();
        self.club = Club::default();
        connection.connect(visit.site, now.steady, queue);
        if let Some(name) = visit.name
            && connection.needs_name()
        {
            self.ask_for_account(Identity::New(name));
        }
        if let Some(code) = visit.room {
            self.ask_server(ToServer::join(code));
        }
    }

    fn ask_for_account(&mut self, identity: Identity) {
        self.connect();
        let Services {
            connection,
            referee,
            settings,
            queue,
            ..
        } = &mut self.services;
        // The app translates these labels in the list of devices.
        let device = match settings.host() {
            host if host.has_touch => "phone",
            host if host.can_quit => "computer",
            _ => "browser",
        };
        connection.ask_for_account(identity, referee.secret(), device, queue);
    }

    fn share(&mut self, replay: &Replay) {
        let text = replay.to_json();
        if self.services.connection.needs_name() {
            self.services.queue.notify(Notice::ShareNeedsName);
        } else if text.len() > REPLAY_BYTES {
            self.services.queue.notify(Notice::ShareTooLarge);
        } else {
            self.services.queue.notify(Notice::Sharing);
            self.ask_server(ToServer::Share { text, more: false });
        }
    }

    fn on_answer(&mut self, request: &ToServer, answer: ToClient) {
        self.lobby
            .on_answer(request, &answer, self.services.now.steady);
        self.club.on_answer(request, &answer);
        let Services {
            connection,
            loader,
            queue,
            ..
        } = &mut self.services;
        match (request, answer) {
            (_, ToClient::Error(fault)) => self.on_refusal(request, fault),
            (_, ToClient::Account { .. }) => {
                // In a room, a name is only ever chosen in order to sit down.
                if let Some(membership) = self.lobby.membership() {
                    let code = membership.room.code.clone();
                    connection.request(ToServer::join(code));
                } else if let Some(tournament) = self.club.tournament() {
                    // The tournament has yet to learn who this is.
                    let id = tournament.summary.id.clone();
                    self.on_club_intent(ClubIntent::Follow(id));
                }
            }
            (ToServer::Fetch { replay }, ToClient::ReplayPart { text, .. }) => {
                loader.on_shared(replay, Some(&text), queue);
            }
            (_, ToClient::Shared { replay }) => queue.copy(connection.link_to("replay", &replay)),
            (_, ToClient::Challenges { challenges }) => self.on_challenges(challenges),
            (_, ToClient::TournamentMade { tournament }) => {
                self.events.push(ClientEvent::TournamentMade(tournament));
            }
            (ToServer::Delete { .. }, _) => self.ask_server(ToServer::OwnReplays { after: None }),
            _ => {}
        }
    }

    fn on_refusal(&mut self, request: &ToServer, fault: Fault) {
        let Services { loader, queue, .. } = &mut self.services;
        match request {
            // The screen of a list says why it is not there, and the player needs no word of the rest.
            ToServer::Rooms
            | ToServer::Entries { .. }
            | ToServer::Devices
            | ToServer::OwnReplays { .. }
            | ToServer::Profile { .. }
            | ToServer::Games { .. }
            | ToServer::Ratings { .. }
            | ToServer::Tournaments
            | ToServer::Challenges
            | ToServer::Aim { .. }
            | ToServer::Spectate { game_id: None }
            | ToServer::Leave => return,
            ToServer::Seek { .. } => self.club.wanted_pool = None,
            // It was made again after a drop, and had begun the match the first time.
            ToServer::Ready { .. } if fault.code == Fault::NO_SEAT => return,
            ToServer::Fetch { replay } => loader.on_shared(replay, None, queue),
            ToServer::Ranked { .. } => self.games.on_deal_refused(),
            // The room of a quick match has gone, and the pool has let the player go.
            ToServer::Join { .. } if self.club.others_seeking.take().is_some() => {
                self.club.wanted_pool = None;
            }
            _ => {}
        }
        self.services.queue.notify(Notice::Server(fault));
    }

    fn on_room(&mut self, room: Room, seat: Option<usize>) {
        match &mut self.lobby.membership {
            Some(membership) if membership.room.code == room.code => {
                membership.room = room;
                membership.seat = seat;
            }
            elsewhere => {
                self.club.leave();
                self.club
                    .challenges
                    .retain(|challenge| challenge.code != room.code);
                self.events
                    .push(ClientEvent::EnteredRoom(room.code.clone()));
                *elsewhere = Some(Membership::new(room, seat));
            }
        }
    }

    fn on_place_event(&mut self, event: PlaceEvent) {
        match event {
            PlaceEvent::Room(room, seat) => self.on_room(*room, seat),
            PlaceEvent::Chat { lines, muted } => {
                if let Some(membership) = &mut self.lobby.membership {
                    membership.on_chat(lines, muted);
                }
            }
            PlaceEvent::Seeking(others) => {
                self.lobby.membership = None;
                self.club.leave();
                self.club.others_seeking = Some(others);
            }
            PlaceEvent::Paired(code) => {
                self.services.queue.play(Cue::Go);
                self.ask_server(ToServer::join(code));
            }
            PlaceEvent::Tournament(tournament) => {
                self.lobby.membership = None;
                self.club.leave();
                self.club.follow(tournament, self.services.now.steady);
            }
            // The player still wants a quick match, and its screen seeks again.
            PlaceEvent::OutOfPlace(fault) if fault.code == Fault::NO_SHOW => {
                self.lobby.membership = None;
                self.services.queue.notify(Notice::Server(fault));
            }
            PlaceEvent::OutOfPlace(fault) => {
                let notice = match self.lobby.membership.take() {
                    Some(_) => Notice::OutOfRoom(fault),
                    None => Notice::Server(fault),
                };
                self.services.queue.notify(notice);
                self.club.leave();
                self.club.wanted_pool = None;
            }
            PlaceEvent::Began(snapshot) if snapshot.boards.len() > 1 => {
                self.club.wanted_pool = None;
                let game = self.games.begin_match(snapshot, &mut self.services);
                self.events.push(ClientEvent::MatchBegan(game));
            }
            PlaceEvent::Began(snapshot) => self.games.on_dealt(snapshot, &mut self.services),
            PlaceEvent::Game(game_id, event) => {
                self.games
                    .on_game_event(&game_id, event, &mut self.services);
            }
        }
    }
}
