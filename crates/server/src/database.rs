//! All the SQL. It keeps to what SQLite and PostgreSQL both understand, apart from opening and backup.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{Sqlite, SqlitePool, Transaction, query, query_as, query_scalar};
use tilefall_referee::online::Entry;
use tilefall_rules::{Millis, Progress};

use crate::Limits;
use crate::accounts::Player;
use crate::boards::Cursor;
use crate::refusal::Refusal;

/// What a player's own row counts against the server's storage.
const PLAYER_BYTES: i64 = 300;

#[derive(Clone)]
pub(crate) struct Database {
    readers: SqlitePool,
    /// One connection, as SQLite has one writer: the others queue here and not on its lock.
    writer: SqlitePool,
}

/// A replay to keep, and its line on a leaderboard: the board, its standing and its result.
pub(crate) struct Stored {
    pub(crate) id: String,
    pub(crate) player: String,
    pub(crate) opponent: Option<String>,
    pub(crate) opens_at: u64,
    pub(crate) body: String,
    pub(crate) entry: Option<(String, i64, Progress)>,
}

impl Database {
    /// Takes a `sqlite:` URL or a path. With `create`, the file is made if it is missing.
    pub(crate) async fn open(url: &str, create: bool) -> anyhow::Result<Self> {
        let is_url = url.starts_with("sqlite:");
        ensure!(
            is_url || !url.contains("://"),
            "the database must be a sqlite: URL or a file's path"
        );
        let options = if is_url {
            url.parse()?
        } else {
            SqliteConnectOptions::new().filename(url)
        };
        let is_in_memory = url.contains(":memory:") || url.contains("mode=memory");
        if let Some(folder) = options
            .get_filename()
            .parent()
            .filter(|_| create && !is_in_memory)
        {
            std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
        let options = options
            .create_if_missing(create)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .busy_timeout(Duration::from_secs(10));
        let pool = |size| {
            SqlitePoolOptions::new()
                .max_connections(size)
                .idle_timeout(None)
                .max_lifetime(None)
        };
        let writer = pool(1).connect_with(options.clone()).await?;
        sqlx::migrate!()
            .run(&writer)
            .await
            .map_err(|error| match error {
                sqlx::migrate::MigrateError::VersionMissing(_) => {
                    anyhow::anyhow!("it comes from a newer tilefall")
                }
                other => other.into(),
            })?;
        query("INSERT INTO site VALUES (1, $1, 0) ON CONFLICT DO NOTHING")
            .bind(crate::secret())
            .execute(&writer)
            .await?;
        let readers = if is_in_memory {
            writer.clone()
        } else {
            pool(4).connect_lazy_with(options)
        };
        Ok(Self { readers, writer })
    }

    pub(crate) async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }

    /// The secret of the daily seeds, and the bytes stored.
    pub(crate) async fn site(&self) -> sqlx::Result<(String, i64)> {
        query_as("SELECT secret, stored_bytes FROM site")
            .fetch_one(&self.readers)
            .await
    }

    pub(crate) async fn player(&self, token_hash: &str) -> sqlx::Result<Option<Player>> {
        let found = query_as("SELECT id, name FROM players WHERE token_hash = $1").bind(token_hash);
        Ok(found
            .fetch_optional(&self.readers)
            .await?
            .map(|(id, name)| Player { id, name }))
    }

    /// Returns whether the name was free.
    pub(crate) async fn add_player(
        &self,
        player: &Player,
        folded: &str,
        token_hash: &str,
        limits: &Limits,
    ) -> Result<bool, Refusal> {
        let mut writer = self.writer().await?;
        let added = query("INSERT INTO players VALUES ($1, $2, $3, $4, 0) ON CONFLICT DO NOTHING");
        let added = added
            .bind(&player.id)
            .bind(&player.name)
            .bind(folded)
            .bind(token_hash);
        if added.execute(&mut *writer.0).await?.rows_affected() == 0 {
            return Ok(false);
        }
        writer.charge(&player.id, PLAYER_BYTES, limits).await?;
        writer.commit().await?;
        Ok(true)
    }

    /// When it opens, and its text.
    pub(crate) async fn replay(&self, id: &str) -> sqlx::Result<Option<(i64, String)>> {
        query_as("SELECT opens_at, body FROM replays WHERE id = $1")
            .bind(id)
            .fetch_optional(&self.readers)
            .await
    }

    /// Each entry with its standing.
    pub(crate) async fn entries(
        &self,
        board: &str,
        after: Cursor<'_>,
        limit: u32,
    ) -> sqlx::Result<Vec<(i64, Entry)>> {
        let rows = query_as(
            "SELECT standing, name, score, time_ms, replay FROM entries JOIN players ON id = player
             WHERE board = $1 AND (standing, replay) > ($2, $3) ORDER BY standing, replay LIMIT $4",
        );
        let rows: Vec<(i64, String, i64, i64, String)> = rows
            .bind(board)
            .bind(after.1)
            .bind(after.2)
            .bind(i64::from(limit))
            .fetch_all(&self.readers)
            .await?;
        let entry = |(rank, (standing, name, score, time, replay))| {
            (
                standing,
                Entry {
                    rank,
                    name,
                    score: score as u64,
                    time_ms: Millis(time as u64),
                    replay,
                },
            )
        };
        Ok((after.0 + 1..).zip(rows).map(entry).collect())
    }

