//! Blocks: polyominoes fall into a well, and full rows clear.

mod attack;
mod dealer;
mod finesse;
mod garbage;
mod goal;
mod incoming;
mod modern;
mod mover;
mod nes;
mod policies;
mod route;
mod rules;
mod scoring;
mod shape;
mod well;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::attack::{Attack, Clearing};
pub use self::goal::{Goal, Measure};
pub use self::incoming::Packet;
use self::modern::Modern;
pub use self::mover::{Mover, Piece};
use self::nes::Nes;
pub use self::rules::Rules;
use self::well::Well;
use crate::barrage::Schedule;
use crate::deadline::{self, Deadlines, earliest};
use crate::{Falling, Game, Input, Millis, Progress, Refusal, Setup, Sink, Status, Visible};

/// What Blocks counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Rows cleared.
    pub lines: u32,
    /// The level.
    pub level: u32,
    /// All attack made, before cancelling.
    pub attack: u32,
    /// Locks in a row that have cleared rows.
    pub clears_in_a_row: u32,
    /// Four-line and spin clears since the last plain one.
    pub hard_clears_in_a_row: u32,
    /// Rows of garbage waiting to rise.
    pub incoming: u32,
    /// Garbage rows still to be dug out.
    pub rows_to_dig: u32,
    /// Whether the falling piece came out of the hold, and so cannot go back.
    pub hold_used: bool,
    /// Rows cleared that had garbage in them.
    #[serde(default)]
    pub garbage_cleared: u32,
    /// The attack that has left for the opponent, after cancelling.
    #[serde(default)]
    pub sent: u32,
}

/// What moves the piece and when.
#[derive(Clone, Debug)]
enum Timing {
    Modern(Modern),
    Nes(Nes),
}

#[derive(Clone, Debug)]
pub(crate) struct Blocks {
    well: Well,
    timing: Timing,
    barrage: Option<Schedule>,
}

impl Blocks {
    pub(crate) fn new(rules: Arc<Rules>, setup: &Setup) -> Self {
        let mut well = Well::new(rules, setup);
        let timing = match well.rules.nes.clone() {
            Some(frames) => Timing::Nes(Nes::new(frames, &mut well)),
            None => Timing::Modern(Modern::new(setup.handling(), &mut well)),
        };
        let barrage = well.rules.barrage.as_ref().map(Schedule::new);
        Self {
            well,
            timing,
            barrage,
        }
    }

    fn falling(&self) -> Option<Falling> {
        if self.well.progress.is_over() {
            return None;
        }
        let piece = self.well.piece?;
        let mover = self.well.mover();
        let row_time = match &self.timing {
            Timing::Modern(modern) => modern.row_time(&self.well),
            Timing::Nes(nes) => Some(nes.row_time(&self.well)),
        };
        let locks_at = match &self.timing {
            Timing::Modern(modern) => modern.locks_at(),
            Timing::Nes(_) => None,
        };
        Some(Falling {
            cells: mover.tiles(piece),
            landing: mover.tiles(mover.floor(piece)),
            anchor: piece.corner,
            facing: piece.facing,
            row_time,
            locks_at,
        })
    }
}

impl Deadlines for Blocks {
    fn progress_mut(&mut self) -> &mut Progress {
        &mut self.well.progress
    }

    fn time_limit(&self) -> Option<Millis> {
        self.well.rules.time_limit()
    }

    fn due(&self) -> Option<Millis> {
        let timing_due = match &self.timing {
            Timing::Modern(modern) => modern.due(&self.well),
            Timing::Nes(nes) => Some(nes.due(&self.well)),
        };
        earliest(timing_due, self.barrage.as_ref().map(Schedule::due))
    }

    fn step(&mut self, events: &mut Sink<'_>) {
        if let Some(barrage) = &mut self.barrage
            && let Some(rows) = barrage.take(self.well.progress.time)
        {
            return self.well.receive(rows);
        }
        match &mut self.timing {
            Timing::Modern(modern) => modern.step(&mut self.well, events),
            Timing::Nes(nes) => nes.catch_up(&mut self.well, events),
        }
    }
}

impl Game for Blocks {
    fn advance(&mut self, to: Millis, events: &mut Sink<'_>) {
        deadline::run_until(self, to, events);
    }

    fn input(&mut self, input: Input, events: &mut Sink<'_>) -> Result<(), Refusal> {
        match input {
            Input::Move(..) => return Err(Refusal::WrongGame),
            Input::Rise(_) if !self.well.rules.imported => return Err(Refusal::WrongGame),
            _ if self.well.progress.is_over() => return Ok(()),
            Input::Rise(rise) => self.well.expect_rise(rise)?,
            Input::Resign => self.well.progress.end(Status::Lost, events),
            Input::Attack(rows) if self.well.rules.takes_attacks => self.well.receive(rows.into()),
            Input::Attack(_) => {}
            _ => match &mut self.timing {
                Timing::Modern(modern) => modern.input(input, &mut self.well, events),
                Timing::Nes(nes) => nes.input(input, &mut self.well, events),
            },
        }
        self.advance(self.well.progress.time, events);
        Ok(())
    }

    fn next_change(&self) -> Option<Millis> {
        deadline::next_change(self, self.well.progress)
    }

    fn visible(&self) -> Visible {
        Visible {
            progress: self.well.progress,
            board: self.well.board.clone(),
            falling: self.falling(),
            next: self.well.previews(),
            hold: self.well.held(),
            bag: self.well.bag(),
            packets: self.well.incoming.packets(),
            tally: crate::Tally::Blocks(self.well.tally),
        }
    }

    fn progress(&self) -> Progress {
        self.well.progress
    }
}
