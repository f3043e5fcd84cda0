//! Signed distances to simple figures: negative inside, positive outside.

use std::ops::{Add, Mul, Sub};

/// A point of a sprite. y grows downwards.
#[derive(Clone, Copy, Debug)]
pub(super) struct V(pub(super) f32, pub(super) f32);

impl V {
    pub(super) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub(super) fn dot(self, other: Self) -> f32 {
        self.0 * other.0 + self.1 * other.1
    }

    pub(super) fn abs(self) -> Self {
        Self(self.0.abs(), self.1.abs())
    }

    /// Turned by an eighth of a circle.
    pub(super) fn diagonal(self) -> Self {
        Self(self.0 + self.1, self.1 - self.0) * std::f32::consts::FRAC_1_SQRT_2
    }
}

impl Add for V {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for V {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f32> for V {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

/// Close enough for ellipses that are nearly round.
pub(super) fn ellipse(p: V, radii: V) -> f32 {
    (V(p.0 / radii.0, p.1 / radii.1).length() - 1.0) * radii.0.min(radii.1)
}

pub(super) fn rounded_box(p: V, half: V, radius: f32) -> f32 {
    let q = p.abs() - half + V(radius, radius);
    V(q.0.max(0.0), q.1.max(0.0)).length() + q.0.max(q.1).min(0.0) - radius
}

/// The distance to a line through some points.
pub(super) fn stroke(p: V, points: &[V]) -> f32 {
    let to_segment = |ends: &[V]| {
        let (along, from) = (ends[1] - ends[0], p - ends[0]);
        (from - along * (from.dot(along) / along.dot(along)).clamp(0.0, 1.0)).length()
    };
    points.windows(2).map(to_segment).fold(f32::MAX, f32::min)
}

/// A triangle that points up and reaches 1 from the middle.
pub(super) fn triangle(p: V) -> f32 {
    (p.0.abs() * 0.866 - p.1 * 0.5).max(p.1) - 0.5
}

pub(super) fn plus(p: V, arm: f32, half_width: f32) -> f32 {
    let bar = |half| rounded_box(p, half, half_width * 0.6);
    bar(V(arm, half_width)).min(bar(V(half_width, arm)))
}

/// A star of five points, one of them up, with its tips and notches at these radii.
pub(super) fn star(p: V, tips: f32, notches: f32) -> f32 {
    // By symmetry, only the edge from the top tip to the notch at its right need be measured.
    let half_sector = std::f32::consts::PI / 5.0;
    let angle = p.0.atan2(-p.1).rem_euclid(2.0 * half_sector);
    let folded_angle = half_sector - (angle - half_sector).abs();
    let direction = |angle: f32| V(angle.sin(), -angle.cos());
    let folded = direction(folded_angle) * p.length();
    let tip = direction(0.0) * tips;
    let notch = direction(half_sector) * notches;
    let edge = notch - tip;
    let outward = V(edge.1, -edge.0);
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
