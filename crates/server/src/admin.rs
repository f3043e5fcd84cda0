//! What a host can do to the database, whether or not a server is running on it.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::accounts::fold_name;
use crate::database::{self, Database, IfMissing};
use crate::signals::stop_signal;

/// A subcommand of `tilefall admin`.
#[derive(clap::Subcommand)]
pub enum AdminCommand {
    /// Remove a player, with their entries, their replays and their matches
    RemovePlayer {
        /// The player's name, in any letter case
        name: String,
    },
    /// Remove a replay, and its leaderboard entry if it has one
    RemoveEntry {
        /// The replay's id, as in its link
        id: String,
    },
    /// Copy the database to a new file
    Backup {
        /// The file to make
        file: PathBuf,
    },
}

/// Carries out a command on the database at a URL.
#[tokio::main(flavor = "current_thread")]
pub async fn administer(url: &str, command: &AdminCommand) -> anyhow::Result<()> {
    match command {
        AdminCommand::RemovePlayer { name } => {
            let database = open(url).await?;
            let mut transaction = database.begin().await?;
            let was_found = transaction.remove_player(&fold_name(name)).await?;
            ensure!(was_found, "there is no player {name:?}");
            transaction.commit().await?;
            database.close().await;
        }
        AdminCommand::RemoveEntry { id } => {
            let database = open(url).await?;
            let mut transaction = database.begin().await?;
            let was_found = transaction.remove_replay(id).await?;
            ensure!(was_found, "there is no replay {id:?}");
            transaction.commit().await?;
            database.close().await;
        }
        AdminCommand::Backup { file } => {
            let made = back_up(url, file).await;
            made.with_context(|| file.display().to_string())?;
        }
    }
    Ok(())
}

async fn open(url: &str) -> anyhow::Result<Database> {
    let database = Database::open(url, IfMissing::Fail).await;
    database.with_context(|| url.to_owned())
}

/// The copy gets its name only once it is whole. A part of one would open as an empty server.
async fn back_up(url: &str, file: &Path) -> anyhow::Result<()> {
    ensure!(!file.exists(), "the file is already there");
    let stop = stop_signal()?;
    let file = std::path::absolute(file)?;
    // A folder takes with it the journal that SQLite keeps beside the copy.
    let folder = tempfile::tempdir_in(file.parent().context("this is no file's name")?)?;
    let copy = tempfile::NamedTempFile::new_in(&folder)?;
    tokio::select! {
        copied = database::copy(url, copy.path()) => copied?,
        () = stop => bail!("interrupted"),
    }
    copy.as_file().sync_all()?;
    copy.persist_noclobber(file)
        .map_err(|failure| failure.error)?;
    Ok(())
}
