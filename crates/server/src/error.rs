//! The errors that clients are shown, over HTTP and over a WebSocket alike.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use tilefall_protocol::v2::Fault;
use tilefall_referee::Denial;
use tilefall_rules::ReadError;

/// Why something was refused, or a game does not count.
///
/// A variant's name in snake case is its `code`, which is promised: never rename one.
#[derive(Debug, thiserror::Error, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ServerError {
    // HTTP requests
    #[error("there is nothing at this address")]
    NoSuchPage,
    #[error("this address can only be read")]
    ReadOnlyPage,
    #[error("the body is not UTF-8 text")]
    BodyNotText,
    #[error("the request took longer than the limit of 60 s")]
    RequestTimedOut,
    /// axum answered before any handler ran, as it does for a wrong method or a bad query.
    #[error("{message}")]
    Rejected { status: StatusCode, message: String },

    // WebSocket messages
    #[error("a message was not understood: {0}")]
    BadMessage(serde_json::Error),
    #[error("this server knows no such request")]
    UnknownRequest,
    #[error("messages are JSON text")]
    BinaryMessage,
    #[error("a message is past the limit of 64 KiB")]
    MessageTooLarge,
    #[error("an input is missing before this one")]
    MissingInput,

    // Accounts
    #[error(r#"expected JSON with a name, as in {{"name": "Ana"}}"#)]
    BadRegisterBody,
    #[error("a name has a limit of 24 characters")]
    RegisterBodyTooLarge,
    #[error("a name has a limit of 1 to 24 characters, and no control characters")]
    BadName,
    #[error("that name is taken")]
    NameTaken,
    #[error("this needs the token of a player on this server")]
    BadToken,
    #[error("choose a name first")]
    NotSignedIn,
    #[error("a token has 32 to 128 hexadecimal digits")]
    WeakToken,
    #[error("that code is wrong, has been used, or has run out")]
    BadCode,
    #[error("a device can be revoked only from another")]
    OwnDevice,
    #[error("an account has a limit of {limit} devices")]
    TooManyDevices { limit: u32 },
    #[error("this device has been signed out")]
    SignedOut,
    #[error("the server's host has banned this name")]
    Banned,
    #[error("there is no player of that name")]
    NoSuchPlayer,
    #[error("only blocks and chains have ratings")]
    NoSuchPool,

    // Replays
    #[error(transparent)]
    BadReplay(ReadError),
    #[error("the replay is larger than the server's limit of 4 MiB")]
    ReplayTooLarge,
    #[error("there is no such replay")]
    NoSuchReplay,
    #[error("a daily game's replay opens when its day ends, at midnight UTC")]
    ReplayNotOpen,
    #[error("the replay is past the limit of {limit} more locks than it has inputs")]
    ReplayTooLong { limit: u32 },
    #[error("a player can delete only their own replays, and no match")]
    NotYourReplay,

    // Leaderboards and ranked games
    #[error(transparent)]
    NoSuchGameOrMode(ReadError),
    #[error("{mode} is unranked, and has no leaderboard")]
    UnrankedMode { mode: String },
    #[error("a day is named as in daily-2026-12-25")]
    BadDate,
    #[error("a page has a limit of 1 to 200 entries")]
    BadPageSize,
    #[error("`after` must be the `next` of a page")]
    BadCursor,
    #[error("only today's daily game can be played")]
    DailyNotToday,
    #[error("you have had today's one attempt; the next comes at midnight UTC")]
    DailyUsed,
    #[error("an online game has no pause, undo or hint")]
    OfflineOnlyRequest,
    #[error("{0}")]
    Denied(Denial),

    // Rooms
    #[error("there is no room with that code")]
    NoSuchRoom,
    #[error("you have no seat in a room that is between matches")]
    NoSeat,
    #[error("a match is played in blocks or chains")]
    GameHasNoMatches,
    #[error("only the host can do that")]
    NotHost,
    #[error("there is nobody here whom that can be done to")]
    NoSuchMember,
    #[error("the room is locked")]
    RoomLocked,
    #[error("the room has no free seat")]
    RoomFull,
    #[error("the host has sent you out of this room")]
    Kicked,
    #[error("that must wait until the match has ended")]
    MatchInPlay,
    #[error("a match needs two sides that are ready, and one person")]
    TooFewReady,
    #[error("your opponent has not come")]
    NoShow,
    #[error("{0}")]
    BadSetting(String),
    #[error("this room needs a newer version of tilefall")]
    NeedsNewerClient,
    #[error(
        "a player here has an older version of tilefall, which plays only plain matches of two"
    )]
    OldClientSeated,
    #[error("a chat message has a limit of 1 to {limit} characters")]
    BadChat { limit: u32 },
    #[error("past the limit of {limit} chat messages in 10 s")]
    ChatTooFast { limit: u32 },
    #[error("the host has switched the chat off")]
    ChatOff,

    // Tournaments
    #[error("there is no tournament with that code")]
    NoSuchTournament,
    #[error("it is too late to enter this tournament")]
    TournamentClosed,
    #[error("the tournament is at its limit of {limit} players")]
    TournamentFull { limit: u32 },
    #[error("a player has a limit of {limit} tournaments that are not over")]
    TooManyTournaments { limit: u32 },

    // Why a game is void, a match is forfeited, or a connection is out of its place
    #[error("the game's clock ran ahead of the server's")]
    ClockAhead,
    #[error("the game's clock fell behind the server's")]
    ClockBehind,
    #[error("nothing was heard of the game for 30 s")]
    Silent,
    #[error("the game was past the limit of {limit} pieces a second")]
    InhumanPace { limit: u32 },
    #[error("an attack was not taken within 5 s")]
    AttackNotTaken,
    #[error("the match has reached the limit of its replay")]
    ReplayFull,
    #[error("you have begun another game elsewhere")]
    PlayingElsewhere,
    #[error("you have gone on from another device or tab")]
    TakenOver,
    #[error("the server no longer has this game")]
    GameLost,
    #[error("the server lost this game, so you have today's attempt again")]
    AttemptGivenBack,

    // The limits that a host can set
    #[error("the server is at its limit of {limit} connections")]
    TooManyConnections { limit: u32 },
    #[error("past the limit of {limit} connections from one address")]
    TooManySockets { limit: u32 },
    #[error("the server is at its limit of {limit} rooms")]
    TooManyRooms { limit: u32 },
    #[error("the room is at its limit of {limit} spectators")]
    TooManyWatchers { limit: u32 },
    #[error("past the limit of {limit} requests a second")]
    TooManyRequests { limit: u32 },
    #[error("past the limit of {limit} messages a second")]
    TooManyMessages { limit: u32 },
    #[error("the server is at its limit of uploads at once; try again soon")]
    TooManyUploads,
    #[error("the server is at its limit of large downloads at once; try again soon")]
    TooManyDownloads,
    #[error("the server has reached its storage limit of {limit} MiB")]
    ServerStorageFull { limit: u32 },
    #[error("your replays have reached the storage limit of {limit} MiB")]
    PlayerStorageFull { limit: u32 },

    // The server's own failures
    #[error("the server's database failed; try again later")]
    Database,
    #[error("the server that has your room or game cannot be reached; try again soon")]
    Unreachable,
    #[error("the server is stopping; connect again")]
    Draining,
    #[error("a later connection of yours has come first; connect again")]
    Superseded,
    #[error("another server has taken over")]
    LeaseLost,
    #[error(transparent)]
    VerifierFailed(tokio::task::JoinError),
}

