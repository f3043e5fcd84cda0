//! Plays a replay forwards.

use super::Replay;
use crate::{Game, Millis, ReadError, Sink};

/// A point in a replay. Many inputs can share a time, so a time alone does not name one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Moment {
    pub(super) time: Millis,
    /// How many inputs lie behind.
    pub(super) inputs: usize,
}

/// A place in a replay. It borrows nothing, so a clone is a snapshot to seek from;
/// every call must be given the replay that it was made from.
#[derive(Clone, Debug)]
pub struct Playback {
    game: Box<dyn Game>,
    played: usize,
    time: Millis,
}

impl Playback {
    /// The start, before any input.
    pub fn new(replay: &Replay) -> Self {
        Self {
            game: replay.setup.start(),
            played: 0,
            time: Millis::ZERO,
        }
    }

    /// The game as it is here.
    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    /// The game, to play on from here.
    pub(crate) fn into_game(self) -> Box<dyn Game> {
        self.game
    }

    /// The time that it has been run to.
    pub fn time(&self) -> Millis {
        self.time
    }

    /// How many of the replay's inputs lie behind.
    pub fn inputs_played(&self) -> usize {
        self.played
    }

    pub(super) fn moment(&self) -> Moment {
        Moment {
            time: self.time,
            inputs: self.played,
        }
    }

    /// Plays on to a time, inputs at that time included. An error quotes the illegal move.
    pub fn run_to(
        &mut self,
        replay: &Replay,
        to: Millis,
        events: &mut Sink<'_>,
    ) -> Result<(), ReadError> {
        while self.step(replay, to, events)? {}
        Ok(())
    }

    /// As [`run_to`](Self::run_to), but plays no input that comes after a moment.
    pub(super) fn run_to_moment(
        &mut self,
        replay: &Replay,
        to: Moment,
        events: &mut Sink<'_>,
    ) -> Result<(), ReadError> {
        while self.played < to.inputs && self.step(replay, to.time, events)? {}
        self.time = self.time.max(to.time);
        self.game.advance(self.time, events);
        Ok(())
    }

    /// Either waits for the next input or plays it. Returns whether there is more before `to`.
    pub(super) fn step(
        &mut self,
        replay: &Replay,
        to: Millis,
        events: &mut Sink<'_>,
    ) -> Result<bool, ReadError> {
        let next = replay.inputs.get(self.played).filter(|(at, _)| *at <= to);
        match next {
            Some(&(at, input)) if at <= self.time => {
                self.game.input(input, events).map_err(|refusal| {
                    ReadError::new(format!("`{input}` at {at} is illegal: {refusal}"))
                        .under(format_args!("inputs[{}]", self.played))
                })?;
                self.played += 1;
            }
            _ => {
                self.time = next.map_or(to, |(at, _)| *at).max(self.time);
                self.game.advance(self.time, events);
            }
        }
        Ok(next.is_some())
    }
}
