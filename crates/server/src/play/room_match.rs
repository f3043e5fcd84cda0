//! The match in a room: its moves and attacks, and its end.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tilefall_protocol::v2::{Snapshot, ToClient};
use tilefall_referee::{Delivery, GameRequest, Referee, Reply, SeatId, Table, Verdict, is_attack};
use tilefall_rules::{Millis, Replay};

use super::place::{Effect, Effects, MAX_INPUTS, Play, VisitorId};
use super::timing::{ClockCheck, Timing};
use crate::clock::Now;
use crate::error::ServerError;
use crate::metrics::Incident;
use crate::store::{MatchResult, NewReplay, Player, SeatResult};

/// A player must timestamp an incoming attack within this much of their active time.
const ATTACK_DEADLINE: Millis = Millis(5000);
/// The others are told of a player who has been silent for this long.
const AWAY_AFTER: Millis = Millis(3000);
/// The stored replay sees a match from this seat.
const FIRST_SEAT: SeatId = 0;

/// A player who is ready, and the game to deal them.
pub(super) struct Contender {
    pub(super) player: Player,
    pub(super) visitor: Option<VisitorId>,
    pub(super) request: GameRequest,
}

/// What the server tracks of one player in a match, beside the referee's game.
#[derive(Clone, Serialize, Deserialize)]
struct Side {
    player: Player,
    #[serde(skip)]
    visitor: Option<VisitorId>,
    clock: ClockCheck,
    /// For each attack that is owed, the oldest first: the player's active time when it was sent.
    attacked_after: VecDeque<Millis>,
    #[serde(skip)]
    is_reported_away: bool,
}

pub(super) struct Match {
    table: Table,
    sides: Vec<Side>,
    /// The messages that say who has forfeited, for a player who comes back too late.
    forfeits: Vec<ToClient>,
    is_stored: bool,
}

/// A match between two servers.
#[derive(Serialize, Deserialize)]
pub(super) struct MatchHandover {
    replays: Vec<Replay>,
    sides: Vec<Side>,
}

impl Match {
    pub(super) fn deal(
        contenders: Vec<Contender>,
        referee: &mut Referee,
        now: Now,
    ) -> Result<Self, ServerError> {
        let mut requests = Vec::new();
        let mut sides = Vec::new();
        for contender in contenders {
            requests.push(contender.request);
            sides.push(Side {
                player: contender.player,
                visitor: contender.visitor,
                clock: ClockCheck::new(now.steady),
                attacked_after: VecDeque::new(),
                is_reported_away: false,
            });
        }
        let replays = referee.deal(requests, now.unix_seconds());
        Self::of(replays.map_err(ServerError::Denied)?, sides)
    }

    pub(super) fn take_over(mut state: MatchHandover, now: Now) -> Result<Self, ServerError> {
        for side in &mut state.sides {
            side.clock.on_handover(now.steady);
        }
        Self::of(state.replays, state.sides)
    }

    fn of(replays: Vec<Replay>, sides: Vec<Side>) -> Result<Self, ServerError> {
        Ok(Self {
            table: Table::restore(replays).map_err(ServerError::Denied)?,
            sides,
            forfeits: Vec::new(),
            is_stored: false,
        })
    }

    pub(super) fn hand_over(&self) -> MatchHandover {
        MatchHandover {
            replays: self
                .seats()
                .map(|seat| self.table.replay(seat).clone())
                .collect(),
            sides: self.sides.clone(),
        }
    }

    fn seats(&self) -> std::ops::Range<SeatId> {
        0..self.sides.len()
    }

    pub(super) fn id(&self) -> &str {
        let id = self.table.replay(FIRST_SEAT).id();
        id.expect("the referee gives each game an id")
    }

    pub(super) fn is_over(&self) -> bool {
        self.table.is_over()
    }

    pub(super) fn mark_stored(&mut self) {
        self.is_stored = true;
    }

    pub(super) fn seat_of(&self, visitor: VisitorId) -> Option<SeatId> {
        let is_theirs = |side: &Side| side.visitor == Some(visitor);
        self.sides.iter().position(is_theirs)
    }

