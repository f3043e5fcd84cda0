//! A phone held upright: a strip of figures at the top, and the board under it.

use tilefall_draw::{Align, Rect};
use tilefall_rules::Rules;
use tilefall_ui::Style;

use crate::arrange::board::{self, Sides};
use crate::layout::{Purpose, StageLayout, StatsPlace, TextPlace};
use crate::stats::STAT_HEIGHT;

/// The side of the pause button that the screen keeps at the top right, in CSS pixels.
const PAUSE_BUTTON: f32 = 44.0;
/// The least width of a column beside a well, in units.
const SOLO_SIDE: f32 = 2.35;
/// In a match the left column holds the opponent's board too.
const DUEL_SIDE: f32 = 3.0;
/// The opponent's PPS and APM are shown if there is room.
const MAX_RATES: f32 = 2.0;
/// The width of a column beside one of two trays.
const TRAY_SIDE: f32 = 2.4;

pub(super) fn solo(rules: &Rules, area: Rect, style: &Style) -> StageLayout {
    under_strip(rules, area, SOLO_SIDE, style)
}

/// The first seat is laid out as a game by itself. The second is small, at the foot of the column
/// under the hold.
pub(super) fn duel(first: &Rules, second: &Rules, area: Rect, style: &Style) -> Vec<StageLayout> {
    let unit = style.scene.unit;
    if !board::form(first).is_well {
        // The first seat has the lower half, where a thumb reaches.
        return vec![
            half_tray(first, area.row(1, 2, 0.0), style),
            half_tray(second, area.row(0, 2, 0.0), style),
        ];
    }
    let player = StageLayout {
        purpose: Purpose::Match,
        ..under_strip(first, area, DUEL_SIDE, style)
    };
    let mut column = sides(&player, first, style).left.inset(0.1 * unit, 0.0);
    column.take_top(player.hold.map_or(0.0, |hold| hold.h));
    // The rates stand under the opponent's name, or they would be taken for the player's own.
    let board_height = column.w * 2.2;
    let name_height = 1.3 * unit;
    let spare = (column.h - board_height - name_height).max(0.0);
    let rate_height = STAT_HEIGHT * unit;
    let rates_shown = (spare / rate_height).floor().min(MAX_RATES);
    let rates = column.take_bottom(rates_shown * rate_height);
    let name = column.take_bottom(name_height).shifted(0.0, 0.2 * unit);
    let room = column.take_bottom(board_height);
    let opponent = StageLayout {
        area,
        purpose: Purpose::Opponent,
        name: Some(name),
        stats: Some(StatsPlace::Column(rates)),
        ..board::fit(second, room, style)
    };
    vec![player, opponent]
}

/// One of two trays, with its figures above it, its previews on its right and its name below.
fn half_tray(rules: &Rules, area: Rect, style: &Style) -> StageLayout {
    let unit = style.scene.unit;
    let mut room = area.inset(margin(style), 0.0);
    let strip = take_strip(&mut room, style);
    let name = room.take_bottom(1.3 * unit);
    let layout = board::fit_between(rules, room, TRAY_SIDE * unit, style);
    let sides = Sides::of(&layout, rules, 0.4 * unit, TRAY_SIDE * unit);
    StageLayout {
        area,
        purpose: Purpose::Match,
        next: Some(sides.right),
        small_tile: unit.floor(),
        stats: Some(StatsPlace::Strip(strip)),
        callouts: Some(board::callouts_over(layout.grid.rect, 1.5 * unit, style)),
        name: Some(name),
        ..layout
    }
}

/// Takes the strip of figures from the top of an area, short of the pause button.
fn take_strip(room: &mut Rect, style: &Style) -> Rect {
    let corner = (1.9 * style.scene.unit).max(PAUSE_BUTTON * style.scene.surface.scale);
    let mut strip = room.take_top(corner);
    strip.take_right(corner);
    strip
}

fn under_strip(rules: &Rules, area: Rect, side_units: f32, style: &Style) -> StageLayout {
    let unit = style.scene.unit;
    let mut room = area.inset(margin(style), 0.0);
    let strip = take_strip(&mut room, style);
    let mut layout = if board::form(rules).is_well {
        let layout = board::fit_between(rules, room, side_units * unit, style);
        beside_well(StageLayout { area, ..layout }, rules, style)
    } else {
        let layout = board::fit(rules, room.inset(0.0, 3.2 * unit), style);
        about_tray(StageLayout { area, ..layout }, rules, style)
    };
    layout.purpose = Purpose::Solo;
    layout.stats = Some(StatsPlace::Strip(strip));
    layout
}

fn margin(style: &Style) -> f32 {
    0.2 * style.scene.unit
}

fn sides(layout: &StageLayout, rules: &Rules, style: &Style) -> Sides {
    let unit = style.scene.unit;
    let within_margins = StageLayout {
        area: layout.area.inset(margin(style), 0.0),
        ..*layout
    };
    Sides::of(&within_margins, rules, 0.3 * unit, 3.4 * unit)
}

/// Adds the hold or the goal on the left, the previews on the right, and call-outs over the board.
fn beside_well(mut layout: StageLayout, rules: &Rules, style: &Style) -> StageLayout {
    let unit = style.scene.unit;
    let Sides { mut left, right } = sides(&layout, rules, style);
    layout.small_tile = (left.w / 4.5).floor();
    layout.hold = board::take_hold(&mut left, rules, layout.small_tile, style);
    if rules.has_goal() {
        layout.goal = Some(TextPlace::new(left.take_top(6.0 * unit), Align::Centre));
    }
    layout.next = Some(right);
    layout.callouts = Some(board::callouts_over(layout.grid.rect, 1.5 * unit, style));
    layout
}

/// Adds the previews or the goal above the board, and call-outs below it.
fn about_tray(mut layout: StageLayout, rules: &Rules, style: &Style) -> StageLayout {
    let unit = style.scene.unit;
    let board = layout.grid.rect;
    let above = Rect::new(board.x, board.y - 3.1 * unit, board.w, 2.5 * unit);
    let below = Rect::new(board.x, board.bottom() + 0.7 * unit, board.w, 2.4 * unit);
    layout.small_tile = (1.35 * unit).floor();
    if rules.has_goal() {
        layout.goal = Some(TextPlace::new(above, Align::Centre));
    } else {
        layout.next = Some(above);
    }
    layout.callouts = Some(TextPlace::new(below, Align::Centre));
    layout
}
