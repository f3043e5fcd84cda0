//! How each game looks.

mod blocks;
mod chains;
mod lines;
mod well;

use tilefall_draw::{Colour, Mark, Sprite};
use tilefall_rules::{Event, GameKind, Millis, Tile};

use crate::stage::{Stage, StageLayout};
use crate::text::Text;
use crate::ui::{Look, Painter};

/// A message that names a figure, and the figure.
pub(crate) type Stats = Vec<(&'static str, String)>;

pub(crate) trait GameView {
    /// The game's own colour in menus and frames.
    fn accent(&self) -> Colour;

    /// Rows above the board in which its pieces can be seen.
    fn headroom(&self) -> i32;

    /// A tile at rest, by the standard rules.
    fn sprite(&self, tile: Tile, look: &Look) -> Sprite;

    /// Starts an event's effects at `cue`. Returns when those of the next event may start.
    fn animate(&self, stage: &mut Stage, event: &Event, cue: Millis) -> Millis;

    /// The board and its pieces alone, as the menu shows them too.
    fn view_board(&self, stage: &Stage, layout: &StageLayout, p: &mut Painter<'_>);

    /// The board with its frame, the hold and the previews.
    fn view(&self, stage: &Stage, layout: &StageLayout, p: &mut Painter<'_>);

    /// The figures beside the board, the most wanted first.
    fn stats(&self, stage: &Stage, look: &Look) -> Stats;

    /// The figures on the result screen.
    fn results(&self, stage: &Stage, text: &Text) -> Stats;
}

pub(crate) fn of(game: GameKind) -> &'static dyn GameView {
    match game {
        GameKind::Chains => &chains::Chains,
        GameKind::Lines => &lines::Lines,
        _ => &blocks::Blocks,
    }
}

fn mark(tile: Tile, symbol: usize, look: &Look) -> Option<Mark> {
    look.marks.then_some(Mark {
        letter: tile.letter(),
        symbol: symbol as u8,
    })
}

/// So many in each `per` milliseconds.
fn rate(count: u32, time: Millis, per: f64) -> f64 {
    if time == Millis::ZERO {
        0.0
    } else {
        f64::from(count) * per / time.0 as f64
    }
}
