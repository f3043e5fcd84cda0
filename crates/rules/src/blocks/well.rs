//! The board, the piece, the hold and the score: all of Blocks that does not depend on timing.

use std::sync::Arc;

use super::dealer::Dealer;
use super::garbage::{self, Garbage, Holes};
use super::{Mover, Piece, Rules, Tally, scoring};
use crate::{Event, Grid, Pos, Progress, Setup, Sink, Spin, Status, Tile, Turn};

#[derive(Clone, Debug)]
pub(super) struct Well {
    pub(super) rules: Arc<Rules>,
    pub(super) board: Grid<Tile>,
    pub(super) piece: Option<Piece>,
    pub(super) progress: Progress,
    pub(super) tally: Tally,
    /// What a lock would count as, while the last action was a turn.
    spin: Option<Spin>,
    hold: Option<u8>,
    dealer: Dealer,
    garbage: Garbage,
}

impl Well {
    /// The well before its first piece.
    pub(super) fn new(rules: Arc<Rules>, setup: &Setup) -> Self {
        let mut well = Self {
            board: setup.board(),
            piece: None,
            progress: Progress::default(),
            tally: Tally {
                level: rules.start_level,
                rows_to_dig: rules.dig_rows,
                ..Tally::default()
            },
            spin: None,
            hold: setup.opening.hold.and_then(|name| rules.index_of(name)),
            dealer: Dealer::new(&rules, setup),
            garbage: Garbage::new(setup.seed(), rules.width),
            rules,
        };
        well.refill_dig(&mut |_, _| {});
        well
    }

