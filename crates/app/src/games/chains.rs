//! The look of Chains.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use tilefall_draw::{Align, Colour, GridLayout, Joins, Rect, Shape, Sprite};
use tilefall_rules::chains::{Goal, Measure, Puyos};
use tilefall_rules::{Event, Falling, Millis, Pos, Tally, Tile, chains};

use super::{GameView, Stats, mark, rate, well};
use crate::stage::effects::{Effect, Span, ease_out};
use crate::stage::{Stage, StageLayout};
use crate::text::Text;
use crate::ui::{Font, Look, Painter};

const COLOURS: [(char, u32); 5] = [
    ('R', 0xf7455a),
    ('G', 0x4ed357),
    ('B', 0x3f7df7),
    ('Y', 0xffcb2b),
    ('P', 0xb45cf2),
];
const WOBBLE_MS: u64 = 220;
/// The share of a pop for which the puyos tremble before they burst.
const TREMBLE: f32 = 0.62;

pub(super) struct Chains;

fn tally(stage: &Stage) -> chains::Tally {
    if let Tally::Chains(tally) = stage.visible.tally {
        tally
    } else {
        chains::Tally::default()
    }
}

impl GameView for Chains {
    fn accent(&self) -> Colour {
        Colour::hex(0xff6aa6)
    }

    fn headroom(&self) -> i32 {
        2
    }

    fn sprite(&self, tile: Tile, look: &Look) -> Sprite {
        match COLOURS
            .iter()
            .position(|&(letter, _)| letter == tile.letter())
        {
            Some(index) => Sprite {
                mark: mark(tile, index, look),
                ..Sprite::new(Shape::Puyo, Colour::hex(COLOURS[index].1))
            },
            None => Sprite::new(Shape::Nuisance, Colour::hex(0xb4bacb)),
        }
    }

    fn animate(&self, stage: &mut Stage, event: &Event, cue: Millis) -> Millis {
        match event {
            Event::Dropped(cells, rows) => well::start_streak(stage, cells, *rows, cue),
            Event::Locked(cells) => {
                for &(pos, _) in cells {
                    stage
                        .effects
                        .start(pos, Effect::Land(0, 0.0), Span::new(cue, WOBBLE_MS));
                }
            }
            Event::Settled(falls, time) => {
                let longest = falls.iter().map(|fall| fall.rows).max().unwrap_or(1) as f32;
                for fall in falls {
                    let falling = time.0 as f32 * (fall.rows as f32 / longest).sqrt();
                    let span = Span::new(cue, falling as u64 + WOBBLE_MS);
                    let share = falling / span.length.0 as f32;
                    stage
                        .effects
                        .start(fall.to, Effect::Land(fall.rows, share), span);
                }
            }
            Event::Popped(pop) => {
                let length = stage
                    .rules
                    .chains()
                    .map_or(Millis::ZERO, chains::Rules::pop_time);
                for &(pos, tile) in &pop.cells {
                    stage
                        .effects
                        .start(pos, Effect::Shake(tile), Span { start: cue, length });
                }
            }
            _ => {}
        }
        cue
    }

    fn view_board(&self, stage: &Stage, layout: &StageLayout, p: &mut Painter<'_>) {
        let (grid, shown) = (&layout.grid, i32::from(stage.rules.height()));
        let top = shown + layout.headroom;
        well::view_floor(grid, p);
        if let Some(rules) = stage.rules.chains().filter(|_| layout.headroom > 0) {
            let cross = Sprite::new(Shape::Cross, p.theme.bad.faded(0.6));
            p.sprite(cross, grid.cell(rules.death_cell().into()));
        }
        for pos in stage.visible.board.places().take_while(|pos| pos.y < top) {
            view_cell(stage, pos, grid, p);
        }
        if let Some(falling) = &stage.visible.falling {
            view_pop_preview(stage, falling, grid, p);
            view_pair(stage, falling, grid, top, p);
        }
    }

