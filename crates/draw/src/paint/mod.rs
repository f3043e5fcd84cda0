//! Paints sprites pixel by pixel from signed distances, so that they are sharp at any size.

mod brush;
mod field;
mod icons;
mod pieces;
mod puyo;
mod symbols;

use self::brush::{Brush, Rgb};
use self::field::{Vec2, plus, ramp, rounded_box, vec2};
use crate::{Finish, Shape, Sheet, Sprite};

/// A piece with [`Finish::Pixel`] is this many of its large pixels across.
const LARGE_PIXELS: f32 = 12.0;

/// A sprite's pixels at full opacity, row by row from the top, as premultiplied RGBA.
pub fn paint(
    sprite: Sprite,
    sheet: Option<&Sheet>,
    width: u32,
    height: u32,
) -> impl Iterator<Item = [u8; 4]> {
    let half = vec2(width as f32 / 2.0, height as f32 / 2.0);
    let sheet = if sprite.finish == Finish::Sheet {
        sheet
    } else {
        None
    };
    (0..width * height).map(move |index| {
        let x = index % width;
        let y = index / width;
        let at = vec2(x as f32 + 0.5, y as f32 + 0.5) - half;
        let p = vec2(at.x / half.x, at.y / half.y);
        let mut brush = Brush::new(1.0 / half.x.min(half.y));
        match sheet.and_then(|sheet| sheet.pixel(sprite, [x, y], [width, height])) {
            Some(pixel) => brush.copy(pixel),
            None if sprite.finish == Finish::Pixel => paint_coarsely(&mut brush, sprite, p, half),
            None => paint_shape(&mut brush, sprite, p, half),
        }
        paint_mark(&mut brush, sprite, p);
        brush.finish()
    })
}

/// Paints the middle of the large pixel that a point is in, with hard edges.
fn paint_coarsely(brush: &mut Brush, sprite: Sprite, p: Vec2, half: Vec2) {
    let side = 2.0 / LARGE_PIXELS;
    let snap = |value: f32| ((value / side).floor() + 0.5) * side;
    let mut hard = Brush::new(f32::EPSILON);
    paint_shape(&mut hard, sprite, vec2(snap(p.x), snap(p.y)), half);
    brush.copy(hard.finish());
}

/// One pixel of a sprite. `p` spans -1 to 1, and `half` is half the sprite's size in pixels.
fn paint_shape(brush: &mut Brush, sprite: Sprite, p: Vec2, half: Vec2) {
    let colour = Rgb::from(sprite.colour);
    // Panels, frames and halos are measured in pixels from the middle.
    let at = vec2(p.x * half.x, p.y * half.y);
    let pixel = brush.pixel;
    match sprite.shape {
        Shape::Tile => pieces::tile(brush, p, colour, sprite.finish),
        Shape::Ghost => pieces::ghost(brush, p, colour),
        Shape::Puyo | Shape::Startled | Shape::Nuisance => puyo::paint(brush, p, sprite),
        Shape::Ball => pieces::ball(brush, p, colour, sprite.finish),
        Shape::Socket => pieces::socket(brush, p, colour),
        Shape::Dot => brush.fill(p.length() - 0.34, colour),
        Shape::Dots(dots) => {
            let column = u8::from(p.x >= 0.0);
            let row = ((p.y + 1.0) * 2.0).min(3.0) as u8;
            brush.wash(f32::from((dots >> (2 * row + column)) & 1), colour);
        }
        Shape::Cross => brush.fill(plus(p.diagonal(), 0.72, 0.14), colour),
        Shape::Cursor => {
            let ring = rounded_box(p, vec2(0.9, 0.9), 0.22).abs() - 0.055;
            brush.fill(ring.max(0.45 - p.x.abs().min(p.y.abs())), colour);
        }
        Shape::Glow => {
            // With `powf`, a large glow would hold up the first frame of its feat.
            let nearness = ramp(1.0, 0.0, p.length());
            brush.wash(nearness * nearness.sqrt(), colour);
        }
        Shape::Chip => brush.fill(rounded_box(p, vec2(0.92, 0.92), 0.22), colour),
        Shape::Spark => {
            let pinch = p.x.abs().sqrt() + p.y.abs().sqrt();
            brush.wash(ramp(1.0, 0.0, p.length()).powi(2) * 0.5, colour);
            brush.wash(
                ramp(1.05, 0.85, pinch),
                colour.lit(0.7 - p.length().min(0.7)),
            );
        }
        Shape::Ring => {
            brush.wash(
                ramp(0.55, 0.95, p.length()) * brush.cover(p.length() - 0.95) * 0.35,
                colour,
            );
            brush.fill((p.length() - 0.94).abs() - 0.035, colour);
        }
        Shape::Panel(radius) => brush.fill(rounded_box(at, half, radius.into()) * pixel, colour),
        Shape::Frame(radius, thickness) => {
            let open = sprite.joins.up && at.y < 0.0;
            let outer = rounded_box(
                vec2(at.x, if open { 0.0 } else { at.y }),
                half,
                radius.into(),
            );
            brush.fill(outer.max(-outer - f32::from(thickness)) * pixel, colour);
        }
        Shape::Halo(depth) => {
            let inside = -rounded_box(at, half, 1.5 * f32::from(depth)) / f32::from(depth.max(1));
            brush.wash(inside.clamp(0.0, 1.0).powi(3), colour);
        }
        Shape::Icon(icon) => brush.fill(icons::icon(p, icon), colour),
    }
}

