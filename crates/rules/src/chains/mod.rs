//! Chains: pairs of puyos fall, groups of a colour pop, and what falls next may pop again.

mod clock;
mod field;
mod goal;
mod nuisance;
mod pair;
mod resolve;
mod route;
mod rules;
mod sequence;
mod steer;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::clock::Thirds;
pub(crate) use self::field::settle;
use self::goal::Attempt;
pub use self::goal::{Goal, Measure, Puyos};
use self::nuisance::Nuisance;
pub(crate) use self::nuisance::drop_nuisance;
pub use self::rules::Rules;
use self::sequence::Sequence;
use self::steer::Steered;
use crate::auto_shift::AutoShift;
use crate::barrage::Schedule;
use crate::deadline::{self, Deadlines, earliest};
use crate::{
    Button, Event, Game, GameKind, Grid, Input, Millis, Progress, Refusal, Setup, Side, Sink,
    Status, Tile, Visible,
};

/// What Chains counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The level, from 1. Each one takes a frame off a row's fall.
    pub level: u32,
    /// The steps so far of the chain that is running.
    pub chain: u32,
    /// Its points so far.
    pub chain_score: u64,
    /// The longest chain.
    pub max_chain: u32,
    /// The points of the best chain, without drop points.
    pub best_chain_score: u64,
    /// All nuisance made, before offsetting.
    pub attack: u32,
    /// Whether an all clear waits to add to the next attack.
    pub all_clear: bool,
    /// Nuisance from an opponent's chain that is still running.
    pub announced: u32,
    /// Nuisance that falls after the next move.
    pub incoming: u32,
}

/// What the game is waiting for, and until when.
#[derive(Clone, Copy, Debug)]
enum Phase {
    Steering(Steered),
    /// Puyos are landing, after which groups pop.
    Landing(Thirds),
    /// Groups are popping, after which puyos fall.
    Popping(Thirds),
    /// The next pair is entering.
    Entering(Thirds),
}

#[derive(Clone, Debug)]
pub(crate) struct Chains {
    rules: Arc<Rules>,
    field: Grid<Tile>,
    phase: Phase,
    progress: Progress,
    tally: Tally,
    sequence: Sequence,
    nuisance: Nuisance,
    attempt: Option<Attempt>,
    barrage: Option<Schedule>,
    auto_shift: AutoShift,
    soft_held: bool,
}

impl Chains {
    pub(crate) fn new(rules: Arc<Rules>, setup: &Setup) -> Self {
        let mut chains = Self {
            field: setup.board(),
            phase: Phase::Entering(Millis::ZERO.into()),
            progress: Progress::default(),
            tally: Tally {
                level: 1,
                ..Tally::default()
            },
            sequence: Sequence::new(setup, rules.colours),
            nuisance: Nuisance::new(setup.seed()),
            attempt: rules
                .goal
                .map(|goal| Attempt::new(goal, rules.target_points)),
            barrage: rules.barrage.as_ref().map(Schedule::new),
            auto_shift: AutoShift::new(setup.handling(), GameKind::Chains),
            soft_held: false,
            rules,
        };
        if let Some(goal) = chains.rules.goal
            && goal.measure == Measure::Counter
        {
            chains.tally.announced = goal.count;
        }
        field::settle(&mut chains.field);
        nuisance::drop_for_puzzle(&mut chains.field, &chains.rules, 0);
        chains.step(&mut |_, _| {});
        chains
    }

    fn emit(&self, event: Event, events: &mut Sink<'_>) {
        events(self.progress.time, event);
    }

    /// How many puyos can still be dealt. A puzzle with a given queue has no other pairs.
    fn puyos_left(&self) -> usize {
        let is_puzzle = self.attempt.is_some();
        match self.sequence.given_left() {
            Some(left) if is_puzzle => left,
            _ => usize::MAX,
        }
    }

    fn steered(&self) -> Option<Steered> {
        if let Phase::Steering(steered) = self.phase {
            Some(steered)
        } else {
            None
        }
    }

    fn phase_due(&self) -> Option<Millis> {
        match self.phase {
            Phase::Steering(steered) => steered.due.map(Thirds::millis),
            Phase::Landing(at) | Phase::Popping(at) | Phase::Entering(at) => Some(at.millis()),
        }
    }
}

impl Deadlines for Chains {
    fn progress_mut(&mut self) -> &mut Progress {
        &mut self.progress
    }

    fn time_limit(&self) -> Option<Millis> {
        self.rules.time_limit()
    }

    fn due(&self) -> Option<Millis> {
        let can_shift = |side: Side| {
            self.steered()
                .is_some_and(|steered| steered.pair.shift(side.step(), &self.field).is_some())
        };
        let own_due = earliest(self.phase_due(), self.auto_shift.due(can_shift));
        earliest(own_due, self.barrage.as_ref().map(Schedule::due))
    }

    fn step(&mut self, events: &mut Sink<'_>) {
        if let Some(barrage) = &mut self.barrage
            && let Some(amount) = barrage.take(self.progress.time)
        {
            self.tally.incoming = self.tally.incoming.saturating_add(amount);
            return;
        }
        match self.phase {
            Phase::Steering(steered) => match steered.due {
                Some(at) if at.millis() <= self.progress.time => self.fall(steered, at, events),
                _ => self.repeat(steered, events),
            },
            Phase::Landing(at) => self.pop(at, events),
            Phase::Popping(at) => self.collapse(at, events),
            Phase::Entering(at) => self.spawn(at, events),
        }
    }
}

impl Game for Chains {
    fn advance(&mut self, to: Millis, events: &mut Sink<'_>) {
        deadline::run_until(self, to, events);
    }

    fn input(&mut self, input: Input, events: &mut Sink<'_>) -> Result<(), Refusal> {
        match input {
            Input::Move(..) | Input::Rise(_) => return Err(Refusal::WrongGame),
            _ if self.progress.is_over() => return Ok(()),
            Input::Resign => self.progress.end(Status::Lost, events),
            Input::Press(Button::Soft) => self.soft_held = true,
            Input::Release(Button::Soft) if !self.soft_held => return Ok(()),
            Input::Release(Button::Soft) => self.soft_held = false,
            Input::Attack(amount) if self.rules.takes_attacks => {
                self.tally.announced = self.tally.announced.saturating_add(amount.into());
            }
            Input::Commit => {
                let announced = std::mem::take(&mut self.tally.announced);
                self.tally.incoming = self.tally.incoming.saturating_add(announced);
            }
            _ => self.auto_shift.input(input, self.progress.time),
        }
        if let Some(steered) = self.steered() {
            self.steer(steered, input, events);
        }
        self.advance(self.progress.time, events);
        Ok(())
    }

    fn next_change(&self) -> Option<Millis> {
        deadline::next_change(self, self.progress)
    }

    fn visible(&self) -> Visible {
        let falling = match self.phase {
            Phase::Steering(steered) if !self.progress.is_over() => Some(self.falling(steered)),
            _ => None,
        };
        let previewed = self.puyos_left().min(2 * usize::from(self.rules.previews));
        Visible {
            progress: self.progress,
            board: self.field.clone(),
            falling,
            next: (0..previewed)
                .map(|ahead| self.sequence.peek(ahead))
                .collect(),
            hold: None,
            bag: Vec::new(),
            packets: Vec::new(),
            tally: crate::Tally::Chains(self.tally),
        }
    }

    fn progress(&self) -> Progress {
        self.progress
    }
}
