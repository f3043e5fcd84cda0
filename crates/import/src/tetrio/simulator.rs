//! TETR.IO's timing, frame by frame. Where the piece can go is left to our own rules.

use tilefall_rules::{Event as GameEvent, Input, Millis, Pos, Side, Turn};

use super::file::{Event, Key, KeyEvent, TimedEvent};
use super::garbage::GarbageQueue;
use super::gravity::Gravity;
use super::options::{Options, millis};
use super::shift::AutoShift;
use crate::builder::ReplayBuilder;

/// The soft drop factor that stands for an instant one, and its rows a frame.
const INSTANT_SDF: f64 = 41.0;
const INSTANT_SOFT_DROP: f64 = 400.0;
/// After a lock by the timer, a hard drop is ignored for so many falls.
const SAFE_LOCK: u32 = 7;
/// With so many more turns than it has lock resets, a piece is pulled down.
const SPARE_TURNS: u32 = 15;
const MOST_MOVE_RESETS: u32 = 31;
const MOST_TURN_RESETS: u32 = 63;
/// A height is kept from being a whole number by this much.
const HAIR: f64 = 0.000_001;

/// What TETR.IO knows of the piece, beyond its cells.
#[derive(Default)]
struct Piece {
    /// Rows from the top of the board, buffer included. The top of its box is at the next whole row.
    y: f64,
    lowest_row: f64,
    lock_timer: f64,
    move_resets: u32,
    turn_resets: u32,
    is_against_wall: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LockedBy {
    HardDrop,
    Timer,
}

pub(super) struct Simulator<'a> {
    options: &'a Options,
    game: &'a mut ReplayBuilder,
    garbage: GarbageQueue<'a>,
    gravity: Gravity<'a>,
    auto_shift: AutoShift,
    piece: Piece,
    frame: u32,
    /// The part of this frame that has passed.
    subframe: f64,
    is_soft_dropping: bool,
    safe_lock: u32,
}

impl<'a> Simulator<'a> {
    pub(super) fn new(
        options: &'a Options,
        game: &'a mut ReplayBuilder,
        garbage: GarbageQueue<'a>,
    ) -> Self {
        let mut simulator = Self {
            options,
            game,
            garbage,
            gravity: Gravity::new(options),
            auto_shift: AutoShift::new(options.handling),
            piece: Piece::default(),
            frame: 0,
            subframe: 0.0,
            is_soft_dropping: false,
            safe_lock: 0,
        };
        simulator.begin_piece();
        simulator
    }

    pub(super) fn run(&mut self, events: &[TimedEvent], last_frame: u32) {
        for TimedEvent { frame, event } in events {
            self.run_to_frame(last_frame.min(*frame));
            if self.game.is_over() {
                return;
            }
            self.on_event(event);
        }
        self.run_to_frame(last_frame);
    }

    fn run_to_frame(&mut self, frame: u32) {
        while self.frame < frame && !self.game.is_over() {
            self.frame += 1;
            self.game.run_to(Millis(millis(self.frame.into())));
            self.run_to_subframe(1.0);
            self.subframe = 0.0;
            self.gravity.on_frame(self.frame);
        }
    }

    fn run_to_subframe(&mut self, subframe: f64) {
        let frames = subframe - self.subframe;
        if frames <= 0.0 {
            return;
        }
        self.subframe = subframe;
        let steps = self.auto_shift.advance(frames);
        for _ in 0..steps {
            if !self.shift(self.auto_shift.side()) {
                break;
            }
        }
        self.fall(frames);
    }

    fn on_event(&mut self, event: &Event) {
        match *event {
            Event::KeyDown(key) => {
                self.run_to_subframe(key.subframe.min(1.0));
                self.on_key_down(key);
            }
            Event::KeyUp(key) => {
                self.run_to_subframe(key.subframe.min(1.0));
                self.on_key_up(key.key);
            }
            Event::Garbage(attack) => {
                let rows = self.garbage.receive(attack);
                if rows > 0 {
                    self.game.input(Input::Attack(rows));
                }
            }
            Event::Confirm(id) => self.garbage.confirm(id, self.frame),
        }
    }

    fn on_key_down(&mut self, event: KeyEvent) {
        match event.key {
            Key::MoveLeft => self.press(Side::Left, event.hoisted),
            Key::MoveRight => self.press(Side::Right, event.hoisted),
            Key::SoftDrop => self.is_soft_dropping = true,
            Key::HardDrop if self.options.allow_harddrop && self.safe_lock == 0 => {
                self.lock(LockedBy::HardDrop);
            }
            Key::RotateCw => self.turn(Turn::Clockwise),
            Key::RotateCcw => self.turn(Turn::Anticlockwise),
            Key::Rotate180 => self.turn(Turn::Half),
            Key::Hold => {
                if self.game.input(Input::Hold).contains(&GameEvent::Held) {
                    self.begin_piece();
                }
            }
            Key::HardDrop | Key::Undo | Key::Other => {}
        }
    }

    fn on_key_up(&mut self, key: Key) {
        match key {
            Key::MoveLeft => self.auto_shift.release(Side::Left),
            Key::MoveRight => self.auto_shift.release(Side::Right),
            Key::SoftDrop => self.is_soft_dropping = false,
            _ => {}
        }
    }

    fn press(&mut self, side: Side, is_hoisted: bool) {
        self.auto_shift.press(side, is_hoisted);
        self.shift(side);
    }

