//! What a client says.

use serde::{Deserialize, Serialize};
use tilefall_rules::{GameKind, Handling, Input, Millis};

use crate::LeaderboardId;

/// A message from a client. All but `Input` and `Tick` are requests, and get an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToServer {
    /// Keeps a quiet connection open.
    Ping,

    /// Makes an account, and signs in to it.
    Register {
        /// The player's name.
        name: String,
        /// A secret that the client has made and stored. With it, the request can be repeated.
        token: Option<String>,
        /// What to call this device.
        device: Option<String>,
    },
    /// Signs in.
    SignIn {
        /// This device's secret.
        token: String,
    },
    /// Asks for a code with which another device can join the account.
    NewDeviceCode,
    /// Joins an account by such a code, and signs in to it.
    AddDevice {
        /// The code.
        code: String,
        /// As in [`ToServer::Register`].
        token: Option<String>,
        /// What to call this device.
        device: Option<String>,
    },
    /// Asks for the account's devices.
    Devices,
    /// Signs another device out for good.
    Revoke {
        /// Its id.
        device: String,
    },

    /// Asks for a page of a leaderboard.
    Entries {
        /// The leaderboard.
        leaderboard: LeaderboardId,
        /// The `next` of the page before.
        after: Option<String>,
    },
    /// Asks for a replay, which comes in parts.
    Fetch {
        /// Its id.
        replay: String,
    },
    /// A part of a replay to share. Only the last part is answered.
    Share {
        /// The part of its text.
        text: String,
        /// Whether another part follows.
        #[serde(default)]
        more: bool,
    },
    /// Asks for a page of the player's replays, the newest first.
    OwnReplays {
        /// The `next` of the page before.
        after: Option<String>,
    },
    /// Deletes a replay of the player's. A match is not theirs alone, and stays.
    Delete {
        /// Its id.
        replay: String,
    },

    /// Begins a game for a leaderboard, or takes up one that waits.
    Ranked {
        /// The leaderboard.
        leaderboard: LeaderboardId,
        /// The player's handling.
        #[serde(default)]
        handling: Handling,
    },
    /// Goes on with a ranked game, or asks what became of it.
    Resume {
        /// The game's id.
        game_id: String,
    },
    /// Asks for the listed rooms.
    Rooms,
    /// Makes a room and sits down in it.
    Open {
        /// Whether others can find it without its code.
        #[serde(default)]
        listed: bool,
        /// The seed of all its matches, in place of fresh ones.
        seed: Option<String>,
    },
    /// Enters a room: in the player's seat, in a free one, or else to watch.
    Join {
        /// The room's code.
        code: String,
        /// The match that the client was in, which it is sent even if it has ended.
        game_id: Option<String>,
    },
    /// Says that the player is ready for the room's next match, or no longer is.
    Ready {
        /// The game to play in it.
        game: Option<GameKind>,
        /// The player's handling.
        #[serde(default)]
        handling: Handling,
    },
    /// Leaves the room or the game. A match is lost, and a game of turns waits.
    Leave,

    /// An input of the player's, or an attack that they have taken.
    Input {
        /// Its game time.
        at: Millis,
        /// The input.
        input: Input,
        /// How many inputs the player's replay has before it. A repeat is then ignored.
        #[serde(skip_serializing_if = "Option::is_none")]
        n: Option<usize>,
    },
    /// The player's game has run on.
    Tick {
        /// Its game time.
        at: Millis,
    },

    /// A message of a later version.
    #[serde(other)]
    Unknown,
}