    fn view(&self, stage: &Stage, layout: &StageLayout, p: &mut Painter<'_>) {
        well::view_walls(stage, &layout.grid, p);
        self.view_board(stage, layout, p);

        let pairs = stage.visible.next.len() / 2;
        let room = Rect {
            h: layout.next.h - p.scene.unit,
            ..layout.next
        };
        let tile = p
            .scene
            .tile(room.size(), 1.4, 3.0 * pairs as f32)
            .min(layout.grid.tile);
        let pitch = if p.scene.is_coarse() {
            3.0 * tile
        } else {
            2.4 * tile
        };
        let mut area = Rect {
            w: layout.next.w.min(tile + p.space(1.4, 4.0)),
            ..layout.next
        };
        if pairs > 0 && layout.next.w > 0.0 {
            let mut slots = well::view_box("next", area, pairs as f32 * pitch, p);
            area.take_top(slots.h + p.space(1.5, 2.0));
            for pair in stage.visible.next.chunks(2) {
                let grid = GridLayout::around(slots.take_top(pitch).centre(), 1, 2, tile, &p.scene);
                for (y, &puyo) in (0..).zip(pair) {
                    p.sprite(self.sprite(puyo, p), grid.cell((0, y)));
                }
            }
        }
        if tally(stage).all_clear {
            let (text, gold) = (p.text.get("all-clear"), p.theme.readable(p.theme.warning));
            p.paragraph(
                &text,
                Rect {
                    w: layout.next.w,
                    ..area
                },
                Font::STRONG,
                gold,
                Align::Left,
            );
        }
        if let Some(goal) = stage.rules.chains().and_then(chains::Rules::goal) {
            let (mut room, align) = (
                layout.brief,
                if p.scene.is_portrait() {
                    Align::Centre
                } else {
                    Align::Right
                },
            );
            p.label("goal", room.take_top(p.space(0.7, 1.0)), align);
            p.paragraph(
                &goal_words(goal, &p.text),
                room,
                Font::SMALL,
                p.theme.text,
                align,
            );
        }
    }

    fn stats(&self, stage: &Stage, look: &Look) -> Stats {
        let (text, tally, progress) = (&look.text, tally(stage), stage.visible.progress);
        let has_levels = stage.rules.chains().is_some_and(chains::Rules::has_levels);
        let stats = [
            Some(("score", text.number(progress.score))),
            Some(("longest-chain", text.number(tally.max_chain))),
            stage.clock(look),
            has_levels.then(|| ("level", text.number(tally.level))),
            Some(("pairs", text.number(progress.moves))),
        ];
        stats.into_iter().flatten().collect()
    }

    fn results(&self, stage: &Stage, text: &Text) -> Stats {
        let (tally, progress) = (tally(stage), stage.visible.progress);
        vec![
            ("score", text.number(progress.score)),
            ("time", text.time(progress.time, 3)),
            ("longest-chain", text.number(tally.max_chain)),
            ("best-chain", text.number(tally.best_chain_score)),
            ("pairs", text.number(progress.moves)),
            (
                "pairs-a-second",
                text.decimal(rate(progress.moves, progress.time, 1000.0), 2),
            ),
            (
                "attack-a-minute",
                text.decimal(rate(tally.attack, progress.time, 60_000.0), 1),
            ),
            ("all-clears", text.number(stage.counts.empties)),
        ]
    }
}

fn goal_words(goal: Goal, text: &Text) -> String {
    let measure = match goal.measure {
        Measure::Colours => "goal-colours",
        Measure::Puyos => "goal-puyos",
        Measure::Chain => "goal-chain",
        Measure::ChainAndClear => "goal-chain-and-clear",
        Measure::ColoursAtOnce => "goal-colours-at-once",
        Measure::PuyosAtOnce => "goal-puyos-at-once",
        Measure::GroupsAtOnce => "goal-groups-at-once",
        Measure::GroupSize => "goal-group-size",
        _ => "goal-clear",
    };
    let count = format!("{}{}", goal.count, if goal.or_more { "+" } else { "" });
    let words = text.count(measure, count);
    match goal.of {
        Puyos::Only(tile) if "RGBYPO".contains(tile.letter()) => {
            format!("{words} ({})", text.get(&format!("puyos-{tile}")))
        }
        Puyos::Coloured => format!("{words} ({})", text.get("puyos-coloured")),
        _ => words,
    }
}

/// The colour that a cell offers its neighbours to join: none while it is hidden or landing.
fn joinable(stage: &Stage, pos: Pos, look: &Look) -> Option<Tile> {
    let tile = match stage.effects.at(pos, look.now) {
        Some((Effect::Land(..), _)) => None,
        Some((Effect::Shake(tile), progress)) => (progress < TREMBLE).then_some(tile),
        _ => stage.visible.board.at(pos),
    };
    tile.filter(|&tile| tile != Tile::NUISANCE && pos.y < stage.rules.height().into())
}

