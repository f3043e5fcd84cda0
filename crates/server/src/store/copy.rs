//! Copies of a whole database.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use futures_util::TryStreamExt;
use sqlx::any::AnyRow;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, Row, query, query_scalar};

use super::open::{Engine, sqlite_url};
use super::{Store, Transaction};
use crate::error::said_once;

/// How long to wait for the lock of a running server.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);
/// A replay may have 4 MiB, so few are in memory at once.
const ROWS_AT_ONCE: usize = 32;

struct Table {
    name: &'static str,
    texts: &'static [&'static str],
    numbers: &'static [&'static str],
}

/// Every table that outlasts a server's run, each after those that it refers to.
const TABLES: [Table; 10] = [
    Table {
        name: "site",
        texts: &["secret"],
        numbers: &["id", "stored_bytes"],
    },
    Table {
        name: "players",
        texts: &["id", "name", "folded_name", "token_hash", "look"],
        numbers: &["stored_bytes", "twin", "banned_at"],
    },
    Table {
        name: "devices",
        texts: &["id", "player", "token_hash", "label"],
        numbers: &["added_at"],
    },
    Table {
        name: "replays",
        texts: &["id", "player", "opponent", "body", "kind", "game", "mode"],
        numbers: &["opens_at", "bytes", "stored_at", "is_given_up"],
    },
    Table {
        name: "entries",
        texts: &["board", "player", "replay"],
        numbers: &["standing", "score", "time_ms"],
    },
    Table {
        name: "results",
        texts: &["board", "player", "replay"],
        numbers: &["standing", "score", "time_ms"],
    },
    Table {
        name: "match_results",
        texts: &["replay", "player", "game", "bot", "mode"],
        numbers: &["seat", "rank", "ended_at", "rating", "rating_change"],
    },
    Table {
        name: "ratings",
        texts: &["pool", "player"],
        numbers: &["rating", "deviation", "volatility", "games", "rated_at"],
    },
    Table {
        name: "tournaments",
        texts: &["id", "host", "summary", "state"],
        numbers: &["ends_at"],
    },
    Table {
        name: "attempts",
        texts: &["board", "player", "body", "game_id"],
        numbers: &["is_in_play"],
    },
];

impl Table {
    fn columns(&self) -> String {
        [self.texts, self.numbers].concat().join(", ")
    }

    async fn insert(&self, rows: &[AnyRow], into: &mut Transaction) -> sqlx::Result<()> {
        let width = self.texts.len() + self.numbers.len();
        let mut tuples = Vec::new();
        for row in 0..rows.len() {
            let places = (1..=width).map(|column| format!("${}", row * width + column));
            tuples.push(format!("({})", places.collect::<Vec<_>>().join(", ")));
        }
        let values = tuples.join(", ");
        let sql = format!(
            "INSERT INTO {} ({}) VALUES {values}",
            self.name,
            self.columns()
        );
        let mut statement = query(AssertSqlSafe(sql));
        for row in rows {
            for &column in self.texts {
                statement = statement.bind(row.try_get::<Option<String>, _>(column)?);
            }
            for &column in self.numbers {
                statement = statement.bind(row.try_get::<i64, _>(column)?);
            }
        }
        statement.execute(&mut *into.0).await?;
        Ok(())
    }
}

/// Copies everything into a database that has no players, in one transaction on each side.
pub(crate) async fn copy_all(from: &Store, to: &Store) -> anyhow::Result<()> {
    let mut source = match from.engine {
        Engine::Sqlite => from.readers.begin().await?,
        Engine::Postgres => {
            let snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
            from.readers.begin_with(snapshot).await?
        }
    };
    let mut target = to.begin().await?;
    let players: i64 = query_scalar("SELECT COUNT(*) FROM players")
        .fetch_one(&mut *target.0)
        .await?;
    ensure!(players == 0, "it has players already");
    query("DELETE FROM site").execute(&mut *target.0).await?;
    for table in &TABLES {
        let sql = format!("SELECT {} FROM {}", table.columns(), table.name);
        let rows = query(AssertSqlSafe(sql)).fetch(&mut *source);
        let mut batches = rows.try_chunks(ROWS_AT_ONCE);
        while let Some(batch) = batches.try_next().await? {
            table.insert(&batch, &mut target).await?;
        }
    }
    Ok(target.commit().await?)
}

/// Copies an SQLite database into an empty file. It only reads the database, so that a newer program
/// does not migrate it under the server that is running.
pub(crate) async fn back_up_sqlite(location: &str, empty_file: &Path) -> anyhow::Result<()> {
    let options: SqliteConnectOptions = sqlite_url(location).parse()?;
    let options = options.read_only(true).busy_timeout(BUSY_TIMEOUT);
    let opened = async {
        ensure!(options.get_filename().exists(), "there is no such file");
        let mut connection = options.connect().await?;
        // SQLite takes an empty file for a database with no tables.
        query("SELECT 1 FROM site").execute(&mut connection).await?;
        anyhow::Ok(connection)
    };
    let mut connection = opened
        .await
        .map_err(said_once)
        .with_context(|| location.to_owned())?;
    query("VACUUM INTO $1")
        .bind(empty_file.to_string_lossy())
        .execute(&mut connection)
        .await?;
    Ok(connection.close().await?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::IfMissing;

    #[tokio::test]
    async fn every_column_of_every_lasting_table_is_copied() {
        let store = Store::open("sqlite::memory:", IfMissing::Create)
            .await
            .unwrap();
        let mut in_schema: Vec<String> = query_scalar(
            "SELECT tables.name || '.' || columns.name
             FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
             WHERE tables.type = 'table' AND tables.name NOT IN
                 ('_sqlx_migrations', 'servers', 'places', 'sign_outs', 'device_codes')",
        )
        .fetch_all(&store.readers)
        .await
        .unwrap();
        let mut copied = Vec::new();
        for table in &TABLES {
            for column in [table.texts, table.numbers].concat() {
                copied.push(format!("{}.{column}", table.name));
            }
        }
        in_schema.sort();
        copied.sort();
        assert_eq!(copied, in_schema);
    }
}
