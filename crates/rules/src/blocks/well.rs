//! The board, the piece, the hold and the score: all of Blocks that does not depend on timing.

use std::sync::Arc;

use super::dealer::Dealer;
use super::garbage::{self, Garbage, Holes};
use super::incoming::Incoming;
use super::policies::GarbageRule;
use super::scoring::{self, Scored};
use super::{Attack, Clearing, Measure, Mover, Piece, Rules, Tally};
use crate::{Event, Grid, Pos, Progress, Refusal, Rise, Setup, Sink, Spin, Status, Tile, Turn};

/// More rises than this at one lock would push any stack off any board.
const MAX_RISES: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Well {
    pub(super) rules: Arc<Rules>,
    pub(super) board: Grid<Tile>,
    pub(super) piece: Option<Piece>,
    pub(super) progress: Progress,
    pub(super) tally: Tally,
    pub(super) incoming: Incoming,
    /// What a lock would count as, while the last action was a turn.
    spin: Option<Spin>,
    hold: Option<u8>,
    dealer: Dealer,
    garbage: Garbage,
    /// In an imported game, what rises after the next lock in place of what the rules would raise.
    recorded_rises: Vec<Rise>,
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
            incoming: Incoming::default(),
            spin: None,
            hold: setup.opening.hold.and_then(|name| rules.index_of(name)),
            dealer: Dealer::new(&rules, setup),
            garbage: Garbage::new(setup.seed(), rules.width),
            recorded_rises: Vec::new(),
            rules,
        };
        if setup.opening.board.is_none() {
            for &pos in &well.rules.start_cells {
                well.board.put(pos, Some(Tile::GARBAGE));
            }
        }
        if let Some(goal) = well.rules.goal
            && goal.measure == Measure::Survive
        {
            well.receive(goal.count);
        }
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

    pub(super) fn bag(&self) -> Vec<Tile> {
        let shapes = self.dealer.bag(&self.rules).into_iter();
        shapes.map(|shape| self.name(shape)).collect()
    }

    pub(super) fn held(&self) -> Option<Tile> {
        self.hold.map(|shape| self.name(shape))
    }

    pub(super) fn emit(&self, event: Event, events: &mut Sink<'_>) {
        events(self.progress.time, event);
    }

    /// Brings in the next piece, whether or not it has room. The last piece of a puzzle is the one
    /// that is left in the hold.
    pub(super) fn spawn(&mut self, events: &mut Sink<'_>) {
        let last_held = self.hold.take_if(|_| self.dealer.has_run_out());
        let shape = last_held.unwrap_or_else(|| self.dealer.deal(&self.rules));
        self.enter(shape);
        self.tally.hold_used = false;
        self.emit(Event::Ready(self.progress.moves), events);
    }

    fn enter(&mut self, shape: u8) {
        self.piece = Some(self.mover().enter_after(shape, self.tally.clears_in_a_row));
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
        if !self.rules.hold || self.tally.hold_used || self.has_no_more_pieces() {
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

    fn has_no_more_pieces(&self) -> bool {
        self.dealer.has_run_out() && self.hold.is_none()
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

    pub(super) fn receive(&mut self, rows: u32) {
        self.incoming
            .receive(rows, self.progress.time, &self.rules.policies);
        self.tally.incoming = self.incoming.rows();
    }

    pub(super) fn expect_rise(&mut self, rise: Rise) -> Result<(), Refusal> {
        if u16::from(rise.hole) >= self.rules.width || self.recorded_rises.len() == MAX_RISES {
            return Err(Refusal::OffBoard);
        }
        self.recorded_rises.push(rise);
        Ok(())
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

        let clearing = self.clear_rows(events);
        let cleared = clearing.lines > 0;
        let puzzle_status = self.rules.goal.map_or(Status::Playing, |goal| {
            goal.status(&clearing, &self.tally, &self.board, self.rules.height)
        });
        if self.has_reached_goal() || puzzle_status == Status::Won {
            self.progress.end(Status::Won, events);
        } else if locked_out || (self.rules.must_combo && !cleared) {
            self.progress.end(Status::Lost, events);
        } else if !self.recorded_rises.is_empty() {
            self.raise_recorded(events);
        } else if cleared {
            self.refill_dig(events);
        } else {
            self.raise_incoming(events);
        }
        if puzzle_status == Status::Lost || self.has_no_more_pieces() {
            self.progress.end(Status::Lost, events);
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

    /// Removes and scores the full rows.
    fn clear_rows(&mut self, events: &mut Sink<'_>) -> Clearing {
        let cells = self.board.take_full_rows();
        let cleared = !cells.is_empty();
        let rows = cells.chunks(self.rules.width.into());
        let dug = rows
            .filter(|row| row.iter().any(|&(_, tile)| tile == Tile::GARBAGE))
            .count();
        self.tally.rows_to_dig = self.tally.rows_to_dig.saturating_sub(dug as u32);
        self.tally.garbage_cleared += dug as u32;

        let level_before = self.tally.level;
        let clearing = Clearing {
            lines: cells.len() as u32 / u32::from(self.rules.width),
            spin: self.spin.take(),
            combo: self.tally.clears_in_a_row,
            chain: self.tally.hard_clears_in_a_row,
            is_perfect: cleared && self.board.is_empty(),
            clears_garbage: dug > 0,
            time: self.progress.time,
        };
        let Scored { clear, attack } =
            scoring::score(&self.rules, &mut self.tally, cells, &clearing);
        self.progress.earn(clear.points);
        if cleared || clear.spin.is_some() {
            self.emit(Event::Cleared(clear), events);
        }
        self.send(attack, events);
        if self.tally.level > level_before {
            self.emit(Event::LevelUp(self.tally.level), events);
        }
        clearing
    }

    /// Each packet first cancels what is incoming, and the rest of it leaves.
    fn send(&mut self, attack: Attack, events: &mut Sink<'_>) {
        let is_opener = self.progress.moves <= self.rules.policies.opener_pieces.into();
        for rows in attack.packets() {
            let cancels_double = is_opener && self.incoming.rows() >= self.tally.sent;
            let sent = self.incoming.cancel(rows);
            if cancels_double {
                self.incoming.cancel(rows);
            }
            if sent > 0 {
                self.tally.sent = self.tally.sent.saturating_add(sent);
                self.emit(Event::Sent(sent), events);
            }
        }
        self.tally.incoming = self.incoming.rows();
    }

    fn raise_incoming(&mut self, events: &mut Sink<'_>) {
        let policies = &self.rules.policies;
        let cap = u32::from(policies.garbage_cap);
        let mut risen = 0;
        let mut overflowed = false;
        while let Some(rising) = self.incoming.rise(cap - risen, self.progress.time) {
            let holes = match policies.garbage {
                GarbageRule::Messy => Holes::Lined,
                GarbageRule::Packets => {
                    if rising.is_new_packet {
                        self.garbage.draw_hole(self.rules.width);
                    }
                    Holes::Straight
                }
            };
            overflowed |= self.garbage.raise(&mut self.board, rising.rows, holes);
            risen += rising.rows;
        }
        self.tally.incoming = self.incoming.rows();
        self.after_rise(risen, overflowed, events);
    }

    fn raise_recorded(&mut self, events: &mut Sink<'_>) {
        let mut risen = 0;
        let mut overflowed = false;
        for Rise { rows, hole } in std::mem::take(&mut self.recorded_rises) {
            self.garbage.set_hole(hole.into());
            overflowed |= self
                .garbage
                .raise(&mut self.board, rows.into(), Holes::Straight);
            risen += u32::from(rows);
        }
        self.incoming.cancel(risen);
        self.tally.incoming = self.incoming.rows();
        self.after_rise(risen, overflowed, events);
    }

    fn refill_dig(&mut self, events: &mut Sink<'_>) {
        // Two rows stay free, so that a piece has room on a low board.
        let depth = self.rules.dig_depth.min(self.rules.height - 2);
        let wanted = self.tally.rows_to_dig.min(depth.into());
        if wanted > 0 {
            let missing = wanted.saturating_sub(garbage::rows_on(&self.board));
            let overflowed = self
                .garbage
                .raise(&mut self.board, missing, Holes::Scattered);
            self.after_rise(missing, overflowed, events);
        }
    }

    fn after_rise(&mut self, rows: u32, overflowed: bool, events: &mut Sink<'_>) {
        if rows > 0 {
            self.emit(Event::Rose(rows), events);
        }
        if overflowed {
            self.progress.end(Status::Lost, events);
        }
    }
}
