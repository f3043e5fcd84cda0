//! The database: a long leaderboard, and results through kills.

use std::time::{Duration, Instant};

use anyhow::ensure;
use sqlx::Connection;
use tilefall_bots::Chance;
use tilefall_protocol::LeaderboardId;
use tilefall_protocol::v2::{ToClient, ToServer};
use tilefall_rules::{GameKind, Handling, Input, Millis};

use super::Times;
use super::client::Client;
use super::processes::Programs;

const PAGES_TIMED: usize = 2000;
const PLAYERS_PER_KILL: usize = 20;
/// This many hard drops in the middle always top out.
const DROPS_PER_GAME: usize = 25;

fn marathon() -> LeaderboardId {
    LeaderboardId {
        game: GameKind::Blocks,
        mode: "marathon".into(),
    }
}

/// Adds players named by the numbers from 1, each with an entry that scores their number.
async fn fill_leaderboard(url: &str, entries: u32) -> anyhow::Result<()> {
    let mut database = sqlx::SqliteConnection::connect(url).await?;
    sqlx::query("PRAGMA cache_size = -1000000")
        .execute(&mut database)
        .await?;
    sqlx::query(
        "INSERT INTO players (id, name, folded_name, token_hash, stored_bytes)
         WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1)
         SELECT hex(randomblob(16)), i, i, i, 0 FROM n",
    )
    .bind(entries)
    .execute(&mut database)
    .await?;
    for statement in [
        "INSERT INTO replays (id, player, opens_at, bytes, body) SELECT id, id, 0, 2, '{}' FROM players",
        "INSERT INTO entries SELECT 'blocks/marathon', id, -name, name, 1, id FROM players",
    ] {
        sqlx::query(statement).execute(&mut database).await?;
    }
    Ok(())
}

/// Times pages that begin anywhere on a long leaderboard.
pub(super) async fn time_pages(programs: &Programs, entries: u32) -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let url = format!("sqlite:{}/server.db", home.path().display());
    let server = programs.start_server(&url, None)?;
    fill_leaderboard(&url, entries).await?;
    let mut client = Client::register(&server.address, "reader".into()).await?;
    let mut rng = Chance(1);
    let mut times = Vec::new();
    for _ in 0..PAGES_TIMED {
        // A cursor is a rank, a standing and a replay's id. The standing is the negated score.
        let score = 1 + rng.below(entries as usize);
        let cursor = format!("0_-{score}_");
        let start = Instant::now();
        client
            .send(&ToServer::Entries {
                leaderboard: marathon(),
                after: Some(cursor),
            })
            .await?;
        let page = client
            .wait_for(|message| match message {
                ToClient::Entries(page) => Some(page),
                _ => None,
            })
            .await?;
        times.push(start.elapsed());
        ensure!(!page.entries.is_empty(), "a page was empty");
    }
    println!("a page of {entries} entries: {}", Times::new(times));
    Ok(())
}

/// Plays a short ranked game, and returns the id under which the server says that it is stored.
async fn play_ranked_game(client: &mut Client) -> anyhow::Result<String> {
    client
        .send(&ToServer::Ranked {
            leaderboard: marathon(),
            handling: Handling::default(),
        })
        .await?;
    client
        .skip_to(|message| matches!(message, ToClient::Game(_)))
        .await?;
    for _ in 0..DROPS_PER_GAME {
        client
            .send(&ToServer::Input {
                at: Millis::ZERO,
                input: Input::HardDrop,
                n: None,
            })
            .await?;
    }
    client
        .wait_for(|message| match message {
            ToClient::Counted { game_id } => Some(game_id),
            _ => None,
        })
        .await
}

/// Returns the ids of all the results that the server acknowledged.
async fn play_until_server_is_gone(mut client: Client) -> Vec<String> {
    let mut ids = Vec::new();
    while let Ok(id) = play_ranked_game(&mut client).await {
        ids.push(id);
    }
    ids
}

/// Says how many of the results that were acknowledged are not there after the kills.
pub(super) async fn count_losses(
    programs: &Programs,
    database: &str,
    kills: u32,
) -> anyhow::Result<String> {
    let mut rng = Chance(2);
    let mut acknowledged = Vec::new();
    for kill in 0..kills {
        let server = programs.start_server(database, None)?;
        let mut players = tokio::task::JoinSet::new();
        for player in 0..PLAYERS_PER_KILL {
            let client = Client::register(&server.address, format!("{kill}.{player}")).await?;
            players.spawn(play_until_server_is_gone(client));
        }
        let lifetime = Duration::from_millis(50 + rng.below(200) as u64);
        tokio::time::sleep(lifetime).await;
        // This is the kill.
        drop(server);
        acknowledged.extend(players.join_all().await.concat());
    }

    let server = programs.start_server(database, None)?;
    let mut client = Client::register(&server.address, "reader".into()).await?;
    let mut lost = 0;
    for id in &acknowledged {
        client.send(&ToServer::Fetch { replay: id.clone() }).await?;
        if client.read().await.is_err() {
            lost += 1;
        }
    }
    let total = acknowledged.len();
    Ok(format!("{lost} of {total} acknowledged results lost"))
}
