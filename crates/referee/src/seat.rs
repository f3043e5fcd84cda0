//! One player's game and its recording.

use std::collections::VecDeque;

use tilefall_rules::{Assist, Event, Game, GameKind, Input, Millis, Replay, Report, Sink};

use crate::{Denial, GameStart};

/// What has happened in a game, with the time of each event.
pub(crate) type Events = Vec<(Millis, Event)>;

/// A player's place at a table, from 0.
pub type SeatId = usize;

/// Why some replays cannot share a table. Clients get its text, in a [`Denial::Unplayable`].
#[derive(Debug, thiserror::Error)]
pub(crate) enum SeatingError {
    #[error("a table has 1 to 64 seats, not {0}")]
    SeatCount(usize),
    #[error("a match is played in blocks or chains, or is a race on both sides")]
    NoContest,
    #[error("a player took an attack, `{0}`, that the other never sent")]
    UnsentAttack(Input),
}

impl From<SeatingError> for Denial {
    fn from(error: SeatingError) -> Self {
        Self::unplayable(error)
    }
}

#[derive(Debug)]
pub(crate) struct Seat {
    pub(crate) replay: Replay,
    pub(crate) game: Box<dyn Game>,
    /// Attacks that have been sent to this player, who has not yet stamped them with a time.
    pub(crate) owed: VecDeque<Input>,
    redo: Option<Redo>,
}

/// The moves that were taken back. They can be redone for as long as no other move is made.
#[derive(Debug)]
struct Redo {
    /// The game before any of them was taken back.
    replay: Replay,
    /// The moves that were left after the last rewind.
    moves_left: u32,
}

impl Seat {
    /// Seats a player at the end of a replay, whose events go to `past_events` on the way there.
    pub(crate) fn new(replay: Replay, past_events: &mut Sink<'_>) -> Result<Self, Denial> {
        let game = replay.run(past_events).map_err(Denial::unplayable)?;
        Ok(Self {
            replay,
            game,
            owed: VecDeque::new(),
            redo: None,
        })
    }

    /// Seats a player with no opponent. No key is held, whatever the replay's last inputs were.
    fn solo(replay: Replay) -> Result<Self, Denial> {
        let mut seat = Self::new(replay, &mut |_, _| {})?;
        seat.release_keys(&mut Events::new());
        Ok(seat)
    }

    /// Whether the player runs a copy of the game, and so is given its seed.
    pub(crate) fn has_copy(&self) -> bool {
        self.kind().is_real_time()
    }

    pub(crate) fn kind(&self) -> GameKind {
        self.replay.setup().rules().game()
    }

    /// Makes it owe those of all the attacks on it that its replay does not have.
    pub(crate) fn owe_rest_of(&mut self, mut sent: VecDeque<Input>) -> Result<(), SeatingError> {
        for &(_, input) in self.replay.inputs() {
            if input.is_attack() && sent.pop_front() != Some(input) {
                return Err(SeatingError::UnsentAttack(input));
            }
        }
        self.owed = sent;
        Ok(())
    }

    pub(crate) fn start(&self) -> GameStart {
        if self.has_copy() {
            GameStart::Copy(self.replay.clone().into())
        } else {
            GameStart::View {
                rules: self.replay.setup().rules().clone(),
                assists: self.replay.assists().collect(),
                visible: self.game.visible().into(),
            }
        }
    }

    pub(crate) fn report(&self) -> Report {
        Report::new(self.replay.setup().rules(), &self.game.visible())
    }

    pub(crate) fn advance(&mut self, to: Millis, events: &mut Events) {
        self.game
            .advance(to, &mut |at, event| events.push((at, event)));
        self.replay.run_on(self.game.progress().time);
    }

    pub(crate) fn input(
        &mut self,
        at: Millis,
        input: Input,
        events: &mut Events,
    ) -> Result<(), Denial> {
        if at < self.replay.end() {
            return Err(Denial::BackInTime);
        }
        if self.replay.is_full(at) {
            return Err(Denial::Full);
        }
        if input.is_attack() {
            self.owed
                .pop_front_if(|owed| *owed == input)
                .ok_or(Denial::NoSuchAttack)?;
        }
        self.advance(at, events);
        let was_over = self.game.progress().is_over();
        self.game
            .input(input, &mut |at, event| events.push((at, event)))
            .map_err(Denial::Illegal)?;
        if !was_over {
            self.replay.push(at, input);
        }
        Ok(())
    }

    pub(crate) fn release_keys(&mut self, events: &mut Events) {
        for button in self.replay.held_buttons() {
            let released = self.input(self.replay.end(), Input::Release(button), events);
            if released.is_err() {
                // Only a full replay refuses a release, and it takes no further input anyway.
                return;
            }
        }
    }

    /// Goes to when so many moves were made: back, or on again through moves that were taken back.
    pub(crate) fn rewind(&mut self, moves: u32) -> Result<(), Denial> {
        let longest = match self.redo.take() {
            Some(redo) if redo.moves_left == self.game.progress().moves => redo.replay,
            _ => self.replay.clone(),
        };
        let mut replay = longest.clone();
        replay.rewind(moves).map_err(Denial::unplayable)?;
        for assist in self.replay.assists() {
            replay.add_assist(assist);
        }
        replay.add_assist(Assist::Undo);
        *self = Self::solo(replay)?;
        self.redo = Some(Redo {
            replay: longest,
            moves_left: self.game.progress().moves,
        });
        Ok(())
    }
}