    /// The top left corner of the piece's box, in our own coordinates.
    fn anchor(&self) -> Pos {
        self.game
            .piece()
            .map_or(Pos::default(), |piece| piece.anchor)
    }

    fn begin_piece(&mut self) {
        if self.piece.is_against_wall {
            self.auto_shift.cut();
        }
        let row = f64::from(self.game.visible().board.height() - 1 - self.anchor().y);
        self.piece = Piece {
            y: row - 0.04,
            lowest_row: row,
            ..Piece::default()
        };
        self.drop_if_instant();
    }

    /// Returns whether the piece had room.
    fn shift(&mut self, side: Side) -> bool {
        self.piece.is_against_wall = !self.game.can_shift(side.step());
        if self.piece.is_against_wall {
            return false;
        }
        self.game.input(Input::Step(side));
        self.spend_move_reset();
        self.drop_if_instant();
        true
    }

    fn turn(&mut self, turn: Turn) {
        let before = self.anchor();
        if !self
            .game
            .input(Input::Turn(turn))
            .contains(&GameEvent::Turned)
        {
            return;
        }
        let kick = self.anchor() - before;
        if kick != Pos::default() {
            if self.turns_too_many() == 0 {
                self.piece.y = self.piece.y.floor() + 0.1;
            }
            self.piece.y -= f64::from(kick.y);
        }
        self.piece.turn_resets = MOST_TURN_RESETS.min(self.piece.turn_resets + 1);
        self.spend_move_reset();
        if self.piece.is_against_wall {
            self.auto_shift.cut();
        }
    }

    fn spend_move_reset(&mut self) {
        self.piece.move_resets = MOST_MOVE_RESETS.min(self.piece.move_resets + 1);
        if !self.has_spent_resets() {
            self.piece.lock_timer = 0.0;
        }
    }

    fn has_spent_resets(&self) -> bool {
        self.piece.move_resets >= self.options.lockresets
    }

    fn turns_too_many(&self) -> u32 {
        let allowed = self.options.lockresets.saturating_add(SPARE_TURNS);
        self.piece.turn_resets.saturating_sub(allowed)
    }

    /// From version 17 on, a piece that falls fast enough does not fly over a gap.
    fn drop_if_instant(&mut self) {
        let options = self.options;
        let handling = options.handling;
        let height = f64::from(options.boardheight);
        let gravity = self.gravity.rows_a_frame;
        let by_gravity = gravity > height && options.gravitymay20g;
        let has_fast_soft_drop = handling.sdf == INSTANT_SDF || gravity * handling.sdf > height;
        let is_instant = if self.is_soft_dropping {
            has_fast_soft_drop && (handling.may20g || by_gravity)
        } else {
            by_gravity
        };
        if is_instant && options.version >= 17 {
            while self.step_down(1.0) {}
        }
    }

    fn distance(&self, frames: f64) -> f64 {
        let sdf = self.options.handling.sdf;
        let by_gravity = self.gravity.rows_a_frame * frames;
        let by_keys = match self.is_soft_dropping {
            false => by_gravity,
            true if sdf == INSTANT_SDF => INSTANT_SOFT_DROP * frames,
            true => (by_gravity * sdf).max(0.05 * sdf),
        };
        by_keys + 0.5 * frames * f64::from(self.turns_too_many())
    }

    fn fall(&mut self, frames: f64) {
        self.safe_lock = self.safe_lock.saturating_sub(1);
        if self.has_spent_resets() && !self.game.can_shift(Pos::DOWN) {
            return self.lock(LockedBy::Timer);
        }
        let mut distance = self.distance(frames);
        while distance > 0.0 {
            let step = distance.min(1.0);
            if !self.step_down(step) {
                self.piece.lock_timer += frames;
                if self.piece.lock_timer > self.options.locktime || self.has_spent_resets() {
                    self.lock(LockedBy::Timer);
                }
                return;
            }
            distance -= step;
        }
    }

    /// Lowers the piece by at most a row, and returns whether it had a whole row of room.
    fn step_down(&mut self, rows: f64) -> bool {
        if !self.game.can_shift(Pos::DOWN) {
            return false;
        }
        let mut y = ((self.piece.y + rows) * 1e6).round() / 1e6;
        if y.fract() == 0.0 {
            y += HAIR;
        }
        if y.ceil() > self.piece.y.ceil() {
            self.game.input(Input::Down);
        }
        self.piece.y = y;
        if y > self.piece.lowest_row {
            self.piece.lowest_row = y.ceil();
            self.piece.move_resets = 0;
            self.piece.turn_resets = 0;
        }
        true
    }

    fn lock(&mut self, by: LockedBy) {
        let mut frame = self.frame;
        if by == LockedBy::Timer {
            frame = frame.saturating_sub(1);
            if self.options.handling.safelock {
                self.safe_lock = SAFE_LOCK;
            }
        }
        if self.game.would_clear() {
            self.lock_and_attack();
        } else {
            let rises = self.garbage.rise(frame);
            self.game.lock(&rises);
        }
        self.begin_piece();
    }

    fn lock_and_attack(&mut self) {
        let incoming = self.game.tally().incoming;
        for event in self.game.lock(&[]) {
            if let GameEvent::Sent(rows) = event {
                self.garbage.send(rows);
            }
        }
        let tally = self.game.tally();
        self.garbage.cancel(incoming - tally.incoming);
        self.gravity.on_lines(tally.lines);
    }
}
