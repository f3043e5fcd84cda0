//! The layer above the cells' effects: particles, flourishes, attacks in flight, and the give of the
//! board. None of it tells the player anything that is not shown elsewhere.

use std::f32::consts::PI;

use tilefall_draw::Sprite;
use tilefall_rules::Millis;

use crate::motion::particles::{Emitter, Spot, Spray};
use crate::motion::span::Span;

/// Flashes that begin this far apart are never more than three in a second.
const FLASH_GAP: Millis = Millis(340);
const RECOIL_TIME: Millis = Millis(260);
/// An attack's flight, and its burst on the target.
const VOLLEY_TIME: Millis = Millis(640);
/// A board of any size then costs a frame only so much.
const MAX_EMITTERS: usize = 120;

/// What marks a feat, on the scale of the whole board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Feat {
    /// A beam through so many rows, and out of both walls.
    Quad { rows: u32 },
    /// Rings that spread from the piece.
    Spin,
    /// Light that rises through the board, and the words of this message.
    EmptyBoard(&'static str),
    /// A shock wave, as a long B2B is released.
    Surge,
    /// A ring, and the step's number where it popped.
    Chain { step: u32 },
}

impl Feat {
    fn length(self) -> Millis {
        Millis(match self {
            Self::Quad { .. } => 520,
            Self::Spin | Self::Surge => 600,
            Self::Chain { .. } => 750,
            Self::EmptyBoard(_) => 1500,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flourish {
    pub(crate) feat: Feat,
    pub(crate) at: Spot,
    pub(crate) span: Span,
    /// Whether it may flash. If not, it has its figures and no light.
    pub(crate) is_lit: bool,
}

/// An attack on its way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Volley {
    /// The height of the move that sent it.
    pub(crate) from: Spot,
    pub(crate) rows: u32,
    pub(crate) span: Span,
}

/// Lets a kind of flash through only so often.
#[derive(Clone, Copy, Debug, Default)]
struct FlashLimit {
    last: Option<Millis>,
}

impl FlashLimit {
    /// All that starts at one moment is one flash.
    fn allows(&mut self, start: Millis, gap: Millis) -> bool {
        let is_allowed = self
            .last
            .is_none_or(|last| start == last || start >= last + gap);
        if is_allowed {
            self.last = Some(start);
        }
        is_allowed
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Recoil {
    /// In cells downwards.
    depth: f32,
    span: Span,
}

#[derive(Default)]
pub(crate) struct Ornaments {
    pub(crate) emitters: Vec<Emitter>,
    pub(crate) flourishes: Vec<Flourish>,
    pub(crate) volleys: Vec<Volley>,
    recoil: Recoil,
    /// The middle of the last piece that locked, or of the last group that popped.
    pub(crate) focus: Spot,
    lock_flashes: FlashLimit,
    clear_flashes: FlashLimit,
    /// How many times faster than life the stage's clock runs. 0 counts as 1.
    pub(crate) speed: u64,
}

impl Ornaments {
    pub(crate) fn spray(&mut self, spray: Spray, origin: Spot, source: Sprite, start: Millis) {
        if self.emitters.len() < MAX_EMITTERS {
            self.emitters
                .push(Emitter::new(spray, origin, source, start));
        }
    }

    pub(crate) fn flourish(&mut self, feat: Feat, at: Spot, start: Millis) {
        let is_lit = self.may_flash_clear(start);
        let span = Span::new(start, feat.length());
        self.flourishes.push(Flourish {
            feat,
            at,
            span,
            is_lit,
        });
    }

    pub(crate) fn launch(&mut self, rows: u32, start: Millis) {
        self.volleys.push(Volley {
            from: self.focus,
            rows,
            span: Span::new(start, VOLLEY_TIME),
        });
    }

    /// Knocks the board down by so many cells, or up if that is negative.
    pub(crate) fn knock(&mut self, depth: f32, start: Millis) {
        let is_outweighed =
            self.recoil.span.start == start && self.recoil.depth.abs() > depth.abs();
        if !is_outweighed {
            let span = Span::new(start, RECOIL_TIME);
            self.recoil = Recoil { depth, span };
        }
    }

    /// How far below its place the board is, in cells. It gives quickly, and returns slowly.
    pub(crate) fn sag(&self, now: Millis) -> f32 {
        let progress = self.recoil.span.progress(now);
        self.recoil.depth * (PI * progress.sqrt()).sin().max(0.0).powi(2)
    }

    fn flash_gap(&self) -> Millis {
        Millis(FLASH_GAP.0 * self.speed.max(1))
    }

    /// Whether a piece that locks at this time may flash. If so, that is counted.
    pub(crate) fn may_flash_lock(&mut self, start: Millis) -> bool {
        let gap = self.flash_gap();
        self.lock_flashes.allows(start, gap)
    }

    /// The same for a clear, whose light lies elsewhere on the board.
    pub(crate) fn may_flash_clear(&mut self, start: Millis) -> bool {
        let gap = self.flash_gap();
        self.clear_flashes.allows(start, gap)
    }

    pub(crate) fn forget_before(&mut self, now: Millis) {
        self.emitters.retain(|emitter| emitter.end() > now);
        self.flourishes.retain(|flourish| flourish.span.end() > now);
        self.volleys.retain(|volley| volley.span.end() > now);
    }

    /// When the last of them ends.
    pub(crate) fn end(&self) -> Millis {
        let emitters = self.emitters.iter().map(Emitter::end);
        let flourishes = self.flourishes.iter().map(|flourish| flourish.span.end());
        let volleys = self.volleys.iter().map(|volley| volley.span.end());
        let ends = emitters.chain(flourishes).chain(volleys);
        ends.fold(self.recoil.span.end(), Millis::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flashes_in_a_second(speed: u64, may_flash: fn(&mut Ornaments, Millis) -> bool) -> usize {
        let mut ornaments = Ornaments {
            speed,
            ..Ornaments::default()
        };
        let events = (0..=1000 * speed).step_by(10).map(Millis);
        events.filter(|&at| may_flash(&mut ornaments, at)).count()
    }

    #[test]
    fn no_kind_of_flash_comes_more_than_three_times_a_second_at_any_speed() {
        for may_flash in [Ornaments::may_flash_lock, Ornaments::may_flash_clear] {
            for speed in [1, 2, 16] {
                assert_eq!(flashes_in_a_second(speed, may_flash), 3, "at {speed}x");
            }
        }
    }

    #[test]
    fn a_knocked_board_gives_and_comes_back() {
        let mut ornaments = Ornaments::default();
        ornaments.knock(0.2, Millis(1000));
        assert_eq!(ornaments.sag(Millis(1000)), 0.0);
        assert!(ornaments.sag(Millis(1065)) > 0.19);
        assert_eq!(ornaments.sag(ornaments.end()), 0.0);
    }
}
