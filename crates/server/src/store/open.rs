//! Opens a database by its URL, and brings it to this version.

use std::time::Duration;

use anyhow::{Context, bail, ensure};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::MigrateError;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AnyConnection, AnyPool, Connection, Executor, query};

use super::Store;
use crate::error::said_once;
use crate::metrics::Timings;
use crate::random::Random;

const SQLITE_READERS: u32 = 4;
const POSTGRES_CONNECTIONS: u32 = 16;
/// How long an operation waits for a connection.
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(5);
/// A commit is on the disk when it returns. `tilefall admin` may hold the lock for a while.
const SQLITE_SETTINGS: &str =
    "PRAGMA busy_timeout = 10000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL";
/// A server that freezes in a transaction must not hold its locks against the others.
const POSTGRES_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '15s'";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Engine {
    Sqlite,
    Postgres,
}

/// What opening does when there is no SQLite file yet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IfMissing {
    Create,
    Fail,
}

impl Engine {
    pub(crate) fn of(url: &str) -> anyhow::Result<Self> {
        if url.starts_with("postgres://") || url.starts_with("postgresql://") {
            ensure!(
                cfg!(feature = "cluster"),
                "PostgreSQL needs a build with the cargo feature `cluster`"
            );
            return Ok(Self::Postgres);
        }
        ensure!(
            url.starts_with("sqlite:") || !url.contains("://"),
            "the database must be a sqlite: URL, a postgres:// URL or a file's path"
        );
        Ok(Self::Sqlite)
    }
}

/// A URL as it may be shown in a message or a log.
pub(crate) fn without_password(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else {
        return url.into();
    };
    let after_user = rest.rsplit_once('@').map_or(rest, |(_, after)| after);
    let before_query = after_user.split('?').next().unwrap_or("");
    format!("{scheme}://{before_query}")
}

/// Gives a file's path the form of a URL.
pub(super) fn sqlite_url(location: &str) -> String {
    if location.starts_with("sqlite:") {
        location.into()
    } else {
        format!("sqlite:{}", utf8_percent_encode(location, NON_ALPHANUMERIC))
    }
}

fn pool_of(connections: u32, settings: &'static str) -> AnyPoolOptions {
    AnyPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .after_connect(move |connection, _| {
            Box::pin(async move { connection.execute(settings).await.map(drop) })
        })
}

/// The pool never retires a connection, since a database in memory would go with it.
fn sqlite_pool_of(connections: u32) -> AnyPoolOptions {
    pool_of(connections, SQLITE_SETTINGS)
        .test_before_acquire(false)
        .idle_timeout(None)
        .max_lifetime(None)
}

/// A pool would try again until its time is up, and then not name the cause.
async fn try_connecting(url: &str, settings: &'static str) -> sqlx::Result<()> {
    let mut connection = AnyConnection::connect(url).await?;
    connection.execute(settings).await?;
    connection.close().await
}

struct Pools {
    readers: AnyPool,
    writers: AnyPool,
}

async fn open_sqlite(location: &str, if_missing: IfMissing) -> anyhow::Result<Pools> {
    let url = sqlite_url(location);
    let is_in_memory = location.contains(":memory:") || location.contains("mode=memory");
    if is_in_memory {
        let writers = sqlite_pool_of(1).connect("sqlite::memory:").await?;
        let readers = writers.clone();
        return Ok(Pools { readers, writers });
    }
    let options: SqliteConnectOptions = url.parse()?;
    let mut url = sqlite_url(&options.get_filename().to_string_lossy());
    if if_missing == IfMissing::Create {
        url += "?mode=rwc";
        if let Some(folder) = options.get_filename().parent() {
            std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
    } else {
        ensure!(options.get_filename().exists(), "there is no such file");
    }
    try_connecting(&url, SQLITE_SETTINGS).await?;
    Ok(Pools {
        writers: sqlite_pool_of(1).connect(&url).await?,
        readers: sqlite_pool_of(SQLITE_READERS).connect_lazy(&url)?,
    })
}

async fn open_postgres(url: &str) -> anyhow::Result<Pools> {
    try_connecting(url, POSTGRES_SETTINGS).await?;
    let writers = pool_of(POSTGRES_CONNECTIONS, POSTGRES_SETTINGS).connect_lazy(url)?;
    let readers = writers.clone();
    Ok(Pools { readers, writers })
}

impl Store {
    /// Opens the database at a URL or a file's path, and migrates it.
    pub(crate) async fn open(url: &str, if_missing: IfMissing) -> anyhow::Result<Self> {
        Self::connect_and_migrate(url, if_missing)
            .await
            .map_err(said_once)
    }

    async fn connect_and_migrate(url: &str, if_missing: IfMissing) -> anyhow::Result<Self> {
        sqlx::any::install_default_drivers();
        let engine = Engine::of(url)?;
        let Pools { readers, writers } = match engine {
            Engine::Sqlite => open_sqlite(url, if_missing).await?,
            Engine::Postgres => open_postgres(url).await?,
        };
        match sqlx::migrate!().run(&writers).await {
            Ok(()) => {}
            Err(MigrateError::VersionMissing(_)) => bail!("it comes from a newer tilefall"),
            Err(error) => return Err(error.into()),
        }
        query("INSERT INTO site VALUES (1, $1, 0) ON CONFLICT DO NOTHING")
            .bind(Random::from_system().token())
            .execute(&writers)
            .await?;
        let store = Self {
            engine,
            readers,
            writers,
            timings: Timings::default(),
            #[cfg(feature = "simulation")]
            weather: None,
        };
        store.upgrade().await?;
        Ok(store)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_never_shown() {
        for url in [
            "postgres://ana:s3@cret@db/games",
            "postgres://db/games?password=secret",
        ] {
            assert_eq!(without_password(url), "postgres://db/games");
        }
    }
}