impl ServerError {
    pub(crate) fn bad_setting(cause: impl std::fmt::Display) -> Self {
        Self::BadSetting(cause.to_string())
    }

    pub(crate) fn code(&self) -> &'static str {
        self.into()
    }

    fn limit(&self) -> Option<u32> {
        match *self {
            Self::TooManyDevices { limit }
            | Self::ReplayTooLong { limit }
            | Self::BadChat { limit }
            | Self::ChatTooFast { limit }
            | Self::TournamentFull { limit }
            | Self::TooManyTournaments { limit }
            | Self::InhumanPace { limit }
            | Self::TooManyConnections { limit }
            | Self::TooManySockets { limit }
            | Self::TooManyRooms { limit }
            | Self::TooManyWatchers { limit }
            | Self::TooManyRequests { limit }
            | Self::TooManyMessages { limit }
            | Self::ServerStorageFull { limit }
            | Self::PlayerStorageFull { limit } => Some(limit),
            _ => None,
        }
    }

    fn status(&self) -> StatusCode {
        match self {
            Self::BadToken | Self::NotSignedIn | Self::SignedOut => StatusCode::UNAUTHORIZED,
            Self::ReplayNotOpen | Self::NotYourReplay | Self::Banned => StatusCode::FORBIDDEN,
            Self::NoSuchPage
            | Self::NoSuchReplay
            | Self::NoSuchGameOrMode(_)
            | Self::UnrankedMode { .. }
            | Self::BadDate
            | Self::NoSuchPlayer
            | Self::NoSuchPool
            | Self::NoSuchTournament
            | Self::NoSuchRoom => StatusCode::NOT_FOUND,
            Self::ReadOnlyPage => StatusCode::METHOD_NOT_ALLOWED,
            Self::RequestTimedOut => StatusCode::REQUEST_TIMEOUT,
            Self::NameTaken => StatusCode::CONFLICT,
            Self::RegisterBodyTooLarge
            | Self::ReplayTooLarge
            | Self::ReplayTooLong { .. }
            | Self::PlayerStorageFull { .. } => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooManySockets { .. }
            | Self::TooManyRequests { .. }
            | Self::TooManyMessages { .. }
            | Self::TooManyDownloads
            | Self::TooManyUploads => StatusCode::TOO_MANY_REQUESTS,
            Self::VerifierFailed(_) => StatusCode::INTERNAL_SERVER_ERROR,
            Self::TooManyConnections { .. }
            | Self::Database
            | Self::Unreachable
            | Self::Draining
            | Self::Superseded
            | Self::LeaseLost => StatusCode::SERVICE_UNAVAILABLE,
            Self::ServerStorageFull { .. } => StatusCode::INSUFFICIENT_STORAGE,
            Self::Rejected { status, .. } => *status,
            _ => StatusCode::BAD_REQUEST,
        }
    }

    fn is_temporary(&self) -> bool {
        matches!(
            self.status(),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE
        )
    }
}

