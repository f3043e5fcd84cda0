//! Modern timing: gravity, soft drop, auto-shift and lock delay, to the millisecond.

use super::well::Well;
use crate::auto_shift::AutoShift;
use crate::deadline::earliest;
use crate::read::entry;
use crate::{Button, Event, GameKind, Handling, Input, Knob, Millis, Pos, Side, Sink, Turn};

/// What the piece is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    /// The next piece enters then.
    Entering(Millis),
    /// In the air. It falls a row at this microsecond, which keeps fast gravity exact.
    Falling(u64),
    /// On the stack. It locks then.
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
    cut_delay: Millis,
    /// The shifts and turns pressed for this piece, unless it has been soft-dropped.
    presses: Option<u32>,
}

impl Modern {
    pub(super) fn new(handling: Handling, well: &mut Well) -> Self {
        let mut modern = Self {
            phase: Phase::Still,
            resets: Resets::default(),
            auto_shift: AutoShift::new(handling, GameKind::Blocks),
            soft_held: false,
            presses: None,
            soft_factor: handling.get(Knob::Sdf, GameKind::Blocks),
            cut_delay: handling.get(Knob::Dcd, GameKind::Blocks).into(),
        };
        modern.spawn(well, &mut |_, _| {});
        modern
    }

    /// The time that a row takes and the time of the lock, as far as each applies.
    pub(super) fn outlook(&self, well: &Well) -> (Option<Millis>, Option<Millis>) {
        let locks_at = if let Phase::Resting(at) = self.phase {
            Some(at)
        } else {
            None
        };
        (
            self.row_micros(well).map(|micros| Millis(micros / 1000)),
            locks_at,
        )
    }

    fn row_micros(&self, well: &Well) -> Option<u64> {
        let level = if well.rules.gravity {
            well.tally.level
        } else {
            1
        };
        let gravity = u64::from(entry(&well.rules.row_us, level - 1));
        if self.soft_held {
            Some(gravity.checked_div(self.soft_factor.into()).unwrap_or(0))
        } else {
            well.rules.gravity.then_some(gravity)
        }
    }

    fn phase_due(&self) -> Option<Millis> {
        match self.phase {
            Phase::Entering(at) | Phase::Resting(at) => Some(at),
            Phase::Falling(micros) => Some(Millis(micros.div_ceil(1000))),
            Phase::Still => None,
        }
    }

