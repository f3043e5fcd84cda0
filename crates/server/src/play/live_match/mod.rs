//! A match or a battle in a room or a tournament: who is in it, and what becomes of it.

mod audience;
mod bots;
mod deadlines;
mod plays;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tilefall_bots::Level;
use tilefall_protocol::COUNTDOWN;
use tilefall_protocol::v2::{BattleState, Board, Snapshot, ToClient};
use tilefall_referee::{GameRequest, Referee, Reply, Request, SeatId, Strategy, Table, Verdict};
use tilefall_rules::battle::Terms;
use tilefall_rules::{Input, Millis, Replay};

use self::audience::Audience;
use self::bots::BotDriver;
use super::pending_jobs::Stored;
use super::place::{Effect, Effects, VisitorId};
use super::timing::ClockCheck;
use crate::clock::Now;
use crate::error::ServerError;
use crate::names::BOT_PREFIX;
use crate::player::Player;
use crate::store::{MatchResult, NewReplay, SeatResult};

/// The stored replay sees a match from this seat.
const FIRST_SEAT: SeatId = 0;

/// Who has a seat.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Who {
    Person(Player),
    Bot(Level),
}

impl Who {
    pub(super) fn name(&self) -> String {
        match self {
            Self::Person(player) => player.name.clone(),
            Self::Bot(level) => format!("{BOT_PREFIX}{level}"),
        }
    }

    pub(super) fn player(&self) -> Option<&Player> {
        match self {
            Self::Person(player) => Some(player),
            Self::Bot(_) => None,
        }
    }
}

/// A player who is ready, and the game to deal them.
pub(super) struct Contender {
    pub(super) who: Who,
    pub(super) visitor: Option<VisitorId>,
    pub(super) request: GameRequest,
    pub(super) terms: Terms,
}

/// What the server tracks of one player in a match, beside the referee's game.
#[derive(Clone, Serialize, Deserialize)]
struct Side {
    who: Who,
    #[serde(skip)]
    visitor: Option<VisitorId>,
    clock: ClockCheck,
    /// For each attack that is owed, the oldest first: the player's active time when it was sent.
    attacked_after: VecDeque<Millis>,
    strategy: Strategy,
    #[serde(skip)]
    is_reported_away: bool,
}

pub(super) struct Match {
    table: Table,
    sides: Vec<Side>,
    bots: Vec<BotDriver>,
    audience: Audience,
    /// When its games' clocks start, on the server's.
    starts_at: Millis,
    /// The game time at which it is ended, however it stands.
    time_limit: Option<Millis>,
    /// The inputs of all its seats.
    inputs: usize,
    /// The messages that say who has forfeited, for a player who comes back too late.
    forfeits: Vec<ToClient>,
    stored: Option<Stored>,
}

/// A match between two servers.
#[derive(Serialize, Deserialize)]
pub(super) struct MatchHandover {
    record: Box<Replay>,
    sides: Vec<Side>,
    starts_at: Millis,
    time_limit: Option<Millis>,
}

impl Match {
    pub(super) fn deal(
        contenders: Vec<Contender>,
        referee: &mut Referee,
        now: Now,
        effects: &mut Effects,
    ) -> Result<Self, ServerError> {
        let mut requests = Vec::new();
        let mut terms = Vec::new();
        let mut sides = Vec::new();
        for contender in contenders {
            requests.push(GameRequest {
                player: Some(contender.who.name()),
                ..contender.request
            });
            terms.push(contender.terms);
            sides.push(Side {
                who: contender.who,
                visitor: contender.visitor,
                clock: ClockCheck::new(now.steady),
                attacked_after: VecDeque::new(),
                strategy: Strategy::default(),
                is_reported_away: false,
            });
        }
        let replays = referee.deal(requests, now.unix_seconds());
        let table = replays.and_then(|replays| Table::on_terms(replays, terms));
        let table = table.map_err(ServerError::Denied)?;
        let dealt = Self::at(table, sides, now.steady + COUNTDOWN);
        if !dealt.bots.is_empty() {
            effects.push(Effect::Pulse);
        }
        Ok(dealt)
    }

    pub(super) fn take_over(mut state: MatchHandover, now: Now) -> Result<Self, ServerError> {
        let mut table = Table::take_over(*state.record).map_err(ServerError::Denied)?;
        for (seat, side) in state.sides.iter_mut().enumerate() {
            side.clock.on_handover(now.steady);
            table.handle(seat, &Request::Aim(side.strategy));
        }
        Ok(Self {
            time_limit: state.time_limit,
            ..Self::at(table, state.sides, state.starts_at)
        })
    }

    fn at(table: Table, sides: Vec<Side>, starts_at: Millis) -> Self {
        let inputs = (0..sides.len()).map(|seat| table.replay(seat).inputs().len());
        Self {
            inputs: inputs.sum(),
            bots: BotDriver::all(&sides),
            audience: Audience::new(sides.len()),
            table,
            sides,
            starts_at,
            time_limit: None,
            forfeits: Vec::new(),
            stored: None,
        }
    }

    fn record(&self) -> Box<Replay> {
        match self.table.record(FIRST_SEAT) {
            Reply::Record(record, _) => record,
            _ => unreachable!("a table's record is a record"),
        }
    }

