//! Where the client is on a server, which is where it returns to after a drop.

use tilefall_protocol::v2::{Fault, Room, Snapshot, ToClient, ToServer};
use tilefall_referee::Reply;
use tilefall_rules::{Input, Millis, Replay};

use super::socket::Socket;
use super::uplink::{Comparison, Uplink};

/// What a room or a game has said.
pub(crate) enum PlaceEvent {
    Room(Room, Option<usize>),
    /// A game that the client was not in.
    Began(Snapshot),
    /// For the game with this id.
    Game(String, GameEvent),
    /// The client is no longer in its room.
    OutOfRoom(Fault),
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

#[derive(Default)]
pub(super) struct Presence {
    /// The code of the room.
    room: Option<String>,
    /// The game whose fate is not yet known.
    uplink: Option<Uplink>,
}

impl Presence {
    pub(super) fn in_game(game_id: String, saved: Option<Replay>) -> Self {
        Self {
            room: None,
            uplink: Some(Uplink::from_before(game_id, saved)),
        }
    }

    /// The request that takes a new connection there.
    pub(super) fn way_back(&self) -> Option<ToServer> {
        let game_id = self.uplink.as_ref().map(|uplink| uplink.game_id.clone());
        match self.room.clone() {
            Some(code) => Some(ToServer::Join { code, game_id }),
            None => game_id.map(|game_id| ToServer::Resume { game_id }),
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
        if self.room.take().is_some() {
            events.push(PlaceEvent::OutOfRoom(fault.clone()));
        }
        events
    }

    fn on_snapshot(&mut self, mut snapshot: Snapshot, socket: &mut Socket) -> PlaceEvent {
        let is_awaited =
            |uplink: &&mut Uplink| uplink.game_id == snapshot.game_id && !uplink.is_synced;
        let Some(uplink) = self.uplink.as_mut().filter(is_awaited) else {
            if snapshot.boards.len() == 1 {
                self.room = None;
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
                if self.room.replace(room.code.clone()).as_ref() != Some(&room.code) {
                    self.uplink = None;
                }
                Some(PlaceEvent::Room(room, seat))
            }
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
