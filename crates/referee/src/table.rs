//! The players of one game or match, and the attacks between them.

use tilefall_rules::versus::{self, Courier};
use tilefall_rules::{Assist, Game, Progress, Replay, Status};

use crate::seat::{Events, Seat};
use crate::{Denial, Reply, Request, Verdict};

/// A player's place at a table, from 0.
pub type SeatId = usize;

/// Runs one game for each player. A solo game is a table with one seat, and a match has two.
#[derive(Debug)]
pub struct Table {
    seats: Vec<Seat>,
    /// What takes each seat's attacks to the other, in a match.
    couriers: Vec<Courier>,
    is_decided: bool,
}

impl Table {
    /// Seats one player at the end of a replay.
    pub fn solo(replay: Replay) -> Result<Self, Denial> {
        if replay.opponent().is_some() {
            return Err(Denial::InMatch);
        }
        Ok(Self {
            seats: vec![Seat::new(replay)?],
            couriers: Vec::new(),
            is_decided: false,
        })
    }

    /// Seats two players for a match.
    pub fn versus(replays: [Replay; 2]) -> Result<Self, Denial> {
        let [first, second] = replays
            .each_ref()
            .map(|replay| replay.setup().rules().game());
        if !first.is_real_time() || !second.is_real_time() {
            return Err(Denial::Unplayable(
                "a match is played in blocks or chains".into(),
            ));
        }
        let seats = replays
            .into_iter()
            .map(Seat::new)
            .collect::<Result<_, _>>()?;
        let couriers = vec![Courier::new(first, second), Courier::new(second, first)];
        Ok(Self {
            seats,
            couriers,
            is_decided: false,
        })
    }

    /// What a player needs in order to begin.
    pub fn dealt(&self, id: SeatId) -> Reply {
        self.seats[id].dealt()
    }

    /// How many players it has.
    pub fn seats(&self) -> usize {
        self.seats.len()
    }

    /// A player's replay so far.
    pub fn replay(&self, id: SeatId) -> &Replay {
        &self.seats[id].replay
    }

    /// A player's game.
    pub fn game(&self, id: SeatId) -> &dyn Game {
        &*self.seats[id].game
    }

    /// Whether the game has ended, or the match is decided.
    pub fn is_over(&self) -> bool {
        self.is_decided || (self.seats.len() == 1 && self.game(0).progress().is_over())
    }

    /// A player's replay with its result. In a match it has the opponent's game in it.
    pub fn record(&self, id: SeatId) -> Reply {
        let (mut replay, mut report) = self.seats[id].report();
        if let Some((other, theirs)) = self.seats.get(id ^ 1).map(Seat::report) {
            (replay, report) = (replay.against(other), report.against(theirs));
        }
        replay.claim(&report);
        Reply::Record(replay.into(), report.progress)
    }

    /// A solo player's replay, if it is over and counts for records.
    pub(crate) fn ranked_result(&self) -> Option<Replay> {
        let seat = &self.seats[0];
        (self.seats.len() == 1 && self.is_over() && seat.replay.is_ranked())
            .then(|| seat.replay.clone())
    }

    /// Carries out one player's request, and says what to tell whom.
    pub fn handle(&mut self, id: SeatId, request: &Request) -> Vec<(SeatId, Reply)> {
        let (is_match, is_decided) = (self.seats.len() > 1, self.is_decided);
        let Some(seat) = self.seats.get_mut(id) else {
            return vec![(0, Reply::Denied(Denial::NoGame))];
        };
        let (was_over, mut events) = (seat.game.progress().is_over(), Events::new());
        let done = match *request {
            // What was on its way when the match ended is of no account.
            Request::Input(..) | Request::Tick(_) | Request::Save(_) | Request::Pause(_)
                if is_decided =>
            {
                return Vec::new();
            }
            Request::Input(at, input) => seat.input(at, input, &mut events),
            Request::Tick(at) | Request::Save(at) | Request::Pause(at) => {
                seat.advance(at, &mut events);
                if matches!(request, Request::Pause(_)) {
                    seat.release_keys(&mut events);
                }
                Ok(())
            }
            Request::Rewind(moves) if !is_match => {
                return vec![(
                    id,
                    seat.rewind(moves)
                        .map_or_else(Reply::Denied, |()| seat.dealt()),
                )];
            }
            Request::Hint if !is_match => {
                seat.replay.add_assist(Assist::Hint);
                Ok(())
            }
            _ => Err(Denial::InMatch),
        };
        let (progress, mut replies) = (seat.game.progress(), Vec::new());
        let just_ended = !was_over && progress.is_over();
        if let Some(courier) = self.couriers.get_mut(id) {
            for input in events.iter().flat_map(|(_, event)| courier.carry(event)) {
                self.seats[id ^ 1].owed.push_back(input);
                replies.push((id ^ 1, Reply::Incoming(input)));
            }
            replies.extend(just_ended.then_some((id ^ 1, Reply::Down(progress.time))));
        } else if !seat.has_copy() && !events.is_empty() {
            replies.push((id, Reply::Seen(events, seat.game.visible().into())));
        }
        replies.extend(done.err().map(|denial| (id, Reply::Denied(denial))));
        if is_match && self.has_a_result() {
            self.is_decided = true;
            replies.extend(
                [0, 1]
                    .into_iter()
                    .flat_map(|id| self.ending(id).map(|reply| (id, reply))),
            );
        } else if matches!(request, Request::Save(_) | Request::Pause(_))
            || (just_ended && !is_match)
        {
            replies.push((id, self.record(id)));
        }
        replies
    }

    /// One game has ended, and the other has ended too or run past that time.
    fn has_a_result(&self) -> bool {
        let [a, b] = [0, 1].map(|id| self.game(id).progress());
        let settles = |ended: Progress, other: Progress| {
            ended.is_over()
                && (other.is_over() || (ended.status == Status::Lost && other.time > ended.time))
        };
        !self.is_decided && (settles(a, b) || settles(b, a))
    }

    /// What a player is told when a match is decided.
    pub fn ending(&self, id: SeatId) -> [Reply; 2] {
        let verdict = match versus::winner([0, 1].map(|id| self.game(id).progress())) {
            Some(winner) if winner == id => Verdict::Won,
            Some(_) => Verdict::Lost,
            None => Verdict::Draw,
        };
        [Reply::Decided(verdict), self.record(id)]
    }
}
