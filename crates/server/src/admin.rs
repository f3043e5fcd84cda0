//! What a host can do to the database, whether or not a server is running on it.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use crate::accounts::fold;
use crate::database::Database;

/// One thing to do.
#[derive(clap::Subcommand)]
pub enum Chore {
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

/// Does a chore to the database at a URL.
#[tokio::main(flavor = "current_thread")]
pub async fn administer(url: &str, chore: &Chore) -> anyhow::Result<()> {
    let database = Database::open(url, false)
        .await
        .with_context(|| url.to_owned())?;
    if let Chore::Backup { file } = chore {
        ensure!(
            !file.exists(),
            "{}: the file is already there",
            file.display()
        );
        database
            .back_up(file)
            .await
            .with_context(|| file.display().to_string())?;
    }
    let mut writer = database.writer().await?;
    match chore {
        Chore::RemovePlayer { name } => {
            ensure!(
                writer.remove_player(&fold(name)).await?,
                "there is no player {name:?}"
            )
        }
        Chore::RemoveEntry { id } => {
            ensure!(writer.remove_replay(id).await?, "there is no replay {id:?}")
        }
        Chore::Backup { .. } => {}
    }
    writer.commit().await?;
    database.close().await;
    Ok(())
}
