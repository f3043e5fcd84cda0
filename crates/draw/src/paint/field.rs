//! Signed distances to simple figures: negative inside, positive outside.

use std::ops::{Add, Mul, Sub};

/// A point of a sprite. y grows downwards.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vec2 {
    pub(super) x: f32,
    pub(super) y: f32,
}

pub(super) const fn vec2(x: f32, y: f32) -> Vec2 {
    Vec2 { x, y }
}

impl Vec2 {
    pub(super) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub(super) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub(super) fn abs(self) -> Self {
        vec2(self.x.abs(), self.y.abs())
    }

    /// Turned by an eighth of a circle.
    pub(super) fn diagonal(self) -> Self {
        vec2(self.x + self.y, self.y - self.x) * std::f32::consts::FRAC_1_SQRT_2
    }
}

impl Add for Vec2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        vec2(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        vec2(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        vec2(self.x * factor, self.y * factor)
    }
}

/// An approximate distance to an ellipse, which is close enough for one that is nearly round.
pub(super) fn ellipse(p: Vec2, radii: Vec2) -> f32 {
    (vec2(p.x / radii.x, p.y / radii.y).length() - 1.0) * radii.x.min(radii.y)
}

pub(super) fn rounded_box(p: Vec2, half: Vec2, radius: f32) -> f32 {
    let q = p.abs() - half + vec2(radius, radius);
    vec2(q.x.max(0.0), q.y.max(0.0)).length() + q.x.max(q.y).min(0.0) - radius
}

/// The distance to a line through some points.
pub(super) fn stroke(p: Vec2, points: &[Vec2]) -> f32 {
    let to_segment = |ends: &[Vec2]| {
        let segment = ends[1] - ends[0];
        let offset = p - ends[0];
        let nearest_share = (offset.dot(segment) / segment.dot(segment)).clamp(0.0, 1.0);
        (offset - segment * nearest_share).length()
    };
    points.windows(2).map(to_segment).fold(f32::MAX, f32::min)
}

/// A triangle that points up and reaches 1 from the middle.
pub(super) fn triangle(p: Vec2) -> f32 {
    (p.x.abs() * 0.866 - p.y * 0.5).max(p.y) - 0.5
}

pub(super) fn plus(p: Vec2, arm: f32, half_width: f32) -> f32 {
    let bar = |half| rounded_box(p, half, half_width * 0.6);
    bar(vec2(arm, half_width)).min(bar(vec2(half_width, arm)))
}

/// A star of five points, one of them up, with its tips and notches at these radii.
pub(super) fn star(p: Vec2, tips: f32, notches: f32) -> f32 {
    // By symmetry, only the edge from the top tip to the notch at its right need be measured.
    let half_sector = std::f32::consts::PI / 5.0;
    let angle = p.x.atan2(-p.y).rem_euclid(2.0 * half_sector);
    let folded_angle = half_sector - (angle - half_sector).abs();
    let direction = |angle: f32| vec2(angle.sin(), -angle.cos());
    let folded = direction(folded_angle) * p.length();
    let tip = direction(0.0) * tips;
    let notch = direction(half_sector) * notches;
    let edge = notch - tip;
    let outward = vec2(edge.y, -edge.x);
    stroke(folded, &[tip, notch]).copysign((folded - tip).dot(outward))
}

/// The union of two figures, with a fillet of about `blend` where they meet.
pub(super) fn melt(a: f32, b: f32, blend: f32) -> f32 {
    let near = (blend - (a - b).abs()).max(0.0) / blend;
    a.min(b) - near * near * blend / 4.0
}

/// 0 at `from`, 1 at `to`, and smooth between.
pub(super) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
