//! One finger on the glass: drag to shift or lower, flick to drop or hold, tap to turn.
//!
//! Places are in tiles, from the middle of the board.

use tilefall_client::Action;
use tilefall_draw::Point;
use tilefall_rules::Millis;
use tilefall_ui::{Phase, Pointer};

const LONGEST_TAP: Millis = Millis(300);
/// A flick covers this many tiles, and a downward one is over within this time.
const FLICK_TILES: f32 = 2.0;
const LONGEST_FLICK: Millis = Millis(260);
/// A finger that has moved this many tiles makes no tap.
const STRAY: f32 = 0.5;

pub(super) struct Gesture {
    pub(super) finger: u32,
    /// Where the finger was at the last step.
    anchor: Point,
    /// Where and when it came down, or last moved the piece sideways.
    stroke_start: Point,
    stroke_time: Millis,
    has_strayed: bool,
}

impl Gesture {
    pub(super) fn new(finger: u32, at: Point, now: Millis) -> Self {
        Self {
            finger,
            anchor: at,
            stroke_start: at,
            stroke_time: now,
            has_strayed: false,
        }
    }

    /// The taps that the finger's latest move or lift stands for.
    pub(super) fn follow(&mut self, pointer: Pointer, now: Millis) -> Vec<Action> {
        let at = pointer.at;
        let across = at.x - self.anchor.x;
        let down = at.y - self.anchor.y;
        let fall = at.y - self.stroke_start.y;
        let duration = now - self.stroke_time;
        self.has_strayed |= across.hypot(down) > STRAY;
        match pointer.phase {
            Phase::Move if across.abs() >= 1.0 && across.abs() > down.abs() => {
                self.anchor = Point {
                    x: self.anchor.x + across.trunc(),
                    y: at.y,
                };
                self.stroke_start = at;
                self.stroke_time = now;
                let action = if across < 0.0 {
                    Action::Left
                } else {
                    Action::Right
                };
                vec![action; across.abs() as usize]
            }
            Phase::Move if down >= 1.0 => {
                self.anchor = Point {
                    x: at.x,
                    y: self.anchor.y + down.trunc(),
                };
                vec![Action::Soft; down as usize]
            }
            Phase::Move if fall.abs() < STRAY && self.has_strayed => {
                // A finger that rests after a shift can still flick.
                self.stroke_time = now;
                Vec::new()
            }
            Phase::Up if fall >= FLICK_TILES && duration <= LONGEST_FLICK => vec![Action::Hard],
            Phase::Up if fall <= -FLICK_TILES => vec![Action::Hold],
            Phase::Up if !self.has_strayed && duration <= LONGEST_TAP => {
                vec![if at.x < 0.0 { Action::Ccw } else { Action::Cw }]
            }
            _ => Vec::new(),
        }
    }
}
