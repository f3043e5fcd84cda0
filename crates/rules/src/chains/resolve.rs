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
        self.tell(Event::Locked(pair.cells().into()), events);
        let falls = field::settle_columns(&mut self.field, pair.cells().map(|(pos, _)| pos.x));
        let fall = self.show_falls(falls, |rows| self.split_frames(rows), events);
        self.phase = Phase::Landing(at + fall + Thirds::frames(self.rules.frames.bounce));
    }

    fn split_frames(&self, rows: u32) -> u32 {
        entry(&self.rules.frames.split, rows - 1).into()
    }

    /// Tells of the falls, and returns how long the longest takes.
    fn show_falls(
        &self,
        falls: Vec<Fall>,
        frames: impl FnOnce(u32) -> u32,
        events: &mut Sink<'_>,
    ) -> Thirds {
        let time = Thirds::frames(falls.iter().map(|fall| fall.rows).max().map_or(0, frames));
        if !falls.is_empty() {
            self.tell(Event::Settled(falls, time.millis()), events);
        }
        time
    }

    pub(super) fn pop(&mut self, at: Thirds, events: &mut Sink<'_>) {
        let Some(pop) = self.rules.pop(&mut self.field, self.tally.chain + 1) else {
            return self.finish_move(at, events);
        };
        self.attempt
            .iter_mut()
            .for_each(|attempt| attempt.note(&pop));
        let tally = &mut self.tally;
        tally.chain = pop.chain;
        tally.chain_score += pop.points;
        tally.max_chain = tally.max_chain.max(tally.chain);
        tally.best_chain_score = tally.best_chain_score.max(tally.chain_score);
        self.progress.earn(pop.points);
        let sent = self
            .nuisance
            .attack(pop.points, self.progress.time, &self.rules, tally);
        self.tell(Event::Popped(pop), events);
        if sent > 0 {
            self.tell(Event::Sent(sent), events);
        }
        self.phase = Phase::Popping(at + Thirds::frames(self.rules.frames.pop));
    }

    pub(super) fn collapse(&mut self, at: Thirds, events: &mut Sink<'_>) {
        let (falls, frames) = (field::settle(&mut self.field), &self.rules.frames);
        let bounce = Thirds::frames(if falls.is_empty() { 0 } else { frames.bounce });
        let fall = self.show_falls(falls, |rows| rows * u32::from(frames.chain_row), events);
        self.phase = Phase::Landing(at + fall + bounce);
    }

    fn finish_move(&mut self, mut at: Thirds, events: &mut Sink<'_>) {
        if self.tally.chain > 0 && self.field.is_empty() {
            self.tally.all_clear = true;
            self.tell(Event::AllClear, events);
        }
        let solved = self
            .attempt
            .as_ref()
            .is_some_and(|a| a.is_solved(self.tally.chain, &self.field));
        (self.tally.chain, self.tally.chain_score) = (0, 0);
        if solved || self.puyos_left() == 0 {
            return self
                .progress
                .end(if solved { Status::Won } else { Status::Lost }, events);
        }
        let mut falls = nuisance::drop_as_set(&mut self.field, &self.rules, self.progress.moves);
        if self.tally.incoming > 0 || !falls.is_empty() {
            falls.extend(self.nuisance.fall(&mut self.field, &mut self.tally));
            at = at + Thirds::frames(nuisance::landing_frames(falls.len()));
            at = at + self.show_falls(falls, |rows| self.split_frames(rows), events);
        }
        let level = 1 + self
            .progress
            .moves
            .checked_div(self.rules.pairs_per_level)
            .unwrap_or(0);
        if level > self.tally.level {
            self.tally.level = level;
            self.tell(Event::LevelUp(level), events);
        }
        self.phase = Phase::Entering(at + Thirds::frames(self.rules.frames.entry));
    }
}
