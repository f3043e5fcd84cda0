//! Removing a replay or a player, without harm to what is others'.

use sqlx::{FromRow, query, query_as, query_scalar};
use tilefall_rules::{ReadError, Replay};

use super::{Store, StoreResult, Transaction, without_nul};
use crate::error::ServerError;
use crate::names::NAMELESS;

#[derive(FromRow)]
struct ReplayRow {
    player: String,
    kind: String,
    bytes: i64,
    /// The leaderboard that it is an entry on.
    board: Option<String>,
}

#[derive(FromRow)]
struct SeatRow {
    replay: String,
    seat: i64,
    /// Any other player of the match who has not been removed.
    heir: Option<String>,
}

/// A match's replay with one seat's name taken out.
fn without_name(body: &str, seat: i64) -> Result<String, ReadError> {
    let mut replay = Replay::from_json(body)?.with_name_at(seat as usize, NAMELESS)?;
    replay.claim(&replay.verify()?);
    Ok(replay.to_json())
}

impl Transaction {
    async fn replay_row(&mut self, id: &str) -> StoreResult<ReplayRow> {
        let row = query_as(
            "SELECT player, kind, bytes, (SELECT board FROM entries WHERE replay = $1) AS board
             FROM replays WHERE id = $1",
        )
        .bind(without_nul(id))
        .fetch_optional(&mut *self.0)
        .await?;
        row.ok_or(ServerError::NoSuchReplay)
    }

    /// If it was its player's entry, their next best takes its place. The player must be locked.
    pub(super) async fn delete_replay(&mut self, id: &str) -> StoreResult<()> {
        let row = self.replay_row(id).await?;
        query("DELETE FROM replays WHERE id = $1")
            .bind(id)
            .execute(&mut *self.0)
            .await?;
        if let Some(board) = &row.board {
            query(
                "INSERT INTO entries
                 SELECT board, player, standing, score, time_ms, replay FROM results
                 WHERE player = $1 AND board = $2
                 ORDER BY standing, replay LIMIT 1",
            )
            .bind(&row.player)
            .bind(board)
            .execute(&mut *self.0)
            .await?;
        }
        let payer = (row.kind != "match").then_some(row.player.as_str());
        self.charge(payer, -row.bytes).await
    }

    /// Leaves a match to its other players, or deletes it if it has none left. Returns the bytes
    /// that are freed, for the caller to take off the site's row last of all.
    async fn leave_match(&mut self, seat: &SeatRow) -> StoreResult<i64> {
        let Some(heir) = &seat.heir else {
            let deletion = query_scalar("DELETE FROM replays WHERE id = $1 RETURNING bytes");
            return Ok(deletion.bind(&seat.replay).fetch_one(&mut *self.0).await?);
        };
        let body: String = query_scalar("SELECT body FROM replays WHERE id = $1")
            .bind(&seat.replay)
            .fetch_one(&mut *self.0)
            .await?;
        let body = without_name(&body, seat.seat).map_err(ServerError::BadReplay)?;
        query("UPDATE replays SET player = $1, opponent = NULL, body = $2 WHERE id = $3")
            .bind(heir)
            .bind(body)
            .bind(&seat.replay)
            .execute(&mut *self.0)
            .await?;
        Ok(0)
    }
}

impl Store {
    /// Deletes any replay, for the host.
    pub(crate) async fn remove_replay(&self, id: &str) -> StoreResult<()> {
        let mut transaction = self.begin().await?;
        let row = transaction.replay_row(id).await?;
        transaction.lock_player(&row.player).await?;
        transaction.delete_replay(id).await?;
        transaction.commit().await
    }

    /// Deletes a replay that is one player's alone, for that player.
    pub(crate) async fn delete_own_replay(&self, player: &str, id: &str) -> StoreResult<()> {
        self.run("delete_own_replay", async {
            let mut transaction = self.begin().await?;
            transaction.lock_player(player).await?;
            let row = transaction.replay_row(id).await?;
            if row.player != player || row.kind == "match" {
                return Err(ServerError::NotYourReplay);
            }
            transaction.delete_replay(id).await?;
            transaction.commit().await
        })
        .await
    }

    /// Removes a player with their entries and replays, and has them signed out. Their matches stay
    /// for their opponents, without the name. Returns whether there was such a player.
    pub(crate) async fn remove_player(&self, folded_name: &str, now: u64) -> StoreResult<bool> {
        let mut transaction = self.begin().await?;
        let player: Option<String> = query_scalar("SELECT id FROM players WHERE folded_name = $1")
            .bind(without_nul(folded_name))
            .fetch_optional(&mut *transaction.0)
            .await?;
        let Some(player) = player else {
            return Ok(false);
        };
        transaction.lock_player(&player).await?;
        let seats: Vec<SeatRow> = query_as(
            "SELECT replay, seat,
                 (SELECT MIN(player) FROM match_results AS others
                  WHERE others.replay = match_results.replay AND others.player <> $1) AS heir
             FROM match_results WHERE player = $1",
        )
        .bind(&player)
        .fetch_all(&mut *transaction.0)
        .await?;
        let mut freed = 0;
        for seat in &seats {
            freed += transaction.leave_match(seat).await?;
        }
        transaction.leave_tournaments(&player).await?;
        // A banned player's devices are there already.
        query("INSERT INTO sign_outs SELECT id, $2 FROM devices WHERE player = $1 ON CONFLICT DO NOTHING")
            .bind(&player)
            .bind(now as i64)
            .execute(&mut *transaction.0)
            .await?;
        let own_bytes: i64 =
            query_scalar("DELETE FROM players WHERE id = $1 RETURNING stored_bytes")
                .bind(&player)
                .fetch_one(&mut *transaction.0)
                .await?;
        transaction.charge(None, -(freed + own_bytes)).await?;
        transaction.commit().await?;
        Ok(true)
    }
}
