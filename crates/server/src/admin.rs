//! What a host can do to the database, whether or not a server is running on it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::clock::Clock;
use crate::error::ServerError;
use crate::fair_play::examine;
use crate::names::{fold, plain_text};
use crate::signals::stop_signal;
use crate::store::{Engine, IfMissing, Store, back_up_sqlite, copy_all, without_password};

/// A subcommand of `tilefall admin`.
#[derive(clap::Subcommand)]
pub enum AdminCommand {
    /// List the leaderboard entries whose pace, or whose agreement with the bot, is far out of the
    /// ordinary. It bans nobody
    Report {
        /// How many entries of each leaderboard to examine
        #[arg(long, value_name = "N", default_value_t = 50)]
        top: u32,
        /// List every entry that was examined
        #[arg(long)]
        all: bool,
        /// Print one JSON object for each entry
        #[arg(long)]
        json: bool,
    },
    /// Sign a player out, keep them out, and hide them from every list. Nothing of theirs is deleted
    Ban {
        /// The player's name, in any letter case
        name: String,
    },
    /// Undo a ban
    Unban {
        /// The player's name, in any letter case
        name: String,
    },
    /// List the banned players
    Bans,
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
        AdminCommand::Report { top, all, json } => report(url, *top, *all, *json).await?,
        AdminCommand::Ban { name } => {
            set_ban(url, name, Some(Clock::system().now().unix_seconds())).await?;
        }
        AdminCommand::Unban { name } => set_ban(url, name, None).await?,
        AdminCommand::Bans => {
            let store = open(url, IfMissing::Fail).await?;
            for name in store.banned_names().await? {
                writeln!(io::stdout(), "{}", plain_text(&name))?;
            }
            store.close().await;
        }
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

async fn report(url: &str, top: u32, lists_all: bool, is_json: bool) -> anyhow::Result<()> {
    let store = open(url, IfMissing::Fail).await?;
    let findings = examine(&store, top, Clock::system().now().unix_seconds()).await?;
    store.close().await;
    let mut out = io::stdout().lock();
    for finding in findings
        .iter()
        .filter(|finding| lists_all || !finding.reasons.is_empty())
    {
        if is_json {
            writeln!(out, "{}", serde_json::json!(finding))?;
            continue;
        }
        let mark = |reason| {
            if finding.reasons.contains(&reason) {
                " (unusual)"
            } else {
                ""
            }
        };
        writeln!(
            out,
            "{}, {}: {:.2} moves a second{}, {:.0}% the bot's moves{}, replay {}",
            finding.leaderboard,
            plain_text(&finding.name),
            finding.pace,
            mark("pace"),
            100.0 * finding.agreement,
            mark("agreement"),
            finding.replay,
        )?;
    }
    let unusual = findings
        .iter()
        .filter(|finding| !finding.reasons.is_empty())
        .count();
    writeln!(
        io::stderr(),
        "{unusual} of {} entries are out of the ordinary",
        findings.len()
    )?;
    Ok(())
}

async fn set_ban(url: &str, name: &str, since: Option<u64>) -> anyhow::Result<()> {
    let store = open(url, IfMissing::Fail).await?;
    let was_found = store.set_ban(&fold(name), since).await?;
    store.close().await;
    ensure!(was_found, "there is no player {name:?}");
    let state = if since.is_some() {
        "banned"
    } else {
        "not banned"
    };
    writeln!(io::stderr(), "{name:?} is now {state}")?;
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
