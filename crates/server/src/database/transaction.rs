//! Every change to the database, and the storage limits that each is held to.

use sqlx::{FromRow, Sqlite, SqlitePool, query, query_as};
use tilefall_rules::Progress;

use crate::Limits;
use crate::accounts::Player;
use crate::error::ServerError;

/// A player's row counts as this much storage.
const PLAYER_BYTES: i64 = 300;
/// A player must have this much storage left in order to begin a ranked game.
const USUAL_REPLAY_BYTES: i64 = 16 << 10;
const MIB: i64 = 1 << 20;

/// A replay that is to be stored.
pub(crate) struct NewReplay {
    pub(crate) id: String,
    /// The id of the player whose storage it counts against.
    pub(crate) player: String,
    /// The id of the other player of a match.
    pub(crate) opponent: Option<String>,
    /// The timestamp from which anyone may fetch it, or 0 for at once.
    pub(crate) opens_at: u64,
    pub(crate) body: String,
    pub(crate) entry: Option<NewEntry>,
}

/// A result for a leaderboard. It replaces the player's entry only if it is better.
pub(crate) struct NewEntry {
    pub(crate) leaderboard: String,
    pub(crate) standing: i64,
    pub(crate) progress: Progress,
}

/// How far a player has got with a game for one leaderboard.
pub(crate) enum Attempt {
    NotBegun,
    /// A game without a clock waits to be resumed. This is its replay, as JSON.
    Suspended(String),
    /// A game was begun and cannot be resumed.
    Spent,
}

#[derive(FromRow)]
struct AttemptRow {
    body: Option<String>,
}

#[derive(FromRow)]
struct StorageUse {
    server_bytes: i64,
    player_bytes: i64,
}

