//! Where the client is on a server, which is where it returns to after a drop.

use tilefall_protocol::Tournament;
use tilefall_protocol::v2::{ChatLine, Fault, Room, Snapshot, ToClient, ToServer};
use tilefall_referee::Reply;
use tilefall_rules::{GameKind, Handling, Input, Millis, Replay};

use super::socket::Socket;
use super::uplink::{Comparison, Uplink};

/// What a place has said.
pub(crate) enum PlaceEvent {
    Room(Box<Room>, Option<usize>),
    /// Lines of chat. With the muted names, they are all that there are.
    Chat {
        lines: Vec<ChatLine>,
        /// It comes with the whole history, and not with a new line.
        muted: Option<Vec<String>>,
    },
    /// The player waits for a quick match, with so many others.
    Seeking(usize),
    /// The opponent is on their way to the room with this code.
    Paired(String),
    Tournament(Box<Tournament>),
    /// A game that the client was not in.
    Began(Snapshot),
    /// For the game with this id.
    Game(String, GameEvent),
    /// The client is no longer in its room, its pool or its tournament.
    OutOfPlace(Fault),
}

impl PlaceEvent {
    /// Whether it brings what a request has asked to be made.
    pub(super) fn grants(&self, request: &ToServer) -> bool {
        matches!(
            (self, request),
            (Self::Began(_), ToServer::Ranked { .. }) | (Self::Room(..), ToServer::Open { .. })
        )
    }
}

pub(crate) enum GameEvent {
    /// The client has come back to the game.
    Returned {
        snapshot: Snapshot,
        /// Whether the player's own game goes on as it is here. If not, the server's replaces it.
        is_unbroken: bool,
    },
    /// The server no longer judges the game.
    Lost {
        fault: Fault,
        /// What there is of a match that the player was in.
        record: Option<Reply>,
    },
    Message(ToClient),
}

#[derive(PartialEq)]
enum Place {
    Room(String),
    Pool(GameKind),
    Tournament(String),
}

#[derive(Default)]
pub(super) struct Presence {
    place: Option<Place>,
    /// Whether the client has no seat in its room.
    is_watching: bool,
    /// What a pool or a tournament was last told.
    pub(super) handling: Handling,
    /// The game whose fate is not yet known.
    uplink: Option<Uplink>,
}

impl Presence {
    pub(super) fn in_game(game_id: String, saved: Option<Replay>) -> Self {
        Self {
            uplink: Some(Uplink::from_before(game_id, saved)),
            ..Self::default()
        }
    }

    /// The request that takes a new connection there.
    pub(super) fn way_back(&self) -> Option<ToServer> {
        let game_id = self.uplink.as_ref().map(|uplink| uplink.game_id.clone());
        let handling = self.handling;
        Some(match &self.place {
            Some(Place::Room(code)) => ToServer::Join {
                code: code.clone(),
                game_id,
                watch: self.is_watching,
            },
            Some(Place::Pool(pool)) => ToServer::Seek {
                pool: *pool,
                handling,
            },
            Some(Place::Tournament(id)) => ToServer::Follow {
                tournament: id.clone(),
                game_id,
                handling,
            },
            None => ToServer::Resume { game_id: game_id? },
        })
    }

    /// The client has left its match, and stays in its place.
    pub(super) fn forget_game(&mut self) {
        self.uplink = None;
    }

    fn arrive(&mut self, place: Place) {
        if self.place.as_ref() != Some(&place) {
            self.place = Some(place);
            self.uplink = None;
        }
    }

    pub(super) fn on_drop(&mut self) {
        if let Some(uplink) = &mut self.uplink {
            uplink.is_synced = false;
        }
    }

    pub(super) fn play(
        &mut self,
        game_id: &str,
        at: Millis,
        input: Option<Input>,
        socket: &mut Socket,
    ) {
        if let Some(uplink) = &mut self.uplink
            && uplink.game_id == game_id
            && let Some(message) = uplink.play(at, input)
        {
            socket.send(None, &message);
        }
    }

    fn lose_game(&mut self, fault: Fault) -> Option<PlaceEvent> {
        let uplink = self.uplink.take()?;
        let game_id = uplink.game_id.clone();
        let record = uplink.into_record();
        Some(PlaceEvent::Game(game_id, GameEvent::Lost { fault, record }))
    }

    /// The client is nowhere any more.
    pub(super) fn lose(&mut self, fault: &Fault) -> Vec<PlaceEvent> {
        let mut events = Vec::from_iter(self.lose_game(fault.clone()));
        if self.place.take().is_some() {
            events.push(PlaceEvent::OutOfPlace(fault.clone()));
        }
        events
    }

    fn on_snapshot(&mut self, mut snapshot: Snapshot, socket: &mut Socket) -> PlaceEvent {
        let is_awaited =
            |uplink: &&mut Uplink| uplink.game_id == snapshot.game_id && !uplink.is_synced;
        let Some(uplink) = self.uplink.as_mut().filter(is_awaited) else {
            if snapshot.boards.len() == 1 {
                self.place = None;
            }
            self.uplink = Some(Uplink::of(&snapshot));
            return PlaceEvent::Began(snapshot);
        };
        let mut is_unbroken = false;
        if let Comparison::Continues(missing) = uplink.sync(&mut snapshot) {
            is_unbroken = true;
            for message in &missing {
                socket.send(None, message);
            }
        }
        PlaceEvent::Game(
            snapshot.game_id.clone(),
            GameEvent::Returned {
                snapshot,
                is_unbroken,
            },
        )
    }

    pub(super) fn on_message(&mut self, message: ToClient, socket: &mut Socket) -> Vec<PlaceEvent> {
        let event = match message {
            ToClient::Room { room, seat } => {
                self.arrive(Place::Room(room.code.clone()));
                self.is_watching = seat.is_none();
                Some(PlaceEvent::Room(room, seat))
            }
            ToClient::Chat { lines, muted } => Some(PlaceEvent::Chat { lines, muted }),
            ToClient::Seeking { pool, others } => {
                self.arrive(Place::Pool(pool));
                Some(PlaceEvent::Seeking(others))
            }
            ToClient::Paired { code } => {
                self.place = None;
                Some(PlaceEvent::Paired(code))
            }
            ToClient::Tournament { tournament } => {
                self.arrive(Place::Tournament(tournament.summary.id.clone()));
                Some(PlaceEvent::Tournament(tournament))
            }
            ToClient::Rated { ref game_id, .. } => Some(PlaceEvent::Game(
                game_id.clone(),
                GameEvent::Message(message),
            )),
            ToClient::Game(snapshot) => Some(self.on_snapshot(snapshot, socket)),
            ToClient::Removed(fault) => return self.lose(&fault),
            ToClient::Voided(fault) => self.lose_game(fault),
            ToClient::Counted { ref game_id } => {
                self.uplink.take_if(|uplink| uplink.game_id == *game_id);
                Some(PlaceEvent::Game(
                    game_id.clone(),
                    GameEvent::Message(message),
                ))
            }
            message => self.uplink.as_mut().map(|uplink| {
                if let ToClient::Moved { seat, at, input } = message {
                    uplink.note(seat, at, input);
                }
                PlaceEvent::Game(uplink.game_id.clone(), GameEvent::Message(message))
            }),
        };
        Vec::from_iter(event)
    }
}
