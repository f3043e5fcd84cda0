//! Attacks in flight from one board to another.

use tilefall_draw::{Colour, GridLayout, Point, Shape};
use tilefall_ui::Painter;

use crate::canvas::Canvas;
use crate::flourishes::point_of;
use crate::layout::StageLayout;
use crate::look::Look;
use crate::motion::ornaments::Volley;
use crate::motion::span::ease_out;
use crate::stage::Stage;

/// The share of a volley's time that it flies for. It then bursts.
const FLIGHT_SHARE: f32 = 0.6;
/// How many sparks make the tail.
const TAIL: u8 = 8;
/// A volley of more rows looks no larger.
const LARGEST_ROWS: u32 = 10;
const COLOUR: Colour = Colour::hex(0xff8a4d);

/// An arc between the facing walls of two boards. It crosses neither, so it hides no piece.
struct Trajectory {
    from: Point,
    to: Point,
    rise: f32,
}

impl Trajectory {
    fn new(volley: &Volley, sender: &GridLayout, target: &GridLayout) -> Self {
        let is_rightwards = target.rect.x > sender.rect.x;
        let facing_wall = |grid: &GridLayout, is_right| {
            if is_right {
                grid.rect.right()
            } else {
                grid.rect.x
            }
        };
        let from = Point {
            x: facing_wall(sender, is_rightwards),
            y: point_of(volley.from, sender).y,
        };
        let to = Point {
            x: facing_wall(target, !is_rightwards),
            y: target.rect.y + 0.6 * target.rect.h,
        };
        let rise = 0.35 * (to.x - from.x).abs();
        Self { from, to, rise }
    }

    fn at(&self, share: f32) -> Point {
        let lift = 4.0 * share * (1.0 - share) * self.rise;
        Point {
            x: self.from.x + (self.to.x - self.from.x) * share,
            y: self.from.y + (self.to.y - self.from.y) * share - lift,
        }
    }
}

/// Paints the attacks between the two boards that are shown large, of a match of so many players.
/// With more than two, the second board may be attacking anyone, so only the first's attacks fly.
pub fn paint_attacks(
    stages: &[&Stage],
    layouts: &[StageLayout],
    players: usize,
    look: &Look,
    painter: &mut Painter<'_>,
) {
    if look.glides()
        && let [first, second] = stages
        && let [first_layout, second_layout] = layouts
    {
        let mut canvas = Canvas::new(look.style.scene.surface.rect(), look, painter);
        paint_volleys(first, &first_layout.grid, &second_layout.grid, &mut canvas);
        if players == 2 {
            paint_volleys(second, &second_layout.grid, &first_layout.grid, &mut canvas);
        }
    }
}

fn paint_volleys(sender: &Stage, from: &GridLayout, to: &GridLayout, canvas: &mut Canvas<'_, '_>) {
    for volley in sender.volleys() {
        if volley.span.contains(canvas.now()) {
            paint_volley(volley, &Trajectory::new(volley, from, to), canvas);
        }
    }
}

fn paint_volley(volley: &Volley, trajectory: &Trajectory, canvas: &mut Canvas<'_, '_>) {
    let progress = volley.span.progress(canvas.now());
    let size = canvas.scene().unit * (1.2 + 0.17 * volley.rows.min(LARGEST_ROWS) as f32);
    if progress >= FLIGHT_SHARE {
        let burst = (progress - FLIGHT_SHARE) / (1.0 - FLIGHT_SHARE);
        let side = size * (0.6 + 1.2 * ease_out(burst));
        canvas.particle(Shape::Ring, COLOUR.faded(1.0 - burst), trajectory.to, side);
        return;
    }
    let flown = progress / FLIGHT_SHARE;
    for index in (0..TAIL).rev() {
        let behind = f32::from(index) / f32::from(TAIL);
        let centre = trajectory.at((flown - 0.35 * behind).max(0.0));
        let colour = COLOUR.faded(1.0 - behind);
        canvas.particle(Shape::Spark, colour, centre, size * (1.0 - 0.7 * behind));
    }
    canvas.glow(trajectory.at(flown), 2.5 * size, COLOUR.faded(0.7));
}
