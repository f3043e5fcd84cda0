//! Why a bot cannot play.

use serde::{Deserialize, Serialize};
use tilefall_rules::GameKind;

/// Why a bot cannot play a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("the {game} bot needs {need}")]
pub struct Unsupported {
    game: GameKind,
    need: Need,
}

/// What a bot needs and has not been given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub(crate) enum Need {
    #[error("a version of tilefall that has one")]
    Spec,
    #[error("weights that it can read")]
    ReadableWeights,
    #[error("a well of at most 10 columns and 30 rows")]
    SmallerWell,
    #[error("pieces of four cells, with kicks of up to three cells")]
    Tetrominoes,
    #[error("a piece in play")]
    PieceInPlay,
    #[error("a queue of at most 64 of the pieces I, O, T, S, Z, J and L")]
    PerftQueue,
    #[error("a field of at most 8 columns and 13 rows")]
    SmallerField,
    #[error("groups of four")]
    GroupsOfFour,
    #[error("a pair in play")]
    PairInPlay,
    #[error("lines of five")]
    LinesOfFive,
}

impl Unsupported {
    pub(crate) fn new(game: GameKind, need: Need) -> Self {
        Self { game, need }
    }
}
