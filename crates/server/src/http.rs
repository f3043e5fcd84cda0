//! The routes.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::{Path, Query, Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use serde::Deserialize;
use serde_json::json;
use tilefall_referee::online::{LeaderboardId, MESSAGE_BYTES, REPLAY_BYTES};

use crate::refusal::Refusal;
use crate::{Server, boards, site, socket};

/// For a request's body to arrive and its answer to be made.
const PATIENCE: Duration = Duration::from_secs(60);

type Shared = State<Arc<Server>>;
type Answer = Result<Response, Refusal>;

/// Where a request comes from.
#[derive(Clone)]
pub(crate) struct Peer {
    pub(crate) address: IpAddr,
    pub(crate) is_one_too_many: bool,
    /// Counts the connection while it is held.
    pub(crate) _open: Arc<()>,
}

pub(crate) fn router(server: Arc<Server>) -> Router {
    Router::new()
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .route("/api/v1/players", post(register))
        .route("/api/v1/replays", post(share))
        .route("/api/v1/replays/{id}", get(replay))
        .route("/api/v1/leaderboards/{game}/{mode}", get(leaderboard))
        .route("/api/v1/ws", get(upgrade))
        .fallback(site::file)
        .layer(middleware::from_fn_with_state(server.clone(), guard))
        .with_state(server)
}

/// Applies the limits, and gives every error the same form.
async fn guard(
    State(server): Shared,
    Extension(mut peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Answer {
    let forwarded = request
        .headers()
        .get_all("x-forwarded-for")
        .iter()
        .next_back();
    let forwarded =
        forwarded.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
    peer.address = forwarded
        .filter(|_| server.limits.behind_proxy)
        .unwrap_or(peer.address);
    if peer.is_one_too_many {
        let most = server.limits.max_connections;
        return Err(Refusal::new(
            503,
            format!("the server is at its limit of {most} connections"),
        ));
    }
    if request.uri().path().starts_with("/api/") {
        let cost = if request.method().is_safe() { 1 } else { 5 };
        server.guards.request(peer.address, cost, &server.limits)?;
    }
    request.extensions_mut().insert(peer);
    let response = tokio::time::timeout(PATIENCE, next.run(request)).await;
    let mut response = response
        .map_err(|_| Refusal::new(408, "the request took longer than the limit of 60 s"))?;
    let (status, kind) = (
        response.status(),
        response.headers().get(header::CONTENT_TYPE),
    );
    if status.as_u16() >= 400 && kind.is_none_or(|kind| kind != "application/json") {
        let words = to_bytes(response.into_body(), 4096)
            .await
            .unwrap_or_default();
        let words = Some(String::from_utf8_lossy(&words)).filter(|words| !words.is_empty());
        return Err(Refusal(
            status,
            words.map_or_else(|| status.to_string(), String::from),
        ));
    }
    response.headers_mut().insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    Ok(response)
}

async fn health(State(server): Shared) -> Answer {
    server.database.site().await?;
    Ok(Json(json!({"status": "ok"})).into_response())
}

async fn metrics(State(server): Shared) -> Answer {
    let stored = (
        "stored_bytes",
        "Replays and players in the database",
        server.database.site().await?.1 as u64,
    );
    let line = |(name, help, value): (&str, &str, u64)| {
        let kind = if name.ends_with("_total") {
            "counter"
        } else {
            "gauge"
        };
        format!(
            "# HELP tilefall_{name} {help}\n# TYPE tilefall_{name} {kind}\ntilefall_{name} {value}\n"
        )
    };
    let text: String = server
        .hub()
        .figures()
        .into_iter()
        .chain([stored])
        .map(line)
        .collect();
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], text).into_response())
}

async fn text(body: Body, limit: usize, too_large: Refusal) -> Result<String, Refusal> {
    let bytes = to_bytes(body, limit).await.map_err(|_| too_large)?;
    String::from_utf8(bytes.into()).map_err(|_| Refusal::new(400, "the body is not UTF-8 text"))
}

async fn register(State(server): Shared, body: Body) -> Answer {
    #[derive(Deserialize)]
    struct Wish {
        name: String,
    }
    let text = text(
        body,
        4096,
        Refusal::new(413, "a name has a limit of 24 characters"),
    )
    .await?;
    let wish = serde_json::from_str::<Wish>(text.trim_start_matches('\u{feff}'));
    let wish =
        wish.map_err(|_| Refusal::new(400, r#"expected JSON with a name, as in {"name": "Ana"}"#))?;
    let (player, token) = server.register(&wish.name).await?;
    Ok((
        StatusCode::CREATED,
        Json(json!({"name": player.name, "token": token})),
    )
        .into_response())
}

async fn share(State(server): Shared, headers: HeaderMap, body: Body) -> Answer {
    let proof = headers
        .get(header::AUTHORIZATION)
        .and_then(|value| value.to_str().ok()?.split_once(' '));
    let (_, token) = proof
        .filter(|(kind, _)| kind.eq_ignore_ascii_case("bearer"))
        .ok_or_else(Refusal::unsigned)?;
    let length = headers
        .get(header::CONTENT_LENGTH)
        .and_then(|value| value.to_str().ok()?.parse().ok());
    // A client that is still sending cannot read an answer, so a little too much is taken in first.
    if length > Some(4 * REPLAY_BYTES) {
        return Err(Refusal::too_large());
    }
    let (player, _room) = (server.sign_in(token).await?, server.upload()?);
    let text = text(
        body,
        length.unwrap_or(0).max(REPLAY_BYTES),
        Refusal::too_large(),
    )
    .await?;
    if text.len() > REPLAY_BYTES {
        return Err(Refusal::too_large());
    }
    Ok((
        StatusCode::CREATED,
        Json(json!({"id": server.share(&player, text).await?})),
    )
        .into_response())
}

async fn replay(State(server): Shared, Path(id): Path<String>) -> Answer {
    Ok((
        [(header::CONTENT_TYPE, "application/json")],
        server.replay(&id).await?,
    )
        .into_response())
}

#[derive(Deserialize)]
struct Paging {
    after: Option<String>,
    limit: Option<u32>,
}

async fn leaderboard(
    State(server): Shared,
    Path((game, mode)): Path<(String, String)>,
    Query(paging): Query<Paging>,
) -> Answer {
    let board = LeaderboardId {
        game: game.parse().map_err(|error| Refusal::new(404, error))?,
        mode,
    };
    let limit = paging.limit.unwrap_or(boards::PAGE);
    Ok(Json(
        server
            .entries(&board, paging.after.as_deref(), limit)
            .await?,
    )
    .into_response())
}

async fn upgrade(
    State(server): Shared,
    Extension(peer): Extension<Peer>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade
        .max_message_size(MESSAGE_BYTES)
        .max_frame_size(MESSAGE_BYTES);
    upgrade
        .read_buffer_size(1024)
        .write_buffer_size(4096)
        .on_upgrade(|own| socket::run(server, peer, own))
}