    pub(super) fn hand_over(&self) -> MatchHandover {
        MatchHandover {
            record: self.record(),
            sides: self.sides.clone(),
            starts_at: self.starts_at,
            time_limit: self.time_limit,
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

    fn is_out(&self, seat: SeatId) -> bool {
        self.table.game(seat).progress().is_over()
    }

    /// Whether its players run copies of their games. If not, the server keeps their clocks.
    fn is_real_time(&self) -> bool {
        let rules = self.table.replay(FIRST_SEAT).setup().rules();
        rules.game().is_real_time()
    }

    fn is_race(&self) -> bool {
        !self
            .table
            .replay(FIRST_SEAT)
            .setup()
            .rules()
            .takes_attacks()
    }

    /// The time of the games that the server runs.
    fn game_time(&self, now: Now) -> Millis {
        now.steady - self.starts_at
    }

    pub(super) fn mark_stored(&mut self, stored: Stored) {
        self.stored = Some(stored);
    }

    pub(super) fn seat_of(&self, visitor: VisitorId) -> Option<SeatId> {
        let is_theirs = |side: &Side| side.visitor == Some(visitor);
        self.sides.iter().position(is_theirs)
    }

    pub(super) fn seat_of_player(&self, player: &Player) -> Option<SeatId> {
        let is_theirs = |side: &Side| side.who.player() == Some(player);
        self.sides.iter().position(is_theirs)
    }

    /// Whether a visitor's game in it goes on.
    pub(super) fn is_played_by(&self, visitor: VisitorId) -> bool {
        !self.is_over() && self.seat_of(visitor).is_some_and(|seat| !self.is_out(seat))
    }

    /// Whether a seat's player has pressed any key.
    pub(super) fn has_moved(&self, seat: SeatId) -> bool {
        let mut inputs = self.table.replay(seat).inputs().iter();
        inputs.any(|(_, input)| !input.is_attack() && *input != Input::Resign)
    }

    /// A player has come back by another connection.
    pub(super) fn on_return(&mut self, player: &Player, visitor: VisitorId, now: Now) {
        if let Some(seat) = self.seat_of_player(player) {
            let side = &mut self.sides[seat];
            if let Some(earlier) = side.visitor.replace(visitor) {
                self.audience.remove(earlier);
            }
            side.clock.on_return(now.steady);
        }
    }

    /// A visitor is sent no more of it.
    pub(super) fn dismiss(&mut self, visitor: VisitorId) {
        self.audience.remove(visitor);
    }

    fn board(&self, seat: SeatId) -> Board {
        let mut board = self.table.start(seat).into();
        if let Board::View { player, .. } = &mut board {
            *player = Some(self.sides[seat].who.name());
        }
        board
    }

    fn snapshot(&self, seat: Option<SeatId>, now: Now) -> Snapshot {
        let clock = match seat {
            Some(seat) if self.is_real_time() => self.sides[seat].clock.expected(now.steady),
            Some(_) => self.game_time(now),
            None => Millis::ZERO,
        };
        let battle = self.table.battle().map(|battle| BattleState {
            terms: battle.terms().to_vec(),
            knocked_out_by: self
                .seats()
                .map(|seat| self.table.knocked_out_by(seat))
                .collect(),
            target: seat.and_then(|seat| self.table.target(seat)),
            strategy: seat.map_or_else(Strategy::default, |seat| self.table.strategy(seat)),
        });
        Snapshot {
            game_id: self.id().into(),
            seat,
            boards: self.seats().map(|seat| self.board(seat)).collect(),
            owed: seat.map_or(Vec::new(), |seat| self.table.owed(seat)),
            clock,
            battle: battle.map(Box::new),
        }
    }

    /// Sends a player or a spectator all that they need in order to go on from here.
    pub(super) fn greet(&mut self, visitor: VisitorId, now: Now, effects: &mut Effects) {
        self.audience.add(visitor, effects);
        let seat = self.seat_of(visitor);
        effects.send(visitor, ToClient::Game(self.snapshot(seat, now)));
        // Whoever is away is then reported again, to the newcomer too.
        for side in &mut self.sides {
            side.is_reported_away = false;
        }
        for forfeit in &self.forfeits {
            effects.send(visitor, forfeit.clone());
        }
        if let Some(placings) = self.table.placings() {
            let placings = placings.to_vec();
            effects.send(visitor, ToClient::Ended { placings });
            self.send_records(&Vec::from_iter(seat), effects);
        }
        for message in self.stored.iter().flat_map(Stored::messages) {
            effects.send(visitor, message);
        }
    }

    /// The record of a battle is large, so all its players are sent the same one.
    fn send_records(&self, seats: &[SeatId], effects: &mut Effects) {
        let mut send = |from_side: SeatId, to: &[SeatId]| {
            if let Reply::Record(replay, progress) = self.table.record(from_side) {
                let visitors = to.iter().filter_map(|&seat| self.sides[seat].visitor);
                let present = visitors.filter(|&visitor| self.audience.has(visitor));
                effects.send_to_each(present, ToClient::Record { replay, progress });
            }
        };
        if self.table.battle().is_none() {
            for &seat in seats {
                send(seat, &[seat]);
            }
        } else if !seats.is_empty() {
            send(FIRST_SEAT, seats);
        }
    }

    /// What to store, once the match is decided.
    pub(super) fn result(&self, is_rated: bool, now: Now) -> Option<MatchResult> {
        let placings = self.table.placings()?;
        let seat_result = |seat: SeatId| {
            let who = &self.sides[seat].who;
            let rules = self.table.replay(seat).setup().rules();
            SeatResult {
                player: who.player().map(|player| player.id.clone()),
                bot: who.player().is_none().then(|| who.name()),
                game: rules.game(),
                mode: rules.mode(),
                placing: placings[seat],
            }
        };
        Some(MatchResult {
            replay: NewReplay::new(self.id().into(), &self.record(), now.unix_seconds()),
            seats: self.seats().map(seat_result).collect(),
            is_rated,
            tournament: None,
        })
    }

    pub(super) fn has_won(&self, seat: SeatId) -> bool {
        self.table.verdict(seat) == Some(Verdict::Won)
    }
}
