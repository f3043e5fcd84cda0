//! What a client says.

use serde::{Deserialize, Serialize};
use tilefall_referee::Strategy;
use tilefall_rules::{GameKind, Handling, Input, Millis};

use super::{MemberId, RoomSettings};
use crate::{LeaderboardId, TournamentPlan};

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

    /// Asks for a player's profile.
    Profile {
        /// Their name, in any letter case.
        name: String,
    },
    /// Asks for a page of a player's matches and shared games.
    Games {
        /// Their name.
        name: String,
        /// The `next` of the page before.
        after: Option<String>,
    },
    /// Asks for a page of a pool's ratings.
    Ratings {
        /// The pool.
        pool: GameKind,
        /// Whether to list those whose rating is still unsure too.
        #[serde(default)]
        all: bool,
        /// The `next` of the page before.
        after: Option<String>,
    },
    /// Asks who has challenged the player.
    Challenges,
    /// Asks for the latest tournaments.
    Tournaments,
    /// Makes a tournament, unless the player has one by the same plan that is not over.
    NewTournament {
        /// What it is made from.
        #[serde(flatten)]
        plan: TournamentPlan,
        /// How soon it begins.
        #[serde(default)]
        starts_in_minutes: u32,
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
        /// What it begins with.
        #[serde(default)]
        settings: RoomSettings,
        /// The name of a player to challenge. The room then has two seats, for the two of them.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        challenge: Option<String>,
    },
    /// Enters a room: in the player's seat, in a free one, or else to watch.
    Join {
        /// The room's code.
        code: String,
        /// The match that the client was in, which it is sent even if it has ended.
        game_id: Option<String>,
        /// Whether to watch even if a seat is free, and to give up any that the player has.
        #[serde(default)]
        watch: bool,
    },
    /// Waits for a rated match.
    Seek {
        /// The game.
        pool: GameKind,
        /// The player's handling.
        #[serde(default)]
        handling: Handling,
    },
    /// Follows a tournament. A player is paired only while they do.
    Follow {
        /// Its id.
        tournament: String,
        /// As in [`ToServer::Join`].
        game_id: Option<String>,
        /// The player's handling.
        #[serde(default)]
        handling: Handling,
    },
    /// Says that the player is ready for the room's next match, or no longer is.
    Ready {
        /// The game to play in it.
        game: Option<GameKind>,
        /// The player's handling.
        #[serde(default)]
        handling: Handling,
    },
    /// Enters the tournament, or comes back from a pause; or else pauses, or withdraws before it begins.
    Enrol {
        /// Whether the player wants to be paired.
        plays: bool,
    },
    /// Watches a match of the room or the tournament, or stops watching.
    Spectate {
        /// Its id.
        game_id: Option<String>,
    },
    /// Chooses how the player's target is found, in a battle.
    Aim {
        /// The strategy.
        strategy: Strategy,
    },
    /// Says something in the room.
    Say {
        /// What.
        text: String,
    },
    /// Stops hearing someone in this room, or hears them again.
    Mute {
        /// Their name.
        name: String,
        /// Which of the two.
        is_muted: bool,
    },
    /// The host changes the room.
    Configure {
        /// All of its settings.
        settings: RoomSettings,
    },
    /// The host seats a bot.
    AddBot {
        /// Its level, from 1.
        level: usize,
    },
    /// The host moves a member to a team, or a member moves.
    SetTeam {
        /// Who.
        member: MemberId,
        /// 0 or 1.
        team: u8,
    },
    /// The host gives a member a handicap.
    SetHandicap {
        /// Who.
        member: MemberId,
        /// The share of their attack that they send.
        attack_percent: u16,
    },
    /// The host sends a member or a spectator out for good, or takes a bot away.
    Kick {
        /// Who.
        member: MemberId,
    },
    /// The host makes someone else the host.
    HandOver {
        /// Who.
        member: MemberId,
    },
    /// The host begins a match with those who are ready, or begins their tournament now.
    Start,
    /// Leaves the place that the connection is in. A match is lost, and a game of turns waits.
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

impl ToServer {
    /// The request to enter a room, in a seat if there is one.
    pub fn join(code: String) -> Self {
        Self::Join {
            code,
            game_id: None,
            watch: false,
        }
    }

    /// Whether it is for the room or the tournament that the connection is in.
    pub fn is_for_place(&self) -> bool {
        matches!(
            self,
            Self::Ready { .. }
                | Self::Enrol { .. }
                | Self::Spectate { .. }
                | Self::Aim { .. }
                | Self::Say { .. }
                | Self::Mute { .. }
                | Self::Configure { .. }
                | Self::AddBot { .. }
                | Self::SetTeam { .. }
                | Self::SetHandicap { .. }
                | Self::Kick { .. }
                | Self::HandOver { .. }
                | Self::Start
        )
    }
}
