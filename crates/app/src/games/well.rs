//! What Blocks and Chains draw alike: the well, the boxes beside it, and a hard drop's streak.

use tilefall_draw::{Align, Colour, GridLayout, Joins, Rect, Shape, Sprite};
use tilefall_rules::{Cell, Millis, Pos};

use crate::stage::Stage;
use crate::stage::effects::{Effect, Span};
use crate::ui::Painter;

const STREAK_ROWS: i32 = 7;

/// The dark behind the pieces, with a faint grid.
pub(super) fn view_floor(grid: &GridLayout, p: &mut Painter<'_>) {
    let Rect { x, y, w, h } = grid.rect;
    p.fill(grid.rect, p.theme.well);
    if !p.scene.is_coarse() {
        let (line, colour) = ((grid.tile / 30.0).round().max(1.0), p.theme.line.faded(0.2));
        for step in 1..(w / grid.tile).round() as i32 {
            p.fill(Rect::new(x + step as f32 * grid.tile, y, line, h), colour);
        }
        for step in 1..(h / grid.tile).round() as i32 {
            p.fill(Rect::new(x, y + step as f32 * grid.tile, w, line), colour);
        }
    }
}

/// The walls and the floor. They turn red when the stack nears the top.
pub(super) fn view_walls(stage: &Stage, grid: &GridLayout, p: &mut Painter<'_>) {
    let (board, height) = (&stage.visible.board, i32::from(stage.rules.height()));
    let middle = (board.width() - 1) / 2;
    let in_danger = board
        .filled()
        .any(|(pos, _)| pos.y >= height - 3 && (pos.x - middle).abs() <= 1);
    let colour = if in_danger {
        p.theme.bad
    } else {
        stage.accent()
    };
    let thickness = 2.0 * p.hairline();
    let step = p.scene.surface.step;
    let (across, down) = if p.scene.is_coarse() {
        (step.w, step.h)
    } else {
        (thickness, thickness)
    };
    let outside = Rect {
        h: grid.rect.h + down,
        ..grid.rect
    }
    .inset(-across, 0.0);
    p.halo(outside, colour.faded(0.3));
    let frame = Sprite::new(Shape::Frame(thickness as u16, thickness as u16), colour);
    p.sprite(
        Sprite {
            joins: Joins {
                up: true,
                ..Joins::default()
            },
            ..frame
        },
        outside,
    );
}

/// A labelled box of which `height` is wanted. Returns its inside.
pub(super) fn view_box(id: &str, mut area: Rect, height: f32, p: &mut Painter<'_>) -> Rect {
    let mut whole = area.take_top(height + p.scene.unit);
    p.panel(whole, p.theme.panel.faded(0.8));
    p.label(id, whole.take_top(p.scene.unit), Align::Centre);
    whole
}

/// Lights the cells above the ones that a hard drop has brought down.
pub(super) fn start_streak(stage: &mut Stage, cells: &[Cell], rows: u32, cue: Millis) {
    for &(pos, tile) in cells {
        for up in 1..=STREAK_ROWS.min(rows as i32) {
            let strength = 1.0 - (up - 1) as f32 / STREAK_ROWS as f32;
            let above = pos + Pos::UP * up;
            if cells
                .iter()
                .all(|&(other, _)| other.x != pos.x || other.y <= pos.y)
            {
                stage
                    .effects
                    .start(above, Effect::Streak(tile, strength), Span::new(cue, 170));
            }
        }
    }
}

pub(super) fn view_streak(
    rect: Rect,
    colour: Colour,
    strength: f32,
    progress: f32,
    p: &mut Painter<'_>,
) {
    if p.glides() {
        let colour = colour
            .mix(Colour::WHITE, 0.3)
            .faded(0.34 * strength * (1.0 - progress));
        p.fill(rect.inset(rect.w * 0.3 * progress, 0.0), colour);
    }
}
