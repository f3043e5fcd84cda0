//! One player's game and its recording.

use std::collections::VecDeque;

use tilefall_rules::{Assist, Event, Game, Input, Millis, Replay, Report};

use crate::{Denial, GameStart, Reply};

#[derive(Debug)]
pub(crate) struct Seat {
    pub(crate) replay: Replay,
    pub(crate) game: Box<dyn Game>,
    /// Attacks that this player has been told of and has not yet stamped.
    pub(crate) owed: VecDeque<Input>,
    /// The game before its moves were taken back, for as long as no other move is made.
    undone: Option<(Replay, u32)>,
}

pub(crate) type Events = Vec<(Millis, Event)>;

impl Seat {
    /// Nobody is holding a key when a game is taken up, whatever the replay's last inputs were.
    pub(crate) fn new(replay: Replay) -> Result<Self, Denial> {
        let game = replay
            .run(&mut |_, _| {})
            .map_err(|e| Denial::Unplayable(e.to_string()))?;
        let mut seat = Self {
            replay,
            game,
            owed: VecDeque::new(),
            undone: None,
        };
        seat.release_keys(&mut Events::new());
        Ok(seat)
    }

    pub(crate) fn has_copy(&self) -> bool {
        self.replay.setup().rules().game().is_real_time()
    }

    pub(crate) fn dealt(&self) -> Reply {
        Reply::Dealt(if self.has_copy() {
            GameStart::Copy(self.replay.clone().into())
        } else {
            GameStart::View {
                rules: self.replay.setup().rules().clone(),
                assists: self.replay.assists().collect(),
                visible: self.game.visible().into(),
            }
        })
    }

    pub(crate) fn report(&self) -> (Replay, Report) {
        (
            self.replay.clone(),
            Report::new(self.replay.setup().rules(), &self.game.visible()),
        )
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
        if matches!(input, Input::Attack(_) | Input::Commit) {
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
            // Only a full replay refuses a release, and it takes no further input anyway.
            let _ = self.input(self.replay.end(), Input::Release(button), events);
        }
    }

    pub(crate) fn rewind(&mut self, moves: u32) -> Result<(), Denial> {
        let made = self.game.progress().moves;
        let longest = self.undone.take().filter(|&(_, at)| at == made);
        let longest = longest.map_or_else(|| self.replay.clone(), |(longest, _)| longest);
        let mut replay = longest.clone();
        replay
            .rewind(moves)
            .map_err(|error| Denial::Unplayable(error.to_string()))?;
        self.replay
            .assists()
            .chain([Assist::Undo])
            .for_each(|assist| replay.add_assist(assist));
        *self = Self::new(replay)?;
        self.undone = Some((longest, self.game.progress().moves));
        Ok(())
    }
}
