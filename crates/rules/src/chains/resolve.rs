//! The time between two pairs: the split, each step of the chain, and the nuisance.

use super::clock::Thirds;
use super::pair::Pair;
use super::{Chains, Phase, field, nuisance};
use crate::read::entry;
use crate::{Event, Fall, Sink, Status};

impl Chains {
    pub(super) fn lock(&mut self, pair: Pair, at: Thirds, events: &mut Sink<'_>) {
        for (pos, colour) in pair.cells() {
            self.field.put(pos, Some(colour));
        }
        self.progress.moves += 1;
        self.emit(Event::Locked(pair.cells().into()), events);
        let columns = pair.cells().map(|(pos, _)| pos.x);
        let falls = field::settle_columns(&mut self.field, columns);
        let fall = self.emit_falls(falls, |rows| self.split_frames(rows), events);
        self.phase = Phase::Landing(at + fall + Thirds::frames(self.rules.frames.bounce));
    }

    fn split_frames(&self, rows: u32) -> u32 {
        entry(&self.rules.frames.split, rows - 1).into()
    }

    /// Emits the falls, and returns how long the longest takes. `frames` times a fall by its rows.
    fn emit_falls(
        &self,
        falls: Vec<Fall>,
        frames: impl FnOnce(u32) -> u32,
        events: &mut Sink<'_>,
    ) -> Thirds {
        let Some(most_rows) = falls.iter().map(|fall| fall.rows).max() else {
            return Thirds::frames(0_u32);
        };
        let time = Thirds::frames(frames(most_rows));
        self.emit(Event::Settled(falls, time.millis()), events);
        time
    }

    pub(super) fn pop(&mut self, at: Thirds, events: &mut Sink<'_>) {
        let Some(pop) = self.rules.pop(&mut self.field, self.tally.chain + 1) else {
            self.finish_move(at, events);
            return;
        };
        if let Some(attempt) = &mut self.attempt {
            attempt.record(&pop);
        }
        let tally = &mut self.tally;
        tally.chain = pop.chain;
        tally.chain_score += pop.points;
        tally.max_chain = tally.max_chain.max(tally.chain);
        tally.best_chain_score = tally.best_chain_score.max(tally.chain_score);
        self.progress.earn(pop.points);
        let sent = self
            .nuisance
            .attack(pop.points, self.progress.time, &self.rules, tally);
        self.emit(Event::Popped(pop), events);
        if sent > 0 {
            self.emit(Event::Sent(sent), events);
        }
        self.phase = Phase::Popping(at + Thirds::frames(self.rules.frames.pop));
    }

    pub(super) fn collapse(&mut self, at: Thirds, events: &mut Sink<'_>) {
        let falls = field::settle(&mut self.field);
        let frames = &self.rules.frames;
        let bounce = Thirds::frames(if falls.is_empty() { 0 } else { frames.bounce });
        let fall = self.emit_falls(falls, |rows| rows * u32::from(frames.chain_row), events);
        self.phase = Phase::Landing(at + fall + bounce);
    }

    fn finish_move(&mut self, mut at: Thirds, events: &mut Sink<'_>) {
        if self.tally.chain > 0 && self.field.is_empty() {
            self.tally.all_clear = true;
            self.emit(Event::AllClear, events);
        }
        let chain = self.tally.chain;
        self.tally.chain = 0;
        self.tally.chain_score = 0;
        if let Some(attempt) = &self.attempt
            && attempt.is_solved(chain, &self.field)
        {
            self.progress.end(Status::Won, events);
            return;
        }
        if self.puyos_left() == 0 {
            self.progress.end(Status::Lost, events);
            return;
        }
        let mut falls =
            nuisance::drop_for_puzzle(&mut self.field, &self.rules, self.progress.moves);
        if self.tally.incoming > 0 || !falls.is_empty() {
            falls.extend(self.nuisance.fall(&mut self.field, &mut self.tally));
            at = at + Thirds::frames(nuisance::landing_frames(falls.len()));
            at = at + self.emit_falls(falls, |rows| self.split_frames(rows), events);
        }
        // With 0 pairs to a level, the level never rises.
        let levels_gained = self.progress.moves.checked_div(self.rules.pairs_per_level);
        let level = 1 + levels_gained.unwrap_or(0);
        if level > self.tally.level {
            self.tally.level = level;
            self.emit(Event::LevelUp(level), events);
        }
        self.phase = Phase::Entering(at + Thirds::frames(self.rules.frames.entry));
    }
}
