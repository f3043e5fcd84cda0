//! A room: its seats, its spectators, and one match after another.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tilefall_protocol::v2::{self, ToClient};
use tilefall_referee::{GameRequest, Referee};
use tilefall_rules::{GameKind, Handling, Millis, Rules};

use super::place::{
    Effect, Effects, Entrance, Event, HANDOVER_LIFETIME, Job, JobResult, Place, ToPlace, Visitor,
    VisitorId,
};
use super::room_match::{Match, MatchHandover};
use super::seats::Seats;
use crate::clock::Now;
use crate::error::ServerError;
use crate::metrics::Incident;
use crate::store::Fate;

/// A visitor's question for the store waits behind no more than this many jobs.
const MAX_PENDING: usize = 8;

/// What a room is made from.
#[derive(Serialize, Deserialize)]
pub(crate) struct RoomSetup {
    pub(crate) is_listed: bool,
    /// The seed of all its matches, if its maker chose one.
    pub(crate) seed: Option<String>,
    pub(crate) seats: usize,
}

enum Role {
    Seated,
    Watching,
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
    seats: Seats,
    watchers: Vec<VisitorId>,
    /// The match in play. One that has ended stays until the next, for players who missed its end.
    current: Option<Match>,
    pending: VecDeque<Pending>,
}

#[derive(Serialize, Deserialize)]
struct Handover<S> {
    at: Millis,
    seats: S,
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
            seats: Seats::new(setup.seats),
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
        let handover: Handover<Seats> = serde_json::from_str(state)?;
        self.seats = handover.seats;
        for member in self.seats.members_mut() {
            member.last_seen_at = now.steady;
        }
        if let Some(live) = handover.live
            && now.steady <= handover.at + HANDOVER_LIFETIME
        {
            self.current = Some(Match::take_over(live, now)?);
        }
        Ok(())
    }

    /// Everyone who is connected, seated or watching.
    fn visitors(&self) -> Vec<VisitorId> {
        let seated = self
            .seats
            .members()
            .filter_map(|member| member.holder.visitor);
        seated.chain(self.watchers.iter().copied()).collect()
    }

    fn view(&self) -> v2::Room {
        v2::Room {
            code: self.code.clone(),
            seats: self.seats.view(),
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
            let seat = self.seats.seat_of(visitor);
            effects.send(visitor, ToClient::Room { room, seat });
        }
    }

    /// Gives a player their seat back, or else a free one.
    fn seat(
        &mut self,
        from: VisitorId,
        visitor: &Visitor,
        now: Now,
        effects: &mut Effects,
    ) -> Result<Role, ServerError> {
        let is_playing = self.is_playing();
        let Some(player) = &visitor.player else {
            return Ok(Role::Watching);
        };
        let Some(member) = self.seats.find_or_take(player, now.steady) else {
            return Ok(Role::Watching);
        };
        if member.holder.visitor == Some(from) {
            return Ok(Role::Seated);
        }
        // A client of version 1 cannot take up a match, and its second device has always watched.
        if visitor.is_v1 && (is_playing || member.holder.visitor.is_some()) {
            return Ok(Role::Watching);
        }
        member.holder.check_claim(from, visitor)?;
        member
            .holder
            .pass_to(from, visitor, ServerError::TakenOver, effects);
        if let Some(current) = &mut self.current {
            current.on_return(player, from, now);
        }
        Ok(Role::Seated)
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
        let was_here = self.visitors().contains(&from);
        let seat_before = self.seats.seat_of(from);
        match self.seat(from, visitor, now, effects)? {
            Role::Seated => self.watchers.retain(|&watcher| watcher != from),
            Role::Watching if self.watchers.contains(&from) => {}
            Role::Watching if self.watchers.len() >= self.max_watchers as usize => {
                let limit = self.max_watchers;
                return Err(ServerError::TooManyWatchers { limit });
            }
            Role::Watching => self.watchers.push(from),
        }
        self.announce(effects);

        let has_new_role = !was_here || self.seats.seat_of(from) != seat_before;
        let asks_for_current =
            game_id.is_some() && game_id.as_deref() == self.current.as_ref().map(Match::id);
        let needs_snapshot = asks_for_current || (has_new_role && self.is_playing());
        if needs_snapshot && let Some(current) = &mut self.current {
            current.greet(from, now, effects);
        } else if let Some(game_id) = game_id {
            self.look_up(from, game_id, effects);
        }
        Ok(())
    }

    /// Asks the store whether a match that is no longer here has counted.
    fn look_up(&mut self, visitor: VisitorId, game_id: String, effects: &mut Effects) {
        if self.pending.len() >= MAX_PENDING {
            return effects.push(Effect::Cut(visitor));
        }
        self.pending
            .push_back(Pending::Find(visitor, game_id.clone()));
        effects.store(Job::FindGame {
            player: None,
            game_id,
        });
    }

    fn leave(&mut self, from: VisitorId, now: Now, effects: &mut Effects) {
        self.in_match(now, effects, |live, effects| {
            if let Some(seat) = live.seat_of(from) {
                live.on_leave(seat, effects);
            }
        });
        self.seats.vacate(from);
        self.watchers.retain(|&watcher| watcher != from);
        self.announce(effects);
    }

    fn on_gone(&mut self, from: VisitorId, now: Now, effects: &mut Effects) {
        if !self.visitors().contains(&from) {
            return;
        }
        if let Some(member) = self.seats.member_at(from) {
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
        let member = self.seats.member_at(from).ok_or(ServerError::NoSeat)?;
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
        let Some(contenders) = self.seats.contenders() else {
            return Ok(());
        };
        let mut dealt = Match::deal(contenders, &mut self.referee, now)?;
        for visitor in self.visitors() {
            dealt.greet(visitor, now, effects);
        }
        self.current = Some(dealt);
        for member in self.seats.members_mut() {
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
        for member in self.seats.members_mut() {
            if live.winner() == Some(&member.player) {
                member.wins += 1;
            }
        }
        self.pending.push_back(Pending::Record(live.id().into()));
        effects.store(Job::RecordMatch(result));
        effects.push(Effect::Report(Incident::Result));
        self.announce(effects);
    }

    fn on_stored(&mut self, result: Result<JobResult, ServerError>, effects: &mut Effects) {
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
            (Pending::Find(visitor, game_id), Ok(JobResult::Found(Fate::Counted))) => {
                effects.send(visitor, ToClient::Counted { game_id });
            }
            (Pending::Find(visitor, _), Ok(_)) => {
                let message = match self.seats.member_at(visitor) {
                    Some(member) => effects.voided(&member.player.name, ServerError::GameLost),
                    None => ToClient::Voided(ServerError::GameLost.into()),
                };
                effects.send(visitor, message);
            }
            (Pending::Find(visitor, _), Err(_)) => effects.push(Effect::Cut(visitor)),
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
                if self.seats.free_abandoned(now.steady) {
                    self.announce(effects);
                }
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
        self.seats.members().next().is_none() && self.watchers.is_empty()
    }

    fn holds_up_drain(&self) -> bool {
        self.is_playing()
            && self
                .seats
                .members()
                .any(|member| member.holder.holds_up_drain())
    }

    fn hand_over(&self, now: Now) -> Option<String> {
        let mut live = None;
        if self.is_playing() && self.seats.members().all(|member| !member.holder.is_v1) {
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
