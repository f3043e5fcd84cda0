//! The HTTP routes of profiles, ratings and tournaments. They only read.

use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};
use tilefall_protocol::{Games, Profile, Ratings, Tournament};

use crate::Server;
use crate::error::ServerError;
use crate::pages::PageQuery;

type ServerState = State<Arc<Server>>;
type Answer<T> = Result<Json<T>, ServerError>;

pub(crate) fn router() -> Router<Arc<Server>> {
    Router::new()
        .route("/api/v1/players/{name}", get(profile))
        .route("/api/v1/players/{name}/games", get(games))
        .route("/api/v1/ratings/{pool}", get(ratings))
        .route("/api/v1/tournaments", get(tournaments))
        .route("/api/v1/tournaments/{id}", get(tournament))
}

async fn profile(State(server): ServerState, Path(name): Path<String>) -> Answer<Profile> {
    Ok(Json(server.profile(&name).await?))
}

async fn games(
    State(server): ServerState,
    Path(name): Path<String>,
    Query(query): Query<PageQuery>,
) -> Answer<Games> {
    let page = server.games_page(&name, query.after.as_deref(), query.size());
    Ok(Json(page.await?))
}

async fn ratings(
    State(server): ServerState,
    Path(pool): Path<String>,
    Query(query): Query<PageQuery>,
) -> Answer<Ratings> {
    let pool = pool.parse().map_err(|_| ServerError::NoSuchPool)?;
    let page = server.ratings_page(pool, query.all, query.after.as_deref(), query.size());
    Ok(Json(page.await?))
}

async fn tournaments(State(server): ServerState) -> Answer<Value> {
    Ok(Json(json!({"tournaments": server.tournaments().await?})))
}

async fn tournament(State(server): ServerState, Path(id): Path<String>) -> Answer<Tournament> {
    Ok(Json(server.tournament(&id).await?))
}
