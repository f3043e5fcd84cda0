//! The HTTP routes, and the middleware that guards them.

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

use crate::error::ServerError;
use crate::guards::{Peer, READ_COST, WRITE_COST};
use crate::leaderboards::DEFAULT_PAGE_SIZE;
use crate::{Server, site, socket};

/// A request has this long for its body to arrive and its response to be made.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(60);
const REGISTER_BODY_BYTES: usize = 4096;
const REJECTION_BODY_BYTES: usize = 4096;
/// A client that is still sending cannot read a response. So an upload that is too large, but no
/// larger than this, is read to its end before it is refused.
const DRAINED_UPLOAD_BYTES: usize = 4 * REPLAY_BYTES;
/// A WebSocket's buffers are far smaller than the default, as there may be thousands of them.
const SOCKET_READ_BUFFER_BYTES: usize = 1024;
const SOCKET_WRITE_BUFFER_BYTES: usize = 4096;

type ServerState = State<Arc<Server>>;
type HttpResult = Result<Response, ServerError>;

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

/// Applies the limits, and gives every error the same JSON form.
async fn guard(
    State(server): ServerState,
    Extension(mut peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> HttpResult {
    let limits = &server.limits;
    if limits.behind_proxy
        && let Some(address) = forwarded_address(request.headers())
    {
        peer.address = address;
    }
    if peer.is_over_limit {
        return Err(ServerError::TooManyConnections {
            limit: limits.max_connections,
        });
    }
    if request.uri().path().starts_with("/api/") {
        let cost = if request.method().is_safe() {
            READ_COST
        } else {
            WRITE_COST
        };
        server.guards.admit_request(peer.address, cost, limits)?;
    }
    request.extensions_mut().insert(peer);

    let mut response = tokio::time::timeout(REQUEST_TIMEOUT, next.run(request))
        .await
        .map_err(|_| ServerError::RequestTimedOut)?;
    if is_rejection(&response) {
        return Err(rejection_to_error(response).await);
    }
    response.headers_mut().insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    Ok(response)
}

/// Only the last address of the last header was written by the proxy. The client can forge the rest.
fn forwarded_address(headers: &HeaderMap) -> Option<IpAddr> {
    let last_header = headers.get_all("x-forwarded-for").iter().next_back()?;
    let last_address = last_header.to_str().ok()?.rsplit(',').next()?;
    last_address.trim().parse().ok()
}

/// Whether this is an error that axum made, which is plain text or empty.
fn is_rejection(response: &Response) -> bool {
    let content_type = response.headers().get(header::CONTENT_TYPE);
    let is_json = content_type.is_some_and(|value| value == "application/json");
    response.status() >= StatusCode::BAD_REQUEST && !is_json
}

async fn rejection_to_error(response: Response) -> ServerError {
    let status = response.status();
    let message = match to_bytes(response.into_body(), REJECTION_BODY_BYTES).await {
        Ok(body) if !body.is_empty() => String::from_utf8_lossy(&body).into_owned(),
        _ => status.to_string(),
    };
    ServerError::Rejected { status, message }
}

async fn read_text(
    body: Body,
    limit: usize,
    too_large: ServerError,
) -> Result<String, ServerError> {
    let bytes = to_bytes(body, limit).await.map_err(|_| too_large)?;
    String::from_utf8(bytes.into()).map_err(|_| ServerError::BodyNotText)
}

fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let authorization = headers.get(header::AUTHORIZATION)?.to_str().ok()?;
    let (scheme, token) = authorization.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token)
}

fn content_length(headers: &HeaderMap) -> Option<usize> {
    let length = headers.get(header::CONTENT_LENGTH)?.to_str().ok()?;
    length.parse().ok()
}

async fn health(State(server): ServerState) -> HttpResult {
    server.database.site().await?;
    Ok(Json(json!({"status": "ok"})).into_response())
}

async fn metrics(State(server): ServerState) -> HttpResult {
    let text = server.metrics().await?;
    let headers = [(header::CONTENT_TYPE, "text/plain; version=0.0.4")];
    Ok((headers, text).into_response())
}

#[derive(Deserialize)]
struct RegisterBody {
    name: String,
}

async fn register(State(server): ServerState, body: Body) -> HttpResult {
    let text = read_text(body, REGISTER_BODY_BYTES, ServerError::RegisterBodyTooLarge).await?;
    let body: RegisterBody = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|_| ServerError::BadRegisterBody)?;
    let account = server.register(&body.name).await?;
    let created = json!({"name": account.player.name, "token": account.token});
    Ok((StatusCode::CREATED, Json(created)).into_response())
}

async fn share(State(server): ServerState, headers: HeaderMap, body: Body) -> HttpResult {
    let token = bearer_token(&headers).ok_or(ServerError::BadToken)?;
    let declared_bytes = content_length(&headers).unwrap_or(0);
    if declared_bytes > DRAINED_UPLOAD_BYTES {
        return Err(ServerError::ReplayTooLarge);
    }
    let account = server.sign_in(token).await?;
    let _permit = server.upload_permit()?;
    let read_limit = declared_bytes.max(REPLAY_BYTES);
    let text = read_text(body, read_limit, ServerError::ReplayTooLarge).await?;
    if text.len() > REPLAY_BYTES {
        return Err(ServerError::ReplayTooLarge);
    }
    let id = server.share(&account.player, text).await?;
    Ok((StatusCode::CREATED, Json(json!({"id": id}))).into_response())
}

async fn replay(State(server): ServerState, Path(id): Path<String>) -> HttpResult {
    let json = server.replay(&id).await?;
    let headers = [(header::CONTENT_TYPE, "application/json")];
    Ok((headers, json).into_response())
}

#[derive(Deserialize)]
struct LeaderboardPath {
    game: String,
    mode: String,
}

#[derive(Deserialize)]
struct PageQuery {
    after: Option<String>,
    limit: Option<u32>,
}

async fn leaderboard(
    State(server): ServerState,
    Path(path): Path<LeaderboardPath>,
    Query(query): Query<PageQuery>,
) -> HttpResult {
    let id = LeaderboardId {
        game: path.game.parse().map_err(ServerError::NoSuchGameOrMode)?,
        mode: path.mode,
    };
    let page_size = query.limit.unwrap_or(DEFAULT_PAGE_SIZE);
    let page = server
        .leaderboard_page(&id, query.after.as_deref(), page_size)
        .await?;
    Ok(Json(page).into_response())
}

async fn upgrade(
    State(server): ServerState,
    Extension(peer): Extension<Peer>,
    upgrade: WebSocketUpgrade,
) -> Response {
    upgrade
        .max_message_size(MESSAGE_BYTES)
        .max_frame_size(MESSAGE_BYTES)
        .read_buffer_size(SOCKET_READ_BUFFER_BYTES)
        .write_buffer_size(SOCKET_WRITE_BUFFER_BYTES)
        .on_upgrade(|websocket| socket::run(server, peer, websocket))
}
