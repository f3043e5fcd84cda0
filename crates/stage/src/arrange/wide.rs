//! One game on a desktop or in a terminal, with a wide column on each side of its board.

use tilefall_draw::{Align, Rect};
use tilefall_rules::Rules;
use tilefall_ui::Style;

use crate::arrange::board::{self, Sides};
use crate::games::view_of;
use crate::layout::{Purpose, StageLayout, StatsPlace, TextPlace};

/// The least width of a column in a terminal, in tiles.
pub(super) const TERMINAL_SIDE: u16 = 7;
/// Previews are as large as the tiles of a board with this many rows would be.
const STANDARD_ROWS: f32 = 20.0;

/// The left column has the hold, the goal, call-outs and figures; the right has the previews.
pub(super) fn solo(rules: &Rules, area: Rect, style: &Style) -> StageLayout {
    let scene = &style.scene;
    let game = view_of(rules.game());
    let least_side = style.space(6.0, TERMINAL_SIDE.into());
    let mut layout = board::fit_between(rules, area, least_side, style);
    let board = layout.grid.rect;
    let standard_tile = scene.tile(board.size(), 1.0, STANDARD_ROWS);
    let small_tile = standard_tile.max(style.space(0.9, 1.0)).floor();

    let widest = style.space(7.0, 10.0).max(6.0 * small_tile);
    let sides = Sides::of(&layout, rules, style.space(0.8, 1.0), widest);
    // Beside a low board the columns are higher than it is, so that everything in them fits.
    let least_height = if game.has_hold(rules) {
        style.space(18.0, 20.0)
    } else {
        style.space(13.0, 12.0)
    };
    let height = board.h.max(least_height).min(area.h);
    let centred_top = board.centre().y - height / 2.0;
    let top = centred_top.min(area.bottom() - height).max(area.y);
    let mut left = scene.snap(Rect::new(sides.left.x, top, sides.left.w, height));
    let mut right = Rect {
        x: sides.right.x,
        ..left
    };

    let box_width = (5.0 * small_tile + style.space(0.2, 0.0)).min(sides.left.w);
    if let Some(mut hold) = board::take_hold(&mut left, rules, small_tile, style) {
        layout.hold = Some(hold.take_right(box_width));
        left.take_top(style.space(0.6, 1.0));
    }
    if rules.has_goal() {
        let goal = left.take_top(style.space(3.6, 4.0));
        layout.goal = Some(TextPlace::new(goal, Align::Right));
    }
    let spare_height = left.h - 10.0 * scene.unit;
    let callouts = left.take_top(spare_height.clamp(2.0 * scene.unit, 5.0 * scene.unit));
    StageLayout {
        purpose: Purpose::Solo,
        next: Some(right.take_left(box_width)),
        small_tile,
        stats: Some(StatsPlace::Column(left)),
        callouts: Some(TextPlace::new(callouts, Align::Right)),
        ..layout
    }
}
