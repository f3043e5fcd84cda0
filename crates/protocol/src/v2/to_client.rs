//! What a server says.

use serde::{Deserialize, Serialize};
use tilefall_referee::{Denial, GameStart, Strategy};
use tilefall_rules::battle::Terms;
use tilefall_rules::{Event, GameKind, Input, Millis, Progress, Replay, Rules, Visible};

use super::{Challenge, ChatLine, Moves, Room};
use crate::{Entries, Games, Profile, RatingChange, Ratings, Tournament, TournamentSummary};

/// A message from the server: first the answers to requests, and then what it says unasked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToClient {
    /// The request was carried out, and all that came of it at once has been sent.
    Done,
    /// The request was refused, and has changed nothing.
    Error(Fault),
    /// Answers a ping.
    Pong,
    /// The connection is signed in.
    Account {
        /// The player's name.
        name: String,
        /// This device's secret.
        token: String,
    },
    /// A code that adds one device to the account.
    DeviceCode {
        /// The code.
        code: String,
        /// How long it lasts.
        valid_for: Millis,
    },
    /// The account's devices, the oldest first.
    Devices {
        /// The devices.
        devices: Vec<Device>,
    },
    /// A page of a leaderboard.
    Entries(Entries),
    /// A part of a replay.
    ReplayPart {
        /// The part of its text.
        text: String,
        /// The length of the whole.
        total_bytes: usize,
        /// Whether another part follows.
        more: bool,
    },
    /// A replay has been stored.
    Shared {
        /// Its id.
        replay: String,
    },
    /// A page of the player's replays.
    OwnReplays(OwnReplays),
    /// The listed rooms.
    Rooms {
        /// The rooms.
        rooms: Vec<Room>,
    },
    /// The rooms in which someone waits for the player.
    Challenges {
        /// The rooms.
        challenges: Vec<Challenge>,
    },
    /// A player's profile.
    Profile(Box<Profile>),
    /// A page of a player's games.
    Games(Games),
    /// A page of a pool's ratings.
    Ratings(Ratings),
    /// The latest tournaments.
    Tournaments {
        /// The tournaments.
        tournaments: Vec<TournamentSummary>,
    },
    /// A tournament has been made.
    TournamentMade {
        /// Its id.
        tournament: String,
    },

    /// The client's room, on entering and at each change.
    Room {
        /// The room.
        room: Box<Room>,
        /// The client's seat. A spectator has none.
        seat: Option<usize>,
    },
    /// What has been said in the room.
    Chat {
        /// The lines, the oldest first.
        lines: Vec<ChatLine>,
        /// If this is there, the lines replace all others, and these names are muted.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        muted: Option<Vec<String>>,
    },
    /// The player waits for a quick match, on beginning to and at each change.
    Seeking {
        /// The pool.
        pool: GameKind,
        /// How many others wait there.
        others: usize,
    },
    /// The player no longer waits, and should join a room at once.
    Paired {
        /// Its code.
        code: String,
    },
    /// The client's tournament, on entering and at each change.
    Tournament {
        /// The tournament.
        tournament: Box<Tournament>,
    },
    /// A game or a match as it stands, at its start and on coming back to it.
    Game(Snapshot),
    /// Another player's game has run on.
    Moved {
        /// The player.
        seat: usize,
        /// Their game time.
        at: Millis,
        /// Their input at that time.
        #[serde(skip_serializing_if = "Option::is_none")]
        input: Option<Input>,
    },
    /// With more than two seats, this stands for many `Moved`. It has the client's own plays too.
    Moves(Moves),
    /// What another player's move did, in a game of turns.
    Shown {
        /// The player.
        seat: usize,
        /// The events, with their times.
        events: Vec<(Millis, Event)>,
        /// Their game after them.
        visible: Box<Visible>,
    },
    /// The player's next attack goes to another seat.
    Target {
        /// That seat.
        seat: usize,
    },
    /// An attack, which the player timestamps by sending it back as an input.
    Attack {
        /// The attack.
        input: Input,
    },
    /// A player's game has ended. Ticks from any later time decide the match.
    Out {
        /// The player.
        seat: usize,
        /// Their game time.
        at: Millis,
        /// The seat that has knocked them out of a battle.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        by: Option<usize>,
    },
    /// Nothing is being heard from a player.
    Away {
        /// The player.
        seat: usize,
        /// How long they have to come back. Their next `Moved` says that they have.
        time_left: Millis,
    },
    /// The player's game is behind the server's clock, and must run on to this time.
    Clock {
        /// The game time that it should have.
        at: Millis,
    },
    /// What a move did in a game of turns, once that is stored.
    Seen {
        /// The events, with their times.
        events: Vec<(Millis, Event)>,
        /// The game after them.
        visible: Box<Visible>,
    },
    /// A move in a game of turns was not allowed, and the player can try another.
    Denied {
        /// Why.
        denial: Denial,
    },
    /// The match is decided.
    Ended {
        /// Each seat's placing, from 1. Players who drew have the same.
        placings: Vec<u32>,
    },
    /// The replay of the game or the match that has ended, from the player's side. A battle's is
    /// from the first seat's.
    Record {
        /// The replay.
        #[serde(with = "replay_as_text")]
        replay: Box<Replay>,
        /// The player's result.
        progress: Progress,
    },
    /// A match has changed ratings. `Counted` follows.
    Rated {
        /// Its id.
        game_id: String,
        /// Each seat's change.
        changes: Vec<RatingChange>,
    },
    /// A game or a match is safely stored, as the replay with its id.
    Counted {
        /// Its id.
        game_id: String,
    },
    /// The game or the match does not count, and the server no longer runs it.
    Voided(Fault),
    /// The server has made a player lose the match.
    Forfeited {
        /// The player.
        seat: usize,
        /// Why.
        #[serde(flatten)]
        fault: Fault,
    },
    /// The connection is no longer in its room or its game.
    Removed(Fault),

    /// A message of a later version.
    #[serde(other)]
    Unknown,
}

