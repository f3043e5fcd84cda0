//! Sprites that cover several cells, as pixel art in half blocks.

use tilefall_draw::{Colour, Rect, Shape, Sprite};

use super::cells::{CellGrid, Ink, Span};

/// Where colours are too few for a socket's shade, a dot of this colour marks it.
pub(super) const SOCKET_DOT: Colour = Colour::hex(0x808080);
const EYE_COLOUR: Colour = Colour::hex(0x10121c);
/// The side, in pixels, of the smallest art. Round shapes of this size have forms of their own.
const SMALL_SIDE: i32 = 4;

/// The pixels that a sprite fills. A pixel is a column wide and half a row high.
#[derive(Clone, Copy)]
struct Square {
    left: i32,
    top: i32,
    side: i32,
}

impl Square {
    fn inside(rect: Rect) -> Self {
        let side = rect.w.round();
        let square = rect.centred(side, side);
        Self {
            left: square.x.round() as i32,
            top: square.y.round() as i32,
            side: side as i32,
        }
    }

    /// The column just right of the centre.
    fn middle_column(self) -> i32 {
        self.left + self.side / 2
    }

    /// The pixel row just below the centre.
    fn middle_y(self) -> i32 {
        self.top + self.side / 2
    }
}

pub(super) fn draw(grid: &mut CellGrid, sprite: Sprite, rect: Rect) {
    let square = Square::inside(rect);
    let is_small = square.side == SMALL_SIDE;
    match sprite.shape {
        Shape::Ball if is_small => draw_small_ball(grid, sprite, square),
        Shape::Socket if !grid.capabilities.has_shades() => {
            let row = (square.middle_y() - 1) / 2;
            grid.print(
                square.middle_column() - 1,
                row,
                "·",
                Ink::regular(SOCKET_DOT),
            );
        }
        Shape::Puyo | Shape::Startled | Shape::Nuisance if is_small => {
            draw_small_puyo(grid, sprite, rect);
            draw_face(grid, sprite, square);
        }
        _ => {
            draw_pixels(grid, sprite, square);
            draw_face(grid, sprite, square);
        }
    }
}

/// Eyes and marks are too fine for pixels of this size, so they are characters.
fn draw_face(grid: &mut CellGrid, sprite: Sprite, square: Square) {
    let middle = square.middle_column();
    let upper_row = (square.middle_y() - 1).div_euclid(2);
    let lower_row = (square.middle_y() + 1).div_euclid(2);
    let eye = match sprite.shape {
        Shape::Puyo => Some("•"),
        Shape::Startled => Some("O"),
        Shape::Nuisance => Some("-"),
        _ => None,
    };
    if let Some(eye) = eye {
        let spread = (square.side - 3) / 3;
        for column in [middle - 1 - spread, middle + spread] {
            grid.print(column, upper_row, eye, Ink::bold(EYE_COLOUR));
        }
    }
    if let Some(mark) = sprite.mark
        && square.side >= SMALL_SIDE
    {
        let row = if eye.is_some() { lower_row } else { upper_row };
        let letter = mark.letter.to_string();
        grid.print(middle - 1, row, &letter, Ink::bold(sprite.colour.ink()));
    }
}

/// A colour under some light, from -1 for black to 1 for white, if the terminal can show that.
fn shaded(grid: &CellGrid, colour: Colour, light: f32) -> Colour {
    let towards = if light > 0.0 {
        Colour::WHITE
    } else {
        Colour::BLACK
    };
    let share = if grid.capabilities.has_shades() {
        light.abs()
    } else {
        0.0
    };
    colour.mix(towards, share)
}

fn draw_pixels(grid: &mut CellGrid, sprite: Sprite, square: Square) {
    for y in 0..square.side {
        for x in 0..square.side {
            if let Some(light) = light_at(sprite, x, y, square.side) {
                let colour = shaded(grid, sprite.colour, light);
                grid.blend_pixel(square.left + x, square.top + y, colour);
            }
        }
    }
}

