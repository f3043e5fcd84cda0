//! Tournaments, which are alike over a WebSocket and over HTTP.

use serde::{Deserialize, Serialize};
use tilefall_rules::GameKind;

/// How a tournament is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TournamentKind {
    /// For a fixed time, in which a player is paired again as soon as a match ends.
    Arena,
    /// By a bracket, which a player leaves on losing.
    Knockout,
}

/// What a tournament is made from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TournamentPlan {
    /// Its name.
    pub name: String,
    /// How it is played.
    pub kind: TournamentKind,
    /// The game.
    pub game: GameKind,
    /// The mode, as in a room.
    pub mode: String,
    /// How long an arena lasts.
    pub minutes: u32,
    /// The wins that take a tie of a knockout.
    pub first_to: u32,
    /// Whether its matches change ratings. A race never does.
    pub is_rated: bool,
}

impl Default for TournamentPlan {
    fn default() -> Self {
        Self {
            name: String::new(),
            kind: TournamentKind::Arena,
            game: GameKind::Blocks,
            mode: "versus".into(),
            minutes: 30,
            first_to: 1,
            is_rated: true,
        }
    }
}

/// How far a tournament has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs)]
pub enum TournamentStatus {
    Waiting,
    Running,
    Finished,
}

/// A tournament as a list has it. Dates are in seconds since 1970.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TournamentSummary {
    /// Its id, which is also its code.
    pub id: String,
    /// What it was made from.
    #[serde(flatten)]
    pub plan: TournamentPlan,
    /// The name of whoever made it.
    pub host: String,
    /// How far it has come.
    pub status: TournamentStatus,
    /// When it begins.
    pub starts_at: u64,
    /// When an arena ends. A knockout has ended by then, or is given up.
    pub ends_at: u64,
    /// How many have entered.
    pub players: usize,
    /// Who leads, or has won.
    pub leader: Option<String>,
}

/// A tournament as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tournament {
    /// What a list has of it.
    #[serde(flatten)]
    pub summary: TournamentSummary,
    /// The server's time, by which to count down.
    pub now: u64,
    /// Its players, the best first.
    pub standings: Vec<Competitor>,
    /// The rounds of a knockout that has begun, the first first.
    pub bracket: Vec<Vec<Tie>>,
    /// The matches that have ended, the newest first. A WebSocket gets only the latest.
    pub games: Vec<TournamentGame>,
    /// The matches in play. Only a WebSocket gets them.
    #[serde(default)]
    pub playing: Vec<TournamentGame>,
}

/// A line of the standings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct Competitor {
    /// From 1. Those who are level share one.
    pub rank: usize,
    pub name: String,
    /// In an arena, 2 for a win and 1 for a draw. In a knockout, the rounds that they have come through.
    pub points: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// Whether they have asked not to be paired, or have let a match go by without a move.
    pub is_paused: bool,
    /// Whether they have lost a tie of a knockout.
    pub is_out: bool,
}

/// One pairing of a knockout.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tie {
    /// Their names. A side has none until its tie of the round before is decided, or in a bye.
    pub players: [Option<String>; 2],
    /// Each side's wins.
    pub wins: [u32; 2],
    /// The side that goes on.
    pub winner: Option<usize>,
    /// Whether the other side did not come.
    pub is_walkover: bool,
}

/// One match of a tournament.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TournamentGame {
    /// Its id, which is its replay's too.
    pub replay: String,
    /// The names of its players, by their seats.
    pub players: [String; 2],
    /// The seat that has won.
    pub winner: Option<usize>,
}
