//! A room: its seats, its spectators, and one match after another.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tilefall_protocol::v2::{self, ToClient};
use tilefall_referee::{GameRequest, Referee, SeatId};
use tilefall_rules::{GameKind, Handling, Millis, Rules};

use super::place::{
    Effect, Effects, Entrance, Event, HANDOVER_LIFETIME, Holder, Job, Place, ToPlace, Visitor,
    VisitorId,
};
use super::room_match::{Contender, Match, MatchHandover};
use crate::clock::Now;
use crate::error::ServerError;
use crate::metrics::Incident;
use crate::store::{Found, Player};

/// A seat waits this long for a player who has no connection.
const SEAT_WAITS: Millis = Millis(5 * 60 * 1000);

/// What a room is made from.
#[derive(Serialize, Deserialize)]
pub(crate) struct RoomSetup {
    pub(crate) is_listed: bool,
    /// The seed of all its matches, if its maker chose one.
    pub(crate) seed: Option<String>,
    pub(crate) seats: usize,
}

/// A player who has a seat.
#[derive(Serialize, Deserialize)]
struct Member {
    player: Player,
    wins: u32,
    #[serde(skip)]
    holder: Holder,
    #[serde(skip)]
    last_seen_at: Millis,
    /// The game that they are ready to be dealt.
    #[serde(skip)]
    ready: Option<Box<GameRequest>>,
}

/// What a job that the store is doing is for.
enum Pending {
    /// The match with this id is being stored.
    Record(String),
    /// A visitor has come back for a match that is no longer here.
    Find(VisitorId, String),
}

pub(crate) struct Room {
    code: String,
    setup: RoomSetup,
    max_watchers: u32,
    referee: Referee,
    seats: Vec<Option<Member>>,
    watchers: Vec<VisitorId>,
    /// The match in play. One that has ended stays until the next, for players who missed its end.
    current: Option<Match>,
    pending: VecDeque<Pending>,
}

#[derive(Serialize, Deserialize)]
struct Handover<Seats> {
    at: Millis,
    seats: Seats,
    live: Option<MatchHandover>,
}

impl Room {
    pub(crate) fn new(
        code: String,
        setup: RoomSetup,
        max_watchers: u32,
        entropy: [u8; 32],
    ) -> Self {
        Self {
            code,
            seats: (0..setup.seats).map(|_| None).collect(),
            setup,
            max_watchers,
            referee: Referee::new(entropy),
            watchers: Vec::new(),
            current: None,
            pending: VecDeque::new(),
        }
    }

    /// Goes on from what [`Place::hand_over`] has left.
    pub(crate) fn take_over(&mut self, state: &str, now: Now) -> anyhow::Result<()> {
        let handover: Handover<Vec<Option<Member>>> = serde_json::from_str(state)?;
        self.seats = handover.seats;
        for member in self.members_mut() {
            member.last_seen_at = now.steady;
        }
        if let Some(live) = handover.live
            && now.steady <= handover.at + HANDOVER_LIFETIME
        {
            self.current = Some(Match::take_over(live, now)?);
        }
        Ok(())
    }

    fn members(&self) -> impl Iterator<Item = &Member> {
        self.seats.iter().flatten()
    }

