//! Modern timing: gravity, soft drop, auto-shift and lock delay, to the millisecond.

use super::well::Well;
use crate::auto_shift::AutoShift;
use crate::deadline::earliest;
use crate::read::entry;
use crate::{Button, Event, GameKind, Handling, Input, Knob, Millis, Pos, Side, Sink, Turn};

const MICROS_PER_MILLI: u64 = 1000;
/// A hard drop earns this for each row, where a soft drop earns 1.
const HARD_DROP_POINTS: u64 = 2;

/// What changed the piece's place.
#[derive(Clone, Copy, PartialEq)]
enum Motion {
    /// The player shifted or turned it, which can spend a lock reset.
    Steered,
    /// It spawned, fell or was lowered.
    Vertical,
}

/// What the piece is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    /// The next piece enters then.
    Entering(Millis),
    /// The piece is in the air. It falls a row at this microsecond, which keeps fast gravity exact.
    Falling(u64),
    /// The piece is on the stack, and locks then.
    Resting(Millis),
    /// There is no gravity, and nothing moves it.
    Still,
}

/// What the piece has spent of its lock resets.
#[derive(Clone, Copy, Debug, Default)]
struct Resets {
    used: u32,
    lowest_row: i32,
    /// Moves count once it has touched the stack, or been kicked up, at its lowest row.
    counting: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Modern {
    phase: Phase,
    resets: Resets,
    auto_shift: AutoShift,
    soft_held: bool,
    soft_factor: u16,
    /// The DAS cut delay (DCD): auto-shift pauses for this long after a spawn or a turn.
    cut_delay: Millis,
    /// The shifts and turns pressed for this piece.
    presses: u32,
}

impl Modern {
    pub(super) fn new(handling: Handling, well: &mut Well) -> Self {
        let mut modern = Self {
            phase: Phase::Still,
            resets: Resets::default(),
            auto_shift: AutoShift::new(handling, GameKind::Blocks),
            soft_held: false,
            presses: 0,
            soft_factor: handling.get(Knob::Sdf, GameKind::Blocks),
            cut_delay: handling.get(Knob::Dcd, GameKind::Blocks).into(),
        };
        modern.spawn(well, &mut |_, _| {});
        modern
    }

    /// How long a row takes at present, if the piece falls by itself.
    pub(super) fn row_time(&self, well: &Well) -> Option<Millis> {
        let micros = self.row_micros(well)?;
        Some(Millis(micros / MICROS_PER_MILLI))
    }

    /// When the piece locks, if it rests on the stack.
    pub(super) fn locks_at(&self) -> Option<Millis> {
        match self.phase {
            Phase::Resting(at) => Some(at),
            Phase::Entering(_) | Phase::Falling(_) | Phase::Still => None,
        }
    }

    fn row_micros(&self, well: &Well) -> Option<u64> {
        let level = if well.rules.gravity {
            well.tally.level
        } else {
            1
        };
        let at_first = u64::from(entry(&well.rules.row_us, level - 1));
        let gravity = well.rules.policies.row_micros(at_first, well.progress.time);
        if self.soft_held {
            // A soft drop factor of 0 is instant.
            Some(gravity.checked_div(self.soft_factor.into()).unwrap_or(0))
        } else {
            well.rules.gravity.then_some(gravity)
        }
    }

    fn phase_due(&self) -> Option<Millis> {
        match self.phase {
            Phase::Entering(at) | Phase::Resting(at) => Some(at),
            Phase::Falling(micros) => Some(Millis(micros.div_ceil(MICROS_PER_MILLI))),
            Phase::Still => None,
        }
    }

    pub(super) fn due(&self, well: &Well) -> Option<Millis> {
        let shift_due = self.auto_shift.due(|side| well.can_shift(side.step()));
        earliest(self.phase_due(), shift_due)
    }

    /// A fall or a lock goes before a shift that is due at the same time.
    pub(super) fn step(&mut self, well: &mut Well, events: &mut Sink<'_>) {
        let now = well.progress.time;
        if self.phase_due().is_none_or(|due| due > now) {
            if let Some(side) = self.auto_shift.side() {
                self.auto_shift.shifted(now);
                self.repeat(side, well, events);
            }
            return;
        }
        match self.phase {
            Phase::Entering(_) => self.spawn(well, events),
            Phase::Falling(micros) => {
                well.shift(Pos::DOWN);
                if self.soft_held {
                    well.progress.earn(1);
                }
                self.phase = self.falling_from(micros, well);
                self.settle(well, Motion::Vertical);
            }
            Phase::Resting(_) | Phase::Still => {
                well.emit(Event::TimedOut, events);
                self.lock(well, events);
            }
        }
    }

