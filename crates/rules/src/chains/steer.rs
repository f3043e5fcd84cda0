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
            self.progress.end(Status::Lost, events);
            return;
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
        self.emit(Event::Ready(self.progress.moves), events);
    }

    /// The frames that a row takes at present, if the pair falls by gravity or by a soft drop.
    fn row_frames(&self) -> Option<u32> {
        let frames = &self.rules.frames;
        let soft_row = u32::from(frames.soft_row);
        if !self.rules.gravity {
            return self.soft_held.then_some(soft_row);
        }
        let by_level = u32::from(frames.row).saturating_sub(self.tally.level - 1);
        let gravity_row = by_level.max(frames.fastest_row.into());
        if self.soft_held {
            Some(gravity_row.min(soft_row))
        } else {
            Some(gravity_row)
        }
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

    pub(super) fn fall(&mut self, mut steered: Steered, at: Thirds, events: &mut Sink<'_>) {
        if let Some(lower) = steered.pair.shift(Pos::DOWN, &self.field) {
            if self.soft_held {
                self.earn_drop(1);
            }
            steered.due = self.next_row(at);
            self.place(steered, lower, at);
        } else {
            self.emit(Event::TimedOut, events);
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
        let before = steered.pair;
        let field = &self.field;
        let now = Thirds::from(self.progress.time);
        let shifted = |step| before.shift(step, field).unwrap_or(before);
        let pair = match input {
            Input::Press(Button::Shift(side)) | Input::Step(side) => shifted(side.step()),
            Input::Wall(side) => before.slide(side.step(), field),
            Input::Down => shifted(Pos::DOWN),
            Input::Floor => before.slide(Pos::DOWN, field),
            Input::Turn(turn) => {
                self.turn(steered, turn, events);
                return;
            }
            Input::HardDrop if self.rules.hard_drop => {
                self.hard_drop(before, events);
                return;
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
        self.earn_drop(before.rows_above(pair));
        if pair.axis.x != before.axis.x {
            self.emit(Event::Shifted, events);
        }
        self.place(steered, pair, now);
    }

    fn hard_drop(&mut self, pair: Pair, events: &mut Sink<'_>) {
        let landed = pair.slide(Pos::DOWN, &self.field);
        let rows = pair.rows_above(landed);
        self.earn_drop(rows);
        self.emit(Event::Dropped(landed.cells().into(), rows), events);
        self.lock(landed, self.progress.time.into(), events);
    }

    fn turn(&mut self, mut steered: Steered, turn: Turn, events: &mut Sink<'_>) {
        let now = Thirds::from(self.progress.time);
        let is_second_press = steered.quick_turn_until.is_some_and(|until| now <= until);
        let mut turned = steered.pair.turn(turn, &self.field);
        if turned.is_none() && is_second_press {
            turned = steered.pair.swap(&self.field);
        }
        if let Some(pair) = turned {
            self.emit(Event::Turned, events);
            steered.quick_turn_until = None;
            self.place(steered, pair, now);
        } else {
            steered.quick_turn_until = Some(now + Thirds::frames(self.rules.frames.quick_turn));
            self.phase = Phase::Steering(steered);
        }
    }

    pub(super) fn falling(&self, steered: Steered) -> Falling {
        let row_time = self.row_frames().map(Thirds::frames);
        let locks_at = if steered.resting { steered.due } else { None };
        Falling {
            cells: steered.pair.cells().into(),
            landing: steered.pair.landing(&self.field).into(),
            anchor: steered.pair.axis,
            facing: steered.pair.facing,
            row_time: row_time.map(Thirds::millis),
            locks_at: locks_at.map(Thirds::millis),
        }
    }
}
