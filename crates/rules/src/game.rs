//! The one interface of all games.

use std::fmt::Debug;

use dyn_clone::DynClone;
use serde::{Deserialize, Serialize};

use crate::{Event, Input, Millis, Sink, Visible};

/// A game in progress. [`Setup::start`](crate::Setup::start) makes one.
///
/// Nothing ticks: the game jumps from deadline to deadline, so its state at a time never depends
/// on how often [`advance`](Game::advance) was called on the way there.
pub trait Game: DynClone + Debug + Send + Sync {
    /// Runs everything that is due up to and including `to`. An earlier time does nothing.
    fn advance(&mut self, to: Millis, events: &mut Sink<'_>);

    /// Applies an input at the current time. A refused input changes nothing.
    fn input(&mut self, input: Input, events: &mut Sink<'_>) -> Result<(), Refusal>;

    /// The earliest time at which the game may change by itself.
    fn next_change(&self) -> Option<Millis>;

    /// All that a player can see.
    fn visible(&self) -> Visible;

    /// A summary that costs nothing to ask for.
    fn progress(&self) -> Progress;
}

dyn_clone::clone_trait_object!(Game);

/// Whether a game is over, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// Not over.
    #[default]
    Playing,
    /// The goal or the time limit was reached.
    Won,
    /// The board filled up.
    Lost,
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// Whether it is over.
    pub status: Status,
    /// The game's clock, which stops at its end.
    pub time: Millis,
    /// The points so far.
    pub score: u64,
    /// Pieces or pairs locked, or balls moved.
    pub moves: u32,
}

impl Progress {
    /// Whether the game has been won or lost.
    pub fn is_over(&self) -> bool {
        self.status != Status::Playing
    }

    pub(crate) fn earn(&mut self, points: u64) {
        self.score = self.score.saturating_add(points);
    }

    pub(crate) fn end(&mut self, status: Status, events: &mut Sink<'_>) {
        if !self.is_over() {
            self.status = status;
            events(self.time, Event::Ended(status));
        }
    }
}

/// Why a game did not take an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Refusal {
    /// A key in Lines, or a ball's move elsewhere.
    #[error("this game has no such input")]
    WrongGame,
    /// A ball's move after the end.
    #[error("the game is over")]
    GameOver,
    /// A square that the board does not have.
    #[error("it leaves the board")]
    OffBoard,
    /// Nothing to move.
    #[error("there is no ball on the first cell")]
    NoBall,
    /// Nowhere to put it.
    #[error("the second cell is taken")]
    Taken,
    /// Other balls are in the way.
    #[error("no path joins the two cells")]
    NoPath,
}
