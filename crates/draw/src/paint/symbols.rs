//! Marks and icons, as distances over a square from -1 to 1.

use super::field::{Vec2, plus, rounded_box, star, stroke, triangle, vec2};
use crate::Icon;

/// Nine figures, filled and then in outline.
pub(super) fn mark(p: Vec2, symbol: u8) -> f32 {
    let figure = match symbol % 9 {
        0 => rounded_box(p, vec2(1.0, 0.36), 0.2),
        1 => p.length() - 0.8,
        2 => triangle((p - vec2(0.0, 0.22)) * 0.87) / 0.87,
        3 => plus(p, 1.0, 0.3),
        4 => plus(p.diagonal(), 1.08, 0.28),
        5 => rounded_box(p, vec2(0.36, 1.0), 0.2),
        6 => rounded_box(p.diagonal(), vec2(0.76, 0.76), 0.08),
        7 => (p.length() - 0.74).abs() - 0.24,
        _ => (vec2(p.x.abs() - 0.58, p.y).length()) - 0.42,
    };
    if symbol % 18 < 9 {
        figure
    } else {
        figure.abs() - 0.11
    }
}

pub(super) fn icon(p: Vec2, icon: Icon) -> f32 {
    const LINE: f32 = 0.13;
    let chevron =
        |p: Vec2| stroke(p, &[vec2(-0.25, -0.55), vec2(0.3, 0.0), vec2(-0.25, 0.55)]) - LINE;
    let head = |p: Vec2| triangle(p * 3.6) / 3.6 - 0.04;
    // Three quarters of a ring, open at the top right, with an arrow that points into the gap.
    let round = |p: Vec2| {
        let ring = ((p.length() - 0.55).abs() - LINE * 0.85).max(p.x.min(-p.y));
        ring.min(head(vec2(p.y + 0.55, -p.x + 0.08)))
    };
    let arrow = |p: Vec2| {
        (stroke(p, &[vec2(-0.55, 0.0), vec2(0.35, 0.0)]) - LINE * 0.8)
            .min(head(vec2(p.y, 0.38 - p.x)))
    };
    match icon {
        Icon::Drop => chevron(vec2(p.y + 0.2, p.x))
            .min(stroke(p, &[vec2(-0.55, 0.55), vec2(0.55, 0.55)]) - LINE),
        Icon::Cw => round(p),
        Icon::Ccw => round(vec2(-p.x, p.y)),
        Icon::Flip => arrow(vec2(p.y, p.x - 0.33)).min(arrow(vec2(-p.y, p.x + 0.33))),
        Icon::Swap => arrow(vec2(p.x, p.y + 0.33)).min(arrow(vec2(-p.x, p.y - 0.33))),
        Icon::Right => chevron(p),
        Icon::Left => chevron(p * -1.0),
        Icon::Back => chevron(vec2(-p.x - 0.28, p.y))
            .min(stroke(p, &[vec2(-0.5, 0.0), vec2(0.6, 0.0)]) - LINE),
        Icon::Down => chevron(vec2(p.y, p.x)),
        Icon::Up => chevron(vec2(-p.y, p.x)),
        Icon::Pause => rounded_box(vec2(p.x.abs() - 0.32, p.y), vec2(0.17, 0.58), 0.08),
        Icon::Play => triangle(vec2(p.y, -p.x - 0.08) * 1.6) / 1.6 - 0.06,
        Icon::Star => star(p - vec2(0.0, 0.06), 0.72, 0.33) - 0.04,
        Icon::Plus => plus(p, 0.62, LINE),
        Icon::More => p.length().min(vec2(p.x.abs() - 0.56, p.y).length()) - 0.17,
    }
}
