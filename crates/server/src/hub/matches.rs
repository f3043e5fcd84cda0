//! The match in a room: its start, its moves and attacks, and its end.

use std::collections::VecDeque;

use tilefall_referee::online::ToClient;
use tilefall_referee::{Delivery, Denial, GameRequest, Reply, SeatId, Table, Verdict};
use tilefall_rules::{Input, Millis, Replay};

use super::clock::{ClockCheck, ClockError};
use super::rooms::{Room, SEATS};
use super::{Hub, MAX_INPUTS, Play, SessionId};
use crate::database::NewReplay;
use crate::error::ServerError;
use crate::unix_seconds;
use crate::writer::Job;

/// A player who goes on playing must timestamp an incoming attack within this.
const ATTACK_DEADLINE: Millis = Millis(5000);
/// Spectators and the stored replay see a match from this seat.
const FIRST_SEAT: SeatId = 0;

#[derive(Debug, thiserror::Error)]
enum ForfeitReason {
    #[error(transparent)]
    Clock(#[from] ClockError),
    #[error("an attack was not taken within 5 s")]
    AttackNotTaken,
    #[error("the match has reached the limit of its replay")]
    ReplayFull,
    #[error("{0}")]
    Denied(Denial),
}

/// What the server tracks of one player in a match, beside the referee's game.
struct Side {
    player_id: String,
    clock: ClockCheck,
    /// When each attack was sent that the player has yet to timestamp, the oldest first.
    attacks_sent_at: VecDeque<Millis>,
}

pub(super) struct Match {
    table: Table,
    sides: [Side; SEATS],
}

/// A seated player who is ready, and the game to deal them.
struct Contender {
    player_id: String,
    request: GameRequest,
}

impl Contender {
    fn at(room: &Room, seat: SeatId) -> Option<Self> {
        let member = room.seats[seat].as_ref()?;
        let ready = member.ready.as_ref()?;
        let request = GameRequest {
            handling: ready.handling,
            seed: room.seed.clone(),
            player: Some(member.player.name.clone()),
            ..GameRequest::new(ready.rules.clone())
        };
        Some(Self {
            player_id: member.player.id.clone(),
            request,
        })
    }
}

fn opponent_of(seat: SeatId) -> SeatId {
    1 - seat
}

/// Words a reply about one seat's game for a viewer, who is in a seat or else a spectator.
fn message_about(seat: SeatId, viewer: Option<SeatId>, reply: Reply) -> ToClient {
    if seat == viewer.unwrap_or(FIRST_SEAT) {
        ToClient::Game(reply)
    } else {
        ToClient::Game(Reply::Rival(reply.into()))
    }
}

impl Match {
    /// The messages that bring someone who arrives during the match up to date.
    pub(super) fn messages_for_new_spectator(&self) -> Vec<ToClient> {
        let mut messages = vec![ToClient::Begin { plays: false }];
        for seat in 0..SEATS {
            messages.push(message_about(seat, None, self.table.dealt(seat)));
        }
        messages
    }

    /// Checks what the referee cannot, as it has no clock and no limit of its own on a replay.
    fn check_play(&mut self, seat: SeatId, play: Play, now: Millis) -> Result<(), ForfeitReason> {
        let side = &mut self.sides[seat];
        let timing = side.clock.check(play.at, now);
        if side.clock.is_late() {
            // An attack cannot be timestamped before it has got through, so its deadline restarts.
            for sent_at in &mut side.attacks_sent_at {
                *sent_at = now;
            }
        }
        if matches!(play.input, Some(Input::Attack(_) | Input::Commit)) {
            side.attacks_sent_at.pop_front();
        }
        if let Some(&oldest) = side.attacks_sent_at.front()
            && now > oldest + ATTACK_DEADLINE
        {
            return Err(ForfeitReason::AttackNotTaken);
        }
        if self.table.replay(seat).inputs().len() >= MAX_INPUTS {
            return Err(ForfeitReason::ReplayFull);
        }
        Ok(timing?)
    }
}

impl Hub {
    pub(super) fn start_match_if_ready(&mut self, code: &str) -> Result<(), ServerError> {
        let now = self.now();
        let Some(room) = self.rooms.get_mut(code) else {
            return Ok(());
        };
        let (Some(first), Some(second)) = (Contender::at(room, 0), Contender::at(room, 1)) else {
            return Ok(());
        };
        let replays = self
            .referee
            .deal(vec![first.request, second.request], unix_seconds())
            .map_err(ServerError::Denied)?;
        let table = Table::new(replays).map_err(ServerError::Denied)?;
        let sides = [first.player_id, second.player_id].map(|player_id| Side {
            player_id,
            clock: ClockCheck::new(now),
            attacks_sent_at: VecDeque::new(),
        });
        room.live = Some(Box::new(Match { table, sides }));
        for member in room.members_mut() {
            member.ready = None;
        }
        self.announce_match(code);
        Ok(())
    }

    /// Each client expects to be dealt the game that it sees the match from, and then the other.
    fn announce_match(&mut self, code: &str) {
        let dealt = |room: &Room, seat: SeatId, viewer: Option<SeatId>| {
            let live = room.live.as_ref()?;
            Some(message_about(seat, viewer, live.table.dealt(seat)))
        };
        self.notify_room(code, |_, viewer| {
            let plays = viewer.is_some();
            Some(ToClient::Begin { plays })
        });
        self.notify_room(code, |room, viewer| {
            dealt(room, viewer.unwrap_or(FIRST_SEAT), viewer)
        });
        self.notify_room(code, |room, viewer| {
            dealt(room, opponent_of(viewer.unwrap_or(FIRST_SEAT)), viewer)
        });
    }

