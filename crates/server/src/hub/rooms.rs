//! Rooms: two seats and any spectators. [`super::matches`] runs the matches in them.

use axum::extract::ws::Utf8Bytes;
use tilefall_referee::SeatId;
use tilefall_referee::online::{self, ToClient};
use tilefall_rules::{GameKind, Handling, Rules};

use super::matches::Match;
use super::session::{Place, encode};
use super::{Hub, SessionId};
use crate::accounts::Player;
use crate::error::ServerError;
use crate::random;

pub(super) const SEATS: usize = 2;
/// These letters and digits cannot be mistaken for each other.
const CODE_ALPHABET: &[u8; 32] = b"ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
const CODE_LENGTH: usize = 5;
const MAX_LISTED_ROOMS: usize = 100;
const LONGEST_SEED_CHARS: usize = 64;

/// What a member is ready to play in the next match.
pub(super) struct Ready {
    pub(super) rules: Rules,
    pub(super) handling: Handling,
}

/// A player who has a seat.
pub(super) struct Member {
    session: SessionId,
    pub(super) player: Player,
    pub(super) ready: Option<Ready>,
    pub(super) wins: u32,
}

impl Member {
    fn view(&self) -> online::Member {
        online::Member {
            name: self.player.name.clone(),
            ready: self.ready.as_ref().map(|ready| ready.rules.game()),
            wins: self.wins,
        }
    }
}

#[derive(Default)]
pub(super) struct Room {
    is_listed: bool,
    /// The seed of all its matches, if its maker chose one.
    pub(super) seed: Option<String>,
    pub(super) seats: [Option<Member>; SEATS],
    watchers: Vec<SessionId>,
    pub(super) live: Option<Box<Match>>,
}

impl Room {
    pub(super) fn is_playing(&self) -> bool {
        self.live.is_some()
    }

    fn members(&self) -> impl Iterator<Item = &Member> {
        self.seats.iter().flatten()
    }

    pub(super) fn members_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.seats.iter_mut().flatten()
    }

    /// The sessions of everyone here, seated or watching.
    pub(super) fn sessions(&self) -> impl Iterator<Item = SessionId> {
        let seated = self.members().map(|member| member.session);
        seated.chain(self.watchers.iter().copied())
    }

    pub(super) fn seat_of(&self, id: SessionId) -> Option<SeatId> {
        self.seats
            .iter()
            .position(|seat| seat.as_ref().is_some_and(|member| member.session == id))
    }

    /// Seats a session if it can. One that has no name, or whose player is already seated from
    /// another session, can only watch.
    fn admit(
        &mut self,
        id: SessionId,
        player: Option<Player>,
        max_watchers: u32,
    ) -> Result<(), ServerError> {
        if self.seat_of(id).is_some() {
            return Ok(());
        }
        // A spectator who joins again takes a seat if one has come free.
        self.watchers.retain(|&watcher| watcher != id);
        if let Some(player) = player
            && self.members().all(|member| member.player != player)
            && let Some(free_seat) = self.seats.iter_mut().find(|seat| seat.is_none())
        {
            *free_seat = Some(Member {
                session: id,
                player,
                ready: None,
                wins: 0,
            });
            return Ok(());
        }
        if self.watchers.len() >= max_watchers as usize {
            return Err(ServerError::TooManyWatchers {
                limit: max_watchers,
            });
        }
        self.watchers.push(id);
        Ok(())
    }

    fn remove(&mut self, id: SessionId) {
        if let Some(seat) = self.seat_of(id) {
            self.seats[seat] = None;
        }
        self.watchers.retain(|&watcher| watcher != id);
    }

    fn view(&self, code: &str) -> online::Room {
        let seats = self.seats.each_ref();
        online::Room {
            code: code.into(),
            seats: seats.map(|seat| seat.as_ref().map(Member::view)),
            watchers: self.watchers.len(),
            is_playing: self.is_playing(),
        }
    }
}

fn random_code() -> String {
    let letter = |byte: u8| char::from(CODE_ALPHABET[usize::from(byte) % CODE_ALPHABET.len()]);
    random::bytes::<CODE_LENGTH>()
        .into_iter()
        .map(letter)
        .collect()
}

impl Hub {
    /// The emptiest rooms come first, as they are the ones with a seat to take.
    pub(super) fn listed_rooms(&self) -> Vec<online::Room> {
        let mut listed: Vec<_> = self
            .rooms
            .iter()
            .filter(|(_, room)| room.is_listed)
            .collect();
        listed.sort_by_key(|&(code, room)| (room.members().count(), code));
        listed.truncate(MAX_LISTED_ROOMS);
        listed.iter().map(|(code, room)| room.view(code)).collect()
    }

