//! The players of one game, match or battle.

use tilefall_rules::battle::{self, Battle, Terms};
use tilefall_rules::{Assist, Game, Input, Replay, Report, Rules};

use crate::battle_referee::BattleReferee;
use crate::duel::{Duel, opponent_of};
use crate::seat::{Events, Seat, SeatingError};
use crate::{Delivery, Denial, GameStart, Reply, Request, SeatId, Strategy, Verdict};

/// What joins the games at a table.
#[derive(Debug)]
enum Contest {
    Solo,
    Duel(Duel),
    Battle(Box<BattleReferee>),
}

/// Runs one game for each player. A solo game is a table with one seat.
#[derive(Debug)]
pub struct Table {
    seats: Vec<Seat>,
    contest: Contest,
    /// Each seat's placing, once a match is decided.
    placings: Option<Vec<u32>>,
}

impl Table {
    /// Seats some players on equal terms, each at the end of a replay that has no other game in it.
    pub fn new(replays: Vec<Replay>) -> Result<Self, Denial> {
        let terms = vec![Terms::default(); replays.len()];
        Self::on_terms(replays, terms)
    }

    /// As [`Table::new`], with teams or handicaps. It is a battle unless a plain match can hold it.
    pub fn on_terms(replays: Vec<Replay>, terms: Vec<Terms>) -> Result<Self, Denial> {
        let rules: Vec<&Rules> = replays
            .iter()
            .map(|replay| replay.setup().rules())
            .collect();
        let is_race_of_blocks = |rules: &&Rules| battle::can_race(rules) && !rules.is_race();
        let is_battle = rules.len() > 2
            || terms.iter().any(|terms| *terms != Terms::default())
            || (rules.len() == 2 && rules.iter().all(is_race_of_blocks));
        let mut battle = None;
        if is_battle {
            battle = Some(Battle::new(&rules, terms).map_err(Denial::unplayable)?);
        }
        let mut table = Self::seat(replays, battle)?;
        table.release_keys();
        Ok(table)
    }

    /// Seats one player, or two, who have never stopped: their keys are still held.
    pub fn restore(replays: Vec<Replay>) -> Result<Self, Denial> {
        Self::seat(replays, None)
    }

    /// As [`Table::restore`], from the [record](Table::record) of a game, a match or a battle.
    pub fn take_over(record: Replay) -> Result<Self, Denial> {
        let battle = record.battle().cloned();
        let mut table = Self::seat(record.into_seats(), battle)?;
        table.placings = table.find_placings();
        Ok(table)
    }

    /// Plays on from a saved game, match or battle.
    pub fn resume(replay: Replay) -> Result<Self, Denial> {
        let mut table = Self::take_over(replay)?;
        // The record of a decided match is final, so no release is added to it.
        if table.placings.is_none() {
            table.release_keys();
        }
        Ok(table)
    }

    fn seat(replays: Vec<Replay>, battle: Option<Battle>) -> Result<Self, Denial> {
        if replays.iter().any(Replay::is_match) {
            return Err(Denial::InMatch);
        }
        let mut seats = Vec::with_capacity(replays.len());
        let contest = if let Some(battle) = battle {
            Contest::Battle(BattleReferee::seat(replays, battle, &mut seats)?.into())
        } else {
            match <[Replay; 2]>::try_from(replays) {
                Ok(pair) => Contest::Duel(Duel::seat(pair, &mut seats)?),
                Err(mut alone) if alone.len() == 1 => {
                    seats.push(Seat::new(alone.remove(0), &mut |_, _| {})?);
                    Contest::Solo
                }
                Err(replays) => return Err(SeatingError::SeatCount(replays.len()).into()),
            }
        };
        Ok(Self {
            seats,
            contest,
            placings: None,
        })
    }

