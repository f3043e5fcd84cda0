//! Sprites that cover several cells, as pixel art in half blocks.

use tilefall_draw::{Colour, Joins, Rect, Shape, Sprite};

use super::cells::{Cells, span};

pub(super) fn draw(cells: &mut Cells, sprite: Sprite, rect: Rect) {
    let side = rect.w.round() as i32;
    let corner = rect.centred(side as f32, side as f32);
    let (left, top) = (corner.x.round() as i32, corner.y.round() as i32);
    let shades = cells.abilities.has_shades();
    match sprite.shape {
        Shape::Ball if side == 4 => return small_ball(cells, sprite, left, top),
        Shape::Socket if !shades => {
            return cells.print(
                left + side / 2 - 1,
                (top + side / 2 - 1) / 2,
                "·",
                Colour::hex(0x808080),
                false,
            );
        }
        Shape::Puyo | Shape::Startled | Shape::Nuisance if side == 4 => {
            small_puyo(cells, sprite, rect)
        }
        _ => pixels(cells, sprite, (left, top), side),
    }
    // Faces and marks are too fine for pixels of this size.
    let (middle, ink) = (left + side / 2, sprite.colour.ink());
    let (upper_row, lower_row) = (
        (top + side / 2 - 1).div_euclid(2),
        (top + side / 2 + 1).div_euclid(2),
    );
    let eye = match sprite.shape {
        Shape::Puyo => "•",
        Shape::Startled => "O",
        Shape::Nuisance => "-",
        _ => "",
    };
    let apart = (side - 3) / 3;
    for column in [middle - 1 - apart, middle + apart] {
        cells.print(column, upper_row, eye, Colour::hex(0x10121c), true);
    }
    if let Some(mark) = sprite.mark.filter(|_| side >= 4) {
        let row = if eye.is_empty() { upper_row } else { lower_row };
        cells.print(middle - 1, row, &mark.letter.to_string(), ink, true);
    }
}

fn pixels(cells: &mut Cells, sprite: Sprite, (left, top): (i32, i32), side: i32) {
    for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
        if let Some(light) = light(sprite.shape, sprite.joins, (x, y), side) {
            let towards = if light > 0.0 {
                Colour::WHITE
            } else {
                Colour::BLACK
            };
            let share = if cells.abilities.has_shades() {
                light.abs()
            } else {
                0.0
            };
            cells.pixel(left + x, top + y, sprite.colour.mix(towards, share));
        }
    }
}

/// Quarter blocks round off the corners at which it joins nothing.
fn small_puyo(cells: &mut Cells, sprite: Sprite, rect: Rect) {
    let (
        Joins {
            up,
            right,
            down,
            left,
        },
        (columns, rows),
    ) = (sprite.joins, span(rect));
    cells.wash(rect.inset(1.0, 0.0), sprite.colour, true);
    for (row, joins_row, corners) in [
        (rows.start, up, ["▟", "▙"]),
        (rows.end - 1, down, ["▜", "▛"]),
    ] {
        for ((column, joins_column), corner) in [(columns.start, left), (columns.end - 1, right)]
            .into_iter()
            .zip(corners)
        {
            cells.print(
                column,
                row,
                if joins_row || joins_column {
                    "█"
                } else {
                    corner
                },
                sprite.colour,
                false,
            );
        }
    }
}

/// Four pixels across would touch the next ball and look like a cross. Finer blocks leave a gap.
fn small_ball(cells: &mut Cells, sprite: Sprite, left: i32, top: i32) {
    let (row, lifted) = ((top + 1).div_euclid(2), top % 2 != 0);
    let shade = |towards, share| {
        sprite.colour.mix(
            towards,
            if cells.abilities.has_shades() {
                share
            } else {
                0.0
            },
        )
    };
    let (upper, lower) = (shade(Colour::WHITE, 0.12), shade(Colour::BLACK, 0.14));
    cells.print(
        left,
        row,
        if lifted {
            "▗██▖"
        } else {
            "▗▆▆▖"
        },
        upper,
        false,
    );
    cells.print(left, row + 1, "▝▀▀▘", lower, false);
    let belly = Rect::new((left + 1) as f32, (2 * row + 2) as f32, 2.0, 2.0);
    if let Some(mark) = sprite.mark {
        cells.wash(belly, lower, true);
        cells.print(
            left + 1,
            row + 1,
            &mark.letter.to_string().repeat(2),
            lower.ink(),
            true,
        );
    } else if let Some(floor) = cells.paper(left + 1, row + 1).filter(|_| !lifted) {
        cells.wash(belly, lower, true);
        cells.print(left + 1, row + 1, "▂▂", floor, false);
    }
}

/// How a pixel is lit, from -1 for black to 1 for white, if the sprite covers it.
fn light(shape: Shape, joins: Joins, (x, y): (i32, i32), side: i32) -> Option<f32> {
    let last = side - 1;
    // From the middle, in pixels.
    let (dx, dy, radius) = (
        x as f32 - last as f32 / 2.0,
        y as f32 - last as f32 / 2.0,
        side as f32 / 2.0,
    );
    let distance = dx.hypot(dy);
    let on_edge = |at: i32| at == 0 || at == last;
    match shape {
        Shape::Tile if x == last || y == last => Some(-0.3),
        Shape::Tile => Some(if x == 0 || y == 0 { 0.25 } else { 0.0 }),
        Shape::Ghost => (on_edge(x) || on_edge(y)).then_some(-0.55),
        Shape::Socket => Some(0.0),
        Shape::Ball => {
            let glint = (dx + 0.25 * radius).hypot(dy + 0.3 * radius) < 0.27 * radius;
            let shade = (-0.2 * (dx + dy) / radius).min(0.1);
            (distance <= radius - 0.4).then_some(if glint { 0.55 } else { shade })
        }
        Shape::Puyo | Shape::Startled | Shape::Nuisance => {
            let joined = [
                if dx < 0.0 { joins.left } else { joins.right },
                if dy < 0.0 { joins.up } else { joins.down },
            ];
            let shade = if y == last && !joins.down { -0.22 } else { 0.0 };
            (distance <= radius * 1.02 || joined.contains(&true)).then_some(shade)
        }
        Shape::Dot => (distance < (0.36 * radius).max(0.75)).then_some(0.0),
        Shape::Cross => (x == y || x + y == last).then_some(0.0),
        _ => None,
    }
}
