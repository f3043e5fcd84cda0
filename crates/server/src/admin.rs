//! What a host can do to the database, whether or not a server is running on it.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::clock::Clock;
use crate::error::ServerError;
use crate::names::fold;
use crate::signals::stop_signal;
use crate::store::{Engine, IfMissing, Store, back_up_sqlite, copy_all, without_password};

/// A subcommand of `tilefall admin`.
#[derive(clap::Subcommand)]
pub enum AdminCommand {
    /// Remove a player, with their entries and their replays. Their opponents keep their matches
    RemovePlayer {
        /// The player's name, in any letter case
        name: String,
    },
    /// Remove a replay. If it is a leaderboard entry, the player's next best takes its place
    RemoveEntry {
        /// The replay's id, as in its link
        id: String,
    },
    /// Copy the database to a new file
    Backup {
        /// The file to make
        file: PathBuf,
    },
    /// Copy everything to another database, which has no players yet
    Copy {
        /// A postgres:// URL, a sqlite: URL or a file's path
        #[arg(long, value_name = "URL")]
        to: String,
    },
}

/// Carries out a command on the database at a URL.
#[tokio::main(flavor = "current_thread")]
pub async fn administer(url: &str, command: &AdminCommand) -> anyhow::Result<()> {
    // The cause of a database's failure goes to the log.
    crate::logging::start()?;
    match command {
        AdminCommand::RemovePlayer { name } => {
            let store = open(url, IfMissing::Fail).await?;
            let now = Clock::system().now().unix_seconds();
            let was_found = store.remove_player(&fold(name), now).await?;
            ensure!(was_found, "there is no player {name:?}");
            store.close().await;
        }
        AdminCommand::RemoveEntry { id } => {
            let store = open(url, IfMissing::Fail).await?;
            match store.remove_replay(id).await {
                Err(ServerError::NoSuchReplay) => bail!("there is no replay {id:?}"),
                removed => removed?,
            }
            store.close().await;
        }
        AdminCommand::Backup { file } => {
            let made = back_up(url, file).await;
            made.with_context(|| file.display().to_string())?;
        }
        AdminCommand::Copy { to } => copy(url, to).await?,
    }
    Ok(())
}

async fn open(url: &str, if_missing: IfMissing) -> anyhow::Result<Store> {
    let store = Store::open(url, if_missing).await;
    store.with_context(|| without_password(url))
}

/// An SQLite file is left as it is, even one of an older version: a copy of it is migrated.
async fn copy(from: &str, to: &str) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let source = match Engine::of(from)? {
        Engine::Postgres => open(from, IfMissing::Fail).await?,
        Engine::Sqlite => {
            let snapshot = folder.path().join("server.db");
            back_up_sqlite(from, &snapshot).await?;
            open(&snapshot.to_string_lossy(), IfMissing::Fail).await?
        }
    };
    let target = open(to, IfMissing::Create).await?;
    let copied = copy_all(&source, &target).await;
    source.close().await;
    target.close().await;
    copied.with_context(|| without_password(to))
}

async fn copy_to_file(url: &str, empty_file: &Path) -> anyhow::Result<()> {
    match Engine::of(url)? {
        Engine::Sqlite => back_up_sqlite(url, empty_file).await,
        Engine::Postgres => copy(url, &empty_file.to_string_lossy()).await,
    }
}

/// The copy gets its name only once it is whole. A part of one would open as an empty server.
async fn back_up(url: &str, file: &Path) -> anyhow::Result<()> {
    ensure!(!file.exists(), "the file is already there");
    let stop = stop_signal()?;
    let file = std::path::absolute(file)?;
    // A folder takes with it the journal that SQLite keeps beside the copy.
    let parent = file.parent().context("this is no file's name")?;
    ensure!(parent.is_dir(), "there is no such folder");
    let folder = tempfile::tempdir_in(parent)?;
    let copy = tempfile::NamedTempFile::new_in(&folder)?;
    tokio::select! {
        copied = copy_to_file(url, copy.path()) => copied?,
        () = stop => bail!("interrupted"),
    }
    copy.as_file().sync_all()?;
    copy.persist_noclobber(file)
        .map_err(|failure| failure.error)?;
    Ok(())
}
