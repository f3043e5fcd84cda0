//! What a player can see of a game: never the seed, nor the queue beyond the previews.

use serde::{Deserialize, Serialize};

use crate::{Cell, Grid, Millis, Pos, Progress, Tile, blocks, chains, lines};

/// A picture of a game at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Visible {
    /// Status, time, score and moves.
    pub progress: Progress,
    /// The locked cells, hidden rows included.
    pub board: Grid<Tile>,
    /// The piece or pair in play.
    pub falling: Option<Falling>,
    /// The previews: pieces, balls, or each pair's axis and then its child.
    pub next: Vec<Tile>,
    /// The piece in the hold.
    pub hold: Option<Tile>,
    /// The pieces that the bag can still deal after the previews, in the rules' order and not in
    /// that of dealing. It is empty if there is no bag, or while a given queue goes on unseen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bag: Vec<Tile>,
    /// The garbage that waits to rise in Blocks, the oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub packets: Vec<blocks::Packet>,
    /// What only this game counts.
    pub tally: Tally,
}

/// The piece or pair in play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Falling {
    /// Its cells. A pair's axis comes first.
    pub cells: Vec<Cell>,
    /// The same cells where a hard drop would leave them.
    pub landing: Vec<Cell>,
    /// The point that it turns with: its picture's top left corner, or a pair's axis.
    pub anchor: Pos,
    /// Quarter turns clockwise since it spawned, 0 to 3.
    pub facing: u8,
    /// How long a row takes at present, if it is falling by itself.
    pub row_time: Option<Millis>,
    /// When it locks, if it rests on the stack and nothing moves it.
    pub locks_at: Option<Millis>,
}

/// The counts that belong to one game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tally {
    /// Those of Blocks.
    Blocks(blocks::Tally),
    /// Those of Chains.
    Chains(chains::Tally),
    /// Those of Lines.
    Lines(lines::Tally),
}
