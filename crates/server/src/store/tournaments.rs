//! Tournaments. Each is one row. The holder of its lease writes it, and so does a player's removal.

use sqlx::{query, query_scalar};
use tilefall_protocol::TournamentSummary;

use super::leases::Lease;
use super::{Store, StoreResult, Transaction, without_nul};
use crate::error::ServerError;
use crate::names::NAMELESS;
use crate::tournament::Tournament;

/// A player may be the host of so many that are not over.
const MAX_HOSTED: u32 = 3;
/// The list has so many that are not over, and so many that are.
const LISTED: i64 = 30;
/// A request for the same plan, to begin within so many seconds of the first, is a repeat.
const REPEAT_SECONDS: u64 = 60;

/// A tournament as it is to be stored.
struct TournamentRow {
    id: String,
    ends_at: u64,
    summary: String,
    state: String,
}

impl TournamentRow {
    fn of(tournament: &Tournament) -> Self {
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
    /// Stores a tournament without the names of removed players, which its place may still know.
    pub(super) async fn update_tournament(&mut self, tournament: &Tournament) -> StoreResult<()> {
        // A removal that is under way holds this lock until its player has gone.
        query("UPDATE tournaments SET ends_at = ends_at WHERE id = $1")
            .bind(&tournament.id)
            .execute(&mut *self.0)
            .await?;
        let mut tournament = tournament.clone();
        let places = (1..=tournament.players_mut().count()).map(|number| format!("${number}"));
        let places = Vec::from_iter(places).join(", ");
        let statement = format!("SELECT id FROM players WHERE id IN ({places})");
        let mut search = query_scalar(sqlx::AssertSqlSafe(statement));
        for player in tournament.players_mut() {
            search = search.bind(player.id.clone());
        }
        let existing: Vec<String> = search.fetch_all(&mut *self.0).await?;
        self.write_tournament(tournament, |id| !existing.iter().any(|known| known == id))
            .await
    }

    async fn write_tournament(
        &mut self,
        mut tournament: Tournament,
        is_removed: impl Fn(&str) -> bool,
    ) -> StoreResult<()> {
        for player in tournament.players_mut() {
            if is_removed(&player.id) {
                player.name = NAMELESS.into();
            }
        }
        let row = TournamentRow::of(&tournament);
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
        // The update changes nothing, but locks the rows until they have been written.
        let states: Vec<String> = query_scalar(
            "UPDATE tournaments SET ends_at = ends_at WHERE state LIKE $1 RETURNING state",
        )
        .bind(format!("%{player}%"))
        .fetch_all(&mut *self.0)
        .await?;
        for state in states {
            self.write_tournament(read(&state)?, |id| id == player)
                .await?;
        }
        Ok(())
    }
}

impl Store {
    /// Returns the id of the new tournament. If its host has just made the same one, it is that
    /// one's, so that a request can be repeated.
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
            let starts_at = tournament.summary(now).starts_at;
            for summary in &hosted {
                let summary: TournamentSummary = read(summary)?;
                let is_at_same_time = summary.starts_at.abs_diff(starts_at) <= REPEAT_SECONDS;
                if summary.plan == tournament.plan && is_at_same_time {
                    return Ok(summary.id);
                }
            }
            if hosted.len() >= MAX_HOSTED as usize {
                return Err(ServerError::TooManyTournaments { limit: MAX_HOSTED });
            }
            // Those in which nobody played cost their host nothing, so they must not pile up.
            query("DELETE FROM tournaments WHERE host = $1 AND ends_at <= $2 AND state LIKE $3")
                .bind(host)
                .bind(now as i64)
                .bind(r#"%"games":[]%"#)
                .execute(&mut *transaction.0)
                .await?;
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
        tournament: &Tournament,
    ) -> StoreResult<()> {
        self.run("save_tournament", async {
            let mut transaction = self.begin_under(lease).await?;
            transaction.update_tournament(tournament).await?;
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

    /// Those that will end soonest, and those that have ended last.
    pub(crate) async fn current_tournaments(
        &self,
        now: u64,
    ) -> StoreResult<Vec<TournamentSummary>> {
        self.run("current_tournaments", async {
            let mut summaries: Vec<String> = Vec::new();
            for statement in [
                "SELECT summary FROM tournaments WHERE ends_at > $1 ORDER BY ends_at LIMIT $2",
                "SELECT summary FROM tournaments WHERE ends_at <= $1 ORDER BY ends_at DESC LIMIT $2",
            ] {
                let search = query_scalar::<_, String>(statement).bind(now as i64).bind(LISTED);
                summaries.extend(search.fetch_all(&self.readers).await?);
            }
            summaries.iter().map(|summary| read(summary)).collect()
        })
        .await
    }
}
