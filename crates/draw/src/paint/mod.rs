//! Paints sprites pixel by pixel from signed distances, so that they are sharp at any size.

mod brush;
mod field;
mod pieces;
mod symbols;

use self::brush::{Brush, Rgb};
use self::field::{V, plus, ramp, rounded_box};
use crate::{Shape, Sprite};

/// A sprite's pixels at full opacity, row by row from the top, as premultiplied RGBA.
pub fn paint(sprite: Sprite, width: u32, height: u32) -> impl Iterator<Item = [u8; 4]> {
    let half = V(width as f32 / 2.0, height as f32 / 2.0);
    (0..height).flat_map(move |y| {
        (0..width).map(move |x| pixel(sprite, V(x as f32 + 0.5, y as f32 + 0.5) - half, half))
    })
}

/// `at` counts pixels from the middle.
fn pixel(sprite: Sprite, at: V, half: V) -> [u8; 4] {
    let (p, colour) = (V(at.0 / half.0, at.1 / half.1), Rgb::from(sprite.colour));
    let mut brush = Brush::new(1.0 / half.0.min(half.1));
    // Panels and their kin measure in pixels, and the rest in half sprites.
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
        Shape::Cross => brush.fill(plus(p.diagonal(), 0.72, 0.14), colour),
        Shape::Cursor => {
            let ring = rounded_box(p, V(0.9, 0.9), 0.22).abs() - 0.055;
            brush.fill(ring.max(0.45 - p.0.abs().min(p.1.abs())), colour);
        }
        Shape::Glow => brush.wash(ramp(1.0, 0.0, p.length()).powf(1.5), colour),
        Shape::Panel(radius) => brush.fill(rounded_box(at, half, radius.into()) * pixel, colour),
        Shape::Frame(radius, thickness) => {
            let open = sprite.joins.up && at.1 < 0.0;
            let outer = rounded_box(V(at.0, if open { 0.0 } else { at.1 }), half, radius.into());
            brush.fill(outer.max(-outer - f32::from(thickness)) * pixel, colour);
        }
        Shape::Halo(depth) => {
            let inside = -rounded_box(at, half, 1.5 * f32::from(depth)) / f32::from(depth.max(1));
            brush.wash(inside.clamp(0.0, 1.0).powi(3), colour);
        }
        Shape::Icon(icon) => brush.fill(symbols::icon(p, icon), colour),
    }
    if let Some(mark) = sprite.mark {
        let (centre, size) = match sprite.shape {
            Shape::Puyo | Shape::Startled => (V(0.0, 0.55), 0.27),
            Shape::Dot => (V(0.0, 0.0), 0.22),
            _ => (V(0.0, 0.0), 0.4),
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
        assert_eq!((left_edge(puyo), left_edge(joined)), (0, 255));
    }
}