/// Quarter blocks round off each corner at which the puyo joins no neighbour.
fn draw_small_puyo(grid: &mut CellGrid, sprite: Sprite, rect: Rect) {
    let span = Span::of(rect);
    let joins = sprite.joins;
    grid.cover(rect.inset(1.0, 0.0), sprite.colour);
    let mut draw_corner = |column, row, is_joined, rounded| {
        let glyph = if is_joined { "█" } else { rounded };
        grid.print(column, row, glyph, Ink::regular(sprite.colour));
    };
    draw_corner(span.left(), span.top(), joins.up || joins.left, "▟");
    draw_corner(span.right(), span.top(), joins.up || joins.right, "▙");
    draw_corner(span.left(), span.bottom(), joins.down || joins.left, "▜");
    draw_corner(span.right(), span.bottom(), joins.down || joins.right, "▛");
}

/// Four pixels across would touch the next ball and look like a cross. Finer blocks leave a gap.
fn draw_small_ball(grid: &mut CellGrid, sprite: Sprite, square: Square) {
    let left = square.left;
    let upper_row = (square.top + 1).div_euclid(2);
    let lower_row = upper_row + 1;
    // A bouncing ball is half a row above its place.
    let is_lifted = square.top % 2 != 0;
    let upper_colour = shaded(grid, sprite.colour, 0.12);
    let lower_colour = shaded(grid, sprite.colour, -0.14);
    let upper_half = if is_lifted {
        "▗██▖"
    } else {
        "▗▆▆▖"
    };
    grid.print(left, upper_row, upper_half, Ink::regular(upper_colour));
    grid.print(left, lower_row, "▝▀▀▘", Ink::regular(lower_colour));

    let lower_middle = Rect::new((left + 1) as f32, (2 * lower_row) as f32, 2.0, 2.0);
    if let Some(mark) = sprite.mark {
        let letters = String::from_iter([mark.letter; 2]);
        grid.cover(lower_middle, lower_colour);
        grid.print(left + 1, lower_row, &letters, Ink::bold(lower_colour.ink()));
    } else if !is_lifted && let Some(floor) = grid.background_at(left + 1, lower_row) {
        // No block fills a cell's upper three quarters, so the floor is drawn over a full cell.
        grid.cover(lower_middle, lower_colour);
        grid.print(left + 1, lower_row, "▂▂", Ink::regular(floor));
    }
}

/// How a pixel is lit, from -1 for black to 1 for white, if the sprite covers it.
fn light_at(sprite: Sprite, x: i32, y: i32, side: i32) -> Option<f32> {
    const UNLIT: f32 = 0.0;
    const TILE_HIGHLIGHT: f32 = 0.25;
    const TILE_SHADOW: f32 = -0.3;
    const GHOST_OUTLINE: f32 = -0.55;
    const BALL_GLINT: f32 = 0.55;
    const PUYO_UNDERSIDE: f32 = -0.22;

    let last = side - 1;
    let radius = side as f32 / 2.0;
    // These are measured from the centre, in pixels.
    let dx = x as f32 - last as f32 / 2.0;
    let dy = y as f32 - last as f32 / 2.0;
    let distance = dx.hypot(dy);
    let is_top_or_left = x == 0 || y == 0;
    let is_bottom_or_right = x == last || y == last;
    match sprite.shape {
        Shape::Tile if is_bottom_or_right => Some(TILE_SHADOW),
        Shape::Tile if is_top_or_left => Some(TILE_HIGHLIGHT),
        Shape::Tile | Shape::Socket => Some(UNLIT),
        Shape::Ghost => (is_top_or_left || is_bottom_or_right).then_some(GHOST_OUTLINE),
        Shape::Ball => {
            // The light comes from the upper left.
            let is_glint = (dx + 0.25 * radius).hypot(dy + 0.3 * radius) < 0.27 * radius;
            let slope = (-0.2 * (dx + dy) / radius).min(0.1);
            let light = if is_glint { BALL_GLINT } else { slope };
            (distance <= radius - 0.4).then_some(light)
        }
        Shape::Puyo | Shape::Startled | Shape::Nuisance => {
            let joins = sprite.joins;
            let joins_sideways = if dx < 0.0 { joins.left } else { joins.right };
            let joins_upright = if dy < 0.0 { joins.up } else { joins.down };
            let is_covered = distance <= radius * 1.02 || joins_sideways || joins_upright;
            let is_underside = y == last && !joins.down;
            let light = if is_underside { PUYO_UNDERSIDE } else { UNLIT };
            is_covered.then_some(light)
        }
        Shape::Dot => {
            let dot_radius = (0.36 * radius).max(0.75);
            (distance < dot_radius).then_some(UNLIT)
        }
        Shape::Cross => (x == y || x + y == last).then_some(UNLIT),
        _ => None,
    }
}
