//! A battle: one board in full, its target's beside it, and room for all the others.

use tilefall_draw::Rect;
use tilefall_rules::Rules;
use tilefall_ui::Style;

use crate::arrange::{compact, portrait};
use crate::layout::StageLayout;

/// The screen keeps its buttons at the top right, in so many units down and across.
const BUTTONS_HEIGHT: f32 = 2.0;
const BUTTONS_WIDTH: f32 = 6.4;
/// The height of the crowd on a phone that is held upright, in units.
const STRIP_HEIGHT: f32 = 3.4;
/// The most of the width that the first seat takes.
const FIRST_SEAT_SHARE: f32 = 0.64;
/// The target's share of what is left.
const TARGET_SHARE: f32 = 0.42;

pub(super) fn seats(first: &Rules, target: &Rules, area: Rect, style: &Style) -> Vec<StageLayout> {
    if style.scene.is_portrait() {
        return under_crowd(first, target, area, style);
    }
    let scene = &style.scene;
    let gap = compact::seat_gap(style);
    let area = area.inset(style.space(0.4, 0.0), 0.0);
    let tallest_tile = compact::seat(first, area, style).grid.tile;
    let wanted = compact::seat_width(first, tallest_tile, style).ceil();
    let mut rest = area;
    let first_area = scene.snap(rest.take_left(wanted.min(FIRST_SEAT_SHARE * area.w)));
    rest.take_left(gap);

    let target_width = if scene.is_coarse() {
        f32::from(target.width() + 1) * scene.unit
    } else {
        TARGET_SHARE * rest.w
    };
    let mut target_area = scene.snap(rest.take_left(target_width));
    if scene.is_short() {
        target_area.take_top(BUTTONS_HEIGHT * scene.unit);
    }
    rest.take_left(style.space(0.3, 0.5));
    rest.take_top(style.space(BUTTONS_HEIGHT, 1.0));
    let first = StageLayout {
        crowd: Some(rest),
        ..compact::seat(first, first_area, style)
    };
    vec![first, compact::opponent(target, target_area, style)]
}

/// The crowd is a strip at the top. The first seat's name is beside it, under the buttons.
fn under_crowd(first: &Rules, target: &Rules, area: Rect, style: &Style) -> Vec<StageLayout> {
    let unit = style.scene.unit;
    let mut rest = area;
    let mut strip = rest.take_top(STRIP_HEIGHT * unit).inset(0.2 * unit, 0.0);
    let mut corner = strip.take_right(BUTTONS_WIDTH * unit);
    corner.take_top(BUTTONS_HEIGHT * unit);
    let mut layouts = portrait::duel(first, target, rest, style);
    layouts[0].area = area;
    layouts[0].crowd = Some(strip);
    layouts[0].name = Some(corner);
    layouts
}
