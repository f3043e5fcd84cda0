//! Leaderboards, which are alike in every version and over HTTP.

use serde::{Deserialize, Serialize};
use tilefall_rules::{GameKind, Millis};

/// The mode of the leaderboards that have one seed a day.
pub const DAILY: &str = "daily";

/// Names a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeaderboardId {
    /// The game.
    pub game: GameKind,
    /// A ranked mode, [`DAILY`] for today, or as in `daily-2026-12-25` for any day.
    pub mode: String,
}

impl LeaderboardId {
    /// The mode that it is played in.
    pub fn played_mode(&self) -> &str {
        if self.mode.starts_with(DAILY) {
            self.game.info().daily_mode
        } else {
            &self.mode
        }
    }
}

/// Some players' best results, the best first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entries {
    /// The results.
    pub entries: Vec<Entry>,
    /// The cursor of the next page, if there is one.
    pub next: Option<String>,
}

/// A line of a leaderboard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct Entry {
    pub rank: u64,
    pub name: String,
    pub score: u64,
    pub time_ms: Millis,
    /// Only where the leaderboard goes by them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<u64>,
    /// Its replay's id.
    pub replay: String,
}
