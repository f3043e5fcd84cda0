//! Paints sprites pixel by pixel from signed distances, so that they are sharp at any size.

mod brush;
mod field;
mod pieces;
mod symbols;

use self::brush::{Brush, Rgb};
use self::field::{Vec2, plus, ramp, rounded_box, vec2};
use crate::{Shape, Sprite};

/// A sprite's pixels at full opacity, row by row from the top, as premultiplied RGBA.
pub fn paint(sprite: Sprite, width: u32, height: u32) -> impl Iterator<Item = [u8; 4]> {
    let half = vec2(width as f32 / 2.0, height as f32 / 2.0);
    (0..height).flat_map(move |y| {
        (0..width).map(move |x| pixel(sprite, vec2(x as f32 + 0.5, y as f32 + 0.5) - half, half))
    })
}

/// One pixel of a sprite. `at` counts pixels from the sprite's middle, and `half` is half its size.
fn pixel(sprite: Sprite, at: Vec2, half: Vec2) -> [u8; 4] {
    let p = vec2(at.x / half.x, at.y / half.y);
    let colour = Rgb::from(sprite.colour);
    let mut brush = Brush::new(1.0 / half.x.min(half.y));
    // Panels, frames and halos are measured in pixels (`at`). The rest span -1 to 1 (`p`).
    let pixel = brush.pixel;
    match sprite.shape {
        Shape::Tile => pieces::tile(&mut brush, p, colour),
        Shape::Ghost => pieces::ghost(&mut brush, p, colour),
        Shape::Puyo | Shape::Startled | Shape::Nuisance => {
            pieces::puyo(&mut brush, p, colour, sprite.shape, sprite.joins);
        }
        Shape::Ball => pieces::ball(&mut brush, p, colour),
        Shape::Socket => pieces::socket(&mut brush, p, colour),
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
        Shape::Glow => brush.wash(ramp(1.0, 0.0, p.length()).powf(1.5), colour),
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
        Shape::Icon(icon) => brush.fill(symbols::icon(p, icon), colour),
    }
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
        brush.wash(brush.cover(figure) * 0.85, sprite.colour.ink().into());
    }
    brush.finish()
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
                .map(|n| paint(marked(n), 32, 32).collect())
                .collect();
            assert_eq!(pictures.len(), 18);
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
        let left_edge = |sprite| paint(sprite, 64, 64).nth(24 * 64).unwrap()[3];
        assert_eq!(left_edge(puyo), 0);
        assert_eq!(left_edge(joined), 255);
    }
}
