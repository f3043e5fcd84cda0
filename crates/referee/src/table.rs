//! The players of one game or match, and the attacks between them.

use std::collections::VecDeque;

use tilefall_rules::versus::{self, Courier};
use tilefall_rules::{Assist, Game, GameKind, Input, Progress, Replay, Status};

use crate::seat::{Events, Seat, is_attack};
use crate::{Denial, GameStart, Reply, Request, Verdict};

/// A player's place at a table, from 0.
pub type SeatId = usize;

/// A reply, and the player whom it is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    /// The player.
    pub seat: SeatId,
    /// The reply.
    pub reply: Reply,
}

impl Delivery {
    fn new(seat: SeatId, reply: Reply) -> Self {
        Self { seat, reply }
    }
}

/// Why some replays cannot share a table. Clients get its text, in a [`Denial::Unplayable`].
#[derive(Debug, thiserror::Error)]
enum SeatingError {
    #[error("a table has one or two seats, not {0}")]
    SeatCount(usize),
    #[error("a match is played in blocks or chains, or is a race on both sides")]
    NoContest,
    #[error("a player took an attack, `{0}`, that the other never sent")]
    UnsentAttack(Input),
}

/// Runs one game for each player. A solo game is a table with one seat, and a match has two.
#[derive(Debug)]
pub struct Table {
    seats: Vec<Seat>,
    /// In a match, what takes each seat's attacks to the other.
    couriers: Vec<Courier>,
    is_decided: bool,
}

/// The other seat of a match.
fn opponent_of(id: SeatId) -> SeatId {
    id ^ 1
}

/// One side of a match, played to the end of its replay.
struct MatchSide {
    seat: Seat,
    courier: Courier,
    /// Every attack that it has made so far.
    sent: VecDeque<Input>,
}

impl MatchSide {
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

/// Those of the attacks that were sent which the receiver's replay does not have.
fn unstamped(mut sent: VecDeque<Input>, receiver: &Replay) -> Result<VecDeque<Input>, Denial> {
    for &(_, input) in receiver.inputs() {
        if is_attack(input) && sent.pop_front() != Some(input) {
            return Err(Denial::unplayable(SeatingError::UnsentAttack(input)));
        }
    }
    Ok(sent)
}

impl Table {
    /// Seats one player, or two for a match, each at the end of a replay that has no opponent in it.
    pub fn new(replays: Vec<Replay>) -> Result<Self, Denial> {
        let mut table = Self::restore(replays)?;
        table.release_keys();
        Ok(table)
    }

    /// As [`Table::new`], for players who have never stopped: their keys are still held.
    pub fn restore(replays: Vec<Replay>) -> Result<Self, Denial> {
        if replays.iter().any(|replay| replay.opponent().is_some()) {
            return Err(Denial::InMatch);
        }
        let count = replays.len();
        let mut replays = replays.into_iter();
        match (replays.next(), replays.next(), replays.next()) {
            (Some(replay), None, None) => Ok(Self {
                seats: vec![Seat::new(replay, &mut |_, _| {})?],
                couriers: Vec::new(),
                is_decided: false,
            }),
            (Some(first), Some(second), None) => Self::seat_match(first, second),
            _ => Err(Denial::unplayable(SeatingError::SeatCount(count))),
        }
    }

    /// Plays on from a saved game, or from a saved match, whose opponent takes the second seat.
    pub fn resume(mut replay: Replay) -> Result<Self, Denial> {
        let Some(opponent) = replay.opponent().cloned() else {
            return Self::new(vec![replay]);
        };
        // No game gets this far, so the rewind only takes the opponent out.
        replay.rewind(u32::MAX).map_err(Denial::unplayable)?;
        let mut table = Self::seat_match(replay, opponent)?;
        table.is_decided = table.has_result();
        // The record of a decided match is final, so no release is added to it.
        if !table.is_decided {
            table.release_keys();
        }
        Ok(table)
    }

