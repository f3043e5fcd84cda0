//! Pages of profiles and of ratings, among many matches.

use std::time::Instant;

use anyhow::ensure;
use sqlx::Connection;
use tilefall_bots::Chance;
use tilefall_protocol::v2::{ToClient, ToServer};
use tilefall_rules::GameKind;

use super::Times;
use super::client::Client;
use super::processes::Programs;

const PLAYERS: u32 = 20_000;
const PAGES_TIMED: usize = 2000;

/// Adds players named by the numbers from 0, and rated matches between them, one a second.
async fn fill(url: &str, matches: u32) -> anyhow::Result<()> {
    let mut database = sqlx::SqliteConnection::connect(url).await?;
    for statement in [
        "PRAGMA cache_size = -1000000",
        "INSERT INTO players (id, name, folded_name, token_hash, stored_bytes)
         WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < $1)
         SELECT i, i, i, i, 0 FROM n",
        "INSERT INTO ratings
         SELECT 'blocks', id, 1000000000 + abs(random()) % 1000000000, 60000000, 60000, 100, 0 FROM players",
        "INSERT INTO replays (id, player, opens_at, bytes, body, kind, stored_at)
         WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $2)
         SELECT printf('20270101-%07d-blocks-league-%s', i, hex(randomblob(6))), abs(random()) % $1,
             0, 2, '{}', 'match', i FROM n",
        "INSERT INTO match_results (replay, seat, player, game, rank, ended_at, rating, rating_change)
         SELECT id, seat, (player + seat * (1 + stored_at % ($1 - 1))) % $1, 'blocks', 1 + seat, stored_at, 1500, 5
         FROM replays, (SELECT 0 AS seat UNION ALL SELECT 1)",
    ] {
        let statement = sqlx::query(statement).bind(PLAYERS).bind(matches);
        statement.execute(&mut database).await?;
    }
    Ok(())
}

async fn time(client: &mut Client, mut request: impl FnMut() -> ToServer) -> anyhow::Result<Times> {
    let mut times = Vec::new();
    for _ in 0..PAGES_TIMED {
        let start = Instant::now();
        client.send(&request()).await?;
        let answer = client.read().await?;
        times.push(start.elapsed());
        let is_filled = match answer {
            ToClient::Profile(profile) => !profile.history[&GameKind::Blocks].is_empty(),
            ToClient::Games(page) => !page.games.is_empty(),
            ToClient::Ratings(page) => !page.entries.is_empty(),
            _ => false,
        };
        ensure!(is_filled, "a page was empty");
    }
    Ok(Times::new(times))
}

pub(super) async fn time_pages(programs: &Programs, matches: u32) -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let url = format!("sqlite:{}/server.db", home.path().display());
    let server = programs.start_server(&url, None)?;
    fill(&url, matches).await?;
    let mut client = Client::register(&server.address, "reader".into()).await?;
    let mut rng = Chance(3);

    let profile = || ToServer::Profile {
        name: rng.below(PLAYERS as usize).to_string(),
    };
    println!(
        "a profile, among {matches} matches: {}",
        time(&mut client, profile).await?
    );
    let half = matches as usize / 2;
    let games = || ToServer::Games {
        name: rng.below(PLAYERS as usize).to_string(),
        after: Some(format!("{}_", half + rng.below(half))),
    };
    println!(
        "a page of a player's games: {}",
        time(&mut client, games).await?
    );
    let ratings = || ToServer::Ratings {
        pool: GameKind::Blocks,
        all: false,
        after: Some(format!("0_{}000000_", 1010 + rng.below(990))),
    };
    println!("a page of ratings: {}", time(&mut client, ratings).await?);
    Ok(())
}
