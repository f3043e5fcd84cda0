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
        self.dealer
            .coming()
            .take(self.rules.previews.into())
            .map(|i| self.name(i))
            .collect()
    }

    pub(super) fn held(&self) -> Option<Tile> {
        self.hold.map(|shape| self.name(shape))
    }

    pub(super) fn tell(&self, event: Event, events: &mut Sink<'_>) {
        events(self.progress.time, event);
    }

    /// Brings in the next piece, whether or not it has room.
    pub(super) fn spawn(&mut self, events: &mut Sink<'_>) {
        let shape = self.dealer.deal(&self.rules);
        self.enter(shape);
        self.tally.hold_used = false;
        self.tell(Event::Ready(self.progress.moves), events);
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

    pub(super) fn swap_hold(&mut self, events: &mut Sink<'_>) -> bool {
        let allowed = self.rules.hold && !self.tally.hold_used;
        let Some(piece) = self.piece.filter(|_| allowed) else {
            return false;
        };
        let shape = self.hold.replace(piece.shape);
        let shape = shape.unwrap_or_else(|| self.dealer.deal(&self.rules));
        self.enter(shape);
        self.tally.hold_used = true;
        self.tell(Event::Held, events);
        true
    }

    pub(super) fn can_shift(&self, step: Pos) -> bool {
        self.piece
            .is_some_and(|piece| self.mover().shift(piece, step).is_some())
    }

    pub(super) fn shift(&mut self, step: Pos) -> bool {
        let moved = self.piece.and_then(|piece| self.mover().shift(piece, step));
        if moved.is_some() {
            (self.piece, self.spin) = (moved, None);
        }
        moved.is_some()
    }

    /// Shifts until something is in the way, and returns how many steps that took.
    pub(super) fn slide(&mut self, step: Pos) -> u32 {
        let Some((moved, steps @ 1..)) = self.piece.map(|piece| self.mover().slide(piece, step))
        else {
            return 0;
        };
        (self.piece, self.spin) = (Some(moved), None);
        steps
    }

    /// Returns the kick that the turn used, if it could be made. `may_climb` allows upward kicks.
    pub(super) fn turn(&mut self, turn: Turn, may_climb: bool) -> Option<Pos> {
        let piece = self.piece?;
        let (turned, test) = self.mover().kick(piece, turn)?;
        let kick = Some(turned.corner - piece.corner).filter(|kick| may_climb || kick.y <= 0)?;
        self.spin = self.mover().spin(turned, test == 4 && turn != Turn::Half);
        self.piece = Some(turned);
        Some(kick)
    }

    /// The row of the piece's lowest cell.
    pub(super) fn bottom(&self) -> i32 {
        self.piece
            .and_then(|piece| self.mover().cells(piece).map(|pos| pos.y).min())
            .unwrap_or(0)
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
        self.tell(Event::Locked(cells), events);

        let cleared = self.clear_rows(events);
        let reached = |goal: u32, done: bool| goal > 0 && done;
        if reached(
            self.rules.goal_lines,
            self.tally.lines >= self.rules.goal_lines,
        ) || reached(self.rules.dig_rows, self.tally.rows_to_dig == 0)
        {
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

    fn clear_rows(&mut self, events: &mut Sink<'_>) -> bool {
        let cells = self.board.take_full_rows();
        let cleared = !cells.is_empty();
        let rows = cells.chunks(self.rules.width.into());
        let dug = rows
            .filter(|row| row.iter().any(|&(_, tile)| tile == Tile::GARBAGE))
            .count();
        self.tally.rows_to_dig = self.tally.rows_to_dig.saturating_sub(dug as u32);

        let level = self.tally.level;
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
            self.tell(Event::Cleared(clear), events);
        }
        if sent > 0 {
            self.tell(Event::Sent(sent), events);
        }
        if self.tally.level > level {
            self.tell(Event::LevelUp(self.tally.level), events);
        }
        cleared
    }

    fn refill_dig(&mut self, events: &mut Sink<'_>) {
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
            self.tell(Event::Rose(rows), events);
            if overflowed {
                self.progress.end(Status::Lost, events);
            }
        }
    }
}
