//! The events that a game emits as it runs. Views, sounds, statistics and attacks come from them.

use serde::{Deserialize, Serialize};

use crate::{Cell, Millis, Pos, Status, Tile};

/// Receives each event with the time at which it happened.
pub type Sink<'a> = dyn FnMut(Millis, Event) + 'a;

/// Something that happened in a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// The player can begin the next move, having made this many.
    Ready(u32),
    /// The falling piece moved sideways.
    Shifted,
    /// The falling piece turned.
    Turned,
    /// The falling piece went into the hold.
    Held,
    /// The piece that is about to be hard-dropped took so many shifts and turns. A tuck or a spin,
    /// which no straight drop can make, has no such event.
    Steered(u32),
    /// A hard drop brought these cells to their place, down so many rows.
    Dropped(Vec<Cell>, u32),
    /// These cells became part of the board.
    Locked(Vec<Cell>),
    /// The timer, and not the player, is about to lock the piece.
    TimedOut,
    /// A lock cleared rows, or was a spin.
    Cleared(Clear),
    /// Puyos or balls vanished.
    Popped(Pop),
    /// Puyos fell, taking this long.
    Settled(Vec<Fall>, Millis),
    /// A chain left the field empty.
    AllClear,
    /// A ball travelled along this path, both ends included.
    Moved(Vec<Pos>, Tile),
    /// A new ball appeared.
    Appeared(Cell),
    /// No path leads to this cell.
    Refused(Pos),
    /// Garbage pushed the stack up so many rows.
    Rose(u32),
    /// This much attack leaves for the opponent, after cancelling what was incoming.
    Sent(u32),
    /// The game reached this level.
    LevelUp(u32),
    /// The game is over.
    Ended(Status),
}

/// What kind of spin a lock was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Spin {
    /// A T with three corners filled, but not both in front. Where all spins count, also any piece
    /// that cannot move.
    Mini,
    /// Both front corners filled, or the last kick used.
    Full,
}

/// A scoring lock in Blocks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Clear {
    /// The cells of the full rows, where they were.
    pub cells: Vec<Cell>,
    /// How many rows; 0 for a spin that cleared none.
    pub lines: u32,
    /// The spin, if it was one.
    pub spin: Option<Spin>,
    /// The clears in a row before this one.
    pub combo: u32,
    /// Whether it earned the back-to-back bonus.
    pub back_to_back: bool,
    /// Whether it left the board empty.
    pub perfect: bool,
    /// What it scored.
    pub points: u64,
    /// Its attack, before any cancelling.
    pub attack: u32,
    /// The part of that attack which breaking a long B2B released.
    #[serde(default)]
    pub surge: u32,
}

/// One step of a chain, or the lines of one ball.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pop {
    /// What vanished, nuisance included.
    pub cells: Vec<Cell>,
    /// The colour and size of each group or line.
    pub groups: Vec<(Tile, u32)>,
    /// The step of the chain, from 1. Always 1 in Lines.
    pub chain: u32,
    /// What it scored.
    pub points: u64,
}

/// One puyo's fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fall {
    /// Where it came to rest.
    pub to: Pos,
    /// How far it fell.
    pub rows: u32,
}
