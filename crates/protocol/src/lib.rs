//! What clients and a server say to each other over a WebSocket. docs/protocol.md describes it.
//!
//! This crate is internal to tilefall. The JSON that it reads and writes is promised, and its Rust
//! interface is not.

pub mod v1;
pub mod v2;

mod leaderboards;
mod players;
mod tournaments;

use tilefall_rules::Millis;

pub use self::leaderboards::{DAILY, Entries, Entry, LeaderboardId};
pub use self::players::{
    Best, Games, PastGame, PastRating, Profile, RatedPlayer, Rating, RatingChange, Ratings, pools,
    quick_mode,
};
pub use self::tournaments::{
    Competitor, Tie, Tournament, TournamentGame, TournamentKind, TournamentPlan, TournamentStatus,
    TournamentSummary,
};

/// The most bytes in a message from a client.
pub const MESSAGE_BYTES: usize = 64 << 10;
/// The most bytes in a replay that a server keeps.
pub const REPLAY_BYTES: usize = 4 << 20;
/// How long a player who has dropped out of a game has to come back.
pub const GRACE: Millis = Millis(30_000);
/// A client in a real-time game reports its time at least this often.
pub const HEARTBEAT: Millis = Millis(250);
/// A match's clock starts this long after its deal.
pub const COUNTDOWN: Millis = Millis(1500);
/// The most characters in a line of chat.
pub const CHAT_CHARS: usize = 200;
/// The strongest level of a server's bots, which share one core.
pub const STRONGEST_BOT: usize = 15;
