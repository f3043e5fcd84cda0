//! The coming pairs, and under them the notice of an all clear that is yet to be spent.

use tilefall_draw::{Align, GridLayout, Rect};
use tilefall_rules::Tile;
use tilefall_ui::Font;

use crate::canvas::Canvas;
use crate::games::chains::figures::tally;
use crate::games::chains::skin;
use crate::games::well;
use crate::state::StageState;

pub(super) fn paint(
    state: &StageState,
    mut area: Rect,
    largest_tile: f32,
    canvas: &mut Canvas<'_, '_>,
) {
    if state.visible.next.len() >= 2 {
        let height = paint_pairs(&state.visible.next, area, largest_tile, canvas);
        area.take_top(height + canvas.space(1.5, 2.0));
    }
    if tally(&state.visible).all_clear {
        let words = canvas.text().get("all-clear");
        let gold = canvas.theme().readable(canvas.theme().warning);
        canvas.paragraph(&words, area, Font::STRONG, gold, Align::Left);
    }
}

/// Returns the height that the pairs take, without their label.
fn paint_pairs(
    next: &[Tile],
    mut area: Rect,
    largest_tile: f32,
    canvas: &mut Canvas<'_, '_>,
) -> f32 {
    let scene = canvas.scene();
    let count = (next.len() / 2) as f32;
    let mut room = area.size();
    room.h -= scene.unit;
    let tile = scene.tile(room, 1.4, 3.0 * count).min(largest_tile);
    let pitch = tile * if scene.is_coarse() { 3.0 } else { 2.4 };
    area.w = area.w.min(tile + canvas.space(1.4, 4.0));

    let mut slots = well::paint_box("next", area, count * pitch, canvas);
    let height = slots.h;
    for pair in next.chunks(2) {
        let slot = slots.take_top(pitch);
        if slot.h < 2.0 * tile {
            break;
        }
        let grid = GridLayout::around(slot.centre(), 1, 2, tile, scene);
        for (y, &puyo) in (0..).zip(pair) {
            canvas.sprite(skin::puyo(puyo, canvas.marks()), grid.cell((0, y)));
        }
    }
    height
}