    pub(super) fn mover(&self) -> Mover<'_> {
        Mover::new(&self.rules, &self.board)
    }

    fn name(&self, shape: u8) -> Tile {
        self.rules.shapes[usize::from(shape)].name
    }

    pub(super) fn previews(&self) -> Vec<Tile> {
        let shown = self.dealer.coming().take(self.rules.previews.into());
        shown.map(|shape| self.name(shape)).collect()
    }

    pub(super) fn held(&self) -> Option<Tile> {
        self.hold.map(|shape| self.name(shape))
    }

    pub(super) fn emit(&self, event: Event, events: &mut Sink<'_>) {
        events(self.progress.time, event);
    }

    /// Brings in the next piece, whether or not it has room.
    pub(super) fn spawn(&mut self, events: &mut Sink<'_>) {
        let shape = self.dealer.deal(&self.rules);
        self.enter(shape);
        self.tally.hold_used = false;
        self.emit(Event::Ready(self.progress.moves), events);
    }

    fn enter(&mut self, shape: u8) {
        self.piece = Some(self.mover().enter(shape));
        self.spin = None;
    }

    /// Ends the game if the piece overlaps the stack.
    pub(super) fn block_out(&mut self, events: &mut Sink<'_>) {
        if self.piece.is_some_and(|piece| !self.mover().fits(piece)) {
            self.progress.end(Status::Lost, events);
        }
    }

    /// Swaps the piece with the hold, and returns whether that was allowed.
    pub(super) fn swap_hold(&mut self, events: &mut Sink<'_>) -> bool {
        if !self.rules.hold || self.tally.hold_used {
            return false;
        }
        let Some(piece) = self.piece else {
            return false;
        };
        let shape = match self.hold.replace(piece.shape) {
            Some(held) => held,
            None => self.dealer.deal(&self.rules),
        };
        self.enter(shape);
        self.tally.hold_used = true;
        self.emit(Event::Held, events);
        true
    }

    pub(super) fn can_shift(&self, step: Pos) -> bool {
        self.piece
            .is_some_and(|piece| self.mover().shift(piece, step).is_some())
    }

    /// Moves the piece by a step, and returns whether it had room.
    pub(super) fn shift(&mut self, step: Pos) -> bool {
        let Some(moved) = self.piece.and_then(|piece| self.mover().shift(piece, step)) else {
            return false;
        };
        self.piece = Some(moved);
        self.spin = None;
        true
    }

    /// Shifts until something is in the way, and returns how many steps that took.
    pub(super) fn slide(&mut self, step: Pos) -> u32 {
        let Some(piece) = self.piece else {
            return 0;
        };
        let slide = self.mover().slide(piece, step);
        if slide.steps > 0 {
            self.piece = Some(slide.piece);
            self.spin = None;
        }
        slide.steps
    }

    /// Returns the kick that the turn used, if it could be made. `may_climb` allows upward kicks.
    pub(super) fn turn(&mut self, turn: Turn, may_climb: bool) -> Option<Pos> {
        let piece = self.piece?;
        let kicked = self.mover().kick(piece, turn)?;
        let kick = kicked.piece.corner - piece.corner;
        if kick.y > 0 && !may_climb {
            return None;
        }
        self.spin = self.mover().spin(kicked);
        self.piece = Some(kicked.piece);
        Some(kick)
    }

    /// The row of the piece's lowest cell.
    pub(super) fn bottom(&self) -> i32 {
        self.piece
            .and_then(|piece| self.mover().cells(piece).map(|pos| pos.y).min())
            .unwrap_or(0)
    }

    /// Whether a drop from the top would put the piece where it is, to the same effect: nothing
    /// hangs over it, and it has not been spun in.
    pub(super) fn is_straight_drop(&self) -> bool {
        let Some(piece) = self.piece else {
            return false;
        };
        let has_open_sky = |cell: Pos| {
            let mut rows_above = cell.y..self.board.height();
            rows_above.all(|y| self.board.is_free(Pos::new(cell.x, y)))
        };
        self.spin.is_none() && self.mover().cells(piece).all(has_open_sky)
    }

    pub(super) fn receive(&mut self, rows: u16) {
        if self.rules.takes_attacks {
            self.tally.incoming = self.tally.incoming.saturating_add(rows.into());
        }
    }

    /// Locks the piece where it is, and returns whether that cleared rows.
    pub(super) fn lock(&mut self, events: &mut Sink<'_>) -> bool {
        let locked_out = self.rules.lock_out && self.bottom() >= self.rules.height.into();
        let Some(piece) = self.piece.take() else {
            return false;
        };
        let cells = self.mover().tiles(piece);
        for &(pos, tile) in &cells {
            self.board.put(pos, Some(tile));
        }
        self.progress.moves += 1;
        self.emit(Event::Locked(cells), events);

        let cleared = self.clear_rows(events);
        if self.has_reached_goal() {
            self.progress.end(Status::Won, events);
        } else if locked_out {
            self.progress.end(Status::Lost, events);
        } else if cleared {
            self.refill_dig(events);
        } else {
            let rows = self.tally.incoming.min(garbage::ROWS_AT_ONCE);
            self.tally.incoming -= rows;
            self.raise(rows, Holes::Lined, events);
        }
        cleared
    }

    fn has_reached_goal(&self) -> bool {
        let has_lines = self
            .rules
            .goal_lines()
            .is_some_and(|goal| self.tally.lines >= goal);
        let has_dug = self.rules.dig_rows().is_some() && self.tally.rows_to_dig == 0;
        has_lines || has_dug
    }

    /// Removes and scores the full rows, and returns whether there were any.
    fn clear_rows(&mut self, events: &mut Sink<'_>) -> bool {
        let cells = self.board.take_full_rows();
        let cleared = !cells.is_empty();
        let rows = cells.chunks(self.rules.width.into());
        let dug = rows
            .filter(|row| row.iter().any(|&(_, tile)| tile == Tile::GARBAGE))
            .count();
        self.tally.rows_to_dig = self.tally.rows_to_dig.saturating_sub(dug as u32);

        let level_before = self.tally.level;
        let perfect = cleared && self.board.is_empty();
        let clear = scoring::score(
            &self.rules,
            &mut self.tally,
            cells,
            self.spin.take(),
            perfect,
        );
        self.progress.earn(clear.points);
        let cancelled = clear.attack.min(self.tally.incoming);
        let sent = clear.attack - cancelled;
        self.tally.incoming -= cancelled;
        if cleared || clear.spin.is_some() {
            self.emit(Event::Cleared(clear), events);
        }
        if sent > 0 {
            self.emit(Event::Sent(sent), events);
        }
        if self.tally.level > level_before {
            self.emit(Event::LevelUp(self.tally.level), events);
        }
        cleared
    }

    fn refill_dig(&mut self, events: &mut Sink<'_>) {
        // Two rows stay free, so that a piece has room on a low board.
        let depth = self.rules.dig_depth.min(self.rules.height - 2);
        let wanted = self.tally.rows_to_dig.min(depth.into());
        if wanted > 0 {
            let missing = wanted.saturating_sub(garbage::rows_on(&self.board));
            self.raise(missing, Holes::Scattered, events);
        }
    }

    fn raise(&mut self, rows: u32, holes: Holes, events: &mut Sink<'_>) {
        if rows > 0 {
            let overflowed = self.garbage.raise(&mut self.board, rows, holes);
            self.emit(Event::Rose(rows), events);
            if overflowed {
                self.progress.end(Status::Lost, events);
            }
        }
    }
}
