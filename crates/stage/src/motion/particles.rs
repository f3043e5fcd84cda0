//! Particles. Where each one is follows from its emitter and the time, so nothing is simulated, and
//! a replay shows the same ones however it got there.

use std::f32::consts::{PI, TAU};

use tilefall_draw::{Shape, Sprite};
use tilefall_rules::{Cell, Millis, Pos};

use crate::motion::span::{Span, ease_out};

/// A place on a board, in cells from its bottom left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spot {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

impl Spot {
    /// The middle of a cell.
    pub(crate) fn of(pos: Pos) -> Self {
        Self {
            x: pos.x as f32 + 0.5,
            y: pos.y as f32 + 0.5,
        }
    }

    pub(crate) fn middle_of(cells: &[Cell]) -> Self {
        let mut middle = Self::default();
        for &(pos, _) in cells {
            middle.x += Self::of(pos).x / cells.len() as f32;
            middle.y += Self::of(pos).y / cells.len() as f32;
        }
        middle
    }
}

/// A number from 0 to 1 that looks random, and is always the same for a seed and an index.
pub(crate) fn scatter(seed: u32, index: u32) -> f32 {
    let mut bits = seed.wrapping_mul(0x9e37_79b9) ^ index.wrapping_mul(0x85eb_ca6b);
    for _ in 0..2 {
        bits = (bits ^ (bits >> 15))
            .wrapping_add(1)
            .wrapping_mul(0x2c1b_3c6d);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// How an emitter throws its particles. Lengths are in cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spray {
    shape: Shape,
    count: u32,
    lifetime: Millis,
    /// The middle direction, in radians anticlockwise from the right.
    heading: f32,
    /// The angle of the fan.
    spread: f32,
    /// How far the fastest goes.
    reach: f32,
    /// How far each falls in its life.
    drop: f32,
    /// The angle by which each circles the emitter in its life.
    curl: f32,
    size: f32,
}

impl Spray {
    /// Kicked up by a hard drop.
    pub(crate) const DUST: Self = Self {
        shape: Shape::Spark,
        count: 2,
        lifetime: Millis(380),
        heading: PI / 2.0,
        spread: 1.2,
        reach: 2.4,
        drop: 0.0,
        curl: 0.0,
        size: 0.55,
    };
    /// What is left of a mino.
    pub(crate) const SHARDS: Self = Self {
        shape: Shape::Chip,
        count: 1,
        lifetime: Millis(620),
        spread: 2.6,
        reach: 3.2,
        drop: 3.5,
        size: 0.46,
        ..Self::DUST
    };
    /// What is left of a puyo or a ball.
    pub(crate) const DROPLETS: Self = Self {
        shape: Shape::Dot,
        count: 4,
        spread: TAU,
        reach: 1.7,
        drop: 1.1,
        size: 0.9,
        ..Self::SHARDS
    };
    /// Out of the end of a row, to the right.
    pub(crate) const JET: Self = Self {
        count: 4,
        lifetime: Millis(650),
        heading: 0.0,
        spread: 0.5,
        reach: 7.0,
        size: 1.0,
        ..Self::DUST
    };
    /// About a piece that has spun.
    pub(crate) const SWIRL: Self = Self {
        count: 16,
        lifetime: Millis(750),
        spread: TAU,
        reach: 4.2,
        curl: -3.2,
        size: 1.1,
        ..Self::DUST
    };
    /// From the floor of an empty board.
    pub(crate) const FOUNTAIN: Self = Self {
        count: 4,
        lifetime: Millis(1500),
        spread: 0.5,
        reach: 19.0,
        drop: 4.0,
        size: 1.25,
        ..Self::DUST
    };

    pub(crate) const fn leftwards(self) -> Self {
        Self {
            heading: PI,
            ..self
        }
    }

    pub(crate) const fn reaching(self, reach: f32) -> Self {
        Self { reach, ..self }
    }
}

/// A source of particles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Emitter {
    spray: Spray,
    origin: Spot,
    /// The particles have the colour that the skin gives this.
    pub(crate) source: Sprite,
    span: Span,
}

pub(crate) struct Particle {
    pub(crate) shape: Shape,
    pub(crate) at: Spot,
    /// In cells.
    pub(crate) size: f32,
    pub(crate) opacity: f32,
}

impl Emitter {
    pub(crate) fn new(spray: Spray, origin: Spot, source: Sprite, start: Millis) -> Self {
        Self {
            spray,
            origin,
            source,
            span: Span::new(start, spray.lifetime),
        }
    }

    pub(crate) fn end(&self) -> Millis {
        self.span.end()
    }

    pub(crate) fn particles(&self, now: Millis) -> impl Iterator<Item = Particle> {
        let count = if self.span.contains(now) {
            self.spray.count
        } else {
            0
        };
        let progress = self.span.progress(now);
        (0..count).map(move |index| self.particle(index, progress))
    }

    fn particle(&self, index: u32, progress: f32) -> Particle {
        let spray = self.spray;
        let seed = self.origin.x.to_bits() ^ self.origin.y.to_bits().rotate_left(11);
        // Each has a slice of the fan to itself, so that a few of them still fill it.
        let across_fan = (index as f32 + scatter(seed, 3 * index)) / spray.count as f32;
        let flown = ease_out(progress);
        let angle = spray.heading + spray.spread * (across_fan - 0.5) + spray.curl * flown;
        let distance = spray.reach * flown * (0.35 + 0.65 * scatter(seed, 3 * index + 1));
        let remaining = 1.0 - progress * progress;
        Particle {
            shape: spray.shape,
            at: Spot {
                x: self.origin.x + distance * angle.cos(),
                y: self.origin.y + distance * angle.sin() - spray.drop * progress * progress,
            },
            size: spray.size * remaining * (0.6 + 0.4 * scatter(seed, 3 * index + 2)),
            opacity: 2.0 * remaining,
        }
    }
}