    fn members_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.seats.iter_mut().flatten()
    }

    fn seat_of(&self, visitor: VisitorId) -> Option<SeatId> {
        let is_theirs = |member: &Member| member.holder.visitor == Some(visitor);
        self.seats
            .iter()
            .position(|seat| seat.as_ref().is_some_and(is_theirs))
    }

    /// Everyone who is connected, seated or watching.
    fn visitors(&self) -> Vec<VisitorId> {
        let seated = self.members().filter_map(|member| member.holder.visitor);
        seated.chain(self.watchers.iter().copied()).collect()
    }

    fn view(&self) -> v2::Room {
        let member_view = |member: &Member| v2::Member {
            name: member.player.name.clone(),
            ready: member.ready.as_ref().map(|request| request.rules.game()),
            wins: member.wins,
            is_away: member.holder.visitor.is_none(),
        };
        v2::Room {
            code: self.code.clone(),
            seats: self
                .seats
                .iter()
                .map(|seat| seat.as_ref().map(member_view))
                .collect(),
            watchers: self.watchers.len(),
            is_playing: self.is_playing(),
        }
    }

    fn announce(&self, effects: &mut Effects) {
        let room = self.view();
        let visitors = self.visitors();
        if self.setup.is_listed {
            effects.push(Effect::List((!visitors.is_empty()).then(|| room.clone())));
        }
        for visitor in visitors {
            let room = room.clone();
            let seat = self.seat_of(visitor);
            effects.send(visitor, ToClient::Room { room, seat });
        }
    }

    /// Gives a player their seat back, or else a free one. Returns whether they now have one.
    fn seat(
        &mut self,
        from: VisitorId,
        visitor: &Visitor,
        now: Now,
        effects: &mut Effects,
    ) -> Result<bool, ServerError> {
        let Some(player) = &visitor.player else {
            return Ok(false);
        };
        if self.members().all(|member| member.player != *player) {
            let Some(free_seat) = self.seats.iter_mut().find(|seat| seat.is_none()) else {
                return Ok(false);
            };
            *free_seat = Some(Member {
                player: player.clone(),
                wins: 0,
                holder: Holder::default(),
                last_seen_at: now.steady,
                ready: None,
            });
            // The wins were against someone else.
            for member in self.members_mut() {
                member.wins = 0;
            }
        }
        let is_playing = self.is_playing();
        let Some(member) = self.members_mut().find(|member| member.player == *player) else {
            return Ok(false);
        };
        if !visitor.can_resume && (is_playing || member.holder.visitor.is_some()) {
            return Ok(member.holder.visitor == Some(from));
        }
        member.holder.check_claim(from, visitor)?;
        member
            .holder
            .pass_to(from, visitor, ServerError::TakenOver, effects);
        if let Some(current) = &mut self.current {
            current.on_return(player, from, now);
        }
        Ok(true)
    }

    fn enter(
        &mut self,
        from: VisitorId,
        visitor: &Visitor,
        entrance: Entrance,
        now: Now,
        effects: &mut Effects,
    ) -> Result<(), ServerError> {
        let Entrance::Join { game_id } = entrance else {
            return Err(ServerError::UnknownRequest);
        };
        let seat_before = self.seat_of(from);
        let was_watching = self.watchers.contains(&from);
        if self.seat(from, visitor, now, effects)? {
            self.watchers.retain(|&watcher| watcher != from);
        } else if !was_watching {
            let limit = self.max_watchers;
            if self.watchers.len() >= limit as usize {
                return Err(ServerError::TooManyWatchers { limit });
            }
            self.watchers.push(from);
        }
        self.announce(effects);

        let is_up_to_date =
            (was_watching || seat_before.is_some()) && self.seat_of(from) == seat_before;
        let is_asked_for = |current: &Match| game_id.as_deref() == Some(current.id());
        match &mut self.current {
            Some(current) if is_asked_for(current) || !(current.is_over() || is_up_to_date) => {
                current.greet(from, now, effects);
            }
            _ => {
                if let Some(game_id) = game_id {
                    self.pending.push_back(Pending::Find(from, game_id.clone()));
                    let player = String::new();
                    effects.store(Job::FindGame { player, game_id });
                }
            }
        }
        Ok(())
    }

    fn leave(&mut self, from: VisitorId, now: Now, effects: &mut Effects) {
        self.in_match(now, effects, |live, effects| {
            if let Some(seat) = live.seat_of(from) {
                live.on_leave(seat, effects);
            }
        });
        if let Some(seat) = self.seat_of(from) {
            self.seats[seat] = None;
        }
        self.watchers.retain(|&watcher| watcher != from);
        self.announce(effects);
    }

    fn on_gone(&mut self, from: VisitorId, now: Now, effects: &mut Effects) {
        if !self.visitors().contains(&from) {
            return;
        }
        if let Some(seat) = self.seat_of(from)
            && let Some(member) = &mut self.seats[seat]
        {
            member.holder.visitor = None;
            member.last_seen_at = now.steady;
            // No match begins without them.
            member.ready = None;
        }
        self.watchers.retain(|&watcher| watcher != from);
        self.announce(effects);
    }

    fn set_ready(
        &mut self,
        from: VisitorId,
        game: Option<GameKind>,
        handling: Handling,
        now: Now,
        effects: &mut Effects,
    ) -> Result<(), ServerError> {
        if self.is_playing() {
            return Err(ServerError::NoSeat);
        }
        let member = self
            .seat_of(from)
            .and_then(|seat| self.seats[seat].as_mut());
        let member = member.ok_or(ServerError::NoSeat)?;
        member.ready = match game {
            Some(game) => Some(Box::new(GameRequest {
                handling,
                seed: self.setup.seed.clone(),
                player: Some(member.player.name.clone()),
                ..GameRequest::new(match_rules(game)?)
            })),
            None => None,
        };
        self.start_if_ready(now, effects)?;
        self.announce(effects);
        Ok(())
    }

    fn start_if_ready(&mut self, now: Now, effects: &mut Effects) -> Result<(), ServerError> {
        let contender = |seat: &Option<Member>| {
            let member = seat.as_ref()?;
            Some(Contender {
                request: member.ready.as_deref()?.clone(),
                player: member.player.clone(),
                visitor: member.holder.visitor,
            })
        };
        let Some(contenders) = self.seats.iter().map(contender).collect() else {
            return Ok(());
        };
        let mut dealt = Match::deal(contenders, &mut self.referee, now)?;
        for visitor in self.visitors() {
            dealt.greet(visitor, now, effects);
        }
        self.current = Some(dealt);
        for member in self.members_mut() {
            member.ready = None;
        }
        Ok(())
    }

    /// Acts on the match in play, if there is one, and stores it if that ends it.
    fn in_match(
        &mut self,
        now: Now,
        effects: &mut Effects,
        act: impl FnOnce(&mut Match, &mut Effects),
    ) {
        let Some(live) = self.current.as_mut().filter(|live| !live.is_over()) else {
            return;
        };
        act(live, effects);
        let Some(result) = live.result(now) else {
            return;
        };
        for member in self.seats.iter_mut().flatten() {
            if live.winner() == Some(&member.player) {
                member.wins += 1;
            }
        }
        self.pending.push_back(Pending::Record(live.id().into()));
        effects.store(Job::RecordMatch(result));
        effects.push(Effect::Report(Incident::Result));
        self.announce(effects);
    }

    fn on_stored(&mut self, result: Result<Found, ServerError>, effects: &mut Effects) {
        let Some(pending) = self.pending.pop_front() else {
            return;
        };
        match (pending, result) {
            (Pending::Record(game_id), Ok(_)) => {
                if let Some(current) = self
                    .current
                    .as_mut()
                    .filter(|current| current.id() == game_id)
                {
                    current.mark_stored();
                }
                effects.broadcast(None, ToClient::Counted { game_id });
            }
            // It is refused only if all its players have been removed.
            (Pending::Record(_), Err(_)) => {}
            (Pending::Find(visitor, game_id), Ok(Found::Counted)) => {
                effects.send(visitor, ToClient::Counted { game_id });
            }
            (Pending::Find(visitor, _), Ok(_)) => {
                effects.send(visitor, ToClient::Voided(ServerError::GameLost.into()));
            }
            (Pending::Find(visitor, _), Err(_)) => effects.push(Effect::Cut(visitor)),
        }
    }

    fn free_abandoned_seats(&mut self, now: Now, effects: &mut Effects) {
        let has_gone = |member: &mut Member| {
            member.holder.visitor.is_none() && now.steady > member.last_seen_at + SEAT_WAITS
        };
        let mut has_changed = false;
        for seat in &mut self.seats {
            has_changed |= seat.take_if(has_gone).is_some();
        }
        if has_changed {
            self.announce(effects);
        }
    }
}

