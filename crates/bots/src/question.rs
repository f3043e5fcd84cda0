//! What a bot is asked, and the search that each game's bot implements.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tilefall_rules::{Rules, Visible};

use crate::unsupported::Need;
use crate::{Level, Line, Move, Unsupported};

/// A search in progress.
pub trait Search {
    /// Does a little work, planned so that about `nodes_left` more will finish it. Returns the
    /// nodes that this took, or nothing if there is no more to do.
    fn step(&mut self, nodes_left: u64) -> Option<u64>;

    /// Every move that has been found so far, the best first.
    fn lines(&self) -> Vec<Line>;
}

/// A position to find a move in.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    /// The rules, which also set the bot's aim.
    pub rules: Rules,
    /// What the player can see.
    pub visible: Visible,
    /// How well to play.
    pub level: Level,
    /// The work to put in.
    pub nodes: u64,
    /// A move to search in place of all.
    pub only: Option<Move>,
    /// Weights as JSON, in place of the built-in ones, for tuning.
    pub weights: Option<String>,
}

impl Question {
    /// The weights that it brings, or else the built-in ones.
    pub(crate) fn weights_or<T: DeserializeOwned>(&self, built_in: &str) -> Result<T, Unsupported> {
        let json = self.weights.as_deref().unwrap_or(built_in);
        serde_json::from_str(json).map_err(|_| self.lacks(Need::ReadableWeights))
    }

    /// Whether a first move is one to search.
    pub(crate) fn allows(&self, first: &Move) -> bool {
        self.only.as_ref().is_none_or(|only| only.is_alike(first))
    }

    /// The error for something that the bot needs and this question lacks.
    pub(crate) fn lacks(&self, need: Need) -> Unsupported {
        Unsupported::new(self.rules.game(), need)
    }
}
