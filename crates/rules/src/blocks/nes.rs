//! NES timing: everything counts frames, 60.0988 to a second.

use serde::{Deserialize, Serialize};

use super::well::Well;
use crate::read::{check_list, check_range, entry};
use crate::{Button, Event, Input, Millis, Pos, ReadError, Side, Sink};

/// The frame rate is this many frames in [`PER_MILLIS`] milliseconds.
const FRAMES: u64 = 600_988;
const PER_MILLIS: u64 = 10_000_000;

/// A soft drop steps when its count reaches this, and the count goes back to 1.
const SOFT_STEP: u8 = 3;

/// How a soft drop and the side keys get along.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SoftDropRule {
    /// The soft drop goes on, and the side keys wait until it is released. A file of version 1
    /// has no key for this, and means it.
    #[default]
    BlocksShifts,
    /// As on the NES, Left or Right ends a soft drop, and none can start while one is held.
    EndsOnShift,
}

impl SoftDropRule {
    fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

/// The `[nes]` table of a rules file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Frames {
    row_frames: Vec<u16>,
    das_frames: u16,
    repeat_frames: u16,
    first_wait_frames: u16,
    clear_frames: u16,
    #[serde(default, skip_serializing_if = "SoftDropRule::is_default")]
    soft_drop: SoftDropRule,
}

impl Frames {
    /// These frames without what a file of version 1 cannot say.
    pub(super) fn in_version_1(&self) -> Self {
        Self {
            soft_drop: SoftDropRule::default(),
            ..self.clone()
        }
    }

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
    /// The DAS counter: the frames for which a side has been held.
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
        let first_wait = u64::from(nes.frames.first_wait_frames);
        nes.next_fall = nes.row_frames(well).max(first_wait);
        nes
    }

    fn row_frames(&self, well: &Well) -> u64 {
        entry(&self.frames.row_frames, well.tally.level).into()
    }

    pub(super) fn row_time(&self, well: &Well) -> Millis {
        if self.soft.is_some() {
            time_of(1)
        } else {
            time_of(self.row_frames(well))
        }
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
            if let Some(soft) = &mut self.soft {
                *soft = SoftDrop::default();
            }
            return;
        }
        if let Some(soft) = &mut self.soft {
            soft.count += 1;
            if soft.count == SOFT_STEP {
                soft.count = 1;
                soft.steps += 1;
                self.fall(well, events);
                return;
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
        self.frame = frames_in(now);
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
                // Later in the game a head start would be a way round the DAS.
                let held = if now == Millis::ZERO {
                    frames_in(ms.into())
                } else {
                    0
                };
                self.das = (held as u16).min(self.frames.das_frames);
            }
            Input::Release(Button::Shift(side)) => self.held.retain(|&held| held != side),
            Input::Press(Button::Soft) if self.shifts_end_soft_drop() && !self.held.is_empty() => {}
            Input::Press(Button::Soft) => {
                self.soft = Some(SoftDrop::default());
                if in_play {
                    // Down ends the first piece's wait.
                    self.next_fall = self.next_fall.min(self.frame + self.row_frames(well));
                }
            }
            Input::Release(Button::Soft) => self.soft = None,
            Input::Step(side) => {
                self.interrupt_soft_drop();
                let moved = well.shift(side.step());
                if moved {
                    well.emit(Event::Shifted, events);
                }
            }
            Input::Down if in_play => self.fall(well, events),
            Input::Turn(turn) => {
                let kick = well.turn(turn, false);
                if kick.is_some() {
                    well.emit(Event::Turned, events);
                }
            }
            _ => {}
        }
    }

    fn press(&mut self, side: Side) {
        self.held.retain(|&held| held != side);
        self.held.push(side);
        self.interrupt_soft_drop();
    }

    fn shifts_end_soft_drop(&self) -> bool {
        self.frames.soft_drop == SoftDropRule::EndsOnShift
    }

    fn interrupt_soft_drop(&mut self) {
        if self.shifts_end_soft_drop() {
            self.soft = None;
        }
    }

    /// A blocked shift charges the counter fully, which players use to slip under overhangs.
    fn shift(&mut self, side: Side, well: &mut Well, events: &mut Sink<'_>) {
        if well.shift(side.step()) {
            well.emit(Event::Shifted, events);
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
        if let Some(soft) = self.soft {
            // The last step locks the piece, and earns nothing.
            well.progress.earn(soft.steps.saturating_sub(1).into());
        }
        self.next_fall = self.frame + entry_frames(well.bottom() as u64);
        let cleared = well.lock(events);
        if cleared {
            self.next_fall += u64::from(self.frames.clear_frames);
        }
    }
}

/// The entry delay (ARE) after a lock in a row: 10 frames in the bottom two rows, and 2 more for
/// each 4 rows above, up to 18.
fn entry_frames(row: u64) -> u64 {
    (10 + (row + 2) / 4 * 2).min(18)
}

/// The whole frames in a time.
fn frames_in(time: Millis) -> u64 {
    time.0 * FRAMES / PER_MILLIS
}

/// The first millisecond at or after a frame.
fn time_of(frame: u64) -> Millis {
    Millis((frame * PER_MILLIS).div_ceil(FRAMES))
}
