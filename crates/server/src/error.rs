//! The errors that clients are shown, over HTTP and over the WebSocket alike.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use tilefall_referee::Denial;
use tilefall_referee::online::{ToClient, VERSION};
use tilefall_rules::ReadError;

/// Why a request or a message was not carried out. The connection stays open.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ServerError {
    // Requests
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

    // Replays
    #[error(transparent)]
    BadReplay(ReadError),
    #[error("the replay is larger than the server's limit of 4 MiB")]
    ReplayTooLarge,
    #[error("there is no such replay")]
    NoSuchReplay,
    #[error("a daily game's replay opens when its day ends, at midnight UTC")]
    ReplayNotOpen,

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
    #[error("a game of yours is already being dealt")]
    AlreadyDealing,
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
    #[error("the server is at its limit of uploads at once; try again soon")]
    TooManyUploads,
    #[error("the server has reached its storage limit of {limit_mb} MiB")]
    ServerStorageFull { limit_mb: u32 },
    #[error("your replays have reached the storage limit of {limit_mb} MiB")]
    PlayerStorageFull { limit_mb: u32 },

    // The server's own failures
    #[error("the server's database failed; try again later")]
    Database,
    #[error(transparent)]
    VerifierFailed(tokio::task::JoinError),
}

impl ServerError {
    fn status(&self) -> StatusCode {
        match self {
            Self::BodyNotText
            | Self::BadRegisterBody
            | Self::BadName
            | Self::BadReplay(_)
            | Self::BadPageSize
            | Self::BadCursor
            | Self::OfflineOnlyRequest
            | Self::Denied(_)
            | Self::GameHasNoMatches => StatusCode::BAD_REQUEST,
            Self::BadToken | Self::NotSignedIn => StatusCode::UNAUTHORIZED,
            Self::ReplayNotOpen => StatusCode::FORBIDDEN,
            Self::NoSuchPage
            | Self::NoSuchReplay
            | Self::NoSuchGameOrMode(_)
            | Self::UnrankedMode { .. }
            | Self::BadDate
            | Self::NoSuchRoom => StatusCode::NOT_FOUND,
            Self::ReadOnlyPage => StatusCode::METHOD_NOT_ALLOWED,
            Self::RequestTimedOut => StatusCode::REQUEST_TIMEOUT,
            Self::NameTaken
            | Self::DailyNotToday
            | Self::DailyUsed
            | Self::AlreadyDealing
            | Self::NoSeat => StatusCode::CONFLICT,
            Self::RegisterBodyTooLarge | Self::ReplayTooLarge | Self::PlayerStorageFull { .. } => {
                StatusCode::PAYLOAD_TOO_LARGE
            }
            Self::TooManySockets { .. } | Self::TooManyRequests { .. } | Self::TooManyUploads => {
                StatusCode::TOO_MANY_REQUESTS
            }
            Self::VerifierFailed(_) => StatusCode::INTERNAL_SERVER_ERROR,
            Self::TooManyConnections { .. }
            | Self::TooManyRooms { .. }
            | Self::TooManyWatchers { .. }
            | Self::Database => StatusCode::SERVICE_UNAVAILABLE,
            Self::ServerStorageFull { .. } => StatusCode::INSUFFICIENT_STORAGE,
            Self::Rejected { status, .. } => *status,
        }
    }
}

/// The cause goes to the host's log, and is kept from the player.
impl From<sqlx::Error> for ServerError {
    fn from(error: sqlx::Error) -> Self {
        tracing::error!(%error, "the database failed");
        Self::Database
    }
}

impl From<ServerError> for ToClient {
    fn from(error: ServerError) -> Self {
        Self::Error(error.to_string())
    }
}

impl IntoResponse for ServerError {
    fn into_response(self) -> Response {
        let status = self.status();
        let headers = match status {
            StatusCode::UNAUTHORIZED => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            StatusCode::TOO_MANY_REQUESTS => Some([(header::RETRY_AFTER, "1")]),
            _ => None,
        };
        let body = Json(serde_json::json!({"error": self.to_string()}));
        (status, headers, body).into_response()
    }
}

/// Why the server closes a WebSocket.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CloseReason {
    #[error(transparent)]
    Refused(#[from] ServerError),
    #[error("no first message came within 10 s")]
    NoHello,
    #[error(r#"the first message must be {{"version": {VERSION}}}"#)]
    BadHello,
    #[error(
        "this server speaks version {VERSION} of the protocol and your tilefall version \
         {client_version}: update the older one"
    )]
    WrongVersion { client_version: u64 },
    #[error("messages are JSON text")]
    BinaryMessage,
    #[error("a message is past the limit of 64 KiB")]
    MessageTooLarge,
    #[error("past the limit of {limit} messages a second")]
    TooManyMessages { limit: u32 },
    #[error("a message was not understood: {0}")]
    BadFrame(serde_json::Error),
    #[error("a message is missing from the session")]
    MissingFrame,
    #[error("the session has ended")]
    SessionEnded,
    #[error("the session has ended, or has moved")]
    SessionDetached,
    #[error(transparent)]
    Broken(axum::Error),
}