/// The cause goes to the host's log, and is kept from the player.
impl From<sqlx::Error> for ServerError {
    fn from(error: sqlx::Error) -> Self {
        tracing::error!(%error, "the database failed");
        Self::Database
    }
}

impl From<ServerError> for Fault {
    fn from(error: ServerError) -> Self {
        Self {
            code: error.code().into(),
            message: error.to_string(),
            limit: error.limit(),
            is_temporary: error.is_temporary(),
        }
    }
}

/// The code of the error in a response, for the log.
#[derive(Clone, Copy)]
pub(crate) struct RefusedWith(pub(crate) &'static str);

impl IntoResponse for ServerError {
    fn into_response(self) -> Response {
        let status = self.status();
        let headers = match status {
            StatusCode::UNAUTHORIZED => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            StatusCode::TOO_MANY_REQUESTS => Some([(header::RETRY_AFTER, "1")]),
            _ => None,
        };
        let code = self.code();
        let body = Json(serde_json::json!({"error": self.to_string(), "code": code}));
        (status, headers, Extension(RefusedWith(code)), body).into_response()
    }
}

/// The errors of sqlx and of NATS have their cause in their own words too, which would show twice.
pub(crate) fn said_once(error: anyhow::Error) -> anyhow::Error {
    let mut said = String::new();
    for cause in error.chain().map(ToString::to_string) {
        if said.is_empty() {
            said = cause;
        } else if !said.ends_with(&cause) {
            said += &format!(": {cause}");
        }
    }
    anyhow::anyhow!(said)
}