    pub(super) fn due(&self, well: &Well) -> Option<Millis> {
        earliest(
            self.phase_due(),
            self.auto_shift.due(|side| well.can_shift(side.step())),
        )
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
                well.progress.earn(self.soft_held.into());
                self.phase = self.falling_from(micros, well);
                self.settle(well, false);
            }
            Phase::Resting(_) | Phase::Still => {
                well.tell(Event::TimedOut, events);
                self.lock(well, events);
            }
        }
    }

    pub(super) fn input(&mut self, input: Input, well: &mut Well, events: &mut Sink<'_>) {
        self.auto_shift.input(input, well.progress.time);
        self.presses = match input {
            Input::Press(Button::Soft) | Input::Down | Input::Floor => None,
            Input::Press(_) | Input::Step(_) | Input::Wall(_) | Input::Turn(_) => {
                self.presses.map(|presses| presses + 1)
            }
            _ => self.presses,
        };
        match input {
            Input::Press(Button::Soft) => self.hold_soft(true, well),
            Input::Release(Button::Soft) if self.soft_held => self.hold_soft(false, well),
            Input::Tune(Knob::Dcd, ms) => self.cut_delay = ms.into(),
            Input::Tune(Knob::Sdf, factor) => self.soft_factor = factor,
            _ if well.piece.is_none() => {}
            Input::Press(Button::Shift(side)) | Input::Step(side) => {
                let moved = well.shift(side.step());
                self.shifted(moved, well, events);
            }
            Input::Wall(side) => self.shifted(well.slide(side.step()) > 0, well, events),
            Input::Down => self.lowered(well.shift(Pos::DOWN).into(), well),
            Input::Floor => self.lowered(well.slide(Pos::DOWN), well),
            Input::Turn(turn) => self.turn(turn, well, events),
            Input::Hold if well.swap_hold(events) => self.begin_piece(well, events),
            Input::HardDrop => {
                let rows = well.slide(Pos::DOWN);
                well.progress.earn(2 * u64::from(rows));
                let cells = well
                    .piece
                    .map(|piece| well.mover().tiles(piece))
                    .unwrap_or_default();
                if let Some(presses) = self.presses {
                    well.tell(Event::Steered(presses), events);
                }
                well.tell(Event::Dropped(cells, rows), events);
                self.lock(well, events);
            }
            _ => {}
        }
    }

    fn hold_soft(&mut self, held: bool, well: &mut Well) {
        self.soft_held = held;
        if well.can_shift(Pos::DOWN) {
            let micros = well.progress.time.0 * 1000;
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
        let sinks = self.row_micros(well) == Some(0);
        while well.shift(side.step())
            && self.auto_shift.is_instant()
            && !(sinks && well.can_shift(Pos::DOWN))
        {}
        self.shifted(true, well, events);
    }

    fn shifted(&mut self, moved: bool, well: &Well, events: &mut Sink<'_>) {
        if moved {
            well.tell(Event::Shifted, events);
            self.settle(well, true);
        }
    }

    fn lowered(&mut self, rows: u32, well: &mut Well) {
        if rows > 0 {
            well.progress.earn(rows.into());
            self.settle(well, false);
        }
    }

    fn turn(&mut self, turn: Turn, well: &mut Well, events: &mut Sink<'_>) {
        // Without this, upward kicks could keep a piece in the air for ever.
        let may_climb = !well.rules.gravity || self.resets.used <= well.rules.lock_resets.into();
        if let Some(kick) = well.turn(turn, may_climb) {
            self.resets.counting |= kick.y > 0;
            self.auto_shift.cut(well.progress.time + self.cut_delay);
            well.tell(Event::Turned, events);
            self.settle(well, true);
        }
    }

    /// Finds the phase after the piece has changed place. `by_player` is a shift or a turn.
    fn settle(&mut self, well: &Well, by_player: bool) {
        let (now, bottom) = (well.progress.time, well.bottom());
        if bottom < self.resets.lowest_row {
            self.resets = Resets {
                used: 0,
                lowest_row: bottom,
                counting: false,
            };
        } else if by_player && self.resets.counting {
            self.resets.used += 1;
        }
        if well.can_shift(Pos::DOWN) {
            if !matches!(self.phase, Phase::Falling(_)) {
                self.phase = self.falling_from(now.0 * 1000, well);
            }
        } else if well.rules.gravity {
            // The last reset still buys its delay, but a landing after it gets none.
            let landed_again = !by_player && self.resets.counting;
            let spent = self.resets.used + u32::from(landed_again) > well.rules.lock_resets.into();
            let delay = if spent { 0 } else { well.rules.lock_delay_ms };
            self.phase = Phase::Resting(now + delay.into());
            self.resets.counting = true;
        } else {
            self.phase = Phase::Still;
        }
    }

    fn lock(&mut self, well: &mut Well, events: &mut Sink<'_>) {
        let clear_delay = if well.lock(events) {
            well.rules.clear_delay_ms
        } else {
            0
        };
        let delay = Millis::from(well.rules.entry_delay_ms) + clear_delay.into();
        self.phase = Phase::Entering(well.progress.time + delay);
    }

    fn spawn(&mut self, well: &mut Well, events: &mut Sink<'_>) {
        well.spawn(events);
        self.begin_piece(well, events);
    }

    fn begin_piece(&mut self, well: &mut Well, events: &mut Sink<'_>) {
        well.block_out(events);
        self.auto_shift.cut(well.progress.time + self.cut_delay);
        self.presses = (!self.soft_held).then_some(0);
        self.resets.lowest_row = i32::MAX;
        self.phase = Phase::Still;
        self.settle(well, false);
    }
}
