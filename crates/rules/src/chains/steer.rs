//! The time in which the player steers a pair, from its spawn to its lock.

use super::clock::Thirds;
use super::pair::Pair;
use super::{Chains, Phase};
use crate::{Button, Event, Falling, Input, Pos, Sink, Status, Turn};

#[derive(Clone, Copy, Debug)]
pub(super) struct Steered {
    pub(super) pair: Pair,
    /// The next step down or, if it is resting, the lock.
    pub(super) due: Option<Thirds>,
    resting: bool,
    landings: u8,
    /// After a blocked turn, a second press up to this time makes a quick turn.
    quick_turn_until: Option<Thirds>,
}

impl Chains {
    pub(super) fn spawn(&mut self, at: Thirds, events: &mut Sink<'_>) {
        let axis = self.rules.death_cell();
        if !self.field.is_free(axis) {
            return self.progress.end(Status::Lost, events);
        }
        let pair = Pair {
            colours: self.sequence.deal(),
            axis,
            facing: 0,
        };
        let due = self.next_row(at);
        let steered = Steered {
            pair,
            due,
            resting: false,
            landings: 0,
            quick_turn_until: None,
        };
        self.place(steered, pair, at);
        self.tell(Event::Ready(self.progress.moves), events);
    }

    fn row_frames(&self) -> Option<u32> {
        let frames = &self.rules.frames;
        let natural = u32::from(frames.row).saturating_sub(self.tally.level - 1);
        let natural = self
            .rules
            .gravity
            .then_some(natural.max(frames.fastest_row.into()));
        natural
            .into_iter()
            .chain(self.soft_held.then_some(frames.soft_row.into()))
            .min()
    }

    fn next_row(&self, from: Thirds) -> Option<Thirds> {
        self.row_frames()
            .map(|frames| from + Thirds::frames(frames))
    }

    /// Puts the pair in a new place. Only a landing starts the grace, so sliding cannot stall.
    fn place(&mut self, mut steered: Steered, pair: Pair, at: Thirds) {
        let resting = pair.shift(Pos::DOWN, &self.field).is_none();
        if resting && !steered.resting {
            steered.landings = steered.landings.saturating_add(1);
            let skipped = self.soft_held || steered.landings >= self.rules.lock_landings;
            let grace = Thirds::frames(if skipped { 0 } else { self.rules.frames.grace });
            steered.due = self.rules.gravity.then_some(at + grace);
        } else if !resting && steered.resting {
            steered.due = self.next_row(at);
        }
        self.phase = Phase::Steering(Steered {
            pair,
            resting,
            ..steered
        });
    }

    pub(super) fn fall(&mut self, steered: Steered, at: Thirds, events: &mut Sink<'_>) {
        if let Some(lower) = steered.pair.shift(Pos::DOWN, &self.field) {
            self.earn_drop(self.soft_held.into());
            self.place(
                Steered {
                    due: self.next_row(at),
                    ..steered
                },
                lower,
                at,
            );
        } else {
            self.tell(Event::TimedOut, events);
            self.lock(steered.pair, at, events);
        }
    }

    pub(super) fn repeat(&mut self, steered: Steered, events: &mut Sink<'_>) {
        if let Some(side) = self.auto_shift.side() {
            self.auto_shift.shifted(self.progress.time);
            self.steer(steered, Input::Step(side), events);
        }
    }

    fn earn_drop(&mut self, rows: u32) {
        self.progress.earn(rows.into());
        self.nuisance.leftover += u64::from(rows);
    }

    pub(super) fn steer(&mut self, mut steered: Steered, input: Input, events: &mut Sink<'_>) {
        let (before, field, now) = (steered.pair, &self.field, self.progress.time.into());
        let step = |step| before.shift(step, field).unwrap_or(before);
        let pair = match input {
            Input::Press(Button::Shift(side)) | Input::Step(side) => step(side.step()),
            Input::Wall(side) => before.slide(side.step(), field).0,
            Input::Down => step(Pos::DOWN),
            Input::Floor => before.slide(Pos::DOWN, field).0,
            Input::Turn(turn) => return self.turn(steered, turn, events),
            Input::HardDrop if self.rules.hard_drop => {
                let (pair, rows) = before.slide(Pos::DOWN, field);
                self.earn_drop(rows);
                self.tell(Event::Dropped(pair.cells().into(), rows), events);
                return self.lock(pair, now, events);
            }
            Input::Press(Button::Soft) if self.rules.gravity || !steered.resting => {
                steered.due = Some(now);
                before
            }
            Input::Release(Button::Soft) if !steered.resting => {
                steered.due = self.next_row(now);
                before
            }
            _ => return,
        };
        self.earn_drop((before.axis.y - pair.axis.y) as u32);
        if pair.axis.x != before.axis.x {
            self.tell(Event::Shifted, events);
        }
        self.place(steered, pair, now);
    }

    fn turn(&mut self, steered: Steered, turn: Turn, events: &mut Sink<'_>) {
        let now = self.progress.time.into();
        let second_press = steered.quick_turn_until.is_some_and(|until| now <= until);
        let quick = || steered.pair.swap(&self.field).filter(|_| second_press);
        if let Some(pair) = steered.pair.turn(turn, &self.field).or_else(quick) {
            self.tell(Event::Turned, events);
            self.place(
                Steered {
                    quick_turn_until: None,
                    ..steered
                },
                pair,
                now,
            );
        } else {
            let quick_turn_until = Some(now + Thirds::frames(self.rules.frames.quick_turn));
            self.phase = Phase::Steering(Steered {
                quick_turn_until,
                ..steered
            });
        }
    }

    pub(super) fn falling(&self, steered: Steered) -> Falling {
        Falling {
            cells: steered.pair.cells().into(),
            landing: steered.pair.landing(&self.field).into(),
            anchor: steered.pair.axis,
            facing: steered.pair.facing,
            row_time: self
                .row_frames()
                .map(|frames| Thirds::frames(frames).millis()),
            locks_at: steered.due.filter(|_| steered.resting).map(Thirds::millis),
        }
    }
}
