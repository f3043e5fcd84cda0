//! The box of coming balls.

use tilefall_draw::{GridLayout, Rect};
use tilefall_rules::Tile;

use crate::canvas::Canvas;
use crate::games::lines::skin;
use crate::games::well;

/// Paints the balls in a row if the area is wide, and otherwise in a column.
pub(super) fn paint(next: &[Tile], area: Rect, largest_tile: f32, canvas: &mut Canvas<'_, '_>) {
    if next.is_empty() {
        return;
    }
    let scene = canvas.scene();
    let count = next.len() as i32;
    let columns = if area.w > area.h { count } else { 1 };
    let rows = count / columns;

    let mut room = area.size();
    room.h -= canvas.space(1.15, 1.0);
    let tile = scene
        .tile(room, columns as f32, rows as f32)
        .min(largest_tile);
    let width = (columns as f32 * tile + canvas.space(1.2, 3.0)).min(area.w);
    let place = if columns > 1 {
        area.centred(width, area.h)
    } else {
        Rect { w: width, ..area }
    };
    let height = rows as f32 * tile + canvas.space(0.15, 1.0);
    let inside = well::paint_box("next", place, height, canvas);

    let grid = GridLayout::around(inside.centre(), columns, rows, tile, scene);
    for (index, &ball) in (0..).zip(next) {
        let cell = grid.cell((index % columns, rows - 1 - index / columns));
        canvas.sprite(skin::ball(ball, canvas.marks()), cell);
    }
}
