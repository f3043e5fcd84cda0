//! The board itself, which every arrangement starts from.

use tilefall_draw::{Align, GridLayout, Rect};
use tilefall_rules::Rules;
use tilefall_ui::Style;

use crate::games::{BoardForm, view_of};
use crate::layout::{StageLayout, TextPlace};

pub(super) fn form(rules: &Rules) -> BoardForm {
    view_of(rules.game()).board_form(rules)
}

/// A framed board, as large as fits an area, with nothing beside it.
pub(super) fn fit(rules: &Rules, area: Rect, style: &Style) -> StageLayout {
    let scene = &style.scene;
    let form = form(rules);
    let columns = i32::from(rules.width());
    let rows = i32::from(rules.height());
    let wall_tiles = i32::from(form.has_tiled_walls);
    let frame = if form.has_tiled_walls {
        0.0
    } else {
        style.space(0.3, 1.0)
    };
    let mut room = Rect {
        h: area.h - frame,
        ..area
    }
    .inset(frame, 0.0);
    if !form.is_well {
        room.take_top(frame);
    }

    // A terminal that is a line short gives up a row of headroom.
    let spare_rows = (room.h / scene.surface.step.h) as i32 - rows - wall_tiles;
    let headroom = form.headroom.min(spare_rows.max(0));
    let tiles_across = columns + 2 * wall_tiles;
    let tiles_down = rows + headroom + wall_tiles;
    let tile = scene.tile(room.size(), tiles_across as f32, tiles_down as f32);
    let mut centre = room.centre();
    centre.y += (headroom - wall_tiles) as f32 * tile / 2.0;
    let grid = GridLayout::around(centre, columns, rows, tile, scene);
    StageLayout::bare(grid, rows + headroom, area)
}

/// The same, with at least `side` left free on its left and on its right.
pub(super) fn fit_between(rules: &Rules, area: Rect, side: f32, style: &Style) -> StageLayout {
    StageLayout {
        area,
        ..fit(rules, area.inset(side, 0.0), style)
    }
}

/// The two columns beside a board, each as high as the board.
pub(super) struct Sides {
    pub(super) left: Rect,
    pub(super) right: Rect,
}

impl Sides {
    /// Columns that stand `gap` from the board's walls, no wider than `widest` or than the area
    /// allows.
    pub(super) fn of(layout: &StageLayout, rules: &Rules, gap: f32, widest: f32) -> Self {
        let board = layout.grid.rect;
        let wall = if form(rules).has_tiled_walls {
            layout.grid.tile
        } else {
            0.0
        };
        let gap = gap + wall;
        let width = (board.x - gap - layout.area.x).min(widest).max(0.0);
        let left = Rect::new(board.x - gap - width, board.y, width, board.h);
        let right = Rect::new(board.right() + gap, board.y, width, board.h);
        Self { left, right }
    }
}

/// Takes the place of the hold from the top of a column, if the rules have a hold.
pub(super) fn take_hold(
    column: &mut Rect,
    rules: &Rules,
    small_tile: f32,
    style: &Style,
) -> Option<Rect> {
    if !view_of(rules.game()).has_hold(rules) {
        return None;
    }
    Some(column.take_top(style.scene.unit + 3.0 * small_tile))
}

/// A place for call-outs over a board, `drop` below its top.
pub(super) fn callouts_over(board: Rect, drop: f32, style: &Style) -> TextPlace {
    let rect = Rect {
        y: board.y + drop,
        h: (6.0 * style.scene.unit).min(board.h - drop),
        ..board
    };
    TextPlace::new(rect, Align::Centre)
}
