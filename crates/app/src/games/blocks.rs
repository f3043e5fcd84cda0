//! The look of Blocks.

use tilefall_draw::{Colour, GridLayout, Rect, Shape, Sprite};
use tilefall_rules::{Event, Falling, Millis, Pos, Record, Tally, Tile, blocks};

use super::{GameView, Stats, mark, rate, well};
use crate::stage::effects::{Effect, Span, ease_out};
use crate::stage::{Stage, StageLayout};
use crate::text::Text;
use crate::ui::{Look, Painter};

const STANDARD: &str = "IOTSZJL";
/// The seven that players know, and then some for pieces with other names.
const COLOURS: [u32; 12] = [
    0x2fd0f0, 0xffd42e, 0xb45cf2, 0x55d95b, 0xf7455a, 0x3f6ff5, 0xff8f26, 0xff7ac2, 0x1fbfa0,
    0xb8e04a, 0xc98f5e, 0xb7c2ff,
];
const GREY: Colour = Colour::hex(0x868da3);

pub(super) struct Blocks;

fn tally(stage: &Stage) -> blocks::Tally {
    if let Tally::Blocks(tally) = stage.visible.tally {
        tally
    } else {
        blocks::Tally::default()
    }
}

fn has_nes_timing(stage: &Stage) -> bool {
    stage
        .rules
        .blocks()
        .is_some_and(blocks::Rules::has_nes_timing)
}

/// A piece in the colour that these rules give it.
fn piece(stage: &Stage, tile: Tile, look: &Look) -> Sprite {
    let sprite = Blocks.sprite(tile, look);
    let own = stage.rules.blocks().and_then(|rules| rules.colour(tile));
    Sprite {
        colour: own.map_or(sprite.colour, Colour::hex),
        ..sprite
    }
}

fn locked(stage: &Stage, tile: Tile, look: &Look) -> Sprite {
    match stage.rules.blocks().and_then(blocks::Rules::locked_colour) {
        Some(colour) => Sprite::new(Shape::Tile, Colour::hex(colour)),
        None => piece(stage, tile, look),
    }
}

impl GameView for Blocks {
    fn accent(&self) -> Colour {
        Colour::hex(0x3cc8ee)
    }

    fn headroom(&self) -> i32 {
        2
    }

    fn sprite(&self, tile: Tile, look: &Look) -> Sprite {
        if tile == Tile::GARBAGE {
            return Sprite::new(Shape::Tile, GREY);
        }
        // The pentominoes' letters come next, so that each has a mark of its own.
        let index = [STANDARD, "FNPUVWXYQREABCDGHKM0123456789"]
            .concat()
            .find(tile.letter())
            .unwrap_or(0);
        let colour = Colour::hex(COLOURS[index % COLOURS.len()]);
        Sprite {
            mark: mark(tile, index, look),
            ..Sprite::new(Shape::Tile, colour)
        }
    }

    fn animate(&self, stage: &mut Stage, event: &Event, cue: Millis) -> Millis {
        match event {
            Event::Dropped(cells, rows) => well::start_streak(stage, cells, *rows, cue),
            Event::Locked(cells) => {
                for &(pos, _) in cells {
                    stage.effects.start(pos, Effect::Flash, Span::new(cue, 130));
                }
            }
            Event::Cleared(clear) if clear.lines > 0 => {
                stage.effects.clear_all();
                for &(pos, tile) in &clear.cells {
                    stage
                        .effects
                        .start(pos, Effect::Burst(tile), Span::new(cue, 300));
                }
                // Where the rules wait for a clear, so does the stack.
                let wait = Millis(if has_nes_timing(stage) { 230 } else { 0 });
                let rows = clear
                    .cells
                    .iter()
                    .filter(|(pos, _)| pos.x == 0)
                    .map(|(pos, _)| pos.y);
                stage.collapse = (rows.collect(), Span::new(cue + wait, 70));
            }
            _ => {}
        }
        cue
    }