/// Why something was refused, or has gone wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// A stable name for its kind, by which a client can translate it.
    pub code: String,
    /// The cause, in English.
    pub message: String,
    /// The limit that was passed, if it is one that a host can set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u32>,
    /// Whether the same request may succeed in a moment.
    #[serde(default)]
    pub is_temporary: bool,
}

impl Fault {
    /// The code of a token that names no device.
    pub const BAD_TOKEN: &str = "bad_token";
    /// The code with which a revoked device, or a removed player, is sent away.
    pub const SIGNED_OUT: &str = "signed_out";
    /// The code with which a connection loses its seat to another of the same player's.
    pub const TAKEN_OVER: &str = "taken_over";
    /// The code of a request to be ready that comes from no seat, or during a match.
    pub const NO_SEAT: &str = "no_seat";
    /// The code with which a player is sent out of a quick match that their opponent never came to.
    pub const NO_SHOW: &str = "no_show";
}

/// All that a client needs in order to play or to watch from here on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// The id of the game or the match, which its replay will have too.
    pub game_id: String,
    /// The client's seat. A spectator has none.
    pub seat: Option<usize>,
    /// Each seat's game.
    pub boards: Vec<Board>,
    /// The attacks that the client's replay has yet to take, the oldest first.
    pub owed: Vec<Input>,
    /// The least game time that the client's game should have by now.
    pub clock: Millis,
    /// What there is to a battle besides its boards.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub battle: Option<Box<BattleState>>,
}

/// A battle as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BattleState {
    /// Each seat's team and handicap.
    pub terms: Vec<Terms>,
    /// For each seat, the seat that has knocked it out.
    pub knocked_out_by: Vec<Option<usize>>,
    /// Where the client's next attack goes.
    pub target: Option<usize>,
    /// How that is chosen.
    pub strategy: Strategy,
}

/// How much of a game a client is given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Board {
    /// A real-time game, of which the client runs a copy.
    Copy {
        /// The game so far.
        #[serde(with = "replay_as_text")]
        replay: Box<Replay>,
    },
    /// A game of turns, whose seed stays on the server.
    View {
        /// The rules.
        rules: Rules,
        /// The game as it is now.
        visible: Box<Visible>,
        /// Its player's name, in a match.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        player: Option<String>,
    },
}

impl From<GameStart> for Board {
    fn from(start: GameStart) -> Self {
        match start {
            GameStart::Copy(replay) => Self::Copy { replay },
            GameStart::View { rules, visible, .. } => Self::View {
                rules,
                visible,
                player: None,
            },
        }
    }
}

impl From<Board> for GameStart {
    fn from(board: Board) -> Self {
        match board {
            Board::Copy { replay } => Self::Copy(replay),
            Board::View { rules, visible, .. } => Self::View {
                rules,
                // A server gives no help in a game of turns.
                assists: Vec::new(),
                visible,
            },
        }
    }
}

/// A device that can sign in to an account.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Device {
    /// Names it in [`ToServer::Revoke`](super::ToServer::Revoke).
    pub id: String,
    /// What it called itself. It may be empty.
    pub label: String,
    /// When it was added, in seconds since 1970; or 0 if that is not known.
    pub added_at: u64,
    /// Whether it is the one that has asked.
    pub is_this: bool,
}

/// Some of a player's replays, and the room that all of them take.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnReplays {
    /// The replays, the newest first.
    pub replays: Vec<OwnReplay>,
    /// The cursor of the next page, if there is one.
    pub next: Option<String>,
    /// What counts against the player's limit.
    pub used_bytes: u64,
    /// That limit.
    pub limit_bytes: u64,
}

/// A replay that a player has on the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnReplay {
    /// Its id.
    pub replay: String,
    /// How it came there.
    pub kind: ReplayKind,
    /// Its game.
    pub game: GameKind,
    /// Its mode.
    pub mode: String,
    /// When it was stored, in seconds since 1970; or 0 if that is not known.
    pub stored_at: u64,
    /// Whether it is the player's entry on a leaderboard.
    pub is_best: bool,
}

/// How a replay came to be on a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs)]
pub enum ReplayKind {
    Ranked,
    Daily,
    Match,
    Shared,
}

/// A replay travels as the text of its file, which a client can save as it is.
mod replay_as_text {
    use serde::{Deserialize, Deserializer, Serializer, de};
    use tilefall_rules::Replay;

    pub(super) fn serialize<S: Serializer>(replay: &Replay, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&replay.to_json())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Box<Replay>, D::Error> {
        let text = String::deserialize(from)?;
        let replay = Replay::from_json(&text).map_err(de::Error::custom)?;
        Ok(replay.into())
    }
}