    /// Nobody holds a key when a game is taken up, whatever the replays' last inputs were.
    fn release_keys(&mut self) {
        for id in 0..self.seats.len() {
            let mut events = Events::new();
            self.seats[id].release_keys(&mut events);
            // The receivers learn of any attack from what they owe.
            self.carry(id, &events, &mut Vec::new());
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

    fn battle_referee(&self) -> Option<&BattleReferee> {
        match &self.contest {
            Contest::Battle(referee) => Some(referee),
            Contest::Solo | Contest::Duel(_) => None,
        }
    }

    /// The battle, if it is one.
    pub fn battle(&self) -> Option<&Battle> {
        Some(&self.battle_referee()?.battle)
    }

    /// Where a player's next attack goes, in a battle.
    pub fn target(&self, id: SeatId) -> Option<SeatId> {
        self.battle_referee()?.target(id)
    }

    /// How that target is chosen.
    pub fn strategy(&self, id: SeatId) -> Strategy {
        self.battle_referee()
            .map_or_else(Strategy::default, |referee| referee.strategy(id))
    }

    /// Who is credited with the end of a player's game, in a battle.
    pub fn knocked_out_by(&self, id: SeatId) -> Option<SeatId> {
        let end = self.game(id).progress();
        self.battle()?.knocked_out_by(id, self.replay(id), end)
    }

    /// A player's replay so far, without the others' games in it.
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
        Some(Verdict::from_placings(self.placings()?, id))
    }

    /// Each seat's placing from 1, once a match is decided. Players who drew have the same.
    pub fn placings(&self) -> Option<&[u32]> {
        self.placings.as_deref()
    }

    fn find_placings(&self) -> Option<Vec<u32>> {
        match &self.contest {
            Contest::Solo => None,
            Contest::Duel(duel) => duel.placings(&self.seats),
            Contest::Battle(referee) => referee.placings(&self.seats),
        }
    }

    /// Whether the game has ended, or the match is decided.
    pub fn is_over(&self) -> bool {
        if self.is_match() {
            self.placings.is_some()
        } else {
            self.game(0).progress().is_over()
        }
    }

    /// A player's replay with its result. In a match it has the others' games in it.
    pub fn record(&self, id: SeatId) -> Reply {
        let seat = &self.seats[id];
        let (mut replay, report) = match &self.contest {
            Contest::Solo => (seat.replay.clone(), seat.report()),
            Contest::Duel(_) => {
                let opponent = &self.seats[opponent_of(id)];
                let replay = seat.replay.clone().against(opponent.replay.clone());
                (replay, seat.report().against(opponent.report()))
            }
            Contest::Battle(referee) => {
                let games: Vec<&Replay> = self.seats.iter().map(|seat| &seat.replay).collect();
                let reports = self.seats.iter().map(Seat::report).collect();
                let report = Report::of_battle(&games, reports, &referee.battle, id);
                let games = games.into_iter().cloned().collect();
                let replay = Replay::of_battle(games, referee.battle.clone(), id);
                (replay.expect("a battle has a game for each seat"), report)
            }
        };
        replay.claim(&report);
        Reply::Record(replay.into(), report.progress)
    }

    /// The record of a battle is large, and any seat's can be made from the first's.
    fn gets_record(&self, id: SeatId) -> bool {
        id == 0 || self.battle().is_none()
    }

    /// Carries out one player's request, and returns what to send to whom.
    pub fn handle(&mut self, id: SeatId, request: &Request) -> Vec<Delivery> {
        if id >= self.seats.len() {
            return vec![Delivery::new(0, Reply::Denied(Denial::NoGame))];
        }
        match *request {
            // What was on its way when the match ended is of no account.
            Request::Input(..) | Request::Tick(_) | Request::Save(_) | Request::Pause(_)
                if self.placings.is_some() =>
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
            Request::Aim(strategy) => {
                let mut deliveries = Vec::new();
                if let Contest::Battle(referee) = &mut self.contest {
                    referee.set_strategy(id, strategy, &self.seats, &mut deliveries);
                }
                deliveries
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
        self.carry(id, &events, &mut deliveries);
        if has_just_ended {
            for other in (0..self.seats.len()).filter(|&other| other != id) {
                deliveries.push(Delivery::new(other, Reply::Down(progress.time)));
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
        if self.placings.is_none()
            && let Some(placings) = self.find_placings()
        {
            for seat in 0..self.seats.len() {
                let verdict = Verdict::from_placings(&placings, seat);
                deliveries.push(Delivery::new(seat, Reply::Decided(verdict)));
                if self.gets_record(seat) {
                    deliveries.push(Delivery::new(seat, self.record(seat)));
                }
            }
            self.placings = Some(placings);
        } else if (asks_for_record && self.gets_record(id)) || (has_just_ended && !self.is_match())
        {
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
            Request::Hint | Request::Rewind(_) | Request::Aim(_) => return Err(Denial::InMatch),
        }
        Ok(())
    }

    /// Makes the others owe the attacks in a player's events.
    fn carry(&mut self, from: SeatId, events: &Events, deliveries: &mut Vec<Delivery>) {
        match &mut self.contest {
            Contest::Solo => {}
            Contest::Duel(duel) => duel.carry(from, events, &mut self.seats, deliveries),
            Contest::Battle(referee) => referee.carry(from, events, &mut self.seats, deliveries),
        }
    }
}