fn view_cell(stage: &Stage, pos: Pos, grid: &GridLayout, p: &mut Painter<'_>) {
    let (cell, own) = (grid.cell(pos.into()), joinable(stage, pos, p));
    let [up, right, down, left] =
        Pos::STEPS.map(|step| own.is_some() && joinable(stage, pos + step, p) == own);
    let opacity = if pos.y < stage.rules.height().into() {
        1.0
    } else {
        0.5
    };
    let look = p.look;
    let sprite = |tile| {
        Sprite {
            joins: Joins {
                up,
                right,
                down,
                left,
            },
            ..Chains.sprite(tile, look)
        }
        .faded(opacity)
    };
    match (stage.effects.at(pos, p.now), stage.visible.board.at(pos)) {
        (Some((Effect::Shake(tile), progress)), _) => view_pop(sprite(tile), cell, progress, p),
        (Some((Effect::Land(rows, share), progress)), Some(tile)) if progress < share => {
            let height = rows as f32 * (1.0 - (progress / share).powi(2)) * grid.tile;
            p.sprite(sprite(tile), p.scene.snap(cell.shifted(0.0, -height)));
        }
        (Some((Effect::Land(_, share), progress)), Some(tile)) if p.glides() => {
            let wobble = (progress - share) / (1.0 - share);
            let squash = 0.2 * (wobble * 1.5 * TAU).sin() * (1.0 - wobble) * cell.h;
            let squashed = Rect {
                y: cell.y + squash,
                h: cell.h - squash,
                ..cell
            };
            p.stretched(sprite(tile), cell, squashed.inset(-squash / 3.0, 0.0));
        }
        (_, Some(tile)) => p.sprite(sprite(tile), cell),
        (Some((Effect::Streak(tile, strength), progress)), None) => {
            well::view_streak(cell, sprite(tile).colour, strength, progress, p);
        }
        _ => {}
    }
}

fn view_pop(sprite: Sprite, cell: Rect, progress: f32, p: &mut Painter<'_>) {
    if progress < TREMBLE {
        let shape = if sprite.shape == Shape::Puyo {
            Shape::Startled
        } else {
            sprite.shape
        };
        let tremble = if p.glides() {
            (progress * 14.0 * PI).sin() * 0.05 * cell.w
        } else {
            0.0
        };
        p.sprite(Sprite { shape, ..sprite }, cell.shifted(tremble, 0.0));
        return;
    }
    let burst = (progress - TREMBLE) / (1.0 - TREMBLE);
    let drop = Sprite::new(Shape::Dot, sprite.colour);
    if !p.glides() {
        return p.sprite(drop, cell);
    }
    p.glow(
        cell.centre(),
        cell.w * 2.6,
        sprite.colour.faded(0.7 * (1.0 - burst)),
    );
    for index in 0..6_u8 {
        let (sin, cos) = (f32::from(index) * TAU / 6.0 + 0.4).sin_cos();
        let reach = ease_out(burst) * 0.85 * cell.w;
        p.stretched(
            drop,
            cell,
            cell.scaled(1.0 - burst).shifted(cos * reach, sin * reach),
        );
    }
}

/// Marks the puyos that would pop if the pair were dropped where it is.
fn view_pop_preview(stage: &Stage, falling: &Falling, grid: &GridLayout, p: &mut Painter<'_>) {
    let mut field = stage.visible.board.clone();
    falling
        .landing
        .iter()
        .for_each(|&(pos, tile)| _ = field.set(pos, Some(tile)));
    let first = stage
        .rules
        .chains()
        .and_then(|rules| rules.resolve(&mut field).into_iter().next());
    for (pos, tile) in first.into_iter().flat_map(|pop| pop.cells) {
        if tile != Tile::NUISANCE && stage.visible.board.at(pos).is_some() {
            p.sprite(
                Sprite::new(Shape::Cursor, p.theme.text),
                grid.cell(pos.into()),
            );
        }
    }
}

fn view_pair(stage: &Stage, falling: &Falling, grid: &GridLayout, top: i32, p: &mut Painter<'_>) {
    let [(axis, axis_tile), (child, child_tile)] = falling.cells[..] else {
        return;
    };
    for &(pos, tile) in falling.landing.iter().filter(|(pos, _)| pos.y < top) {
        p.sprite(
            Sprite {
                shape: Shape::Dot,
                ..Chains.sprite(tile, p)
            },
            grid.cell(pos.into()),
        );
    }
    let (mut axis_cell, mut child_cell) = (grid.cell(axis.into()), grid.cell(child.into()));
    if p.glides() {
        let (dx, dy) = stage.glide.offset(p.now);
        let (sin, cos) =
            ((f32::from(falling.facing) + stage.glide.turn(p.now)) * FRAC_PI_2).sin_cos();
        axis_cell = axis_cell.shifted(dx * grid.tile, -dy * grid.tile);
        child_cell = axis_cell.shifted(sin * grid.tile, -cos * grid.tile);
        // The light marks the half that the other turns about.
        p.glow(
            axis_cell.centre(),
            grid.tile * 1.9,
            p.theme.text.faded(0.85),
        );
    }
    if child.y < top {
        p.sprite(Chains.sprite(child_tile, p), child_cell);
    }
    p.sprite(Chains.sprite(axis_tile, p), axis_cell);
}
