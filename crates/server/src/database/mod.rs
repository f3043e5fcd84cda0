//! All the SQL: reads here, and writes in [`transaction`].
//!
//! It keeps to what SQLite and PostgreSQL both understand, apart from opening and backup.

mod transaction;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use sqlx::migrate::MigrateError;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, FromRow, SqlitePool, query, query_as};

pub(crate) use self::transaction::{Attempt, NewEntry, NewReplay, Transaction};
use crate::accounts::Player;
use crate::random;

const READER_CONNECTIONS: u32 = 4;
/// How long to wait for SQLite's lock, which `tilefall admin` may hold beside a running server.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub(crate) struct Database {
    readers: SqlitePool,
    /// This pool has one connection, as SQLite has one writer: tasks queue here, not on its lock.
    writer: SqlitePool,
}

/// What opening does when there is no database yet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IfMissing {
    Create,
    Fail,
}

/// The one row about the server as a whole.
#[derive(FromRow)]
pub(crate) struct SiteRow {
    /// The daily seeds are made from this.
    pub(crate) secret: String,
    pub(crate) stored_bytes: i64,
}

#[derive(FromRow)]
pub(crate) struct ReplayRow {
    /// The timestamp from which anyone may fetch the replay.
    pub(crate) opens_at: i64,
    pub(crate) body: String,
}

#[derive(FromRow)]
pub(crate) struct EntryRow {
    pub(crate) standing: i64,
    pub(crate) name: String,
    pub(crate) score: i64,
    pub(crate) time_ms: i64,
    pub(crate) replay: String,
}

fn parse_location(url: &str) -> anyhow::Result<SqliteConnectOptions> {
    if url.starts_with("sqlite:") {
        return Ok(url.parse()?);
    }
    ensure!(
        !url.contains("://"),
        "the database must be a sqlite: URL or a file's path"
    );
    Ok(SqliteConnectOptions::new().filename(url))
}

/// The pool never retires a connection, since a database in memory would go with it.
fn pool_of(connections: u32) -> SqlitePoolOptions {
    SqlitePoolOptions::new()
        .max_connections(connections)
        .idle_timeout(None)
        .max_lifetime(None)
}

async fn migrate(writer: &SqlitePool) -> anyhow::Result<()> {
    match sqlx::migrate!().run(writer).await {
        Ok(()) => {}
        Err(MigrateError::VersionMissing(_)) => bail!("it comes from a newer tilefall"),
        Err(error) => return Err(error.into()),
    }
    query("INSERT INTO site VALUES (1, $1, 0) ON CONFLICT DO NOTHING")
        .bind(random::token())
        .execute(writer)
        .await?;
    Ok(())
}

impl Database {
    /// Opens the database at a `sqlite:` URL or a file's path.
    pub(crate) async fn open(url: &str, if_missing: IfMissing) -> anyhow::Result<Self> {
        let may_create = if_missing == IfMissing::Create;
        let is_in_memory = url.contains(":memory:") || url.contains("mode=memory");
        let options = parse_location(url)?
            .create_if_missing(may_create)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .busy_timeout(BUSY_TIMEOUT);
        if may_create
            && !is_in_memory
            && let Some(folder) = options.get_filename().parent()
        {
            std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
        let writer = pool_of(1).connect_with(options.clone()).await?;
        migrate(&writer).await?;
        let readers = if is_in_memory {
            writer.clone()
        } else {
            pool_of(READER_CONNECTIONS).connect_lazy_with(options)
        };
        Ok(Self { readers, writer })
    }

    pub(crate) async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }

    pub(crate) async fn site(&self) -> sqlx::Result<SiteRow> {
        query_as("SELECT secret, stored_bytes FROM site")
            .fetch_one(&self.readers)
            .await
    }

    pub(crate) async fn player(&self, token_hash: &str) -> sqlx::Result<Option<Player>> {
        query_as("SELECT id, name FROM players WHERE token_hash = $1")
            .bind(token_hash)
            .fetch_optional(&self.readers)
            .await
    }

    pub(crate) async fn replay(&self, id: &str) -> sqlx::Result<Option<ReplayRow>> {
        query_as("SELECT opens_at, body FROM replays WHERE id = $1")
            .bind(id)
            .fetch_optional(&self.readers)
            .await
    }

    /// The entries of a leaderboard that follow the one with this standing and replay, in order.
    pub(crate) async fn entries_after(
        &self,
        leaderboard: &str,
        standing: i64,
        replay: &str,
        limit: u32,
    ) -> sqlx::Result<Vec<EntryRow>> {
        query_as(
            "SELECT standing, name, score, time_ms, replay
             FROM entries JOIN players ON id = player
             WHERE board = $1 AND (standing, replay) > ($2, $3)
             ORDER BY standing, replay
             LIMIT $4",
        )
        .bind(leaderboard)
        .bind(standing)
        .bind(replay)
        .bind(i64::from(limit))
        .fetch_all(&self.readers)
        .await
    }

    /// Waits for the one connection that writes.
    pub(crate) async fn begin(&self) -> sqlx::Result<Transaction> {
        Transaction::begin(&self.writer).await
    }
}

/// Copies a database into an empty file. It only reads the database, so that a newer program does
/// not migrate it under the server that is running.
pub(crate) async fn copy(url: &str, empty_file: &Path) -> anyhow::Result<()> {
    let options = parse_location(url)?
        .read_only(true)
        .busy_timeout(BUSY_TIMEOUT);
    let opened = async {
        let mut connection = options.connect().await?;
        // SQLite takes an empty file for a database with no tables.
        query("SELECT 1 FROM site").execute(&mut connection).await?;
        anyhow::Ok(connection)
    };
    let mut connection = opened.await.with_context(|| url.to_owned())?;
    query("VACUUM INTO $1")
        .bind(empty_file.to_string_lossy())
        .execute(&mut connection)
        .await?;
    Ok(connection.close().await?)
}