    /// Sends everyone in a room the message, if any, that `message_for` makes for their seat. It is
    /// called with no seat once for all the spectators.
    pub(super) fn notify_room(
        &mut self,
        code: &str,
        message_for: impl Fn(&Room, Option<SeatId>) -> Option<ToClient>,
    ) {
        let Some(room) = self.rooms.get(code) else {
            return;
        };
        let mut send = |id: SessionId, text: Utf8Bytes| {
            if let Some(session) = self.sessions.get_mut(&id) {
                session.send(text);
            }
        };
        for (seat, member) in room.seats.iter().enumerate() {
            if let Some(member) = member
                && let Some(message) = message_for(room, Some(seat))
            {
                send(member.session, encode(&message));
            }
        }
        if !room.watchers.is_empty()
            && let Some(message) = message_for(room, None)
        {
            let text = encode(&message);
            for &watcher in &room.watchers {
                send(watcher, text.clone());
            }
        }
    }

    pub(super) fn notify_room_changed(&mut self, code: &str) {
        self.notify_room(code, |room, seat| {
            Some(ToClient::Room(room.view(code), seat))
        });
    }

    pub(super) fn open_room(
        &mut self,
        id: SessionId,
        is_listed: bool,
        seed: Option<String>,
    ) -> Result<(), ServerError> {
        // Only someone with a name may open a room.
        self.player(id)?;
        self.leave(id);
        let limit = self.limits.max_rooms;
        if self.rooms.len() >= limit as usize {
            return Err(ServerError::TooManyRooms { limit });
        }
        let mut code = random_code();
        while self.rooms.contains_key(&code) {
            code = random_code();
        }
        let room = Room {
            is_listed,
            seed: seed.map(|seed| seed.chars().take(LONGEST_SEED_CHARS).collect()),
            ..Room::default()
        };
        self.rooms.insert(code.clone(), room);
        self.join_room(id, &code)
    }

    /// The code of the room that a session is in.
    fn room_code_of(&self, id: SessionId) -> Option<&str> {
        match &self.sessions.get(&id)?.place {
            Place::Room(code) => Some(code),
            Place::Lobby | Place::Ranked(_) => None,
        }
    }

    pub(super) fn join_room(&mut self, id: SessionId, code: &str) -> Result<(), ServerError> {
        let player = self.player(id).ok();
        let is_newcomer = self.room_code_of(id) != Some(code);
        if is_newcomer {
            self.leave(id);
        }
        let room = self.rooms.get_mut(code).ok_or(ServerError::NoSuchRoom)?;
        room.admit(id, player, self.limits.max_watchers)?;
        let catch_up = match &room.live {
            Some(live) if is_newcomer => live.messages_for_new_spectator(),
            _ => Vec::new(),
        };
        if let Some(session) = self.sessions.get_mut(&id) {
            session.place = Place::Room(code.into());
        }
        self.notify_room_changed(code);
        for message in &catch_up {
            self.notify(id, message);
        }
        Ok(())
    }

    pub(super) fn leave_room(&mut self, id: SessionId, code: &str) {
        if let Some(seat) = self.rooms.get(code).and_then(|room| room.seat_of(id)) {
            self.forfeit(code, seat);
        }
        let Some(room) = self.rooms.get_mut(code) else {
            return;
        };
        room.remove(id);
        let is_empty = room.sessions().next().is_none();
        if is_empty {
            self.rooms.remove(code);
        } else {
            self.notify_room_changed(code);
        }
    }

    pub(super) fn set_ready(
        &mut self,
        id: SessionId,
        game: GameKind,
        handling: Handling,
    ) -> Result<(), ServerError> {
        let code = self.room_code_of(id).ok_or(ServerError::NoSeat)?.to_owned();
        let room = self.rooms.get_mut(&code).ok_or(ServerError::NoSeat)?;
        if room.is_playing() {
            return Err(ServerError::NoSeat);
        }
        // A room relays inputs to copies of the game, and a game of turns has none.
        let rules = match Rules::standard(game, game.match_mode()) {
            Ok(rules) if game.is_real_time() => rules,
            _ => return Err(ServerError::GameHasNoMatches),
        };
        let member = room.members_mut().find(|member| member.session == id);
        let member = member.ok_or(ServerError::NoSeat)?;
        member.ready = Some(Ready { rules, handling });
        self.start_match_if_ready(&code)?;
        self.notify_room_changed(&code);
        Ok(())
    }
}
