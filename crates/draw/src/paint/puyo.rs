//! Puyos. Each kind has an outline of its own, and three have eyelids, so that colour is not all
//! that tells them apart.

use super::brush::{Brush, Rgb, SHADOW, WHITE};
use super::field::{Vec2, ellipse, melt, ramp, rounded_box, stroke, triangle, vec2};
use super::pieces::LIGHT;
use crate::{Finish, Mood, Shape, Sprite};

const ROUND: u8 = 0;
const DROP: u8 = 1;
const CUSHION: u8 = 2;
const EARED: u8 = 3;
const BELL: u8 = 4;

/// The outline of a puyo that is joined to nothing.
fn outline(p: Vec2, kind: Option<u8>) -> f32 {
    let mirrored = vec2(p.x.abs(), p.y);
    match kind {
        // Its point is up.
        Some(DROP) => {
            let belly = ellipse(p - vec2(0.0, 0.17), vec2(0.93, 0.78));
            let point = triangle((p - vec2(0.0, -0.5)) * 2.3) / 2.3 - 0.03;
            melt(belly, point, 0.3)
        }
        Some(CUSHION) => rounded_box(p - vec2(0.0, 0.05), vec2(0.93, 0.87), 0.45),
        Some(EARED) => {
            let face = ellipse(p - vec2(0.0, 0.13), vec2(0.93, 0.81));
            let ear = (mirrored - vec2(0.6, -0.64)).length() - 0.3;
            melt(face, ear, 0.1)
        }
        // It stands on three feet.
        Some(BELL) => {
            let bell = ellipse(p - vec2(0.0, -0.1), vec2(0.8, 0.82));
            let side_foot = (mirrored - vec2(0.64, 0.63)).length() - 0.31;
            let middle_foot = (p - vec2(0.0, 0.68)).length() - 0.27;
            melt(bell, side_foot.min(middle_foot), 0.15)
        }
        _ => ellipse(p, vec2(0.95, 0.92)),
    }
}

fn body(p: Vec2, sprite: Sprite) -> f32 {
    if sprite.shape == Shape::Nuisance {
        return ellipse(p - vec2(0.0, 0.08), vec2(0.86, 0.82));
    }
    let joins = sprite.joins;
    let sides = [
        (joins.up, vec2(0.0, -3.0)),
        (joins.right, vec2(3.0, 0.0)),
        (joins.down, vec2(0.0, 3.0)),
        (joins.left, vec2(-3.0, 0.0)),
    ];
    let mut body = outline(p, sprite.kind);
    for (is_joined, far) in sides {
        if is_joined {
            let neck = stroke(p, &[far * 0.3, far]) - 0.5;
            body = melt(body, neck, 0.22);
        }
    }
    body
}

pub(super) fn paint(brush: &mut Brush, p: Vec2, sprite: Sprite) {
    let colour = Rgb::from(sprite.colour);
    let distance = body(p, sprite);
    match sprite.finish {
        Finish::Flat => brush.fill(distance, colour),
        Finish::Neon => brush.neon(distance, colour),
        Finish::Pixel => {
            brush.fill(distance, colour.lit(-0.4));
            brush.fill(distance + 0.15, colour);
        }
        // The shading comes from the outline alone, so it runs on unbroken into a joined neighbour.
        Finish::Glossy | Finish::Sheet => {
            let towards_light = body(p + LIGHT * 0.08, sprite);
            let from_light = body(p - LIGHT * 0.08, sprite);
            let facing = (towards_light - from_light) / 0.16;
            let rim = ramp(-0.6, 0.0, distance);
            brush.fill(distance, colour.lit(-0.5));
            brush.fill(
                distance + 0.06,
                colour.lit(0.06 + rim * (0.3 * facing - 0.1)),
            );
            let glint = ellipse((p - vec2(-0.42, -0.5)).diagonal(), vec2(0.08, 0.17));
            brush.wash(brush.cover(glint.max(distance + 0.1)) * 0.7, WHITE);
        }
    }
    paint_eyes(brush, p, sprite);
}

/// How far a point of an eye is under its lid. The eye's x grows away from the nose.
fn under_lid(eye: Vec2, sprite: Sprite) -> f32 {
    match (sprite.mood, sprite.kind) {
        (Mood::Worried, _) => -eye.y + 0.6 * eye.x - 0.17,
        (_, Some(ROUND)) => -eye.y - 0.45 * eye.x - 0.17,
        (_, Some(CUSHION)) => -eye.y - 0.1,
        (_, Some(EARED)) => eye.y - 0.16,
        _ => -1.0,
    }
}

fn paint_eyes(brush: &mut Brush, p: Vec2, sprite: Sprite) {
    let colour = Rgb::from(sprite.colour);
    let line = colour.lit(if sprite.finish == Finish::Neon {
        0.4
    } else {
        -0.75
    });
    let eye = vec2(p.x.abs() - 0.3, p.y + 0.08);
    if sprite.shape == Shape::Nuisance {
        let lid = stroke(eye, &[vec2(-0.12, 0.16), vec2(0.16, 0.06)]);
        brush.fill(lid - 0.07, line);
    } else if sprite.shape == Shape::Startled {
        brush.fill(ellipse(eye, vec2(0.34, 0.42)), colour.lit(-0.6));
        brush.fill(ellipse(eye, vec2(0.3, 0.38)), WHITE);
        brush.fill(eye.length() - 0.08, SHADOW);
    } else if sprite.mood == Mood::Squashed {
        let squint = stroke(eye, &[vec2(0.2, -0.14), vec2(-0.12, 0.04), vec2(0.2, 0.2)]);
        brush.fill(squint - 0.07, line);
    } else {
        let lid = under_lid(eye, sprite);
        let white = ellipse(eye, vec2(0.245, 0.295)).max(lid);
        brush.fill(white - 0.035, colour.lit(-0.45));
        brush.fill(white, WHITE);
        let pupil = if sprite.mood == Mood::Worried {
            (eye - vec2(-0.05, -0.02)).length() - 0.09
        } else {
            ellipse(eye - vec2(-0.05, 0.04), vec2(0.13, 0.17))
        };
        brush.fill(pupil.max(lid), colour.lit(-0.82));
        let nearer = vec2(p.x - 0.25 * p.x.signum(), p.y);
        let glint = (nearer - vec2(-0.04, -0.11)).length() - 0.045;
        brush.fill(glint.max(lid), WHITE);
    }
}