    fn seat_match(first: Replay, second: Replay) -> Result<Self, Denial> {
        let first_game = first.setup().rules().game();
        let second_game = second.setup().rules().game();
        let is_race = first.setup().rules().is_race() && second.setup().rules().is_race();
        let is_fight = first_game.info().has_attacks && second_game.info().has_attacks;
        if !is_race && !is_fight {
            return Err(Denial::unplayable(SeatingError::NoContest));
        }
        let mut first = MatchSide::new(first, second_game)?;
        let mut second = MatchSide::new(second, first_game)?;
        first.seat.owed = unstamped(second.sent, &first.seat.replay)?;
        second.seat.owed = unstamped(first.sent, &second.seat.replay)?;
        Ok(Self {
            seats: vec![first.seat, second.seat],
            couriers: vec![first.courier, second.courier],
            is_decided: false,
        })
    }

    /// Nobody holds a key when a game is taken up, whatever the replays' last inputs were.
    fn release_keys(&mut self) {
        for id in 0..self.seats.len() {
            let mut events = Events::new();
            self.seats[id].release_keys(&mut events);
            if self.is_match() {
                self.send_attacks(id, &events);
            }
        }
    }

    /// What a player needs in order to begin.
    pub fn start(&self, id: SeatId) -> GameStart {
        self.seats[id].start()
    }

    /// How many players it has.
    pub fn seats(&self) -> usize {
        self.seats.len()
    }

    fn is_match(&self) -> bool {
        self.seats.len() > 1
    }

    fn is_race(&self) -> bool {
        self.replay(0).setup().rules().is_race()
    }

    /// A player's replay so far, without the opponent's game in it.
    pub fn replay(&self, id: SeatId) -> &Replay {
        &self.seats[id].replay
    }

    /// A player's game.
    pub fn game(&self, id: SeatId) -> &dyn Game {
        &*self.seats[id].game
    }

    /// The attacks that a player has yet to stamp with a time, the oldest first.
    pub fn owed(&self, id: SeatId) -> Vec<Input> {
        self.seats[id].owed.iter().copied().collect()
    }

    /// How a match has ended for a player, once it is decided.
    pub fn verdict(&self, id: SeatId) -> Option<Verdict> {
        self.is_decided.then(|| self.standing(id))
    }

    /// Each seat's placing from 1, once a match is decided. Players who drew have the same.
    pub fn placings(&self) -> Option<Vec<u32>> {
        let placing = |id| match self.verdict(id)? {
            Verdict::Won | Verdict::Draw => Some(1),
            Verdict::Lost => Some(2),
        };
        (0..self.seats.len()).map(placing).collect()
    }

    /// Whether the game has ended, or the match is decided.
    pub fn is_over(&self) -> bool {
        if self.is_match() {
            self.is_decided
        } else {
            self.game(0).progress().is_over()
        }
    }

    /// A player's replay with its result. In a match it has the opponent's game in it.
    pub fn record(&self, id: SeatId) -> Reply {
        let mut replay = self.seats[id].replay.clone();
        let mut report = self.seats[id].report();
        if let Some(opponent) = self.seats.get(opponent_of(id)) {
            replay = replay.against(opponent.replay.clone());
            report = report.against(opponent.report());
        }
        replay.claim(&report);
        Reply::Record(replay.into(), report.progress)
    }

    /// What a player is sent when a match is decided.
    pub fn ending(&self, id: SeatId) -> [Reply; 2] {
        [Reply::Decided(self.standing(id)), self.record(id)]
    }

    /// Carries out one player's request, and returns what to send to whom.
    pub fn handle(&mut self, id: SeatId, request: &Request) -> Vec<Delivery> {
        if id >= self.seats.len() {
            return vec![Delivery::new(0, Reply::Denied(Denial::NoGame))];
        }
        match *request {
            // What was on its way when the match ended is of no account.
            Request::Input(..) | Request::Tick(_) | Request::Save(_) | Request::Pause(_)
                if self.is_decided =>
            {
                Vec::new()
            }
            Request::Rewind(moves) if !self.is_match() => {
                let seat = &mut self.seats[id];
                let reply = match seat.rewind(moves) {
                    Ok(()) => Reply::Dealt(seat.start()),
                    Err(denial) => Reply::Denied(denial),
                };
                vec![Delivery::new(id, reply)]
            }
            _ => self.play(id, request),
        }
    }

