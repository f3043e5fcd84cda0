//! Boards with narrow columns beside them: the seats of a match, and positions under study.

use tilefall_draw::Rect;
use tilefall_rules::Rules;
use tilefall_ui::Style;

use crate::arrange::board::{self, Sides};
use crate::layout::{Purpose, StageLayout, StatsPlace};

/// The width of a column in a terminal, in tiles.
pub(super) const TERMINAL_SIDE: u16 = 4;
/// The width of a column beside a seat's board where there are pixels, in units.
const SEAT_SIDE: f32 = 3.0;
const STUDY_SIDE: f32 = 2.8;

/// The gap between the seats of a match.
pub(super) fn seat_gap(style: &Style) -> f32 {
    style.space(0.5, 0.0)
}

/// The width that a seat takes when its board's tiles have this size.
pub(super) fn seat_width(rules: &Rules, tile: f32, style: &Style) -> f32 {
    let side = style.space(SEAT_SIDE, TERMINAL_SIDE.into()) + side_gap(style);
    let wall_tiles = 2 * u16::from(board::form(rules).has_tiled_walls);
    f32::from(rules.width() + wall_tiles) * tile + 2.0 * side
}

fn side_gap(style: &Style) -> f32 {
    style.space(0.45, 0.5)
}

/// The seats of a match in equal columns.
pub(super) fn columns(games: &[&Rules], area: Rect, style: &Style) -> Vec<StageLayout> {
    let mut layouts = Vec::new();
    for (index, rules) in games.iter().enumerate() {
        let column = area.column(index, games.len(), seat_gap(style));
        layouts.push(seat(rules, style.scene.snap(column), style));
    }
    layouts
}

/// One seat of a match, with its name under its board.
pub(super) fn seat(rules: &Rules, area: Rect, style: &Style) -> StageLayout {
    let layout = flanked(rules, area, SEAT_SIDE, style);
    StageLayout {
        purpose: Purpose::Match,
        name: Some(name_under(&layout, style)),
        ..layout
    }
}

/// A seat with only its board and its name.
pub(super) fn opponent(rules: &Rules, area: Rect, style: &Style) -> StageLayout {
    let layout = StageLayout {
        area,
        ..board::fit(rules, above_name(area, style), style)
    };
    StageLayout {
        purpose: Purpose::Opponent,
        name: Some(name_under(&layout, style)),
        ..layout
    }
}

pub(super) fn study(rules: &Rules, area: Rect, style: &Style) -> StageLayout {
    if board::form(rules).is_well {
        return StageLayout {
            stats: None,
            ..flanked(rules, area, STUDY_SIDE, style)
        };
    }
    if rules.previews() == 0 {
        return board::fit_between(rules, area, style.space(0.2, 0.0), style);
    }
    // A tray is as wide as it is high, so its previews go wherever there is more room to spare.
    let mut room = area;
    let mut next = if style.scene.is_short() {
        let column = room.take_right(style.space(STUDY_SIDE, 0.0));
        column.inset(0.0, style.space(0.3, 0.0))
    } else {
        room.take_top(style.space(2.6, 3.0))
    };
    let tray = board::fit_between(rules, room, style.space(0.2, 0.0), style);
    if !style.scene.is_short() {
        // In a tall area the tray is centred, and its previews come down to it.
        let spare = tray.grid.rect.y - style.space(0.5, 1.0) - next.bottom();
        next = next.shifted(0.0, spare.max(0.0));
    }
    StageLayout {
        area,
        next: Some(next),
        small_tile: style.scene.unit,
        ..tray
    }
}

/// What is left of an area above the line for a name. In a terminal that is all of it, as the name
/// is written into the floor.
fn above_name(mut area: Rect, style: &Style) -> Rect {
    area.take_bottom(style.space(1.0, 0.0));
    area
}

/// A line centred under the board. It is as wide as the area allows, for a long name's sake.
fn name_under(layout: &StageLayout, style: &Style) -> Rect {
    let middle = layout.grid.rect.centre().x;
    let reach = (middle - layout.area.x).min(layout.area.right() - middle);
    let top = layout.grid.rect.bottom() + style.space(0.2, 0.0);
    Rect::new(middle - reach, top, 2.0 * reach, style.scene.unit)
}

/// A board with the hold and figures on its left and the previews on its right, in columns that are
/// `side_units` wide where there are pixels.
fn flanked(rules: &Rules, area: Rect, side_units: f32, style: &Style) -> StageLayout {
    let side = style.space(side_units, TERMINAL_SIDE.into());
    // In a terminal the board's own margin is a character wider than its wall.
    let reserved = side - style.space(0.0, 0.5);
    let layout = StageLayout {
        area,
        ..board::fit_between(rules, above_name(area, style), reserved, style)
    };
    let small_tile = if style.scene.is_coarse() {
        style.scene.unit
    } else {
        (side / 4.4).floor()
    };
    let mut sides = Sides::of(&layout, rules, side_gap(style), side);
    let hold = board::take_hold(&mut sides.left, rules, small_tile, style);
    let callouts = board::callouts_over(layout.grid.rect, 2.0 * layout.grid.tile, style);
    StageLayout {
        hold,
        next: Some(sides.right),
        small_tile,
        stats: Some(StatsPlace::Column(sides.left)),
        callouts: Some(callouts),
        ..layout
    }
}