    pub(super) fn input(&mut self, input: Input, well: &mut Well, events: &mut Sink<'_>) {
        self.auto_shift.input(input, well.progress.time);
        let steers = matches!(
            input,
            Input::Press(Button::Shift(_)) | Input::Step(_) | Input::Wall(_) | Input::Turn(_)
        );
        self.presses += u32::from(steers);
        match input {
            Input::Press(Button::Soft) => self.hold_soft(true, well),
            Input::Release(Button::Soft) if self.soft_held => self.hold_soft(false, well),
            Input::Tune(Knob::Dcd, ms) => self.cut_delay = ms.into(),
            Input::Tune(Knob::Sdf, factor) => self.soft_factor = factor,
            _ if well.piece.is_none() => {}
            Input::Press(Button::Shift(side)) | Input::Step(side) => {
                let moved = well.shift(side.step());
                if moved {
                    self.after_shift(well, events);
                }
            }
            Input::Wall(side) => {
                let columns = well.slide(side.step());
                if columns > 0 {
                    self.after_shift(well, events);
                }
            }
            Input::Down => {
                let rows = u32::from(well.shift(Pos::DOWN));
                self.after_lowering(rows, well);
            }
            Input::Floor => {
                let rows = well.slide(Pos::DOWN);
                self.after_lowering(rows, well);
            }
            Input::Turn(turn) => self.turn(turn, well, events),
            Input::Hold => self.hold(well, events),
            Input::HardDrop => self.hard_drop(well, events),
            _ => {}
        }
    }

    fn hold(&mut self, well: &mut Well, events: &mut Sink<'_>) {
        if well.swap_hold(events) {
            self.begin_piece(well, events);
        }
    }

    fn hard_drop(&mut self, well: &mut Well, events: &mut Sink<'_>) {
        let rows = well.slide(Pos::DOWN);
        let Some(piece) = well.piece else {
            return;
        };
        well.progress.earn(HARD_DROP_POINTS * u64::from(rows));
        if well.is_straight_drop() && !well.rules.imported {
            well.emit(Event::Steered(self.presses), events);
        }
        well.emit(Event::Dropped(well.mover().tiles(piece), rows), events);
        self.lock(well, events);
    }

    fn hold_soft(&mut self, held: bool, well: &mut Well) {
        self.soft_held = held;
        if well.can_shift(Pos::DOWN) {
            let micros = well.progress.time.0 * MICROS_PER_MILLI;
            self.phase = if held {
                Phase::Falling(micros)
            } else {
                self.falling_from(micros, well)
            };
        }
    }

    fn falling_from(&self, micros: u64, well: &Well) -> Phase {
        self.row_micros(well)
            .map_or(Phase::Still, |row| Phase::Falling(micros + row))
    }

    /// An instant slide costs one reset, and stops over a gap if the soft drop is instant too.
    fn repeat(&mut self, side: Side, well: &mut Well, events: &mut Sink<'_>) {
        let drops_at_once = self.row_micros(well) == Some(0);
        while well.shift(side.step()) {
            if !self.auto_shift.is_instant() || (drops_at_once && well.can_shift(Pos::DOWN)) {
                break;
            }
        }
        self.after_shift(well, events);
    }

    fn after_shift(&mut self, well: &Well, events: &mut Sink<'_>) {
        well.emit(Event::Shifted, events);
        self.settle(well, Motion::Steered);
    }

    fn after_lowering(&mut self, rows: u32, well: &mut Well) {
        if rows > 0 {
            well.progress.earn(rows.into());
            self.settle(well, Motion::Vertical);
        }
    }

    fn turn(&mut self, turn: Turn, well: &mut Well, events: &mut Sink<'_>) {
        // Without this, upward kicks could keep a piece in the air for ever.
        let may_climb = !well.rules.gravity || self.resets.used <= well.rules.lock_resets.into();
        if let Some(kick) = well.turn(turn, may_climb) {
            self.resets.counting |= kick.y > 0;
            self.auto_shift.cut(well.progress.time + self.cut_delay);
            well.emit(Event::Turned, events);
            self.settle(well, Motion::Steered);
        }
    }

    /// Finds the phase after the piece has changed place.
    fn settle(&mut self, well: &Well, motion: Motion) {
        let now = well.progress.time;
        let bottom = well.bottom();
        if bottom < self.resets.lowest_row {
            self.resets = Resets {
                used: 0,
                lowest_row: bottom,
                counting: false,
            };
        } else if motion == Motion::Steered && self.resets.counting {
            self.resets.used += 1;
        }
        if well.can_shift(Pos::DOWN) {
            if !matches!(self.phase, Phase::Falling(_)) {
                self.phase = self.falling_from(now.0 * MICROS_PER_MILLI, well);
            }
        } else if well.rules.gravity {
            // The last reset still buys its delay, but a landing after it gets none.
            let landed_again = motion == Motion::Vertical && self.resets.counting;
            let spent = self.resets.used + u32::from(landed_again) > well.rules.lock_resets.into();
            let delay = if spent { 0 } else { well.rules.lock_delay_ms };
            self.phase = Phase::Resting(now + delay.into());
            self.resets.counting = true;
        } else {
            self.phase = Phase::Still;
        }
    }

    fn lock(&mut self, well: &mut Well, events: &mut Sink<'_>) {
        let cleared = well.lock(events);
        let mut delay = Millis::from(well.rules.entry_delay_ms);
        if cleared {
            delay += well.rules.clear_delay_ms.into();
        }
        self.phase = Phase::Entering(well.progress.time + delay);
    }

    fn spawn(&mut self, well: &mut Well, events: &mut Sink<'_>) {
        well.spawn(events);
        self.begin_piece(well, events);
    }

    fn begin_piece(&mut self, well: &mut Well, events: &mut Sink<'_>) {
        well.block_out(events);
        self.auto_shift.cut(well.progress.time + self.cut_delay);
        self.presses = 0;
        self.resets.lowest_row = i32::MAX;
        self.phase = Phase::Still;
        self.settle(well, Motion::Vertical);
    }
}
