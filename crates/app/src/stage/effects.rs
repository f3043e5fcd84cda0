//! Effects draw nothing. Each yields a progress from the time, and a view decides how that looks.

use tilefall_rules::{Grid, Millis, Pos, Tile};

/// A stretch of time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Span {
    pub(crate) start: Millis,
    pub(crate) length: Millis,
}

impl Span {
    pub(crate) fn new(start: Millis, length: u64) -> Self {
        Self {
            start,
            length: Millis(length),
        }
    }

    pub(crate) fn end(self) -> Millis {
        self.start + self.length
    }

    /// 0 until the start, and 1 from the end.
    pub(crate) fn progress(self, now: Millis) -> f32 {
        if now >= self.end() {
            1.0
        } else {
            (now - self.start).0 as f32 / self.length.0.max(1) as f32
        }
    }
}

pub(crate) fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress).powi(3)
}

/// What is happening to a cell. Those with a tile show something that has left the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    /// A new ball swells from nothing.
    Grow,
    /// A shadow shrinks away on a ball's path.
    Trail(Tile),
    /// The selected ball bobs, until the cell is cleared.
    Bounce,
    /// A ball or a puyo trembles, and vanishes.
    Shake(Tile),
    /// A cell cannot be reached.
    Reject,
    /// A mino has locked.
    Flash,
    /// A mino of a full row goes.
    Burst(Tile),
    /// A hard drop passed through here, at this strength.
    Streak(Tile, f32),
    /// A puyo falls so many rows in this share of the time, and then wobbles.
    Land(u32, f32),
}

/// At most one effect to a cell, in an array that is allocated once.
pub(crate) struct Effects {
    cells: Grid<(Effect, Span)>,
    /// When the last of them ends.
    quiet_from: Millis,
    /// With reduced motion, only the effects that tell something start.
    pub(crate) calm: bool,
}

impl Effects {
    pub(crate) fn new(board: &Grid<Tile>) -> Self {
        Self {
            cells: Grid::new(board.width() as u16, board.height() as u16),
            quiet_from: Millis::ZERO,
            calm: false,
        }
    }

    /// Replaces whatever the cell had. Outside the board nothing happens.
    pub(crate) fn start(&mut self, pos: Pos, effect: Effect, span: Span) {
        if self.calm
            && !matches!(
                effect,
                Effect::Shake(_) | Effect::Reject | Effect::Land(1.., _)
            )
        {
            self.clear(pos);
        } else if self.cells.set(pos, Some((effect, span))).is_ok() && effect != Effect::Bounce {
            self.quiet_from = self.quiet_from.max(span.end());
        }
    }

    /// Returns a cell to rest.
    pub(crate) fn clear(&mut self, pos: Pos) {
        let _ = self.cells.set(pos, None);
    }

    pub(crate) fn clear_all(&mut self) {
        self.cells.places().for_each(|pos| self.clear(pos));
        self.quiet_from = Millis::ZERO;
    }

    /// A cell's effect and its progress, from 0 to 1. One that has not begun stands at 0.
    pub(crate) fn at(&self, pos: Pos, now: Millis) -> Option<(Effect, f32)> {
        match self.cells.at(pos)? {
            (Effect::Bounce, span) => {
                let looped = span.start + Millis((now - span.start).0 % span.length.0);
                Some((Effect::Bounce, span.progress(looped)))
            }
            (effect, span) => (now < span.end()).then(|| (effect, span.progress(now))),
        }
    }

    pub(crate) fn quiet_from(&self) -> Millis {
        self.quiet_from
    }

    pub(crate) fn any_loops(&self) -> bool {
        self.cells
            .rows()
            .flatten()
            .any(|cell| matches!(cell, Some((Effect::Bounce, _))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_effect_replaces_the_old_and_a_finished_one_leaves_the_cell_at_rest() {
        let (mut effects, cell) = (Effects::new(&Grid::new(4, 4)), Pos::new(1, 1));
        effects.start(cell, Effect::Bounce, Span::new(Millis(0), 100));
        assert_eq!(effects.at(cell, Millis(1025)), Some((Effect::Bounce, 0.25)));
        effects.start(cell, Effect::Grow, Span::new(Millis(2000), 100));
        assert_eq!(effects.at(cell, Millis(2050)), Some((Effect::Grow, 0.5)));
        assert_eq!(
            (effects.at(cell, Millis(2100)), effects.any_loops()),
            (None, false)
        );
    }
}
