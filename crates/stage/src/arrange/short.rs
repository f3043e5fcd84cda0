//! A phone on its side: height is scarce, so the board has all of it and the rest stands beside.

use tilefall_draw::{Align, Rect};
use tilefall_rules::Rules;
use tilefall_ui::Style;

use crate::arrange::board::{self, Sides};
use crate::arrange::compact;
use crate::layout::{Purpose, StageLayout, StatsPlace, TextPlace};

/// The least width of a column beside the board, in units.
const MIN_SIDE: f32 = 3.7;
/// Call-outs go beside the previews if this many units are free there, or else over the board.
const MIN_CALLOUT_WIDTH: f32 = 5.0;
/// The most of the width that the first seat of a match takes from the second.
const FIRST_SEAT_SHARE: f32 = 0.75;

/// The left column has the hold, the goal and the figures; the right has the previews.
pub(super) fn solo(rules: &Rules, area: Rect, style: &Style) -> StageLayout {
    let unit = style.scene.unit;
    let mut layout = board::fit_between(rules, area, MIN_SIDE * unit, style);
    let Sides {
        mut left,
        mut right,
    } = Sides::of(&layout, rules, 0.55 * unit, 7.0 * unit);

    let small_tile = layout.grid.tile.min(0.7 * unit).floor();
    let box_width = 3.6 * unit;
    if let Some(mut hold) = board::take_hold(&mut left, rules, small_tile, style) {
        layout.hold = Some(hold.take_right(box_width));
    }
    if rules.has_goal() {
        // A hold leaves the goal no room on its side.
        let goal = match layout.hold {
            Some(_) => TextPlace::new(right.take_bottom(3.4 * unit), Align::Left),
            None => TextPlace::new(left.take_top(4.5 * unit), Align::Right),
        };
        layout.goal = Some(goal);
    }
    let next = right.take_left(box_width);
    StageLayout {
        purpose: Purpose::Solo,
        next: Some(next),
        small_tile,
        stats: Some(StatsPlace::Column(left)),
        callouts: Some(callouts(&layout, next, style)),
        ..layout
    }
}

fn callouts(layout: &StageLayout, next: Rect, style: &Style) -> TextPlace {
    let unit = style.scene.unit;
    // They start low enough to clear a button in the area's top corner.
    let drop = 2.0 * unit;
    let left = next.right() + 0.4 * unit;
    let width = layout.area.right() - left;
    if width < MIN_CALLOUT_WIDTH * unit {
        return board::callouts_over(layout.grid.rect, drop, style);
    }
    let rect = Rect::new(left, next.y + drop, width, next.h - drop);
    TextPlace::new(rect, Align::Left)
}

/// Two equal seats if both boards can then be as high as the area. Otherwise, as between touch
/// buttons, the first seat keeps its height and the second is a board alone.
pub(super) fn duel(first: &Rules, second: &Rules, area: Rect, style: &Style) -> Vec<StageLayout> {
    let gap = compact::seat_gap(style);
    let tallest_tile = compact::seat(first, area, style).grid.tile;
    let wanted = compact::seat_width(first, tallest_tile, style).ceil();
    if 2.0 * wanted + gap <= area.w {
        return compact::columns(&[first, second], area, style);
    }
    let mut rest = area;
    let player = rest.take_left(wanted.min(FIRST_SEAT_SHARE * area.w));
    rest.take_left(gap);
    vec![
        compact::seat(first, player, style),
        compact::opponent(second, rest, style),
    ]
}
