//! A match of two on equal terms, whose record every version can read.

use std::collections::VecDeque;

use tilefall_rules::versus::{self, Courier};
use tilefall_rules::{GameKind, Input, Progress, Replay, Status};

use crate::seat::{Events, Seat, SeatingError};
use crate::{Delivery, Denial, Reply, SeatId};

#[derive(Debug)]
pub(crate) struct Duel {
    /// What takes each seat's attacks to the other.
    couriers: [Courier; 2],
    is_race: bool,
}

pub(crate) fn opponent_of(id: SeatId) -> SeatId {
    id ^ 1
}

/// One side, played to the end of its replay.
struct Side {
    seat: Seat,
    courier: Courier,
    /// Every attack that it has made so far.
    sent: VecDeque<Input>,
}

impl Side {
    fn new(replay: Replay, target: GameKind) -> Result<Self, Denial> {
        let mut courier = Courier::new(replay.setup().rules().game(), target);
        let mut sent = VecDeque::new();
        let seat = Seat::new(replay, &mut |_, event| sent.extend(courier.carry(&event)))?;
        Ok(Self {
            seat,
            courier,
            sent,
        })
    }
}

impl Duel {
    /// Seats two players, each at the end of their replay.
    pub(crate) fn seat(
        [first, second]: [Replay; 2],
        seats: &mut Vec<Seat>,
    ) -> Result<Self, Denial> {
        let first_game = first.setup().rules().game();
        let second_game = second.setup().rules().game();
        let is_race = first.setup().rules().is_race() && second.setup().rules().is_race();
        let is_fight = first_game.info().has_attacks && second_game.info().has_attacks;
        if !is_race && !is_fight {
            return Err(SeatingError::NoContest.into());
        }
        let mut first = Side::new(first, second_game)?;
        let mut second = Side::new(second, first_game)?;
        first.seat.owe_rest_of(second.sent)?;
        second.seat.owe_rest_of(first.sent)?;
        seats.extend([first.seat, second.seat]);
        Ok(Self {
            couriers: [first.courier, second.courier],
            is_race,
        })
    }

    /// Makes the opponent owe the attacks in a player's events.
    pub(crate) fn carry(
        &mut self,
        from: SeatId,
        events: &Events,
        seats: &mut [Seat],
        deliveries: &mut Vec<Delivery>,
    ) {
        let to = opponent_of(from);
        for (_, event) in events {
            for attack in self.couriers[from].carry(event) {
                seats[to].owed.push_back(attack);
                deliveries.push(Delivery::new(to, Reply::Incoming(attack)));
            }
        }
    }

    /// It is decided when one game has ended, and the other has ended too or run past that time.
    /// In a race, a full board has to be passed in points.
    pub(crate) fn placings(&self, seats: &[Seat]) -> Option<Vec<u32>> {
        let settles = |ended: Progress, other: Progress| {
            let has_lost = ended.status == Status::Lost;
            let is_passed = match (self.is_race, has_lost) {
                (true, true) => other.score > ended.score,
                (true, false) | (false, true) => other.time > ended.time,
                (false, false) => false,
            };
            ended.is_over() && (other.is_over() || is_passed)
        };
        let first = seats[0].game.progress();
        let second = seats[1].game.progress();
        if !settles(first, second) && !settles(second, first) {
            return None;
        }
        let winner = if self.is_race {
            versus::race_winner([first, second])
        } else {
            versus::winner([first, second])
        };
        let placing = |id| {
            if winner == Some(opponent_of(id)) {
                2
            } else {
                1
            }
        };
        Some(vec![placing(0), placing(1)])
    }
}
