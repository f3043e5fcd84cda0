//! Why something was not done, for HTTP and for the WebSocket alike.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

#[derive(Clone, Debug)]
pub(crate) struct Refusal(pub(crate) StatusCode, pub(crate) String);

impl Refusal {
    pub(crate) fn new(status: u16, why: impl ToString) -> Self {
        Self(
            StatusCode::from_u16(status).unwrap_or(StatusCode::BAD_REQUEST),
            why.to_string(),
        )
    }

    pub(crate) fn unsigned() -> Self {
        Self::new(401, "this needs the token of a player on this server")
    }

    pub(crate) fn too_large() -> Self {
        Self::new(413, "the replay is larger than the server's limit of 4 MiB")
    }
}

/// The cause is for the host's log, and not for the player.
impl From<sqlx::Error> for Refusal {
    fn from(error: sqlx::Error) -> Self {
        tracing::error!(%error, "the database failed");
        Self::new(503, "the server's database failed; try again later")
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let extra = match self.0 {
            StatusCode::UNAUTHORIZED => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            StatusCode::TOO_MANY_REQUESTS => Some([(header::RETRY_AFTER, "1")]),
            _ => None,
        };
        (self.0, extra, Json(serde_json::json!({"error": self.1}))).into_response()
    }
}
