//! Bans, which hide a player and lose nothing; and the entries that a host judges them by.

use sqlx::{FromRow, query, query_as, query_scalar};

use super::{Store, StoreResult, without_nul};

#[derive(FromRow)]
pub(crate) struct TopEntry {
    pub(crate) board: String,
    pub(crate) name: String,
    pub(crate) replay: String,
}

impl Store {
    /// Bans a player from this time, and has them signed out; or with none, lifts their ban.
    /// Returns whether there is such a player.
    pub(crate) async fn set_ban(&self, folded_name: &str, since: Option<u64>) -> StoreResult<bool> {
        let mut transaction = self.begin().await?;
        let player: Option<String> =
            query_scalar("UPDATE players SET banned_at = $1 WHERE folded_name = $2 RETURNING id")
                .bind(since.unwrap_or(0) as i64)
                .bind(without_nul(folded_name))
                .fetch_optional(&mut *transaction.0)
                .await?;
        let Some(player) = player else {
            return Ok(false);
        };
        query("DELETE FROM sign_outs WHERE device IN (SELECT id FROM devices WHERE player = $1)")
            .bind(&player)
            .execute(&mut *transaction.0)
            .await?;
        if let Some(now) = since {
            query("INSERT INTO sign_outs SELECT id, $2 FROM devices WHERE player = $1")
                .bind(&player)
                .bind(now as i64)
                .execute(&mut *transaction.0)
                .await?;
        }
        transaction.commit().await?;
        Ok(true)
    }

    pub(crate) async fn banned_names(&self) -> StoreResult<Vec<String>> {
        let names =
            query_scalar("SELECT name FROM players WHERE banned_at > 0 ORDER BY banned_at, name");
        Ok(names.fetch_all(&self.readers).await?)
    }

    /// The best entries of each leaderboard, by leaderboard and rank. Of the daily ones there are
    /// only those that closed after a time.
    pub(crate) async fn top_entries(
        &self,
        count: u32,
        closed_after: u64,
    ) -> StoreResult<Vec<TopEntry>> {
        let entries = query_as(
            "SELECT board, name, replay
             FROM (
                 SELECT board, name, replay,
                        ROW_NUMBER() OVER (PARTITION BY board ORDER BY standing, replay) AS place
                 FROM entries JOIN players ON id = player WHERE banned_at = 0
             ) AS ranked
             JOIN replays ON replays.id = replay
             WHERE place <= $1 AND (opens_at = 0 OR opens_at > $2)
             ORDER BY board, place",
        )
        .bind(i64::from(count))
        .bind(closed_after as i64)
        .fetch_all(&self.readers)
        .await?;
        Ok(entries)
    }
}
