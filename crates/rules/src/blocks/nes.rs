//! NES timing: everything counts frames, 60.0988 to a second.

use serde::{Deserialize, Serialize};

use super::well::Well;
use crate::read::{check_list, check_range, entry};
use crate::{Button, Event, Input, Millis, Pos, ReadError, Side, Sink};

const FRAMES: u64 = 600_988;
const PER_MILLIS: u64 = 10_000_000;

/// A soft drop steps when its count reaches this, and the count goes back to 1.
const SOFT_STEP: u8 = 3;

/// The `[nes]` table of a rules file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Frames {
    row_frames: Vec<u16>,
    das_frames: u16,
    repeat_frames: u16,
    first_wait_frames: u16,
    clear_frames: u16,
}

impl Frames {
    pub(super) fn check(&self) -> Result<(), ReadError> {
        check_list("row_frames", &self.row_frames, 1..=3600)?;
        check_range("das_frames", self.das_frames, 1..=3600)?;
        check_range("repeat_frames", self.repeat_frames, 1..=self.das_frames)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct SoftDrop {
    count: u8,
    steps: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Nes {
    frames: Frames,
    /// The last frame that has run.
    frame: u64,
    /// The frame of the next step down or, between pieces, of the next spawn.
    next_fall: u64,
    /// The held sides, in the order of pressing.
    held: Vec<Side>,
    das: u16,
    soft: Option<SoftDrop>,
}

impl Nes {
    pub(super) fn new(frames: Frames, well: &mut Well) -> Self {
        well.spawn(&mut |_, _| {});
        let mut nes = Self {
            frames,
            frame: 0,
            next_fall: 0,
            held: Vec::new(),
            das: 0,
            soft: None,
        };
        nes.next_fall = nes
            .row_frames(well)
            .max(nes.frames.first_wait_frames.into());
        nes
    }

    fn row_frames(&self, well: &Well) -> u64 {
        entry(&self.frames.row_frames, well.tally.level).into()
    }

    pub(super) fn row_time(&self, well: &Well) -> Millis {
        time_of(if self.soft.is_some() {
            1
        } else {
            self.row_frames(well)
        })
    }

    /// The next frame in which anything can happen.
    fn next_frame(&self, well: &Well) -> u64 {
        let counting = well.piece.is_some() && (self.soft.is_some() || !self.held.is_empty());
        if counting {
            self.frame + 1
        } else {
            self.next_fall
        }
    }

    pub(super) fn due(&self, well: &Well) -> Millis {
        time_of(self.next_frame(well))
    }

    /// Runs the next frame that matters: shift, then fall.
    pub(super) fn catch_up(&mut self, well: &mut Well, events: &mut Sink<'_>) {
        self.frame = self.next_frame(well);
        if well.piece.is_none() {
            well.spawn(events);
            self.next_fall = self.frame + self.row_frames(well);
            self.soft = self.soft.map(|_| SoftDrop::default());
            return;
        }
        if let Some(soft) = &mut self.soft {
            soft.count += 1;
            if soft.count == SOFT_STEP {
                (soft.count, soft.steps) = (1, soft.steps + 1);
                return self.fall(well, events);
            }
        } else if let Some(&side) = self.held.last() {
            self.das += 1;
            if self.das >= self.frames.das_frames {
                self.das = self.frames.das_frames - self.frames.repeat_frames;
                self.shift(side, well, events);
            }
        }
        if self.frame >= self.next_fall {
            self.fall(well, events);
        }
    }

    pub(super) fn input(&mut self, input: Input, well: &mut Well, events: &mut Sink<'_>) {
        let now = well.progress.time;
        self.frame = now.0 * FRAMES / PER_MILLIS;
        let in_play = well.piece.is_some();
        match input {
            Input::Press(Button::Shift(side)) => {
                self.press(side);
                if in_play && self.soft.is_none() {
                    self.das = 0;
                    self.shift(side, well, events);
                }
            }
            Input::Charged(side, ms) => {
                self.press(side);
                let held = if now == Millis::ZERO {
                    u64::from(ms) * FRAMES / PER_MILLIS
                } else {
                    0
                };
                self.das = (held as u16).min(self.frames.das_frames);
            }
            Input::Release(Button::Shift(side)) => self.held.retain(|&held| held != side),
            Input::Press(Button::Soft) => {
                self.soft = Some(SoftDrop::default());
                if in_play {
                    // Down ends the first piece's wait.
                    self.next_fall = self.next_fall.min(self.frame + self.row_frames(well));
                }
            }
            Input::Release(Button::Soft) => self.soft = None,
            Input::Step(side) if well.shift(side.step()) => well.tell(Event::Shifted, events),
            Input::Down if in_play => self.fall(well, events),
            Input::Turn(turn) if well.turn(turn, false).is_some() => {
                well.tell(Event::Turned, events);
            }
            _ => {}
        }
    }

    fn press(&mut self, side: Side) {
        self.held.retain(|&held| held != side);
        self.held.push(side);
    }

    /// A blocked shift charges the counter fully, which players use to slip under overhangs.
    fn shift(&mut self, side: Side, well: &mut Well, events: &mut Sink<'_>) {
        if well.shift(side.step()) {
            well.tell(Event::Shifted, events);
        } else {
            self.das = self.frames.das_frames;
        }
    }

    fn fall(&mut self, well: &mut Well, events: &mut Sink<'_>) {
        self.next_fall = self.frame + self.row_frames(well);
        if well.shift(Pos::DOWN) {
            return;
        }
        well.block_out(events);
        if well.progress.is_over() {
            return;
        }
        well.progress.earn(
            self.soft
                .map_or(0, |soft| soft.steps.saturating_sub(1))
                .into(),
        );
        let entry_delay = (10 + (well.bottom() as u64 + 2) / 4 * 2).min(18);
        let clear_delay = if well.lock(events) {
            self.frames.clear_frames
        } else {
            0
        };
        self.next_fall = self.frame + entry_delay + u64::from(clear_delay);
    }
}

fn time_of(frame: u64) -> Millis {
    Millis((frame * PER_MILLIS).div_ceil(FRAMES))
}
