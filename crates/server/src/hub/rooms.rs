//! Rooms: two seats, any spectators, and one match after another.

use std::collections::VecDeque;

use tilefall_referee::online::{self, ToClient};
use tilefall_referee::{Delivery, GameRequest, Reply, Request, SeatId, Table, Verdict};
use tilefall_rules::{GameKind, Handling, Input, Millis, Rules};

use super::clock::Clock;
use super::session::{self, Place};
use super::{Hub, MOST_INPUTS, SessionId, request};
use crate::accounts::Player;
use crate::clerk::Job;
use crate::database::Stored;
use crate::refusal::Refusal;
use crate::{entropy, unix_seconds};

/// Letters and digits that cannot be mistaken for each other.
const CODE_LETTERS: &[u8; 32] = b"ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
const MOST_LISTED: usize = 100;
/// A player who goes on playing must stamp an attack within this.
const ECHO: Millis = Millis(5000);

struct Member {
    session: SessionId,
    player: Player,
    ready: Option<(GameKind, Handling)>,
    wins: u32,
}

struct Match {
    table: Table,
    players: [String; 2],
    clocks: [Clock; 2],
    /// When each attack that a seat has not yet stamped was sent to it.
    owed: [VecDeque<Millis>; 2],
}

#[derive(Default)]
pub(super) struct Room {
    listed: bool,
    seed: Option<String>,
    seats: [Option<Member>; 2],
    watchers: Vec<SessionId>,
    live: Option<Box<Match>>,
}

impl Room {
    pub(super) fn is_playing(&self) -> bool {
        self.live.is_some()
    }

    fn seat_of(&self, id: SessionId) -> Option<SeatId> {
        self.seats
            .iter()
            .position(|seat| seat.as_ref().is_some_and(|own| own.session == id))
    }

    /// Each session here, with its seat.
    fn members(&self) -> impl Iterator<Item = (SessionId, Option<SeatId>)> {
        let seated = self
            .seats
            .iter()
            .zip(0..)
            .filter_map(|(own, seat)| Some((own.as_ref()?.session, Some(seat))));
        seated.chain(self.watchers.iter().map(|&id| (id, None)))
    }

    fn view(&self, code: &str) -> online::Room {
        let sitter = |own: &Member| online::Member {
            name: own.player.name.clone(),
            ready: own.ready.map(|r| r.0),
            wins: own.wins,
        };
        let seats = self.seats.each_ref().map(|seat| seat.as_ref().map(sitter));
        online::Room {
            code: code.into(),
            seats,
            watchers: self.watchers.len(),
            is_playing: self.is_playing(),
        }
    }
}

/// A reply about one seat, for someone in another or in none.
fn about(seat: SeatId, own: Option<SeatId>, reply: Reply) -> ToClient {
    ToClient::Game(if seat == own.unwrap_or(0) {
        reply
    } else {
        Reply::Rival(reply.into())
    })
}

impl Hub {
    pub(super) fn listed(&self) -> Vec<online::Room> {
        let mut rooms: Vec<_> = self.rooms.iter().filter(|(_, room)| room.listed).collect();
        rooms.sort_by_key(|&(code, room)| (room.seats.iter().flatten().count(), code));
        rooms
            .into_iter()
            .take(MOST_LISTED)
            .map(|(code, room)| room.view(code))
            .collect()
    }

    /// Sends each member what `message` makes for their seat.
    fn tell_room(
        &mut self,
        code: &str,
        message: impl Fn(&Room, Option<SeatId>) -> Option<ToClient>,
    ) {
        let Some(room) = self.rooms.get(code) else {
            return;
        };
        let mut for_watchers = None;
        for (id, seat) in room.members() {
            let text = || message(room, seat).map(|message| session::text(&message));
            let text = if seat.is_some() {
                text()
            } else {
                for_watchers.get_or_insert_with(text).clone()
            };
            self.sessions
                .get_mut(&id)
                .zip(text)
                .into_iter()
                .for_each(|(session, text)| session.push(text));
        }
    }

    fn show_room(&mut self, code: &str) {
        self.tell_room(code, |room, seat| {
            Some(ToClient::Room(room.view(code), seat))
        });
    }

    pub(super) fn open(
        &mut self,
        id: SessionId,
        listed: bool,
        seed: Option<String>,
    ) -> Result<(), Refusal> {
        self.player(id)?;
        self.leave(id);
        if self.rooms.len() >= self.limits.max_rooms as usize {
            return Err(Refusal::new(
                503,
                format!(
                    "the server is at its limit of {} rooms",
                    self.limits.max_rooms
                ),
            ));
        }
        let code = || {
            entropy()[..5]
                .iter()
                .map(|byte| char::from(CODE_LETTERS[usize::from(byte % 32)]))
                .collect()
        };
        let code: String = std::iter::repeat_with(code)
            .find(|code| !self.rooms.contains_key(code))
            .unwrap_or_default();
        let seed = seed.map(|seed| seed.chars().take(64).collect());
        self.rooms.insert(
            code.clone(),
            Room {
                listed,
                seed,
                ..Room::default()
            },
        );
        self.join(id, &code)
    }