fn paint_mark(brush: &mut Brush, sprite: Sprite, p: Vec2) {
    if let Some(mark) = sprite.mark {
        // On a puyo the mark sits below the eyes.
        let is_puyo = matches!(sprite.shape, Shape::Puyo | Shape::Startled);
        let centre = vec2(0.0, if is_puyo { 0.55 } else { 0.0 });
        let size = match sprite.shape {
            Shape::Puyo | Shape::Startled => 0.27,
            Shape::Dot => 0.22,
            _ => 0.4,
        };
        let figure = symbols::mark((p - centre) * (1.0 / size), mark.symbol) * size;
        let is_hollow = sprite.finish == Finish::Neon;
        let ink = if is_hollow {
            sprite.colour
        } else {
            sprite.colour.ink()
        };
        brush.wash(brush.cover(figure) * 0.85, ink.into());
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{Colour, Joins, Mark};

    #[test]
    fn eighteen_marks_differ_on_one_colour() {
        for shape in [Shape::Tile, Shape::Puyo, Shape::Ball] {
            let marked = |symbol| Sprite {
                mark: Some(Mark {
                    letter: 'A',
                    symbol,
                }),
                ..Sprite::new(shape, Colour::hex(0x808080))
            };
            let pictures: HashSet<Vec<_>> = (0..18)
                .map(|n| paint(marked(n), None, 32, 32).collect())
                .collect();
            assert_eq!(pictures.len(), 18);
        }
    }

    #[test]
    fn the_five_kinds_of_puyo_differ_in_outline() {
        let outline = |kind| {
            let puyo = Sprite::new(Shape::Puyo, Colour::WHITE).of_kind(kind);
            let pixels = paint(puyo, None, 32, 32);
            pixels.map(|pixel| pixel[3] > 127).collect::<Vec<_>>()
        };
        for first in 0..5 {
            for second in 0..first {
                let pairs = outline(first).into_iter().zip(outline(second));
                let differing = pairs.filter(|(a, b)| a != b).count();
                assert!(differing > 40, "{first} and {second}: {differing}");
            }
        }
    }

    #[test]
    fn a_puyo_reaches_the_edge_only_where_it_joins() {
        let puyo = Sprite::new(Shape::Puyo, Colour::WHITE);
        let joined = Sprite {
            joins: Joins {
                left: true,
                ..Joins::default()
            },
            ..puyo
        };
        let left_edge = |sprite| paint(sprite, None, 64, 64).nth(24 * 64).unwrap()[3];
        assert_eq!(left_edge(puyo), 0);
        assert_eq!(left_edge(joined), 255);
    }
}
