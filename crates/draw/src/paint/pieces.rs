//! Tiles, puyos, balls and the board under them. Each spans -1 to 1, lit from the top left.

use super::brush::{Brush, Rgb, SHADOW, WHITE};
use super::field::{Vec2, ellipse, melt, ramp, rounded_box, stroke, vec2};
use crate::{Joins, Shape};

const LIGHT: Vec2 = vec2(-0.45, -0.89);

pub(super) fn tile(brush: &mut Brush, p: Vec2, colour: Rgb) {
    let half = 1.0 - (brush.pixel * 0.5).min(0.04);
    let outline = rounded_box(p, vec2(half, half), 0.16);
    let upright = brush.cover((p.x.abs() - p.y.abs()) * 0.7);
    let top_or_bottom = if p.y < 0.0 { 0.45 } else { -0.36 };
    let side = if p.x < 0.0 { 0.18 } else { -0.2 };
    brush.fill(outline, colour.lit(side + (top_or_bottom - side) * upright));
    let face = rounded_box(p, vec2(0.74, 0.74), 0.08);
    brush.fill(face, colour.lit(0.05 + 0.13 * p.dot(LIGHT)));
    let sheen = ramp(0.05, -0.1, p.y + 0.35 * p.x + 0.15);
    brush.wash(brush.cover(face) * sheen * 0.09, WHITE);
}

pub(super) fn ghost(brush: &mut Brush, p: Vec2, colour: Rgb) {
    let outline = rounded_box(p, vec2(0.9, 0.9), 0.18);
    brush.wash(brush.cover(outline) * 0.16, colour);
    brush.wash(brush.cover((outline + 0.06).abs() - 0.06) * 0.8, colour);
}

fn puyo_body(p: Vec2, joins: Joins) -> f32 {
    let sides = [
        (joins.up, vec2(0.0, -3.0)),
        (joins.right, vec2(3.0, 0.0)),
        (joins.down, vec2(0.0, 3.0)),
        (joins.left, vec2(-3.0, 0.0)),
    ];
    let mut body = ellipse(p, vec2(0.95, 0.92));
    for (is_joined, far) in sides {
        if is_joined {
            let neck = stroke(p, &[far * 0.3, far]) - 0.5;
            body = melt(body, neck, 0.22);
        }
    }
    body
}

/// The shading comes from the outline alone, so it runs on unbroken into a joined neighbour.
pub(super) fn puyo(brush: &mut Brush, p: Vec2, colour: Rgb, shape: Shape, joins: Joins) {
    let body = |p| match shape {
        Shape::Nuisance => ellipse(p - vec2(0.0, 0.08), vec2(0.86, 0.82)),
        _ => puyo_body(p, joins),
    };
    let distance = body(p);
    let facing = (body(p + LIGHT * 0.08) - body(p - LIGHT * 0.08)) / 0.16;
    let rim = ramp(-0.6, 0.0, distance);
    brush.fill(distance, colour.lit(-0.5));
    brush.fill(
        distance + 0.06,
        colour.lit(0.06 + rim * (0.3 * facing - 0.1)),
    );
    let glint = ellipse((p - vec2(-0.42, -0.52)).diagonal(), vec2(0.09, 0.2));
    brush.wash(brush.cover(glint) * 0.7, WHITE);

    let eye = vec2(p.x.abs() - 0.3, p.y + 0.08);
    match shape {
        Shape::Nuisance => {
            let lid = stroke(eye, &[vec2(-0.12, 0.16), vec2(0.16, 0.06)]);
            brush.fill(lid - 0.07, colour.lit(-0.75));
        }
        Shape::Startled => {
            brush.fill(ellipse(eye, vec2(0.34, 0.42)), colour.lit(-0.6));
            brush.fill(ellipse(eye, vec2(0.3, 0.38)), WHITE);
            brush.fill(eye.length() - 0.08, SHADOW);
        }
        _ => {
            brush.fill(ellipse(eye, vec2(0.28, 0.33)), colour.lit(-0.45));
            brush.fill(ellipse(eye, vec2(0.245, 0.295)), WHITE);
            brush.fill(
                ellipse(eye - vec2(-0.05, 0.04), vec2(0.13, 0.17)),
                colour.lit(-0.82),
            );
            let nearer = vec2(p.x - 0.25 * p.x.signum(), p.y);
            brush.fill((nearer - vec2(-0.04, -0.11)).length() - 0.045, WHITE);
        }
    }
}

pub(super) fn ball(brush: &mut Brush, p: Vec2, colour: Rgb) {
    const RADIUS: f32 = 0.74;
    let shadow = ellipse(p - vec2(0.06, 0.2), vec2(0.72, 0.66));
    brush.wash(ramp(0.12, -0.2, shadow) * 0.5, SHADOW);
    let on_ball = (p - vec2(0.0, -0.03)) * (1.0 / RADIUS);
    let outline = (on_ball.length() - 1.0) * RADIUS;
    let depth = (1.0 - on_ball.dot(on_ball)).max(0.0).sqrt();
    let diffuse = 0.62 * on_ball.dot(LIGHT) + 0.78 * depth;
    let bounce = ramp(0.55, 1.0, -on_ball.dot(LIGHT)) * 0.3;
    brush.fill(outline, colour.lit((diffuse - 0.72) * 0.62 + bounce));
    let gloss = ellipse(on_ball - vec2(-0.1, -0.48), vec2(0.58, 0.42)) * RADIUS;
    brush.wash(
        brush.cover(gloss) * ramp(0.0, -0.95, on_ball.y) * 0.5,
        WHITE,
    );
    brush.wash(
        ramp(0.2, 0.04, (on_ball - vec2(-0.36, -0.48)).length()) * 0.9,
        WHITE,
    );
}

pub(super) fn socket(brush: &mut Brush, p: Vec2, colour: Rgb) {
    let slab = |drop: f32| rounded_box(p - vec2(0.0, drop), vec2(0.94, 0.9), 0.2);
    brush.fill(slab(0.05), colour.lit(-0.4));
    brush.fill(slab(-0.04), colour.lit(0.16));
    brush.fill(slab(0.0).max(slab(-0.04)), colour.lit(-0.03 * p.y));
}
