//! The messages of `/api/v1/ws`. They are released, so none of them may change.
//!
//! The client begins with a [`Hello`], and the server answers with a [`Greeting`]. From then on each
//! side's messages are numbered within a session that outlives its connection: see [`Link`].

mod link;

use serde::{Deserialize, Serialize};
use tilefall_referee::{Reply, Request};
use tilefall_rules::{GameKind, Handling};

pub use self::link::{Link, Received};
use crate::{Entries, LeaderboardId};

/// A server refuses a client of any other version of these messages.
pub const VERSION: u32 = 1;

/// The client's first message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    /// The client's [`VERSION`].
    pub version: u32,
    /// A session to go on with, and how many of its messages the client has received.
    pub resume: Option<(String, u64)>,
}

/// The server's first message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Greeting {
    /// The session, which is a secret, and how many of its messages the server has received. If it
    /// is not the one that was asked for, that one is gone.
    Welcome(String, u64),
    /// Why the connection is about to close.
    Error(String),
}

/// A message's number from 0, how many the client has received, and the message.
pub type Frame = (u64, u64, ToServer);

/// A message from a client to the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToServer {
    /// Keeps a quiet session alive.
    Ping,
    /// Makes an account with this name, and signs in to it.
    Register(String),
    /// Signs in with an account's token.
    SignIn(String),
    /// Begins a game for a leaderboard, or takes up one of Lines that has waited.
    Ranked(LeaderboardId, Handling),
    /// A request for the referee of the game in progress.
    Game(Request),
    /// Asks for a page of a leaderboard: the first, or the one after a page's `next`.
    Entries(LeaderboardId, Option<String>),
    /// Asks for the replay with this id.
    Fetch(String),
    /// A part of a replay's text to share, and whether it is the last.
    Share(String, bool),
    /// Asks for the listed rooms.
    Rooms,
    /// Makes a room and sits down in it.
    Open {
        /// Whether others can find it without its code.
        listed: bool,
        /// The seed of all its matches, in place of fresh ones.
        seed: Option<String>,
    },
    /// Takes the free seat in the room with this code, or else watches.
    Join(String),
    /// Says that the client is ready for the next match, in this game.
    Ready(GameKind, Handling),
    /// Leaves any room or game. A match is lost, and a game of Lines waits.
    Leave,
}

/// A message from the server to a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToClient {
    /// Answers a ping, with how many messages the server has received.
    Pong(u64),
    /// The name and the token that the session is signed in with.
    Account(String, String),
    /// A match begins, or is in progress: the client plays in it, or else watches.
    Begin {
        /// Whether it has a seat.
        plays: bool,
    },
    /// A reply from the referee. The opponent's side, or for a spectator the second seat's, comes
    /// as `Rival`.
    Game(Reply),
    /// The game that has just ended is safely stored, under this id.
    Counted(String),
    /// The game in progress is no longer being judged, for this reason.
    Voided(String),
    /// A page of a leaderboard.
    Entries(LeaderboardId, Entries),
    /// A replay's id, and its text.
    Replay(String, String),
    /// The id of the replay that has been shared.
    Shared(String),
    /// The listed rooms.
    Rooms(Vec<Room>),
    /// The client's room, whenever it changes; and the client's seat there.
    Room(Room, Option<usize>),
    /// Why a message was not carried out.
    Error(String),
}

/// A room as its members see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct Room {
    pub code: String,
    pub seats: [Option<Member>; 2],
    pub watchers: usize,
    pub is_playing: bool,
}

/// A player in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct Member {
    pub name: String,
    /// The game that they are ready to play.
    pub ready: Option<GameKind>,
    pub wins: u32,
}
