//! What the games draw alike: a well, the boxes beside a board, and a hard drop's streak.

use tilefall_draw::{Align, Colour, GridLayout, Rect, Shape, Sprite};
use tilefall_rules::{Cell, Millis, Pos};

use crate::canvas::Canvas;
use crate::motion::effects::{Effect, Effects};
use crate::motion::span::Span;
use crate::state::StageState;

const STREAK_ROWS: i32 = 7;
const STREAK_TIME: Millis = Millis(170);
/// A stack that reaches this many top rows, where pieces enter, turns the walls red.
const DANGER_ROWS: i32 = 3;

/// Paints the dark behind the pieces, with a faint grid.
pub(super) fn paint_backdrop(grid: &GridLayout, canvas: &mut Canvas<'_, '_>) {
    canvas.fill(grid.rect, canvas.theme().well);
    if canvas.scene().is_coarse() {
        return;
    }
    let Rect { x, y, w, h } = grid.rect;
    let thickness = (grid.tile / 30.0).round().max(1.0);
    let colour = canvas.theme().line.faded(0.2);
    for column in 1..(w / grid.tile).round() as i32 {
        let line = Rect::new(x + column as f32 * grid.tile, y, thickness, h);
        canvas.fill(line, colour);
    }
    for row in 1..(h / grid.tile).round() as i32 {
        let line = Rect::new(x, y + row as f32 * grid.tile, w, thickness);
        canvas.fill(line, colour);
    }
}

fn is_in_danger(state: &StageState) -> bool {
    let board = &state.visible.board;
    let middle = (board.width() - 1) / 2;
    let lowest = state.height() - DANGER_ROWS;
    board
        .filled()
        .any(|(pos, _)| pos.y >= lowest && (pos.x - middle).abs() <= 1)
}

/// Paints the walls and the floor.
pub(super) fn paint_walls(
    state: &StageState,
    accent: Colour,
    grid: &GridLayout,
    canvas: &mut Canvas<'_, '_>,
) {
    let colour = if is_in_danger(state) {
        canvas.theme().bad
    } else {
        accent
    };
    let thickness = 2.0 * canvas.hairline();
    let mut outside = grid.rect;
    if canvas.scene().is_coarse() {
        let step = canvas.scene().surface.step;
        outside.h += step.h;
        outside = outside.inset(-step.w, 0.0);
    } else {
        outside.h += thickness;
        outside = outside.inset(-thickness, 0.0);
    }
    canvas.halo(outside, colour.faded(0.3));
    let mut walls = Sprite::new(Shape::Frame(thickness as u16, thickness as u16), colour);
    walls.joins.up = true;
    canvas.custom_frame(walls, outside);
}

/// Paints a labelled box at the top of an area, and returns its inside, which is `height` high.
pub(super) fn paint_box(
    label: &str,
    mut area: Rect,
    height: f32,
    canvas: &mut Canvas<'_, '_>,
) -> Rect {
    let label_height = canvas.scene().unit;
    let mut rect = area.take_top(height + label_height);
    canvas.panel(rect, canvas.theme().panel.faded(0.8));
    canvas.label(label, rect.take_top(label_height), Align::Centre);
    rect
}

/// Lights the cells above the ones that a hard drop has brought down so many rows.
pub(super) fn start_streak(effects: &mut Effects, cells: &[Cell], rows: u32, start: Millis) {
    for &(pos, tile) in cells {
        let is_covered = cells
            .iter()
            .any(|&(other, _)| other.x == pos.x && other.y > pos.y);
        if is_covered {
            continue;
        }
        for up in 1..=STREAK_ROWS.min(rows as i32) {
            let strength = 1.0 - (up - 1) as f32 / STREAK_ROWS as f32;
            let streak = Effect::Streak { tile, strength };
            effects.start(pos + Pos::UP * up, streak, Span::new(start, STREAK_TIME));
        }
    }
}

pub(super) fn paint_streak(
    cell: Rect,
    colour: Colour,
    strength: f32,
    progress: f32,
    canvas: &mut Canvas<'_, '_>,
) {
    if canvas.glides() {
        let opacity = 0.34 * strength * (1.0 - progress);
        let light = colour.mix(Colour::WHITE, 0.3).faded(opacity);
        canvas.fill(cell.inset(cell.w * 0.3 * progress, 0.0), light);
    }
}
