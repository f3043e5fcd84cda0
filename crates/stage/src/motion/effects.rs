//! What is happening to each cell of a board.

use tilefall_rules::{Grid, Millis, Pos, Tile};

use crate::motion::span::Span;

/// What is happening to a cell. Those with a tile show something that has left the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    /// A new ball swells from nothing.
    Grow,
    /// A shadow shrinks away on a ball's path.
    Trail(Tile),
    /// The selected ball bobs, over and over, until it is let go.
    Bounce,
    /// A ball or a puyo trembles, and vanishes.
    Shake(Tile),
    /// The cell cannot be reached.
    Reject,
    /// A mino has locked.
    Flash,
    /// A mino of a full row vanishes.
    Burst(Tile),
    /// A hard drop passed through the cell. The strength is from 0 to 1.
    Streak { tile: Tile, strength: f32 },
    /// A puyo falls so many rows in a share of the time, and wobbles for the rest.
    Land { rows: u32, falling_share: f32 },
}

impl Effect {
    /// Whether it tells the player something, and so is shown even with reduced motion.
    fn is_informative(self) -> bool {
        matches!(
            self,
            Self::Shake(_) | Self::Reject | Self::Land { rows: 1.., .. }
        )
    }
}

/// An effect at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Running {
    pub(crate) effect: Effect,
    /// From 0 to 1. An effect that has not begun stands at 0.
    pub(crate) progress: f32,
}

#[derive(Clone, Copy)]
struct Scheduled {
    effect: Effect,
    span: Span,
}

/// At most one effect to a cell, in an array that is allocated once.
pub(crate) struct Effects {
    cells: Grid<Scheduled>,
    /// When the last effect ends, not counting a bounce.
    end: Millis,
    pub(crate) reduced_motion: bool,
}

impl Effects {
    pub(crate) fn new(board: &Grid<Tile>) -> Self {
        Self {
            cells: Grid::new(board.width() as u16, board.height() as u16),
            end: Millis::ZERO,
            reduced_motion: false,
        }
    }

    /// Replaces whatever effect the cell had. Outside the board nothing happens.
    pub(crate) fn start(&mut self, pos: Pos, effect: Effect, span: Span) {
        if self.reduced_motion && !effect.is_informative() {
            self.stop(pos);
            return;
        }
        let is_on_board = self
            .cells
            .set(pos, Some(Scheduled { effect, span }))
            .is_ok();
        if is_on_board && effect != Effect::Bounce {
            self.end = self.end.max(span.end());
        }
    }

    /// Returns a cell to rest.
    pub(crate) fn stop(&mut self, pos: Pos) {
        // A cell outside the board has no effect to stop.
        let _ = self.cells.set(pos, None);
    }

    pub(crate) fn stop_all(&mut self) {
        for pos in self.cells.places() {
            self.stop(pos);
        }
        self.end = Millis::ZERO;
    }

    pub(crate) fn at(&self, pos: Pos, now: Millis) -> Option<Running> {
        let Scheduled { effect, span } = self.cells.at(pos)?;
        let progress = if effect == Effect::Bounce {
            let into_loop = Millis((now - span.start).0 % span.length.0);
            span.progress(span.start + into_loop)
        } else if now < span.end() {
            span.progress(now)
        } else {
            return None;
        };
        Some(Running { effect, progress })
    }

    /// When the last effect ends, not counting a bounce.
    pub(crate) fn end(&self) -> Millis {
        self.end
    }

    pub(crate) fn is_bouncing(&self, pos: Pos) -> bool {
        let scheduled = self.cells.at(pos);
        scheduled.is_some_and(|scheduled| scheduled.effect == Effect::Bounce)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CELL: Pos = Pos::new(1, 1);

    fn bouncing() -> Effects {
        let mut effects = Effects::new(&Grid::new(4, 4));
        effects.start(CELL, Effect::Bounce, Span::new(Millis(0), Millis(100)));
        effects
    }

    #[test]
    fn a_bounce_loops() {
        assert_eq!(bouncing().at(CELL, Millis(1025)).unwrap().progress, 0.25);
    }

    #[test]
    fn a_new_effect_replaces_the_old_and_then_leaves_the_cell_at_rest() {
        let mut effects = bouncing();
        effects.start(CELL, Effect::Grow, Span::new(Millis(2000), Millis(100)));
        assert_eq!(effects.at(CELL, Millis(2050)).unwrap().effect, Effect::Grow);
        assert_eq!(effects.at(CELL, Millis(2100)), None);
    }
}