/// Changes that count only once they are committed.
pub(crate) struct Transaction(sqlx::Transaction<'static, Sqlite>);

impl Transaction {
    pub(super) async fn begin(writer: &SqlitePool) -> sqlx::Result<Self> {
        Ok(Self(writer.begin_with("BEGIN IMMEDIATE").await?))
    }

    pub(crate) async fn commit(self) -> sqlx::Result<()> {
        self.0.commit().await
    }

    /// Fails if so many more bytes would pass the server's storage limit, or the player's.
    async fn check_storage(
        &mut self,
        player: &str,
        bytes: i64,
        limits: &Limits,
    ) -> Result<(), ServerError> {
        let used: Option<StorageUse> = query_as(
            "SELECT site.stored_bytes AS server_bytes, players.stored_bytes AS player_bytes
             FROM site, players
             WHERE players.id = $1",
        )
        .bind(player)
        .fetch_optional(&mut *self.0)
        .await?;
        // The host may have removed the player since they signed in.
        let used = used.ok_or(ServerError::BadToken)?;
        if used.server_bytes + bytes > i64::from(limits.max_storage_mb) * MIB {
            return Err(ServerError::ServerStorageFull {
                limit_mb: limits.max_storage_mb,
            });
        }
        if used.player_bytes + bytes > i64::from(limits.max_player_storage_mb) * MIB {
            return Err(ServerError::PlayerStorageFull {
                limit_mb: limits.max_player_storage_mb,
            });
        }
        Ok(())
    }

    async fn charge_storage(
        &mut self,
        player: &str,
        bytes: i64,
        limits: &Limits,
    ) -> Result<(), ServerError> {
        self.check_storage(player, bytes, limits).await?;
        query("UPDATE site SET stored_bytes = stored_bytes + $1")
            .bind(bytes)
            .execute(&mut *self.0)
            .await?;
        query("UPDATE players SET stored_bytes = stored_bytes + $1 WHERE id = $2")
            .bind(bytes)
            .bind(player)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    /// Counts all storage afresh, as a removal cascades to the matches of other players.
    async fn recount_storage(&mut self) -> sqlx::Result<()> {
        query(
            "UPDATE players SET stored_bytes =
                 $1 + (SELECT COALESCE(SUM(bytes), 0) FROM replays WHERE player = players.id)",
        )
        .bind(PLAYER_BYTES)
        .execute(&mut *self.0)
        .await?;
        query(
            "UPDATE site SET stored_bytes = (SELECT COALESCE(SUM(stored_bytes), 0) FROM players)",
        )
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }

    pub(crate) async fn add_player(
        &mut self,
        player: &Player,
        folded_name: &str,
        token_hash: &str,
        limits: &Limits,
    ) -> Result<(), ServerError> {
        let added = query("INSERT INTO players VALUES ($1, $2, $3, $4, 0) ON CONFLICT DO NOTHING")
            .bind(&player.id)
            .bind(&player.name)
            .bind(folded_name)
            .bind(token_hash)
            .execute(&mut *self.0)
            .await?;
        if added.rows_affected() == 0 {
            return Err(ServerError::NameTaken);
        }
        self.charge_storage(&player.id, PLAYER_BYTES, limits).await
    }

    pub(crate) async fn add_replay(
        &mut self,
        replay: &NewReplay,
        limits: &Limits,
    ) -> Result<(), ServerError> {
        let bytes = replay.body.len() as i64;
        self.charge_storage(&replay.player, bytes, limits).await?;
        // The subquery gives NULL for an opponent who was removed during the match.
        query(
            "INSERT INTO replays
             VALUES ($1, $2, (SELECT id FROM players WHERE id = $3), $4, $5, $6)",
        )
        .bind(&replay.id)
        .bind(&replay.player)
        .bind(&replay.opponent)
        .bind(replay.opens_at as i64)
        .bind(bytes)
        .bind(&replay.body)
        .execute(&mut *self.0)
        .await?;
        if let Some(entry) = &replay.entry {
            self.add_entry_if_best(replay, entry).await?;
        }
        Ok(())
    }

    async fn add_entry_if_best(
        &mut self,
        replay: &NewReplay,
        entry: &NewEntry,
    ) -> sqlx::Result<()> {
        query(
            "INSERT INTO entries VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (player, board)
             DO UPDATE SET standing = $3, score = $4, time_ms = $5, replay = $6
             WHERE $3 < entries.standing",
        )
        .bind(&entry.leaderboard)
        .bind(&replay.player)
        .bind(entry.standing)
        .bind(entry.progress.score as i64)
        .bind(entry.progress.time.0 as i64)
        .bind(&replay.id)
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }

    /// Refuses a player whose result could not be stored, before they have played for nothing.
    pub(crate) async fn check_storage_for_game(
        &mut self,
        player: &str,
        limits: &Limits,
    ) -> Result<(), ServerError> {
        self.check_storage(player, USUAL_REPLAY_BYTES, limits).await
    }

    pub(crate) async fn attempt(
        &mut self,
        player: &str,
        leaderboard: &str,
    ) -> sqlx::Result<Attempt> {
        let row = query_as("SELECT body FROM attempts WHERE player = $1 AND board = $2")
            .bind(player)
            .bind(leaderboard)
            .fetch_optional(&mut *self.0)
            .await?;
        Ok(match row {
            None => Attempt::NotBegun,
            Some(AttemptRow { body: Some(body) }) => Attempt::Suspended(body),
            Some(AttemptRow { body: None }) => Attempt::Spent,
        })
    }

    /// Makes the player's attempt [`Attempt::Suspended`].
    pub(crate) async fn suspend_attempt(
        &mut self,
        player: &str,
        leaderboard: &str,
        replay_json: &str,
    ) -> sqlx::Result<()> {
        self.write_attempt(player, leaderboard, Some(replay_json))
            .await
    }

    /// Makes the player's attempt [`Attempt::Spent`].
    pub(crate) async fn spend_attempt(
        &mut self,
        player: &str,
        leaderboard: &str,
    ) -> sqlx::Result<()> {
        self.write_attempt(player, leaderboard, None).await
    }

    async fn write_attempt(
        &mut self,
        player: &str,
        leaderboard: &str,
        body: Option<&str>,
    ) -> sqlx::Result<()> {
        // The SELECT gives no row for a player who was removed during the game.
        query(
            "INSERT INTO attempts SELECT $1, id, $3 FROM players WHERE id = $2
             ON CONFLICT (player, board) DO UPDATE SET body = $3",
        )
        .bind(leaderboard)
        .bind(player)
        .bind(body)
        .execute(&mut *self.0)
        .await?;
        Ok(())
    }

    /// Removes a player with their entries, replays and matches. Returns whether there was one.
    pub(crate) async fn remove_player(&mut self, folded_name: &str) -> sqlx::Result<bool> {
        let removed = query("DELETE FROM players WHERE folded_name = $1")
            .bind(folded_name)
            .execute(&mut *self.0)
            .await?;
        self.recount_storage().await?;
        Ok(removed.rows_affected() > 0)
    }

    /// Removes a replay with its entry. Returns whether there was one.
    pub(crate) async fn remove_replay(&mut self, id: &str) -> sqlx::Result<bool> {
        let removed = query("DELETE FROM replays WHERE id = $1")
            .bind(id)
            .execute(&mut *self.0)
            .await?;
        self.recount_storage().await?;
        Ok(removed.rows_affected() > 0)
    }
}