    fn view_board(&self, stage: &Stage, layout: &StageLayout, p: &mut Painter<'_>) {
        let (grid, board) = (&layout.grid, &stage.visible.board);
        let top = i32::from(stage.rules.height()) + layout.headroom;
        well::view_floor(grid, p);
        let (cleared, span) = &stage.collapse;
        let slides = p.glides() || has_nes_timing(stage);
        let lift = if slides {
            1.0 - span.progress(p.now).powi(2)
        } else {
            0.0
        };
        for (pos, tile) in board.filled().take_while(|(pos, _)| pos.y < top) {
            let was_at = cleared
                .iter()
                .fold(pos.y, |y, &row| y + i32::from(row <= y));
            let rise = (was_at - pos.y) as f32 * lift * grid.tile;
            p.sprite(
                locked(stage, tile, p),
                grid.cell(pos.into()).shifted(0.0, -rise),
            );
        }
        for pos in board.places().take_while(|pos| pos.y < top) {
            if let Some((effect, progress)) = stage.effects.at(pos, p.now) {
                view_effect(stage, effect, progress, grid.cell(pos.into()), p);
            }
        }
        if let Some(falling) = &stage.visible.falling {
            view_falling(stage, falling, grid, top, p);
        }
    }

    fn view(&self, stage: &Stage, layout: &StageLayout, p: &mut Painter<'_>) {
        let Some(rules) = stage.rules.blocks() else {
            return;
        };
        if rules.has_tiled_walls() {
            let (width, height) = (stage.rules.width().into(), stage.rules.height().into());
            let sides = (0..height).flat_map(|y| [(-1, y), (width, y)]);
            for cell in sides.chain((-1..=width).map(|x| (x, -1))) {
                p.sprite(
                    Sprite::new(Shape::Tile, p.theme.line),
                    layout.grid.cell(cell),
                );
            }
        } else {
            well::view_walls(stage, &layout.grid, p);
        }
        self.view_board(stage, layout, p);

        let tile = layout.small_tile;
        if rules.has_hold() && layout.hold.w > 0.0 {
            let slot = well::view_box("hold", layout.hold, 3.0 * tile, p);
            if let Some(held) = stage.visible.hold {
                let sprite = piece(stage, held, p);
                let sprite = if tally(stage).hold_used {
                    Sprite {
                        colour: GREY,
                        ..sprite
                    }
                } else {
                    sprite
                };
                view_preview(rules.cells(held, 0), sprite, slot, tile, p);
            }
        }
        let tallest = stage
            .visible
            .next
            .iter()
            .map(|&next| extent(rules.cells(next, 0)).1.y)
            .max();
        let pitch = (tallest.unwrap_or(0).max(2) + 1) as f32 * tile;
        let count = stage
            .visible
            .next
            .len()
            .min(((layout.next.h - p.scene.unit) / pitch) as usize);
        if count > 0 {
            let mut slots = well::view_box("next", layout.next, count as f32 * pitch, p);
            for &next in &stage.visible.next[..count] {
                view_preview(
                    rules.cells(next, 0),
                    piece(stage, next, p),
                    slots.take_top(pitch),
                    tile,
                    p,
                );
            }
        }
    }

    fn stats(&self, stage: &Stage, look: &Look) -> Stats {
        let (text, tally, progress) = (&look.text, tally(stage), stage.visible.progress);
        let Some(rules) = stage.rules.blocks() else {
            return Stats::new();
        };
        let lines = match (rules.goal_lines(), rules.dig_rows()) {
            (_, Some(_)) => ("garbage-left", text.number(tally.rows_to_dig)),
            (Some(goal), _) => ("lines", format!("{}/{goal}", tally.lines)),
            _ => ("lines", text.number(tally.lines)),
        };
        let pace = rate(progress.moves, stage.shown_time(look), 1000.0);
        let timed = stage.rules.is_timed();
        let stats = [
            (stage.rules.record() != Record::Time).then(|| ("score", text.number(progress.score))),
            Some(lines),
            rules
                .has_levels()
                .then(|| ("level", text.number(tally.level))),
            stage.clock(look),
            timed.then(|| ("pieces-a-second", text.decimal(pace, 2))),
            (!timed).then(|| ("pieces", text.number(progress.moves))),
            (!timed).then(|| ("attack", text.number(tally.attack))),
            stage
                .counts
                .faults
                .filter(|_| !timed)
                .map(|faults| ("finesse-faults", text.number(faults))),
        ];
        stats.into_iter().flatten().collect()
    }

