//! The protocol's messages, each one line of JSON.

use serde::{Deserialize, Serialize};
use tilefall_rules::Tile;

use super::placement::Placement;
use super::state::State;

/// What a host sends to its bot.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum ToBot {
    Rules {
        #[serde(skip_deserializing)]
        randomizer: &'static str,
    },
    Start {
        #[serde(flatten)]
        state: State,
        #[serde(skip_deserializing)]
        randomizer: serde_json::Value,
    },
    Suggest,
    Play {
        r#move: Placement,
    },
    NewPiece {
        piece: Tile,
    },
    Stop,
    Quit,
    #[serde(other)]
    Unknown,
}

/// What a bot sends to its host.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum ToHost {
    Ready,
    Error {
        #[serde(default)]
        reason: String,
    },
    Suggestion {
        moves: Vec<Placement>,
    },
    Info {},
    #[serde(other)]
    Unknown,
}
