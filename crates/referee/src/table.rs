//! The players of one game or match, and the attacks between them.

use tilefall_rules::{Event, GameKind, Input, Millis, Replay};

use crate::seat::{Events, Seat};
use crate::{Denial, Reply, Request};

/// A player's place at a table, from 0.
pub type SeatId = usize;

/// Runs one game for each player. A solo game is a table with one seat.
#[derive(Debug)]
pub struct Table {
    seats: Vec<(GameKind, Seat)>,
}

impl Table {
    /// Seats a player at the end of each replay.
    pub fn new(replays: impl IntoIterator<Item = Replay>) -> Result<Self, Denial> {
        let seat = |replay: Replay| Ok((replay.setup().rules().game(), Seat::new(replay)?));
        Ok(Self { seats: replays.into_iter().map(seat).collect::<Result<_, _>>()? })
    }

    /// What a player needs in order to begin.
    pub fn dealt(&self, id: SeatId) -> Reply {
        self.seats[id].1.dealt()
    }

    /// A player's replay, if it is over and counts for records.
    pub(crate) fn ranked_result(&self, id: SeatId) -> Option<Replay> {
        let seat = &self.seats[id].1;
        (seat.game.progress().is_over() && seat.replay.is_ranked()).then(|| seat.replay.clone())
    }

    /// Carries out one player's request, and says what to tell whom.
    pub fn handle(&mut self, id: SeatId, request: &Request) -> Vec<(SeatId, Reply)> {
        let is_match = self.seats.len() > 1;
        let seat = &mut self.seats[id].1;
        let was_over = seat.game.progress().is_over();
        let mut events = Events::new();
        let answer = match *request {
            Request::Pause(_) | Request::Rewind(_) if is_match => Err(Denial::InMatch),
            Request::Start(_) | Request::Resume(_) => Err(Denial::InMatch),
            Request::Input(at, input) => seat.input(at, input, &mut events).map(|()| None),
            Request::Rewind(moves) => seat.rewind(moves).map(|()| Some(seat.dealt())),
            Request::Save(at) | Request::Pause(at) => {
                seat.advance(at, &mut events);
                if matches!(request, Request::Pause(_)) {
                    seat.release_keys(&mut events);
                }
                Ok(Some(seat.record()))
            }
        };
        let just_ended = !was_over && seat.game.progress().is_over();
        let answer = answer.map(|reply| reply.or_else(|| just_ended.then(|| seat.record())));

        let mut replies = self.route_attacks(id, &events);
        let seat = &self.seats[id].1;
        if !seat.has_copy() && !events.is_empty() {
            replies.push((id, Reply::Seen(events, seat.game.visible().into())));
        }
        replies
            .extend(answer.unwrap_or_else(|denial| Some(Reply::Denied(denial))).map(|r| (id, r)));
        replies
    }

    /// Nuisance is announced step by step, and committed when the attacker's next pair is ready.
    fn route_attacks(&mut self, from: SeatId, events: &[(Millis, Event)]) -> Vec<(SeatId, Reply)> {
        let mut replies = Vec::new();
        let chains = self.seats[from].0 == GameKind::Chains;
        for (to, (_, seat)) in self.seats.iter_mut().enumerate().filter(|(to, _)| *to != from) {
            for (_, event) in events {
                let input = match *event {
                    Event::Sent(amount) => Input::Attack(amount.try_into().unwrap_or(u16::MAX)),
                    Event::Ready(_) if chains => Input::Commit,
                    _ => continue,
                };
                seat.owed.push_back(input);
                replies.push((to, Reply::Incoming(input)));
            }
        }
        replies
    }
}