    fn results(&self, stage: &Stage, text: &Text) -> Stats {
        let (tally, progress, counts) = (tally(stage), stage.visible.progress, stage.counts);
        let mut results = vec![
            ("score", text.number(progress.score)),
            ("time", text.time(progress.time, 3)),
            ("lines", text.number(tally.lines)),
            ("pieces", text.number(progress.moves)),
            (
                "pieces-a-second",
                text.decimal(rate(progress.moves, progress.time, 1000.0), 2),
            ),
            ("quads", text.number(counts.quads)),
        ];
        if has_nes_timing(stage) {
            results.push(("level", text.number(tally.level)));
        } else {
            results.extend([
                (
                    "attack-a-minute",
                    text.decimal(rate(tally.attack, progress.time, 60_000.0), 1),
                ),
                ("spins", text.number(counts.spins)),
                ("best-combo", text.number(counts.best_combo)),
                ("perfect-clears", text.number(counts.empties)),
            ]);
            results.extend(
                counts
                    .faults
                    .map(|faults| ("finesse-faults", text.number(faults))),
            );
        }
        results
    }
}

fn view_effect(stage: &Stage, effect: Effect, progress: f32, cell: Rect, p: &mut Painter<'_>) {
    match effect {
        Effect::Flash => p.fill(cell, Colour::WHITE.faded(0.55 * (1.0 - progress))),
        Effect::Streak(tile, strength) => {
            well::view_streak(cell, piece(stage, tile, p).colour, strength, progress, p);
        }
        Effect::Burst(tile) => {
            let light = locked(stage, tile, p).colour.mix(Colour::WHITE, 0.75);
            let height = if p.glides() {
                cell.h * (1.0 - ease_out(progress))
            } else {
                cell.h
            };
            p.glow(
                cell.centre(),
                cell.w * (2.0 + 2.0 * progress),
                light.faded(0.4 * (1.0 - progress)),
            );
            p.fill(cell.centred(cell.w, height), light.faded(1.0 - progress));
        }
        _ => {}
    }
}

fn view_falling(
    stage: &Stage,
    falling: &Falling,
    grid: &GridLayout,
    top: i32,
    p: &mut Painter<'_>,
) {
    let Some(sprite) = falling
        .cells
        .first()
        .map(|&(_, tile)| piece(stage, tile, p))
    else {
        return;
    };
    if stage.rules.blocks().is_some_and(blocks::Rules::has_ghost) {
        for &(pos, _) in falling.landing.iter().filter(|(pos, _)| pos.y < top) {
            p.sprite(
                Sprite::new(Shape::Ghost, sprite.colour),
                grid.cell(pos.into()),
            );
        }
    }
    let (dx, dy) = if p.glides() {
        stage.glide.offset(p.now)
    } else {
        (0.0, 0.0)
    };
    for &(pos, _) in falling.cells.iter().filter(|(pos, _)| pos.y < top) {
        let cell = grid
            .cell(pos.into())
            .shifted(dx * grid.tile, -dy * grid.tile);
        p.sprite(sprite, cell);
        if falling.locks_at.is_some() && p.glides() {
            p.fill(cell, Colour::WHITE.faded(0.22));
        }
    }
}

/// The bottom left corner of some cells, and their width and height.
fn extent(cells: &[Pos]) -> (Pos, Pos) {
    let corner = |pick: fn(i32, i32) -> i32| {
        let both = |a: Pos, b: Pos| Pos::new(pick(a.x, b.x), pick(a.y, b.y));
        cells.iter().copied().reduce(both).unwrap_or_default()
    };
    (
        corner(i32::min),
        corner(i32::max) - corner(i32::min) + Pos::new(1, 1),
    )
}

fn view_preview(cells: &[Pos], sprite: Sprite, slot: Rect, tile: f32, p: &mut Painter<'_>) {
    let (corner, size) = extent(cells);
    let tile = tile.min(p.scene.tile(slot.size(), size.x as f32, size.y as f32));
    let grid = GridLayout::around(slot.centre(), size.x, size.y, tile, &p.scene);
    for &cell in cells {
        p.sprite(sprite, grid.cell((cell - corner).into()));
    }
}
