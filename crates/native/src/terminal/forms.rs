//! Each sprite's form in characters.

use tilefall_draw::{Colour, Icon, Rect, Shape, Size, Sprite};

use super::abilities::Depth;
use super::art;
use super::cells::{Cells, span};

pub(super) fn draw(cells: &mut Cells, sprite: Sprite, size: Size, rect: Rect) {
    match sprite.shape {
        Shape::Glow | Shape::Halo(_) => {}
        Shape::Panel(_) => cells.wash(rect, sprite.colour, true),
        Shape::Frame(..) => frame(cells, sprite, rect),
        Shape::Icon(icon) => {
            let (column, row) = (
                (rect.centre().x - 0.5) as i32,
                (rect.centre().y / 2.0) as i32,
            );
            cells.print(
                column,
                row,
                symbol(icon, cells.abilities.unicode),
                sprite.colour,
                true,
            );
        }
        _ if sprite.colour.a < 40 || rect.w < 0.3 * size.w => {}
        Shape::Cursor if size.w > 3.0 => brackets(cells, sprite.colour, rect),
        _ if size.w > 3.0 && cells.abilities.has_pixels() => art::draw(cells, sprite, rect),
        _ => {
            // Characters cannot shrink, but they can make way for a dot.
            let shape = if rect.w < 0.7 * size.w {
                Shape::Dot
            } else {
                sprite.shape
            };
            let place = rect.centred(size.w, size.h);
            piece(cells, Sprite { shape, ..sprite }, place);
        }
    }
}

fn symbol(icon: Icon, unicode: bool) -> &'static str {
    let (fancy, plain) = match icon {
        Icon::Left => ("‹", "<"),
        Icon::Right => ("›", ">"),
        Icon::Up => ("^", "^"),
        Icon::Down => ("v", "v"),
        Icon::Pause => ("||", "||"),
        // Only a touch screen has these.
        Icon::Drop | Icon::Cw | Icon::Ccw | Icon::Flip | Icon::Swap => ("", ""),
        Icon::Play => ("►", ">"),
        Icon::Star => ("*", "*"),
        Icon::Plus => ("+", "+"),
        Icon::More => ("…", ".."),
    };
    if unicode { fancy } else { plain }
}

fn frame(cells: &mut Cells, sprite: Sprite, rect: Rect) {
    let [top, side, bottom] = match cells.abilities.unicode {
        true => [["╭", "─", "╮"], ["│", "", "│"], ["╰", "─", "╯"]],
        false => [["+", "-", "+"], ["|", "", "|"], ["+", "-", "+"]],
    };
    let (columns, rows) = span(rect);
    for row in rows.clone() {
        let [left, middle, right] = match row {
            _ if row == rows.end - 1 => bottom,
            _ if row == rows.start && !sprite.joins.up => top,
            _ => side,
        };
        let line = [left, &middle.repeat(columns.len().saturating_sub(2))].concat();
        cells.print(columns.start, row, &line, sprite.colour, false);
        cells.print(columns.end - 1, row, right, sprite.colour, false);
    }
}

/// A piece in characters alone: two of them, or a block of them where there are no pixels.
fn piece(cells: &mut Cells, sprite: Sprite, rect: Rect) {
    let (abilities, colour) = (cells.abilities, sprite.colour);
    let pick = |fancy, plain| if abilities.unicode { fancy } else { plain };
    let (columns, rows) = span(rect);
    let is_small = columns.len() <= 2;
    let letter = sprite.mark.map(|mark| mark.letter);
    let marked = |first: char| letter.map(|letter| String::from_iter([first, letter]));
    let doubled = letter.and_then(marked);
    let (fills, ink, face) = match sprite.shape {
        Shape::Tile if abilities.depth == Depth::None => {
            (true, colour.ink(), doubled.unwrap_or("##".into()))
        }
        Shape::Tile if doubled.is_none() && abilities.has_shades() => (
            true,
            colour.mix(Colour::BLACK, 0.3),
            pick("▁▁", "  ").into(),
        ),
        Shape::Tile => (true, colour.ink(), marked(' ').unwrap_or_default()),
        Shape::Puyo => (
            true,
            colour.ink(),
            doubled.unwrap_or(pick("••", "oo").into()),
        ),
        Shape::Startled => (true, Colour::WHITE, "><".into()),
        Shape::Nuisance => (false, colour, "()".into()),
        Shape::Ball if !is_small => (true, colour.ink(), doubled.unwrap_or_default()),
        Shape::Ball => {
            let ball = if abilities.unicode { '●' } else { '@' };
            (false, colour, marked(ball).unwrap_or(format!("{ball} ")))
        }
        Shape::Ghost => (false, colour, "[]".into()),
        Shape::Dot => (
            false,
            colour,
            marked('.').map_or(pick("• ", ". ").into(), |face| face.to_lowercase()),
        ),
        Shape::Cross => (false, colour, "><".into()),
        Shape::Socket if abilities.has_shades() => (true, colour, String::new()),
        Shape::Socket => (false, Colour::hex(0x808080), ". ".into()),
        _ => return cells.wash(rect, colour.faded(0.45), false),
    };
    if fills {
        // A gap keeps a ball from running into the next.
        let gap = if sprite.shape == Shape::Ball {
            1.0
        } else {
            0.0
        };
        cells.wash(rect.inset(gap, 0.0), colour, true);
    }
    let (column, row) = (
        (columns.start + columns.end) / 2 - 1,
        (rows.start + rows.end - 1) / 2,
    );
    cells.print(column, row, &face, ink, false);
}

fn brackets(cells: &mut Cells, colour: Colour, rect: Rect) {
    let (columns, rows) = span(rect);
    let corners = if cells.abilities.unicode {
        [["┏", "┓"], ["┗", "┛"]]
    } else {
        [["[", "]"]; 2]
    };
    for (row, [left, right]) in [rows.start, rows.end - 1].into_iter().zip(corners) {
        cells.print(columns.start, row, left, colour, true);
        cells.print(columns.end - 1, row, right, colour, true);
    }
}