    pub(super) fn play_match(&mut self, id: SessionId, code: &str, play: Play) {
        let now = self.now();
        let Some(room) = self.rooms.get_mut(code) else {
            return;
        };
        let Some(seat) = room.seat_of(id) else {
            return;
        };
        let Some(live) = &mut room.live else {
            return;
        };
        let checked = live.check_play(seat, play, now);
        let played = checked.and_then(|()| self.apply_play(code, seat, play));
        if let Err(reason) = played {
            self.notify(id, &ToClient::Error(format!("you forfeit, as {reason}")));
            self.forfeit(code, seat);
        }
    }

    fn live_match(&mut self, code: &str) -> Option<&mut Match> {
        self.rooms.get_mut(code)?.live.as_deref_mut()
    }

    /// Makes a seat lose the match now, unless the other had lost before.
    pub(super) fn forfeit(&mut self, code: &str, seat: SeatId) {
        let Some(live) = self.live_match(code) else {
            return;
        };
        let at = live.table.replay(seat).end();
        // The referee decides only once the other game has run past the moment of the loss. If it
        // denies either step, there is nobody left to penalise.
        let _ = self.apply_play(code, seat, Play::resign(at));
        let _ = self.apply_play(code, opponent_of(seat), Play::tick(at + Millis(1)));
    }

    /// Has the referee carry out a play, and shows it to the room.
    fn apply_play(
        &mut self,
        code: &str,
        seat: SeatId,
        mut play: Play,
    ) -> Result<(), ForfeitReason> {
        let now = self.now();
        let Some(live) = self.live_match(code) else {
            return Ok(());
        };
        let deliveries = live.table.handle(seat, &play.to_request());
        let mut denial = None;
        let mut verdict = None;
        let mut record = None;
        for Delivery { seat: to, reply } in &deliveries {
            match reply {
                Reply::Denied(denied) => denial = Some(denied),
                Reply::Incoming(_) => live.sides[*to].attacks_sent_at.push_back(now),
                Reply::Decided(decided) if *to == FIRST_SEAT => verdict = Some(*decided),
                Reply::Record(replay, _) if *to == FIRST_SEAT => record = Some(replay),
                _ => {}
            }
        }
        if let Some(denial) = denial {
            if verdict.is_none() {
                return Err(ForfeitReason::Denied(denial.clone()));
            }
            // The referee ran the game up to the input before it denied it, and that decided the
            // match. It gives its verdict only once, so the match must end here.
            play = Play::tick(play.at);
        }
        self.notify_room(code, |_, viewer| {
            if viewer == Some(seat) {
                return None;
            }
            Some(message_about(
                seat,
                viewer,
                Reply::Moved(play.at, play.input),
            ))
        });
        for Delivery { seat: to, reply } in &deliveries {
            self.deliver(code, *to, reply);
        }
        if let Some(verdict) = verdict
            && let Some(record) = record
        {
            self.end_match(code, verdict, record);
        }
        Ok(())
    }

    /// Sends a reply to its seat. Of all the replies, spectators get only the first seat's verdict.
    fn deliver(&mut self, code: &str, to: SeatId, reply: &Reply) {
        self.notify_room(code, |_, viewer| {
            let is_addressed = match viewer {
                Some(seat) => seat == to,
                None => to == FIRST_SEAT && matches!(reply, Reply::Decided(_)),
            };
            is_addressed.then(|| ToClient::Game(reply.clone()))
        });
    }

    /// The verdict and the record are those of the first seat.
    fn end_match(&mut self, code: &str, verdict: Verdict, record: &Replay) {
        let Some(room) = self.rooms.get_mut(code) else {
            return;
        };
        let Some(live) = room.live.take() else {
            return;
        };
        let winner = match verdict {
            Verdict::Won => Some(FIRST_SEAT),
            Verdict::Lost => Some(opponent_of(FIRST_SEAT)),
            Verdict::Draw => None,
        };
        if let Some(seat) = winner
            && let Some(member) = &mut room.seats[seat]
        {
            member.wins += 1;
        }
        let [first, second] = live.sides;
        let replay = Box::new(NewReplay {
            id: record
                .id()
                .expect("the referee gives each game an id")
                .into(),
            player: first.player_id,
            opponent: Some(second.player_id),
            opens_at: 0,
            body: record.to_json(),
            entry: None,
        });
        let sessions = room.sessions().collect();
        self.results_total += 1;
        self.queue_job(Job::StoreResult { replay, sessions });
        self.notify_room_changed(code);
    }

    /// In each match, the first player who has been silent for too long forfeits.
    pub(super) fn sweep_matches(&mut self, now: Millis) {
        struct Silent {
            code: String,
            seat: SeatId,
        }
        let mut silent = Vec::new();
        for (code, room) in &self.rooms {
            if let Some(live) = &room.live
                && let Some(seat) = live.sides.iter().position(|side| side.clock.is_silent(now))
            {
                let code = code.clone();
                silent.push(Silent { code, seat });
            }
        }
        for Silent { code, seat } in silent {
            self.forfeit(&code, seat);
        }
    }
}
