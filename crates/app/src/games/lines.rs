//! The look of Lines.

use std::f32::consts::PI;

use tilefall_draw::{Colour, GridLayout, Rect, Shape, Sprite};
use tilefall_rules::{Event, Millis, Pos, Tally, Tile};

use super::{GameView, Stats, mark, well};
use crate::stage::effects::{Effect, Span, ease_out};
use crate::stage::{Stage, StageLayout};
use crate::text::Text;
use crate::ui::{Look, Painter};

const COLOURS: [u32; 9] = [
    0xf53d50, 0x3fcf52, 0x3569f5, 0xffd92e, 0xc257f0, 0x35dbe8, 0xc4702a, 0xf2f2f7, 0xff8fc7,
];
/// A ball crosses any distance in at most this long, and a cell in at most `STEP_MS`.
const TRAVEL_MS: u64 = 220;
const STEP_MS: u64 = 24;
const TRAIL_MS: u64 = 260;
const GROW_MS: u64 = 200;

pub(super) struct Lines;

impl GameView for Lines {
    fn accent(&self) -> Colour {
        Colour::hex(0xffbf47)
    }

    fn headroom(&self) -> i32 {
        0
    }

    fn sprite(&self, tile: Tile, look: &Look) -> Sprite {
        let index = tile
            .letter()
            .to_digit(10)
            .map_or(0, |digit| (digit as usize + 8) % 9);
        Sprite {
            mark: mark(tile, index, look),
            ..Sprite::new(Shape::Ball, Colour::hex(COLOURS[index]))
        }
    }

    fn animate(&self, stage: &mut Stage, event: &Event, cue: Millis) -> Millis {
        let effects = &mut stage.effects;
        match event {
            Event::Moved(path, tile) => {
                let Some((&goal, way)) = path.split_last() else {
                    return cue;
                };
                let steps = way.len().max(1) as u64;
                let reached =
                    |step: u64| cue + Millis(TRAVEL_MS.min(STEP_MS * steps) * step / steps);
                for (step, &pos) in (0..).zip(way) {
                    effects.start(
                        pos,
                        Effect::Trail(*tile),
                        Span::new(reached(step), TRAIL_MS),
                    );
                }
                effects.start(
                    goal,
                    Effect::Grow,
                    Span::new(reached(steps - 1), 2 * STEP_MS),
                );
                return reached(steps);
            }
            Event::Appeared((pos, _)) => effects.start(*pos, Effect::Grow, Span::new(cue, GROW_MS)),
            Event::Popped(pop) => {
                for &(pos, tile) in &pop.cells {
                    effects.start(pos, Effect::Shake(tile), Span::new(cue, 460));
                }
            }
            Event::Refused(pos) => effects.start(*pos, Effect::Reject, Span::new(cue, 600)),
            _ => {}
        }
        cue
    }

    fn view_board(&self, stage: &Stage, layout: &StageLayout, p: &mut Painter<'_>) {
        let (grid, visible) = (&layout.grid, &stage.visible);
        let raised = p.theme.panel.mix(p.theme.line, 0.4);
        for pos in visible.board.places() {
            // Where cells have no room for an edge, a chequer tells them apart.
            let shade = if (pos.x + pos.y) % 2 == 0 {
                0.0
            } else {
                p.space(0.1, 0.35) / p.scene.unit
            };
            p.sprite(
                Sprite::new(Shape::Socket, raised.mix(p.theme.well, shade)),
                grid.cell(pos.into()),
            );
        }
        if let Tally::Lines(tally) = &visible.tally {
            for (&pos, &tile) in tally.next_cells.iter().zip(&visible.next) {
                let (sprite, cell) = (self.sprite(tile, p), grid.cell(pos.into()));
                if p.scene.is_coarse() {
                    p.sprite(
                        Sprite {
                            shape: Shape::Dot,
                            ..sprite
                        },
                        cell,
                    );
                } else {
                    p.sprite(sprite, cell.scaled(0.42));
                }
            }
        }
        for pos in visible.board.places() {
            view_cell(stage, pos, grid.cell(pos.into()), p);
        }
    }

