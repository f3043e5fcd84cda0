//! One finger on the glass: drag to shift or lower, flick to drop or hold, tap to turn.

use tilefall_draw::Point;
use tilefall_rules::Millis;

use crate::settings::Action;
use crate::ui::Look;
use crate::{Pointer, Touch};

const LONGEST_TAP: Millis = Millis(300);
/// A flick covers this many tiles, and is over within this time.
const FLICK: (f32, Millis) = (2.0, Millis(260));

pub(super) struct Gesture {
    /// Where the finger was at the last step.
    anchor: Point,
    /// Where and when it began, or last moved the piece sideways.
    stroke: (Point, Millis),
    has_strayed: bool,
}

impl Gesture {
    pub(super) fn new(at: Point, now: Millis) -> Self {
        Self {
            anchor: at,
            stroke: (at, now),
            has_strayed: false,
        }
    }

    pub(super) fn follow(
        &mut self,
        Pointer { touch, at, .. }: Pointer,
        tile: f32,
        look: &Look,
    ) -> Vec<Action> {
        let (dx, dy) = ((at.x - self.anchor.x) / tile, (at.y - self.anchor.y) / tile);
        let (fall, took) = ((at.y - self.stroke.0.y) / tile, look.now - self.stroke.1);
        self.has_strayed |= dx.hypot(dy) > 0.5;
        match touch {
            Touch::Move if dx.abs() >= 1.0 && dx.abs() > dy.abs() => {
                self.anchor = Point {
                    x: self.anchor.x + dx.trunc() * tile,
                    y: at.y,
                };
                self.stroke = (at, look.now);
                vec![
                    if dx < 0.0 {
                        Action::Left
                    } else {
                        Action::Right
                    };
                    dx.abs() as usize
                ]
            }
            Touch::Move if dy >= 1.0 => {
                self.anchor = Point {
                    x: at.x,
                    y: self.anchor.y + dy.trunc() * tile,
                };
                vec![Action::Soft; dy as usize]
            }
            Touch::Move if fall.abs() < 0.5 && self.has_strayed => {
                // A finger that rests after a shift can still flick.
                self.stroke.1 = look.now;
                vec![]
            }
            Touch::Up if fall >= FLICK.0 && took <= FLICK.1 => vec![Action::Hard],
            Touch::Up if fall <= -FLICK.0 => vec![Action::Hold],
            Touch::Up if !self.has_strayed && took <= LONGEST_TAP => {
                vec![if at.x < look.scene.content.centre().x {
                    Action::Ccw
                } else {
                    Action::Cw
                }]
            }
            _ => vec![],
        }
    }
}
