//! Marks and icons, as distances over a square from -1 to 1.

use super::field::{V, plus, rounded_box, star, stroke, triangle};
use crate::Icon;

/// Nine figures, filled and then in outline.
pub(super) fn mark(p: V, symbol: u8) -> f32 {
    let figure = match symbol % 9 {
        0 => rounded_box(p, V(1.0, 0.36), 0.2),
        1 => p.length() - 0.8,
        2 => triangle((p - V(0.0, 0.22)) * 0.87) / 0.87,
        3 => plus(p, 1.0, 0.3),
        4 => plus(p.diagonal(), 1.08, 0.28),
        5 => rounded_box(p, V(0.36, 1.0), 0.2),
        6 => rounded_box(p.diagonal(), V(0.76, 0.76), 0.08),
        7 => (p.length() - 0.74).abs() - 0.24,
        _ => (V(p.0.abs() - 0.58, p.1).length()) - 0.42,
    };
    if symbol % 18 < 9 {
        figure
    } else {
        figure.abs() - 0.11
    }
}

pub(super) fn icon(p: V, icon: Icon) -> f32 {
    const LINE: f32 = 0.13;
    let chevron = |p: V| stroke(p, &[V(-0.25, -0.55), V(0.3, 0.0), V(-0.25, 0.55)]) - LINE;
    let head = |p: V| triangle(p * 3.6) / 3.6 - 0.04;
    // Three quarters of a ring, open at the top right, with an arrow that points into the gap.
    let round = |p: V| {
        let ring = ((p.length() - 0.55).abs() - LINE * 0.85).max(p.0.min(-p.1));
        ring.min(head(V(p.1 + 0.55, -p.0 + 0.08)))
    };
    let arrow = |p: V| {
        (stroke(p, &[V(-0.55, 0.0), V(0.35, 0.0)]) - LINE * 0.8).min(head(V(p.1, 0.38 - p.0)))
    };
    match icon {
        Icon::Drop => {
            chevron(V(p.1 + 0.2, p.0)).min(stroke(p, &[V(-0.55, 0.55), V(0.55, 0.55)]) - LINE)
        }
        Icon::Cw => round(p),
        Icon::Ccw => round(V(-p.0, p.1)),
        Icon::Flip => arrow(V(p.1, p.0 - 0.33)).min(arrow(V(-p.1, p.0 + 0.33))),
        Icon::Swap => arrow(V(p.0, p.1 + 0.33)).min(arrow(V(-p.0, p.1 - 0.33))),
        Icon::Right => chevron(p),
        Icon::Left => chevron(p * -1.0),
        Icon::Down => chevron(V(p.1, p.0)),
        Icon::Up => chevron(V(-p.1, p.0)),
        Icon::Pause => rounded_box(V(p.0.abs() - 0.32, p.1), V(0.17, 0.58), 0.08),
        Icon::Play => triangle(V(p.1, -p.0 - 0.08) * 1.6) / 1.6 - 0.06,
        Icon::Star => star(p - V(0.0, 0.06), 0.72, 0.33) - 0.04,
        Icon::Plus => plus(p, 0.62, LINE),
        Icon::More => p.length().min(V(p.0.abs() - 0.56, p.1).length()) - 0.17,
    }
}
