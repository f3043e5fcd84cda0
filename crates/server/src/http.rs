//! The HTTP routes, and the middleware that guards them.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{MatchedPath, Path, Query, Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use serde::Deserialize;
use serde_json::json;
use tilefall_protocol::{LeaderboardId, MESSAGE_BYTES, REPLAY_BYTES};

use crate::accounts::DeviceRequest;
use crate::error::{RefusedWith, ServerError};
use crate::guards::{CounterGuard, READ_COST, WRITE_COST};
use crate::metrics::{self, Incident};
use crate::pages::PageQuery;
use crate::session::{Socket, serve_v1, serve_v2};
use crate::{Server, club_routes, site};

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

/// The other end of a connection.
#[derive(Clone)]
pub(crate) struct Peer {
    pub(crate) address: IpAddr,
    /// The connection is past the server's limit, and was accepted only to be told so.
    pub(crate) is_over_limit: bool,
    /// A WebSocket takes this along, and so stays counted after its HTTP connection ends.
    pub(crate) counted: Arc<CounterGuard>,
}

pub(crate) fn router(server: Arc<Server>) -> Router {
    site::router()
        .route("/healthz", get(health))
        .route("/readyz", get(readiness))
        .route("/metrics", get(metrics))
        .route("/api/v1/players", post(register))
        .route("/api/v1/replays", post(share))
        .route("/api/v1/replays/{id}", get(replay).delete(delete_replay))
        .route("/api/v1/leaderboards/{game}/{mode}", get(leaderboard))
        .merge(club_routes::router())
        .route("/api/v1/ws", get(upgrade_v1))
        .route("/api/v2/ws", get(upgrade_v2))
        .layer(middleware::from_fn_with_state(server.clone(), guard))
        .layer(middleware::from_fn_with_state(server.clone(), observe))
        .with_state(server)
}

/// Finds out who is asking, times the request, and logs a refusal.
async fn observe(
    State(server): ServerState,
    Extension(mut peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    if server.limits.behind_proxy
        && let Some(address) = forwarded_address(request.headers())
    {
        peer.address = address;
    }
    let address = peer.address;
    request.extensions_mut().insert(peer);
    let route = request.extensions().get::<MatchedPath>().cloned();
    let start = Instant::now();
    let response = next.run(request).await;
    if let Some(route) = route {
        server
            .metrics
            .http_seconds
            .observe(route.as_str(), start.elapsed());
    }
    if let Some(RefusedWith(code)) = response.extensions().get() {
        server.metrics.report(Incident::Refused {
            client: address.to_string(),
            code: (*code).into(),
        });
    }
    response
}

/// Applies the limits, and gives every error the same JSON form.
async fn guard(
    State(server): ServerState,
    Extension(peer): Extension<Peer>,
    request: Request,
    next: Next,
) -> HttpResult {
    if peer.is_over_limit {
        return Err(ServerError::TooManyConnections {
            limit: server.limits.max_connections,
        });
    }
    let path = request.uri().path();
    if path.starts_with("/api/") || path == "/readyz" {
        let cost = if request.method().is_safe() {
            READ_COST
        } else {
            WRITE_COST
        };
        server
            .guards
            .admit_request(peer.address, cost, server.clock.steady())?;
    }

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
    let last_address = last_header.to_str().ok()?.rsplit(',').next()?.trim();
    // Some proxies add the port.
    if let Ok(with_port) = last_address.parse::<SocketAddr>() {
        return Some(with_port.ip());
    }
    last_address.trim_matches(['[', ']']).parse().ok()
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
    server.store.secret().await?;
    Ok(Json(json!({"status": "ok"})).into_response())
}

async fn readiness(State(server): ServerState) -> HttpResult {
    server.check_ready().await?;
    Ok(Json(json!({"status": "ready"})).into_response())
}

async fn metrics(State(server): ServerState) -> Response {
    server.metrics.sessions.set(server.roster.count() as i64);
    let headers = [(header::CONTENT_TYPE, metrics::CONTENT_TYPE)];
    (headers, server.metrics.to_text()).into_response()
}

#[derive(Deserialize)]
struct RegisterBody {
    name: String,
}

async fn register(State(server): ServerState, body: Body) -> HttpResult {
    let text = read_text(body, REGISTER_BODY_BYTES, ServerError::RegisterBodyTooLarge).await?;
    let body: RegisterBody = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|_| ServerError::BadRegisterBody)?;
    let account = server
        .register(&body.name, &DeviceRequest::default())
        .await?;
    let created = json!({"name": account.owner.player.name, "token": account.token});
    Ok((StatusCode::CREATED, Json(created)).into_response())
}

async fn share(State(server): ServerState, headers: HeaderMap, body: Body) -> HttpResult {
    let token = bearer_token(&headers).ok_or(ServerError::BadToken)?;
    let declared_bytes = content_length(&headers).unwrap_or(0);
    if declared_bytes > DRAINED_UPLOAD_BYTES {
        return Err(ServerError::ReplayTooLarge);
    }
    let player = server.sign_in(token).await?.owner.player;
    let _permit = server.guards.admit_upload(&player.id)?;
    let read_limit = declared_bytes.max(REPLAY_BYTES);
    let text = read_text(body, read_limit, ServerError::ReplayTooLarge).await?;
    if text.len() > REPLAY_BYTES {
        return Err(ServerError::ReplayTooLarge);
    }
    let id = server.share(&player, text).await?;
    Ok((StatusCode::CREATED, Json(json!({"id": id}))).into_response())
}

async fn replay(
    State(server): ServerState,
    Extension(peer): Extension<Peer>,
    Path(id): Path<String>,
) -> HttpResult {
    let download = server.download(&id, peer.address).await?;
    let headers = [(header::CONTENT_TYPE, "application/json")];
    // The download's permit goes only with the last of its bytes.
    Ok((headers, Bytes::from_owner(download)).into_response())
}

async fn delete_replay(
    State(server): ServerState,
    headers: HeaderMap,
    Path(id): Path<String>,
) -> HttpResult {
    let token = bearer_token(&headers).ok_or(ServerError::BadToken)?;
    let player = server.sign_in(token).await?.owner.player;
    server.store.delete_own_replay(&player.id, &id).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

#[derive(Deserialize)]
struct LeaderboardPath {
    game: String,
    mode: String,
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
    let page = server
        .leaderboard_page(&id, query.after.as_deref(), query.size())
        .await?;
    Ok(Json(page).into_response())
}

fn with_limits(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    upgrade
        .max_message_size(MESSAGE_BYTES)
        .max_frame_size(MESSAGE_BYTES)
        .read_buffer_size(SOCKET_READ_BUFFER_BYTES)
        .write_buffer_size(SOCKET_WRITE_BUFFER_BYTES)
}

async fn upgrade_v1(
    State(server): ServerState,
    Extension(peer): Extension<Peer>,
    upgrade: WebSocketUpgrade,
) -> Response {
    with_limits(upgrade).on_upgrade(move |websocket| {
        serve_v1(server, peer.address, Socket::new(websocket, peer.counted))
    })
}

async fn upgrade_v2(
    State(server): ServerState,
    Extension(peer): Extension<Peer>,
    upgrade: WebSocketUpgrade,
) -> Response {
    with_limits(upgrade).on_upgrade(move |websocket| {
        serve_v2(server, peer.address, Socket::new(websocket, peer.counted))
    })
}
