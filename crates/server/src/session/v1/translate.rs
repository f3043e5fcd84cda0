//! The messages of version 1 in the terms of version 2, and back.

use tilefall_protocol::v1;
use tilefall_protocol::v2::{self, Board, Snapshot};
use tilefall_referee::{Reply, Request, SeatId, Verdict};

use crate::error::ServerError;

/// A spectator sees a match from this seat.
const FIRST_SEAT: SeatId = 0;

pub(super) fn to_v2(message: &v1::ToServer) -> Result<v2::ToServer, ServerError> {
    Ok(match message.clone() {
        v1::ToServer::Ping => v2::ToServer::Ping,
        v1::ToServer::Register(name) => v2::ToServer::Register {
            name,
            token: None,
            device: None,
        },
        v1::ToServer::SignIn(token) => v2::ToServer::SignIn { token },
        v1::ToServer::Ranked(leaderboard, handling) => v2::ToServer::Ranked {
            leaderboard,
            handling,
        },
        v1::ToServer::Game(Request::Input(at, input)) => v2::ToServer::Input { at, input, n: None },
        v1::ToServer::Game(Request::Tick(at) | Request::Save(at)) => v2::ToServer::Tick { at },
        v1::ToServer::Game(_) => return Err(ServerError::OfflineOnlyRequest),
        v1::ToServer::Entries(leaderboard, after) => v2::ToServer::Entries { leaderboard, after },
        v1::ToServer::Fetch(replay) => v2::ToServer::Fetch { replay },
        v1::ToServer::Share(text, is_last) => v2::ToServer::Share {
            text,
            more: !is_last,
        },
        v1::ToServer::Rooms => v2::ToServer::Rooms,
        v1::ToServer::Open { listed, seed } => v2::ToServer::Open {
            listed,
            seed,
            settings: v2::RoomSettings::default(),
            challenge: None,
        },
        v1::ToServer::Join(code) => v2::ToServer::join(code),
        v1::ToServer::Ready(game, handling) => v2::ToServer::Ready {
            game: Some(game),
            handling,
        },
        v1::ToServer::Leave => v2::ToServer::Leave,
    })
}

/// Version 1 knows only plain matches of two.
fn room_to_v1(room: v2::Room) -> Option<v1::Room> {
    if !room.fits_version_1() {
        return None;
    }
    let member = |member: v2::Member| v1::Member {
        name: member.name,
        ready: member.ready,
        wins: member.wins,
    };
    let seats: [Option<v2::Member>; 2] = room.seats.try_into().ok()?;
    Some(v1::Room {
        code: room.code,
        seats: seats.map(|seat| seat.map(member)),
        watchers: room.watchers,
        is_playing: room.is_playing,
    })
}

/// Version 1 has no answer that only says that a request was carried out.
pub(super) fn answer_to_v1(request: v1::ToServer, answer: v2::ToClient) -> Option<v1::ToClient> {
    Some(match (request, answer) {
        (_, v2::ToClient::Account { name, token }) => v1::ToClient::Account(name, token),
        (v1::ToServer::Entries(id, _), v2::ToClient::Entries(page)) => {
            v1::ToClient::Entries(id, page)
        }
        (_, v2::ToClient::Shared { replay }) => v1::ToClient::Shared(replay),
        (_, v2::ToClient::Rooms { rooms }) => {
            v1::ToClient::Rooms(rooms.into_iter().filter_map(room_to_v1).collect())
        }
        _ => return None,
    })
}

/// Translates what a place says. Version 1 numbers no seats: a game is the client's, or the rival's.
#[derive(Default)]
pub(super) struct PlaceTranslator {
    /// The seat that the client sees its game or its match from.
    near_seat: SeatId,
    /// Whether the client plays in a real-time game whose result it has yet to hear.
    pub(super) is_in_play: bool,
    /// Whether its last game is stored.
    has_counted: bool,
    /// Whether that was in a room, which it may yet be sent out of.
    is_in_room: bool,
}

impl PlaceTranslator {
    fn about(&self, seat: SeatId, reply: Reply) -> v1::ToClient {
        if seat == self.near_seat {
            v1::ToClient::Game(reply)
        } else {
            v1::ToClient::Game(Reply::Rival(reply.into()))
        }
    }

    /// A client expects to be dealt the game that it sees a match from, and then the other.
    fn begin(&mut self, snapshot: Snapshot) -> Vec<v1::ToClient> {
        self.has_counted = false;
        self.is_in_room = snapshot.boards.len() > 1;
        let plays = snapshot.seat.is_some();
        self.near_seat = snapshot.seat.unwrap_or(FIRST_SEAT);
        self.is_in_play = plays && matches!(snapshot.boards.first(), Some(Board::Copy { .. }));
        let mut messages = Vec::new();
        if snapshot.boards.len() > 1 {
            messages.push(v1::ToClient::Begin { plays });
        }
        let mut boards: Vec<(SeatId, Board)> = snapshot.boards.into_iter().enumerate().collect();
        boards.sort_by_key(|&(seat, _)| seat != self.near_seat);
        for (seat, board) in boards {
            messages.push(self.about(seat, Reply::Dealt(board.into())));
        }
        messages
    }

    pub(super) fn translate(&mut self, message: v2::ToClient) -> Vec<v1::ToClient> {
        use v1::ToClient::Game;

        let translated = match message {
            v2::ToClient::Game(snapshot) => return self.begin(snapshot),
            v2::ToClient::Room { room, seat } => match room_to_v1(*room) {
                Some(room) => v1::ToClient::Room(room, seat),
                None => return Vec::new(),
            },
            v2::ToClient::Moved { seat, at, input } => self.about(seat, Reply::Moved(at, input)),
            v2::ToClient::Attack { input } => Game(Reply::Incoming(input)),
            v2::ToClient::Out { at, .. } => Game(Reply::Down(at)),
            v2::ToClient::Seen { events, visible } => Game(Reply::Seen(events, visible)),
            v2::ToClient::Denied { denial } => Game(Reply::Denied(denial)),
            v2::ToClient::Ended { placings } => Game(Reply::Decided(Verdict::from_placings(
                &placings,
                self.near_seat,
            ))),
            v2::ToClient::Record { replay, progress } => Game(Reply::Record(replay, progress)),
            v2::ToClient::Counted { game_id } => {
                self.is_in_play = false;
                self.has_counted = true;
                v1::ToClient::Counted(game_id)
            }
            // Version 1 has left a ranked game by the time that it has counted.
            v2::ToClient::Removed(_) if self.has_counted && !self.is_in_room => return Vec::new(),
            v2::ToClient::Voided(fault) | v2::ToClient::Removed(fault) => {
                self.is_in_play = false;
                v1::ToClient::Voided(fault.message)
            }
            v2::ToClient::Forfeited { seat, fault }
                if self.is_in_play && seat == self.near_seat =>
            {
                v1::ToClient::Error(format!("you forfeit, as {}", fault.message))
            }
            _ => return Vec::new(),
        };
        vec![translated]
    }
}