    pub(crate) async fn writer(&self) -> sqlx::Result<Writer> {
        Ok(Writer(self.writer.begin_with("BEGIN IMMEDIATE").await?))
    }

    pub(crate) async fn back_up(&self, file: &Path) -> sqlx::Result<()> {
        query("VACUUM INTO $1")
            .bind(file.to_string_lossy())
            .execute(&self.writer)
            .await
            .map(drop)
    }
}

/// Changes that count only once they are committed.
pub(crate) struct Writer(Transaction<'static, Sqlite>);

impl Writer {
    pub(crate) async fn commit(self) -> sqlx::Result<()> {
        self.0.commit().await
    }

    async fn check_room(
        &mut self,
        player: &str,
        bytes: i64,
        limits: &Limits,
    ) -> Result<(), Refusal> {
        let used = query_as(
            "SELECT site.stored_bytes, players.stored_bytes FROM site, players WHERE players.id = $1",
        );
        let (all, own): (i64, i64) = used
            .bind(player)
            .fetch_optional(&mut *self.0)
            .await?
            .ok_or_else(Refusal::unsigned)?;
        match (limits.max_storage_mb, limits.max_player_storage_mb) {
            (most, _) if all + bytes > i64::from(most) << 20 => Err(Refusal::new(
                507,
                format!("the server has reached its storage limit of {most} MiB"),
            )),
            (_, most) if own + bytes > i64::from(most) << 20 => Err(Refusal::new(
                413,
                format!("your replays have reached the storage limit of {most} MiB"),
            )),
            _ => Ok(()),
        }
    }

    async fn charge(&mut self, player: &str, bytes: i64, limits: &Limits) -> Result<(), Refusal> {
        self.check_room(player, bytes, limits).await?;
        query("UPDATE site SET stored_bytes = stored_bytes + $1")
            .bind(bytes)
            .execute(&mut *self.0)
            .await?;
        let own = query("UPDATE players SET stored_bytes = stored_bytes + $1 WHERE id = $2");
        own.bind(bytes).bind(player).execute(&mut *self.0).await?;
        Ok(())
    }

    pub(crate) async fn store(&mut self, stored: &Stored, limits: &Limits) -> Result<(), Refusal> {
        let bytes = stored.body.len() as i64;
        self.charge(&stored.player, bytes, limits).await?;
        query("INSERT INTO replays VALUES ($1, $2, (SELECT id FROM players WHERE id = $3), $4, $5, $6)")
            .bind(&stored.id)
            .bind(&stored.player)
            .bind(&stored.opponent)
            .bind(stored.opens_at as i64)
            .bind(bytes)
            .bind(&stored.body)
            .execute(&mut *self.0)
            .await?;
        let Some((board, standing, progress)) = &stored.entry else {
            return Ok(());
        };
        let entry = query(
            "INSERT INTO entries VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (player, board)
             DO UPDATE SET standing = $3, score = $4, time_ms = $5, replay = $6 WHERE $3 < entries.standing",
        );
        let entry = entry
            .bind(board)
            .bind(&stored.player)
            .bind(standing)
            .bind(progress.score as i64);
        entry
            .bind(progress.time.0 as i64)
            .bind(&stored.id)
            .execute(&mut *self.0)
            .await?;
        Ok(())
    }

    /// Whether the player has begun a game for a board, with its replay if it waits. A player
    /// whose result could not be stored is refused now, before playing.
    pub(crate) async fn attempt(
        &mut self,
        player: &str,
        board: &str,
        limits: &Limits,
    ) -> Result<Option<Option<String>>, Refusal> {
        self.check_room(player, 1 << 14, limits).await?;
        let found = query_scalar("SELECT body FROM attempts WHERE player = $1 AND board = $2");
        Ok(found
            .bind(player)
            .bind(board)
            .fetch_optional(&mut *self.0)
            .await?)
    }

    pub(crate) async fn note_attempt(
        &mut self,
        player: &str,
        board: &str,
        body: Option<&str>,
    ) -> sqlx::Result<()> {
        let noted = query(
            "INSERT INTO attempts SELECT $1, id, $3 FROM players WHERE id = $2
             ON CONFLICT (player, board) DO UPDATE SET body = $3",
        );
        noted
            .bind(board)
            .bind(player)
            .bind(body)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }

    /// With their entries, their replays and their matches. Returns whether there was one.
    pub(crate) async fn remove_player(&mut self, folded: &str) -> sqlx::Result<bool> {
        let removed = query("DELETE FROM players WHERE folded_name = $1")
            .bind(folded)
            .execute(&mut *self.0)
            .await?;
        self.recount().await.map(|()| removed.rows_affected() > 0)
    }

    /// With its entry. Returns whether there was one.
    pub(crate) async fn remove_replay(&mut self, id: &str) -> sqlx::Result<bool> {
        let removed = query("DELETE FROM replays WHERE id = $1")
            .bind(id)
            .execute(&mut *self.0)
            .await?;
        self.recount().await.map(|()| removed.rows_affected() > 0)
    }

    async fn recount(&mut self) -> sqlx::Result<()> {
        let own = "UPDATE players SET stored_bytes = $1 + (SELECT COALESCE(SUM(bytes), 0) FROM replays WHERE player = players.id)";
        query(own).bind(PLAYER_BYTES).execute(&mut *self.0).await?;
        let all =
            "UPDATE site SET stored_bytes = (SELECT COALESCE(SUM(stored_bytes), 0) FROM players)";
        query(all).execute(&mut *self.0).await.map(drop)
    }
}
