//! Paints a game's particles and flourishes.

use std::f32::consts::PI;

use tilefall_draw::{Align, Colour, GridLayout, Point, Rect, Shape};
use tilefall_ui::Font;

use crate::callouts::{GOLD, PLAIN, RARE, SURGE, chain_colour};
use crate::canvas::Canvas;
use crate::layout::StageLayout;
use crate::motion::ornaments::{Feat, Flourish, Ornaments};
use crate::motion::particles::Spot;
use crate::motion::span::{ease_out, swell};

/// A chain's number stops growing at this step.
const LARGEST_STEP: u32 = 12;
/// The type of a banner, as a share of the board's width.
const BANNER_TYPE: f32 = 0.19;

pub(crate) fn point_of(spot: Spot, grid: &GridLayout) -> Point {
    Point {
        x: grid.rect.x + spot.x * grid.tile,
        y: grid.rect.bottom() - spot.y * grid.tile,
    }
}

pub(crate) fn paint_ornaments(
    ornaments: &Ornaments,
    layout: &StageLayout,
    canvas: &mut Canvas<'_, '_>,
) {
    let grid = &layout.grid;
    if !canvas.glides() {
        return;
    }
    let now = canvas.now();
    for emitter in &ornaments.emitters {
        let colour = canvas.colour_of(emitter.source);
        for particle in emitter.particles(now) {
            let centre = point_of(particle.at, grid);
            let colour = colour.faded(particle.opacity);
            canvas.particle(particle.shape, colour, centre, particle.size * grid.tile);
        }
    }
    for flourish in &ornaments.flourishes {
        if flourish.span.contains(now) {
            paint_flourish(flourish, layout, canvas);
        }
    }
}

fn paint_flourish(flourish: &Flourish, layout: &StageLayout, canvas: &mut Canvas<'_, '_>) {
    let grid = &layout.grid;
    let progress = flourish.span.progress(canvas.now());
    let spread = ease_out(progress);
    let remaining = 1.0 - progress;
    let brightness = if flourish.is_lit {
        remaining * remaining
    } else {
        0.0
    };
    let centre = point_of(flourish.at, grid);
    let tile = grid.tile;
    match flourish.feat {
        Feat::Quad { rows } => {
            let length = grid.rect.w * (1.6 + 2.0 * spread);
            let height = rows as f32 * tile;
            let beam = Rect::around(centre, length, 2.0 * height);
            canvas.light(beam, PLAIN.faded(0.9 * brightness));
            let core = Rect::around(centre, length, 0.5 * height * remaining);
            canvas.light(core, Colour::WHITE.faded(brightness));
        }
        Feat::Spin => {
            canvas.glow(centre, 9.0 * tile, RARE.faded(0.8 * brightness));
            for reach in [4.5, 7.5] {
                let side = tile * (2.0 + reach * spread);
                canvas.particle(Shape::Ring, RARE.faded(remaining), centre, side);
            }
        }
        Feat::Surge => {
            let height = grid.rect.h * (0.5 + 1.3 * spread);
            for x in [grid.rect.x, grid.rect.right()] {
                let wall = Point { x, ..centre };
                let bolt = Rect::around(wall, 3.0 * tile, height);
                canvas.light(bolt, SURGE.faded(brightness));
            }
        }
        Feat::EmptyBoard(message) => {
            let rising = Point {
                x: grid.rect.centre().x,
                y: grid.rect.bottom() - spread * 0.6 * grid.rect.h,
            };
            let light = Rect::around(rising, 2.4 * grid.rect.w, grid.rect.h);
            canvas.light(light, GOLD.faded(0.8 * brightness));
            if shows_banner(message, layout, canvas) {
                paint_banner(message, progress, clear_of_callouts(layout), canvas);
            }
        }
        Feat::Chain { step } => {
            let colour = chain_colour(step);
            let growth = step.min(LARGEST_STEP) as f32;
            let side = tile * (1.5 + spread * (1.5 + 0.3 * growth));
            canvas.glow(centre, 2.0 * side, colour.faded(0.6 * brightness));
            canvas.particle(Shape::Ring, colour.faded(remaining), centre, side);
            let height = tile * (0.8 + 0.11 * growth) * swell(4.0 * progress);
            let place = Rect::around(centre, 4.0 * tile, 1.3 * height);
            let place = place.shifted(0.0, -0.8 * tile * spread);
            let colour = colour.faded(4.0 * remaining);
            paint_loud(&step.to_string(), place, height, colour, canvas);
        }
    }
}

/// The board, without its top if the call-outs are written there.
fn clear_of_callouts(layout: &StageLayout) -> Rect {
    let mut board = layout.grid.rect;
    if let Some(place) = layout.callouts
        && board.contains(place.rect.centre())
    {
        board.take_top(place.rect.bottom() - board.y);
    }
    board
}

/// Whether a message would be written across the board, a word to a line.
pub(crate) fn shows_banner(message: &str, layout: &StageLayout, canvas: &Canvas<'_, '_>) -> bool {
    let area = clear_of_callouts(layout);
    let height = BANNER_TYPE * area.w;
    let lines = canvas.text().get(message).split(' ').count();
    canvas.glides() && height >= canvas.scene().unit && 1.5 * height * lines as f32 <= area.h
}

fn paint_banner(message: &str, progress: f32, area: Rect, canvas: &mut Canvas<'_, '_>) {
    let text = canvas.text().get(message).to_uppercase();
    let words: Vec<&str> = text.split(' ').collect();
    let height = BANNER_TYPE * area.w * swell(6.0 * progress);
    let mut room = area.centred(0.94 * area.w, 1.2 * height * words.len() as f32);
    let colour = GOLD.faded(3.0 * (PI * progress).sin());
    for word in words {
        paint_loud(word, room.take_top(1.2 * height), height, colour, canvas);
    }
}

/// Writes large type over a shadow, so that it can be read on any pieces.
fn paint_loud(words: &str, place: Rect, height: f32, colour: Colour, canvas: &mut Canvas<'_, '_>) {
    let font = Font::bold(height / canvas.scene().unit);
    let shadow = Colour {
        a: colour.a,
        ..canvas.theme().well
    };
    let below = place.shifted(0.05 * height, 0.07 * height);
    canvas.figure(words, below, font, shadow, Align::Centre);
    canvas.figure(
        words,
        place,
        font,
        canvas.theme().readable(colour),
        Align::Centre,
    );
}
