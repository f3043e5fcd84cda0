//! Tournaments. Each is one row, which only the holder of its lease writes.

use sqlx::{query, query_scalar};
use tilefall_protocol::TournamentSummary;

use super::leases::Lease;
use super::{Store, StoreResult, Transaction, without_nul};
use crate::error::ServerError;
use crate::tournament::Tournament;

/// A player may be the host of so many that are not over.
const MAX_HOSTED: u32 = 3;
const LISTED: i64 = 50;

/// A tournament as it is to be stored.
pub(crate) struct TournamentRow {
    id: String,
    ends_at: u64,
    summary: String,
    state: String,
}

impl TournamentRow {
    pub(crate) fn of(tournament: &Tournament) -> Self {
        // A summary's status is worked out again when it is read.
        let summary = tournament.summary(0);
        Self {
            id: tournament.id.clone(),
            ends_at: summary.ends_at,
            summary: serde_json::json!(summary).to_string(),
            state: serde_json::json!(tournament).to_string(),
        }
    }
}

fn read<T: serde::de::DeserializeOwned>(json: &str) -> StoreResult<T> {
    serde_json::from_str(json).map_err(|error| sqlx::Error::Decode(error.into()).into())
}

impl Transaction {
    pub(super) async fn update_tournament(&mut self, row: &TournamentRow) -> StoreResult<()> {
        query("UPDATE tournaments SET ends_at = $1, summary = $2, state = $3 WHERE id = $4")
            .bind(row.ends_at as i64)
            .bind(&row.summary)
            .bind(&row.state)
            .bind(&row.id)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    /// Takes a player's name out of every tournament.
    pub(super) async fn leave_tournaments(&mut self, player: &str) -> StoreResult<()> {
        let states: Vec<String> = query_scalar("SELECT state FROM tournaments WHERE state LIKE $1")
            .bind(format!("%{player}%"))
            .fetch_all(&mut *self.0)
            .await?;
        for state in states {
            let mut tournament: Tournament = read(&state)?;
            tournament.forget(player);
            self.update_tournament(&TournamentRow::of(&tournament))
                .await?;
        }
        Ok(())
    }
}

impl Store {
    /// Returns the id of the new tournament. If its host has one by the same plan that is not over,
    /// it is that one's, so that a request can be repeated.
    pub(crate) async fn add_tournament(
        &self,
        tournament: &Tournament,
        now: u64,
    ) -> StoreResult<String> {
        self.run("add_tournament", async {
            let host = &tournament.host.id;
            let mut transaction = self.begin().await?;
            transaction.lock_player(host).await?;
            let hosted: Vec<String> =
                query_scalar("SELECT summary FROM tournaments WHERE host = $1 AND ends_at > $2")
                    .bind(host)
                    .bind(now as i64)
                    .fetch_all(&mut *transaction.0)
                    .await?;
            for summary in &hosted {
                let summary: TournamentSummary = read(summary)?;
                if summary.plan == tournament.plan {
                    return Ok(summary.id);
                }
            }
            if hosted.len() >= MAX_HOSTED as usize {
                return Err(ServerError::TooManyTournaments { limit: MAX_HOSTED });
            }
            let row = TournamentRow::of(tournament);
            query("INSERT INTO tournaments VALUES ($1, $2, $3, $4, $5)")
                .bind(&row.id)
                .bind(host)
                .bind(row.ends_at as i64)
                .bind(&row.summary)
                .bind(&row.state)
                .execute(&mut *transaction.0)
                .await?;
            transaction.commit().await?;
            Ok(row.id)
        })
        .await
    }

    pub(crate) async fn save_tournament(
        &self,
        lease: &Lease,
        row: &TournamentRow,
    ) -> StoreResult<()> {
        self.run("save_tournament", async {
            let mut transaction = self.begin_under(lease).await?;
            transaction.update_tournament(row).await?;
            transaction.commit().await
        })
        .await
    }

    pub(crate) async fn check_tournament_exists(&self, id: &str) -> StoreResult<()> {
        self.run("check_tournament_exists", async {
            let found = query("SELECT id FROM tournaments WHERE id = $1")
                .bind(without_nul(id))
                .fetch_optional(&self.readers)
                .await?;
            found.map(drop).ok_or(ServerError::NoSuchTournament)
        })
        .await
    }

    pub(crate) async fn tournament(&self, id: &str) -> StoreResult<Tournament> {
        self.run("tournament", async {
            let state: Option<String> = query_scalar("SELECT state FROM tournaments WHERE id = $1")
                .bind(without_nul(id))
                .fetch_optional(&self.readers)
                .await?;
            read(&state.ok_or(ServerError::NoSuchTournament)?)
        })
        .await
    }

    /// Those that end last.
    pub(crate) async fn latest_tournaments(&self) -> StoreResult<Vec<TournamentSummary>> {
        self.run("latest_tournaments", async {
            let summaries: Vec<String> =
                query_scalar("SELECT summary FROM tournaments ORDER BY ends_at DESC LIMIT $1")
                    .bind(LISTED)
                    .fetch_all(&self.readers)
                    .await?;
            summaries.iter().map(|summary| read(summary)).collect()
        })
        .await
    }
}