    /// Applies a request, and reports what has come of it.
    fn play(&mut self, id: SeatId, request: &Request) -> Vec<Delivery> {
        let was_over = self.game(id).progress().is_over();
        let mut events = Events::new();
        let outcome = self.apply(id, request, &mut events);
        let progress = self.game(id).progress();
        let has_just_ended = !was_over && progress.is_over();

        let mut deliveries = Vec::new();
        if self.is_match() {
            for attack in self.send_attacks(id, &events) {
                deliveries.push(Delivery::new(opponent_of(id), Reply::Incoming(attack)));
            }
            if has_just_ended {
                deliveries.push(Delivery::new(opponent_of(id), Reply::Down(progress.time)));
            }
        }
        if !self.seats[id].has_copy() && !events.is_empty() {
            let visible = self.game(id).visible();
            deliveries.push(Delivery::new(id, Reply::Seen(events, visible.into())));
        }
        if let Err(denial) = outcome {
            deliveries.push(Delivery::new(id, Reply::Denied(denial)));
        }

        let asks_for_record = matches!(request, Request::Save(_) | Request::Pause(_));
        if self.is_match() && !self.is_decided && self.has_result() {
            self.is_decided = true;
            for seat in 0..self.seats.len() {
                for reply in self.ending(seat) {
                    deliveries.push(Delivery::new(seat, reply));
                }
            }
        } else if asks_for_record || (has_just_ended && !self.is_match()) {
            deliveries.push(Delivery::new(id, self.record(id)));
        }
        deliveries
    }

    fn apply(&mut self, id: SeatId, request: &Request, events: &mut Events) -> Result<(), Denial> {
        let is_match = self.is_match();
        let seat = &mut self.seats[id];
        match *request {
            Request::Input(at, input) => seat.input(at, input, events)?,
            Request::Tick(at) | Request::Save(at) => seat.advance(at, events),
            Request::Pause(at) => {
                seat.advance(at, events);
                seat.release_keys(events);
            }
            Request::Hint if !is_match => seat.replay.add_assist(Assist::Hint),
            Request::Hint | Request::Rewind(_) => return Err(Denial::InMatch),
        }
        Ok(())
    }

    /// Makes the opponent owe the attacks in a player's events, and returns them.
    fn send_attacks(&mut self, from: SeatId, events: &Events) -> Vec<Input> {
        let mut attacks = Vec::new();
        for (_, event) in events {
            attacks.extend(self.couriers[from].carry(event));
        }
        self.seats[opponent_of(from)].owed.extend(&attacks);
        attacks
    }

    fn match_progress(&self) -> [Progress; 2] {
        [self.game(0).progress(), self.game(1).progress()]
    }

    /// Whether one game of a match has ended, and the other has ended too or run past that time.
    /// In a race, a full board has to be passed in points.
    fn has_result(&self) -> bool {
        let settles = |ended: Progress, other: Progress| {
            let has_lost = ended.status == Status::Lost;
            let is_passed = match (self.is_race(), has_lost) {
                (true, true) => other.score > ended.score,
                (true, false) | (false, true) => other.time > ended.time,
                (false, false) => false,
            };
            ended.is_over() && (other.is_over() || is_passed)
        };
        let [first, second] = self.match_progress();
        settles(first, second) || settles(second, first)
    }

    /// A player's verdict if the match were to end now.
    fn standing(&self, id: SeatId) -> Verdict {
        let winner = if self.is_race() {
            versus::race_winner(self.match_progress())
        } else {
            versus::winner(self.match_progress())
        };
        match winner {
            Some(winner) if winner == id => Verdict::Won,
            Some(_) => Verdict::Lost,
            None => Verdict::Draw,
        }
    }
}
