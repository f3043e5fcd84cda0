//! What a host can do to the database, whether or not a server is running on it.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use crate::accounts::fold_name;
use crate::database::{Database, IfMissing};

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
    let database = Database::open(url, IfMissing::Fail)
        .await
        .with_context(|| url.to_owned())?;
    match command {
        AdminCommand::RemovePlayer { name } => {
            let mut transaction = database.begin().await?;
            let was_found = transaction.remove_player(&fold_name(name)).await?;
            ensure!(was_found, "there is no player {name:?}");
            transaction.commit().await?;
        }
        AdminCommand::RemoveEntry { id } => {
            let mut transaction = database.begin().await?;
            let was_found = transaction.remove_replay(id).await?;
            ensure!(was_found, "there is no replay {id:?}");
            transaction.commit().await?;
        }
        AdminCommand::Backup { file } => {
            let name = file.display().to_string();
            ensure!(!file.exists(), "{name}: the file is already there");
            database.back_up(file).await.context(name)?;
        }
    }
    database.close().await;
    Ok(())
}