    fn view(&self, stage: &Stage, layout: &StageLayout, p: &mut Painter<'_>) {
        let tray = layout
            .grid
            .rect
            .inset(-p.space(0.25, 0.5), -p.space(0.25, 1.0));
        p.halo(tray, self.accent().faded(0.25));
        if !p.scene.is_coarse() {
            p.panel(tray, p.theme.well);
        }
        p.frame(tray, self.accent());
        self.view_board(stage, layout, p);

        let (next, area) = (&stage.visible.next, layout.next);
        let count = next.len() as i32;
        let (columns, rows) = if area.w > area.h {
            (count, 1)
        } else {
            (1, count)
        };
        let room = Rect {
            h: area.h - p.space(1.15, 1.0),
            ..area
        };
        let tile = p
            .scene
            .tile(room.size(), columns as f32, rows as f32)
            .min(layout.grid.tile.max(layout.small_tile));
        let width = (columns as f32 * tile + p.space(1.2, 3.0)).min(area.w);
        let area = if columns > 1 {
            area.centred(width, area.h)
        } else {
            Rect { w: width, ..area }
        };
        if count > 0 {
            let inside = well::view_box("next", area, rows as f32 * tile + p.space(0.15, 1.0), p);
            let grid = GridLayout::around(inside.centre(), columns, rows, tile, &p.scene);
            for (index, &ball) in (0..).zip(next) {
                p.sprite(
                    self.sprite(ball, p),
                    grid.cell((index % columns, rows - 1 - index / columns)),
                );
            }
        }
    }

    fn stats(&self, stage: &Stage, look: &Look) -> Stats {
        let (text, visible) = (&look.text, &stage.visible);
        let free = visible.board.free_count();
        vec![
            ("score", text.number(visible.progress.score)),
            ("turns", text.number(visible.progress.moves)),
            ("free-cells", text.number(free as u64)),
        ]
    }

    fn results(&self, stage: &Stage, text: &Text) -> Stats {
        let progress = stage.visible.progress;
        let cleared = if let Tally::Lines(tally) = &stage.visible.tally {
            tally.cleared
        } else {
            0
        };
        vec![
            ("score", text.number(progress.score)),
            ("time", text.time(progress.time, 0)),
            ("turns", text.number(progress.moves)),
            ("balls-cleared", text.number(cleared)),
            (
                "points-a-turn",
                text.decimal(progress.score as f64 / f64::from(progress.moves.max(1)), 2),
            ),
        ]
    }
}

fn view_cell(stage: &Stage, pos: Pos, cell: Rect, p: &mut Painter<'_>) {
    let ball = stage
        .visible
        .board
        .at(pos)
        .map(|tile| Lines.sprite(tile, p));
    match (stage.effects.at(pos, p.now), ball) {
        (Some((Effect::Grow, progress)), Some(ball)) => {
            p.stretched(ball, cell, cell.scaled(ease_out(progress)))
        }
        (Some((Effect::Bounce, progress)), Some(ball)) => {
            let height = (progress * PI).sin();
            let squash = if p.glides() {
                (0.25 - height).max(0.0) * 0.4 * cell.h
            } else {
                0.0
            };
            let rect = Rect {
                y: cell.y + squash * 0.85,
                h: cell.h - squash,
                ..cell
            };
            p.stretched(ball, cell, rect.shifted(0.0, -0.15 * height * cell.h));
        }
        (Some((Effect::Shake(tile), progress)), _) => {
            let (ball, going) = (Lines.sprite(tile, p), ((progress - 0.6) / 0.4).max(0.0));
            let tremble = if p.glides() {
                (progress * 12.0 * PI).sin() * 0.06 * cell.w
            } else {
                0.0
            };
            p.glow(
                cell.centre(),
                cell.w * 2.0,
                ball.colour.faded((progress * PI).sin() * 0.6),
            );
            p.stretched(
                ball,
                cell,
                cell.scaled(1.0 - going * going).shifted(tremble, 0.0),
            );
        }
        (Some((Effect::Trail(tile), progress)), None) if progress > 0.0 => {
            let shadow = Lines.sprite(tile, p).faded(0.75 * (1.0 - progress));
            p.stretched(shadow, cell, cell.scaled(0.85 * (1.0 - progress)));
        }
        (Some((Effect::Reject, progress)), None) => {
            p.sprite(
                Sprite::new(Shape::Cross, p.theme.bad.faded(3.0 * (1.0 - progress))),
                cell,
            );
        }
        (_, Some(ball)) => p.sprite(ball, cell),
        (_, None) => {}
    }
}