/// A room relays inputs to copies of the game, and a game of turns has none.
fn match_rules(game: GameKind) -> Result<Rules, ServerError> {
    match Rules::standard(game, game.match_mode()) {
        Ok(rules) if game.is_real_time() => Ok(rules),
        _ => Err(ServerError::GameHasNoMatches),
    }
}

impl Place for Room {
    fn handle(&mut self, now: Now, event: Event, effects: &mut Effects) {
        match event {
            Event::Message(from, ToPlace::Play(play)) => {
                self.in_match(now, effects, |live, effects| {
                    if let Some(seat) = live.seat_of(from) {
                        live.play(seat, play, now, effects);
                    }
                });
            }
            Event::Message(from, ToPlace::Enter(visitor, entrance)) => {
                let result = self.enter(from, &visitor, *entrance, now, effects);
                effects.answer(from, result);
            }
            Event::Message(from, ToPlace::Ready(game, handling)) => {
                let result = self.set_ready(from, game, handling, now, effects);
                effects.answer(from, result);
            }
            Event::Message(from, ToPlace::Leave) => {
                self.leave(from, now, effects);
                effects.answer(from, Ok(()));
                effects.push(Effect::Release(from));
            }
            Event::Gone(from) => self.on_gone(from, now, effects),
            Event::Stored(result) => self.on_stored(result, effects),
            Event::Tick => {
                self.in_match(now, effects, |live, effects| live.tick(now, effects));
                self.free_abandoned_seats(now, effects);
            }
        }
    }

    fn waits_for_store(&self) -> bool {
        false
    }

    fn is_playing(&self) -> bool {
        self.current
            .as_ref()
            .is_some_and(|current| !current.is_over())
    }

    fn is_finished(&self, _: Now) -> bool {
        self.members().next().is_none() && self.watchers.is_empty()
    }

    fn holds_up_drain(&self) -> bool {
        self.is_playing() && self.members().any(|member| member.holder.holds_up_drain())
    }

    fn hand_over(&self, now: Now) -> Option<String> {
        let mut live = None;
        if self.is_playing() && self.members().all(|member| !member.holder.is_fragile) {
            live = self.current.as_ref().map(Match::hand_over);
        }
        let handover = Handover {
            at: now.steady,
            seats: &self.seats,
            live,
        };
        Some(serde_json::to_string(&handover).expect("a room is plain values"))
    }
}