    /// A player has come back by another connection.
    pub(super) fn on_return(&mut self, player: &Player, visitor: VisitorId, now: Now) {
        if let Some(side) = self.sides.iter_mut().find(|side| side.player == *player) {
            side.visitor = Some(visitor);
            side.clock.on_return(now.steady);
        }
    }

    /// Sends a player or a spectator all that they need in order to go on from here.
    pub(super) fn greet(&mut self, visitor: VisitorId, now: Now, effects: &mut Effects) {
        let seat = self.seat_of(visitor);
        let snapshot = Snapshot {
            game_id: self.id().into(),
            seat,
            boards: self
                .seats()
                .map(|seat| self.table.start(seat).into())
                .collect(),
            owed: seat.map_or(Vec::new(), |seat| self.table.owed(seat)),
            clock: seat.map_or(Millis::ZERO, |seat| {
                self.sides[seat].clock.expected(now.steady)
            }),
        };
        effects.send(visitor, ToClient::Game(snapshot));
        // Whoever is away is then reported again, to the newcomer too.
        for side in &mut self.sides {
            side.is_reported_away = false;
        }
        for forfeit in &self.forfeits {
            effects.send(visitor, forfeit.clone());
        }
        if let Some(placings) = self.table.placings() {
            effects.send(visitor, ToClient::Ended { placings });
            if let Some(seat) = seat {
                self.send_record(seat, effects);
            }
        }
        if self.is_stored {
            let game_id = self.id().into();
            effects.send(visitor, ToClient::Counted { game_id });
        }
    }

    fn send_record(&self, seat: SeatId, effects: &mut Effects) {
        if let Reply::Record(replay, progress) = self.table.record(seat) {
            effects.send(
                self.sides[seat].visitor,
                ToClient::Record { replay, progress },
            );
        }
    }

    pub(super) fn play(&mut self, seat: SeatId, mut play: Play, now: Now, effects: &mut Effects) {
        if self.table.game(seat).progress().is_over() {
            // Its client plays on until the match is decided, and none of that is recorded.
            play = Play::tick(play.at);
            self.sides[seat].attacked_after.clear();
        }
        let played = match play.is_repeat(&self.table, seat) {
            Ok(true) => Ok(()),
            Ok(false) => self
                .check(seat, play, now, effects)
                .and_then(|()| self.apply(seat, play, effects)),
            Err(gap) => Err(gap),
        };
        if let Err(reason) = played {
            self.penalise(seat, reason, effects);
        }
    }

    /// Checks what the referee cannot, as it has no clock and no limit of its own on a replay.
    fn check(
        &mut self,
        seat: SeatId,
        play: Play,
        now: Now,
        effects: &mut Effects,
    ) -> Result<(), ServerError> {
        let side = &mut self.sides[seat];
        side.is_reported_away = false;
        if side.clock.check(play.at, now.steady)? == Timing::NewlyLate {
            let at = side.clock.expected(now.steady);
            effects.send(side.visitor, ToClient::Clock { at });
        }
        if play.input.is_some_and(is_attack) {
            side.attacked_after.pop_front();
        }
        if let Some(&oldest) = side.attacked_after.front()
            && side.clock.active_time() > oldest + ATTACK_DEADLINE
        {
            return Err(ServerError::AttackNotTaken);
        }
        if self.table.replay(seat).inputs().len() >= MAX_INPUTS {
            return Err(ServerError::ReplayFull);
        }
        Ok(())
    }

