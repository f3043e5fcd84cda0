//! What a client and a referee say to each other.

use serde::{Deserialize, Serialize};
use tilefall_rules::{
    Assist, Event, Handling, Input, Millis, Position, Progress, ReadError, Refusal, Replay, Rules,
    Setup, Start, Visible,
};

use crate::{SeatId, Strategy};

/// The game that a player asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRequest {
    /// The mode, with any changes.
    pub rules: Rules,
    /// A chosen seed unranks the game. Without one, the referee deals.
    pub seed: Option<String>,
    /// A position to start from.
    pub start: Start,
    /// The player's handling.
    pub handling: Handling,
    /// The player's name, for the replay.
    pub player: Option<String>,
}

impl GameRequest {
    /// A game on an empty board, with a dealt seed.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            seed: None,
            start: Start::default(),
            handling: Handling::default(),
            player: None,
        }
    }

    /// A game from a page of a position, by these rules or else by the position's own.
    pub fn at(position: &Position, page: usize, rules: Option<&Rules>) -> Result<Self, ReadError> {
        let rules = match rules {
            Some(rules) => position.with_puzzle(rules)?,
            None => position.rules()?,
        };
        let start = position.start(page);
        // This only checks the start, so that a bad one is reported here and not by the referee.
        Setup::new(rules.clone(), "").with_start(start.clone())?;
        Ok(Self {
            start,
            ..Self::new(rules)
        })
    }
}

/// A message from a client to the referee. Times are game time, which leaves pauses out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// An input at a time.
    Input(Millis, Input),
    /// The client's game has run to this time, and has made an attack or ended on the way.
    Tick(Millis),
    /// The player is being shown a move, which unranks the game.
    Hint,
    /// The client's game has run to this time. It asks for the replay so far.
    Save(Millis),
    /// Play stops at this time. Held keys are released, and the replay comes back.
    Pause(Millis),
    /// Goes to when this many moves were made: back, or on again through moves that were taken back.
    Rewind(u32),
    /// In a battle, the player's attacks go by this strategy from now on.
    Aim(Strategy),
}

/// How much of a game its player is given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameStart {
    /// A real-time game: the client runs a copy, so that its keys never wait for the referee.
    Copy(Box<Replay>),
    /// A game of turns: the client sees the board, and never the seed.
    View {
        /// The rules.
        rules: Rules,
        /// The help that the player has had.
        assists: Vec<Assist>,
        /// The game as it is now.
        visible: Box<Visible>,
    },
}

/// A message from the referee to a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    /// The game to play on, after a start, a resume or a rewind.
    Dealt(GameStart),
    /// What a move did, for a client that has no copy.
    Seen(Vec<(Millis, Event)>, Box<Visible>),
    /// An opponent's attack. The receiver stamps it with a time by sending it back as an input.
    Incoming(Input),
    /// Another player's game has run to this time, with this input then. It is for showing them.
    Moved(Millis, Option<Input>),
    /// Another player's game ended at this time. A tick from any later time decides the match.
    Down(Millis),
    /// In a battle, the player's next attack goes to this seat.
    Target(SeatId),
    /// How the match has ended for this player.
    Decided(Verdict),
    /// A reply for the client's second seat.
    Rival(Box<Reply>),
    /// The replay with its result. It comes unasked when the game ends.
    Record(Box<Replay>, Progress),
    /// The request was not carried out, and nothing changed.
    Denied(Denial),
}

/// A reply, and the player whom it is for.
#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    /// The player.
    pub seat: SeatId,
    /// The reply.
    pub reply: Reply,
}

impl Delivery {
    pub(crate) fn new(seat: SeatId, reply: Reply) -> Self {
        Self { seat, reply }
    }
}

/// How a match ended for one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs)]
pub enum Verdict {
    Won,
    Lost,
    Draw,
}

impl Verdict {
    /// A seat's verdict, given every seat's placing. It is a draw if nobody has lost.
    pub fn from_placings(placings: &[u32], seat: usize) -> Self {
        let has_loser = placings.iter().any(|&placing| placing > 1);
        match placings.get(seat) {
            Some(1) if has_loser => Self::Won,
            Some(1) => Self::Draw,
            _ => Self::Lost,
        }
    }
}

/// Why a request was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Denial {
    /// Nothing has been started.
    #[error("no game is in progress")]
    NoGame,
    /// The start position or the replay is not sound.
    #[error("{0}")]
    Unplayable(String),
    /// The rules do not allow the input.
    #[error("{0}")]
    Illegal(Refusal),
    /// The input is earlier than the last.
    #[error("the input goes back in time")]
    BackInTime,
    /// The client stamped an attack that nobody sent.
    #[error("no such attack is on its way")]
    NoSuchAttack,
    /// One more input would make a replay that cannot be read.
    #[error("the game has reached the limit of 2,000,000 inputs or 7 days")]
    Full,
    /// A match has no undo or hints, and its record cannot be played as a solo game.
    #[error("that is not possible in a match")]
    InMatch,
}

impl Denial {
    /// The protocol carries the cause as text.
    pub(crate) fn unplayable(cause: impl std::error::Error) -> Self {
        Self::Unplayable(cause.to_string())
    }
}