    pub(super) fn join(&mut self, id: SessionId, code: &str) -> Result<(), Refusal> {
        let (player, most) = (self.player(id).ok(), self.limits.max_watchers);
        let is_here = self
            .sessions
            .get(&id)
            .is_some_and(|own| matches!(&own.place, Place::Room(own) if own == code));
        if !is_here {
            self.leave(id);
        }
        let room = self
            .rooms
            .get_mut(code)
            .ok_or_else(|| Refusal::new(404, "there is no room with that code"))?;
        room.watchers.retain(|&watcher| watcher != id);
        let is_seated = room
            .seats
            .iter()
            .flatten()
            .any(|own| Some(&own.player) == player.as_ref());
        match (room.seats.iter().position(Option::is_none), player) {
            _ if room.seat_of(id).is_some() => {}
            (Some(free), Some(player)) if !is_seated => {
                room.seats[free] = Some(Member {
                    session: id,
                    player,
                    ready: None,
                    wins: 0,
                });
            }
            _ if room.watchers.len() < most as usize => room.watchers.push(id),
            _ => {
                return Err(Refusal::new(
                    503,
                    format!("the room is at its limit of {most} spectators"),
                ));
            }
        }
        let so_far = room
            .live
            .as_ref()
            .filter(|_| !is_here)
            .map(|live| [0, 1].map(|seat| about(seat, None, live.table.dealt(seat))));
        self.sessions
            .get_mut(&id)
            .into_iter()
            .for_each(|session| session.place = Place::Room(code.into()));
        self.show_room(code);
        if let Some(so_far) = so_far {
            [ToClient::Begin { plays: false }]
                .into_iter()
                .chain(so_far)
                .for_each(|message| self.tell(id, &message));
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
        room.seats
            .iter_mut()
            .for_each(|seat| _ = seat.take_if(|own| own.session == id));
        room.watchers.retain(|&watcher| watcher != id);
        if room.members().next().is_none() {
            self.rooms.remove(code);
        }
        self.show_room(code);
    }

    pub(super) fn ready(
        &mut self,
        id: SessionId,
        game: GameKind,
        handling: Handling,
    ) -> Result<(), Refusal> {
        let (now, unseated) = (self.now(), || {
            Refusal::new(409, "you have no seat in a room that is between matches")
        });
        let Some(Place::Room(code)) = self.sessions.get(&id).map(|session| &session.place) else {
            return Err(unseated());
        };
        let (code, versus) = (code.clone(), |game| Rules::standard(game, "versus"));
        let room = self
            .rooms
            .get_mut(&code)
            .filter(|room| !room.is_playing())
            .ok_or_else(unseated)?;
        versus(game).map_err(|_| Refusal::new(400, "a match is played in blocks or chains"))?;
        let sitter = room
            .seats
            .iter_mut()
            .flatten()
            .find(|own| own.session == id)
            .ok_or_else(unseated)?;
        sitter.ready = Some((game, handling));
        let order = |seat: &Option<Member>| {
            let (Member { player, ready, .. }, seed) = (seat.as_ref()?, room.seed.clone());
            let (game, handling) = (*ready)?;
            Some((
                GameRequest {
                    handling,
                    seed,
                    player: Some(player.name.clone()),
                    ..GameRequest::new(versus(game).ok()?)
                },
                player.id.clone(),
            ))
        };
        if let [Some((first, a)), Some((second, b))] = room.seats.each_ref().map(order) {
            let table = self
                .referee
                .deal(vec![first, second], unix_seconds())
                .and_then(Table::new);
            let (table, clocks) = (
                table.map_err(|denial| Refusal::new(400, denial))?,
                [now; 2].map(Clock::new),
            );
            room.live = Some(
                Match {
                    table,
                    players: [a, b],
                    clocks,
                    owed: Default::default(),
                }
                .into(),
            );
            room.seats
                .iter_mut()
                .flatten()
                .for_each(|own| own.ready = None);
            self.tell_room(&code, |_, seat| {
                Some(ToClient::Begin {
                    plays: seat.is_some(),
                })
            });
            for side in 0..2 {
                self.tell_room(&code, |room, own| {
                    let seat = side ^ own.unwrap_or(0);
                    Some(about(seat, own, room.live.as_ref()?.table.dealt(seat)))
                });
            }
        }
        self.show_room(&code);
        Ok(())
    }

    pub(super) fn play_match(
        &mut self,
        id: SessionId,
        code: &str,
        at: Millis,
        input: Option<Input>,
    ) {
        let now = self.now();
        let Some(room) = self.rooms.get_mut(code) else {
            return;
        };
        let Some((seat, live)) = room.seat_of(id).zip(room.live.as_mut()) else {
            return;
        };
        let (clock, owed) = (&mut live.clocks[seat], &mut live.owed[seat]);
        let mut fault = clock.check(at, now).err().map(String::from);
        if clock.is_late() {
            // An attack cannot be stamped before it has got through.
            owed.iter_mut().for_each(|sent| *sent = now);
        }
        owed.pop_front_if(|_| matches!(input, Some(Input::Attack(_) | Input::Commit)));
        if owed.front().is_some_and(|&sent| now > sent + ECHO) {
            fault = Some("an attack was not taken within 5 s".into());
        } else if live.table.replay(seat).inputs().len() >= MOST_INPUTS {
            fault = Some("the match has reached the limit of its replay".into());
        }
        if let Some(why) = fault.or_else(|| self.referee_match(code, seat, &request(at, input))) {
            self.tell(id, &ToClient::Error(format!("you forfeit, as {why}")));
            self.forfeit(code, seat);
        }
    }

    /// The seat loses now, unless the other had lost before.
    fn forfeit(&mut self, code: &str, seat: SeatId) {
        let Some(live) = self.rooms.get(code).and_then(|room| room.live.as_ref()) else {
            return;
        };
        let at = live.table.replay(seat).end();
        self.referee_match(code, seat, &Request::Input(at, Input::Resign));
        self.referee_match(code, seat ^ 1, &Request::Tick(at + Millis(1)));
    }

    /// Has the referee carry out a request, and shows it to the others. Returns why not.
    fn referee_match(&mut self, code: &str, seat: SeatId, request: &Request) -> Option<String> {
        let (now, (at, input)) = (self.now(), super::timed(request).ok()?);
        let live = self.rooms.get_mut(code)?.live.as_mut()?;
        let replies = live.table.handle(seat, request);
        for Delivery { seat: to, reply } in &replies {
            match reply {
                Reply::Denied(denial) => return Some(denial.to_string()),
                Reply::Incoming(_) => live.owed[*to].push_back(now),
                _ => {}
            }
        }
        self.tell_room(code, |_, own| {
            (own != Some(seat)).then(|| about(seat, own, Reply::Moved(at, input)))
        });
        for Delivery { seat: to, reply } in &replies {
            // Spectators see the match from the first seat.
            let is_for = |own: Option<SeatId>| {
                own == Some(*to)
                    || (own.is_none() && *to == 0 && matches!(reply, Reply::Decided(_)))
            };
            self.tell_room(code, |_, own| {
                is_for(own).then(|| ToClient::Game(reply.clone()))
            });
        }
        if let [
            ..,
            Delivery {
                seat: 0,
                reply: Reply::Decided(verdict),
            },
            Delivery {
                seat: 0,
                reply: Reply::Record(replay, _),
            },
            _,
            _,
        ] = &replies[..]
        {
            self.conclude(code, *verdict, replay);
        }
        None
    }

    fn conclude(&mut self, code: &str, verdict: Verdict, replay: &tilefall_rules::Replay) {
        let Some(room) = self.rooms.get_mut(code) else {
            return;
        };
        let Some([player, opponent]) = room.live.take().map(|live| live.players) else {
            return;
        };
        let winner = [Verdict::Won, Verdict::Lost]
            .iter()
            .position(|&own| own == verdict);
        winner
            .and_then(|seat| room.seats[seat].as_mut())
            .into_iter()
            .for_each(|own| own.wins += 1);
        let (id, body, members) = (
            replay.id().unwrap_or_default().into(),
            replay.to_json(),
            room.members().map(|own| own.0).collect(),
        );
        self.results += 1;
        self.give(Job::Keep(
            Stored {
                id,
                player,
                opponent: Some(opponent),
                opens_at: 0,
                body,
                entry: None,
            }
            .into(),
            members,
        ));
        self.show_room(code);
    }

    pub(super) fn sweep_rooms(&mut self, now: Millis) {
        let silent = |(code, room): (&String, &Room)| {
            Some((
                room.live
                    .as_ref()?
                    .clocks
                    .iter()
                    .position(|clock| clock.is_silent(now))?,
                code.clone(),
            ))
        };
        Vec::from_iter(self.rooms.iter().filter_map(silent))
            .into_iter()
            .for_each(|(seat, code)| self.forfeit(&code, seat));
    }
}
