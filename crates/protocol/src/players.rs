//! Ratings and profiles, which are alike over a WebSocket and over HTTP.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tilefall_rules::{GameKind, Millis};

/// The games that have a rating, and a quick match.
pub fn pools() -> impl Iterator<Item = GameKind> {
    let games = GameKind::ALL.iter().copied();
    games.filter(|game| game.info().has_attacks)
}

/// The mode of a quick match: the last of a game's modes for matches.
pub fn quick_mode(pool: GameKind) -> &'static str {
    let modes = pool.info().match_modes;
    modes[modes.len() - 1]
}

/// A Glicko-2 rating, rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    /// The rating.
    pub rating: u32,
    /// How unsure it is.
    pub deviation: u32,
    /// The rated matches behind it.
    pub games: u32,
    /// Whether it is too unsure to go by.
    pub is_provisional: bool,
}

/// What a rated match did to one seat's rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RatingChange {
    /// The rating after it.
    pub rating: u32,
    /// What it gained.
    pub change: i32,
}

/// Some of a pool's players, the best first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ratings {
    /// The players.
    pub entries: Vec<RatedPlayer>,
    /// The cursor of the next page, if there is one.
    pub next: Option<String>,
}

/// A line of a pool's list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct RatedPlayer {
    pub rank: u64,
    pub name: String,
    #[serde(flatten)]
    pub rating: Rating,
}

/// What anyone may know of a player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// Their name, as they wrote it.
    pub name: String,
    /// Their rating in each pool.
    pub ratings: BTreeMap<GameKind, Rating>,
    /// Their rating after each of their latest matches in each pool, the oldest first.
    pub history: BTreeMap<GameKind, Vec<PastRating>>,
    /// Their entry on each leaderboard but the daily ones.
    pub bests: Vec<Best>,
}

/// A rating, and when it was reached in seconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct PastRating {
    pub at: u64,
    pub rating: u32,
}

/// A player's entry on a leaderboard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct Best {
    pub game: GameKind,
    pub mode: String,
    pub score: u64,
    pub time_ms: Millis,
    /// Only where the leaderboard goes by them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<u64>,
    /// Its replay's id.
    pub replay: String,
}

/// Some of a player's matches and shared games, the newest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Games {
    /// The games.
    pub games: Vec<PastGame>,
    /// The cursor of the next page, if there is one.
    pub next: Option<String>,
}

/// A match that a player was in, or a game that they have shared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastGame {
    /// Its replay's id.
    pub replay: String,
    /// The player's game in it.
    pub game: GameKind,
    /// Its mode.
    pub mode: String,
    /// When it was stored, in seconds since 1970; or 0 if that is not known.
    pub stored_at: u64,
    /// The names of a match's players, in the order of their placings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<String>,
    /// Their placings, in the same order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub placings: Vec<u32>,
    /// The player's seat in the replay of a match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
    /// What it did to the player's rating.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rated: Option<RatingChange>,
}