    /// Has the referee carry out a play, and shows it to the room.
    fn apply(
        &mut self,
        seat: SeatId,
        mut play: Play,
        effects: &mut Effects,
    ) -> Result<(), ServerError> {
        if self.is_over() {
            return Ok(());
        }
        let deliveries = self.table.handle(seat, &play.to_request());
        let mut denial = None;
        for delivery in &deliveries {
            if let Reply::Denied(denied) = &delivery.reply {
                // The referee has run the game up to the input, which the others must be shown.
                play = Play::tick(play.at);
                denial = Some(denied.clone());
            }
        }
        let Play { at, input, .. } = play;
        effects.broadcast(
            self.sides[seat].visitor,
            ToClient::Moved { seat, at, input },
        );
        for Delivery { seat: to, reply } in deliveries {
            let side = &mut self.sides[to];
            match reply {
                Reply::Incoming(input) => {
                    side.attacked_after.push_back(side.clock.active_time());
                    effects.send(side.visitor, ToClient::Attack { input });
                }
                Reply::Down(at) => effects.send(side.visitor, ToClient::Out { seat, at }),
                _ => {}
            }
        }
        if let Some(placings) = self.table.placings() {
            effects.broadcast(None, ToClient::Ended { placings });
            for seat in self.seats() {
                self.send_record(seat, effects);
            }
            return Ok(());
        }
        denial.map_or(Ok(()), |denial| Err(ServerError::Denied(denial)))
    }

    fn penalise(&mut self, seat: SeatId, reason: ServerError, effects: &mut Effects) {
        let side = &self.sides[seat];
        effects.push(Effect::Report(Incident::Forfeited {
            player: side.player.name.clone(),
            code: reason.code(),
        }));
        let fault = reason.into();
        let forfeit = ToClient::Forfeited { seat, fault };
        effects.broadcast(None, forfeit.clone());
        self.forfeits.push(forfeit);
        self.resign(seat, effects);
    }

    /// A player has walked out of the room.
    pub(super) fn on_leave(&mut self, seat: SeatId, effects: &mut Effects) {
        effects.push(Effect::Report(Incident::Forfeited {
            player: self.sides[seat].player.name.clone(),
            code: "left",
        }));
        self.resign(seat, effects);
    }

    /// Makes a seat lose now, unless it is the last that is still playing.
    fn resign(&mut self, seat: SeatId, effects: &mut Effects) {
        let at = self.table.replay(seat).end();
        // The referee decides only once the other games have run past the moment of the loss. If it
        // denies a step, there is nobody left to penalise.
        let _ = self.apply(seat, Play::resign(at), effects);
        for other in self.seats().filter(|&other| other != seat) {
            let _ = self.apply(other, Play::tick(at + Millis(1)), effects);
        }
    }

    /// Reports who is away. Whoever has been silent the longest forfeits, once their time is up.
    pub(super) fn tick(&mut self, now: Now, effects: &mut Effects) {
        for (seat, side) in self.sides.iter_mut().enumerate() {
            if side.clock.silence(now.steady) >= AWAY_AFTER && !side.is_reported_away {
                side.is_reported_away = true;
                let time_left = side.clock.time_left(now.steady);
                effects.broadcast(side.visitor, ToClient::Away { seat, time_left });
            }
        }
        let is_out_of_time =
            |&seat: &SeatId| self.sides[seat].clock.time_left(now.steady) == Millis::ZERO;
        let silence = |&seat: &SeatId| self.sides[seat].clock.silence(now.steady);
        if let Some(seat) = self.seats().filter(is_out_of_time).max_by_key(silence) {
            self.penalise(seat, ServerError::Silent, effects);
        }
    }

    /// What to store, once the match is decided.
    pub(super) fn result(&self, now: Now) -> Option<MatchResult> {
        let placings = self.table.placings()?;
        let Reply::Record(record, _) = self.table.record(FIRST_SEAT) else {
            return None;
        };
        let seat_result = |seat: SeatId| SeatResult {
            player: Some(self.sides[seat].player.id.clone()),
            game: self.table.replay(seat).setup().rules().game(),
            placing: placings[seat],
        };
        Some(MatchResult {
            replay: NewReplay::new(self.id().into(), &record, now.unix_seconds()),
            seats: self.seats().map(seat_result).collect(),
        })
    }

    /// The player who has won it alone.
    pub(super) fn winner(&self) -> Option<&Player> {
        let has_won = |&seat: &SeatId| self.table.verdict(seat) == Some(Verdict::Won);
        Some(&self.sides[self.seats().find(has_won)?].player)
    }
}
