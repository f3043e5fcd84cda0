//! The database: a long leaderboard, and results through kills.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::ensure;
use sqlx::Connection;
use tilefall_bots::Chance;
use tilefall_referee::Request;
use tilefall_referee::online::{LeaderboardId, ToClient, ToServer};
use tilefall_rules::{GameKind, Handling, Input, Millis};

use super::client::Client;
use super::{Server, percentiles};

const FILL: [&str; 3] = [
    "INSERT INTO players WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1)
     SELECT hex(randomblob(16)), i, i, i, 0 FROM n",
    "INSERT INTO replays SELECT id, id, NULL, 0, 2, '{}' FROM players WHERE $1 > 0",
    "INSERT INTO entries SELECT 'blocks/marathon', id, -name, name, 1, id FROM players WHERE $1 > 0",
];

fn marathon() -> LeaderboardId {
    LeaderboardId {
        game: GameKind::Blocks,
        mode: "marathon".into(),
    }
}

/// Times pages that begin anywhere on the board.
pub(super) async fn pages(binary: &Path, entries: u32) -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let server = Server::start(binary, home.path())?;
    let mut database =
        sqlx::SqliteConnection::connect(&format!("sqlite:{}/server.db", home.path().display()))
            .await?;
    sqlx::query("PRAGMA cache_size = -1000000")
        .execute(&mut database)
        .await?;
    for statement in FILL {
        sqlx::query(statement)
            .bind(entries)
            .execute(&mut database)
            .await?;
    }
    let (mut client, mut chance, mut times) = (
        Client::new(&server.address, "reader".into()).await?,
        Chance(1),
        Vec::new(),
    );
    for _ in 0..2000 {
        let (after, start) = (
            format!("0_-{}_", 1 + chance.below(entries as usize)),
            Instant::now(),
        );
        client
            .send([ToServer::Entries(marathon(), Some(after))])
            .await?;
        let page = client
            .until(|message| {
                if let ToClient::Entries(_, page) = message {
                    Some(page)
                } else {
                    None
                }
            })
            .await?;
        times.push(start.elapsed());
        ensure!(!page.entries.is_empty(), "a page was empty");
    }
    println!("a page of {entries} entries: {}", percentiles(times));
    Ok(())
}

/// Plays short ranked games until the server is gone, and returns the ids that it acknowledged.
async fn score(mut client: Client) -> Vec<String> {
    let mut ids = Vec::new();
    let mut game = async || {
        client
            .send([ToServer::Ranked(marathon(), Handling::default())])
            .await?;
        client
            .until(|message| matches!(message, ToClient::Game(_)).then_some(()))
            .await?;
        client
            .send(vec![
                ToServer::Game(Request::Input(
                    Millis::ZERO,
                    Input::HardDrop
                ));
                25
            ])
            .await?;
        client
            .until(|message| {
                if let ToClient::Counted(id) = message {
                    Some(id)
                } else {
                    None
                }
            })
            .await
    };
    while let Ok(id) = game().await {
        ids.push(id);
    }
    ids
}

pub(super) async fn kills(binary: &Path, kills: u32) -> anyhow::Result<()> {
    let (home, mut chance, mut ids) = (tempfile::tempdir()?, Chance(2), Vec::new());
    for kill in 0..kills {
        let (server, mut players) = (
            Server::start(binary, home.path())?,
            tokio::task::JoinSet::new(),
        );
        for player in 0..20 {
            players.spawn(score(
                Client::new(&server.address, format!("{kill}.{player}")).await?,
            ));
        }
        tokio::time::sleep(Duration::from_millis(50 + chance.below(200) as u64)).await;
        drop(server);
        ids.extend(players.join_all().await.concat());
    }
    let server = Server::start(binary, home.path())?;
    let (mut client, mut lost) = (Client::new(&server.address, "reader".into()).await?, 0);
    for id in &ids {
        client.send([ToServer::Fetch(id.clone())]).await?;
        lost += u32::from(client.read().await.is_err());
    }
    println!(
        "{kills} kills: {lost} of {} acknowledged results lost",
        ids.len()
    );
    Ok(())
}
