//! Many matches at once, each a replay of one real match between two bots.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::ensure;
use tilefall_bots::{Level, Question};
use tilefall_referee::online::{ToClient, ToServer};
use tilefall_referee::{Delivery, Reply, Request, Table};
use tilefall_rules::{GameKind, Handling, Input, Millis, Replay, Rules, Setup};

use super::client::Client;
use super::{Server, percentiles};

const SEED: &str = "load";
const LENGTH: u64 = 60_000;
/// The matches begin over this time, and inputs are timed once all have.
const RAMP: Duration = Duration::from_secs(10);

type Script = Vec<(Millis, Input)>;

/// Both sides of a match, at ten inputs a second each.
fn record() -> anyhow::Result<[Script; 2]> {
    let rules = Rules::standard(GameKind::Blocks, "versus")?;
    let mut table = Table::new(vec![Replay::new(Setup::new(rules.clone(), SEED)); 2])?;
    let mut plans = [VecDeque::new(), VecDeque::new()];
    for step in 0..LENGTH / 50 {
        let (seat, now) = (step as usize % 2, Millis(50 * step));
        if plans[seat].is_empty() {
            let visible = table.game(seat).visible();
            let lines = Question::new(&rules, &visible, Level::Hard).answer()?;
            plans[seat].extend(
                lines
                    .iter()
                    .find_map(|line| line.moves[0].inputs(&rules, &visible))
                    .unwrap_or_default(),
            );
        }
        for Delivery { seat: to, reply } in table.handle(
            seat,
            &Request::Input(now, plans[seat].pop_front().unwrap_or(Input::HardDrop)),
        ) {
            if let Reply::Incoming(attack) = reply {
                table.handle(to, &Request::Input(now + Millis(50), attack));
            }
        }
    }
    ensure!(!table.is_over(), "the recorded match ended early");
    Ok([0, 1].map(|seat| table.replay(seat).inputs().to_vec()))
}

/// Returns how long each of the opponent's inputs took to arrive, from when it was due to be sent.
async fn play(
    mut client: Client,
    script: Arc<Script>,
    began: Arc<OnceLock<Instant>>,
    start: Instant,
) -> anyhow::Result<Vec<Duration>> {
    client
        .send([ToServer::Ready(GameKind::Blocks, Handling::default())])
        .await?;
    client
        .until(|message| matches!(message, ToClient::Game(Reply::Dealt(_))).then_some(()))
        .await?;
    let began = *began.get_or_init(|| Instant::now() + Duration::from_millis(500));
    let (due, mut times, mut owed) = (
        |at: Millis| began + Duration::from_millis(at.0),
        Vec::new(),
        0,
    );
    for (sent, &(at, input)) in script.iter().enumerate() {
        let is_attack = matches!(input, Input::Attack(_));
        loop {
            tokio::select! {
                () = tokio::time::sleep_until(due(at).into()), if !is_attack || owed > 0 => break,
                message = client.read() => match message? {
                    Some(ToClient::Game(Reply::Incoming(_))) => owed += 1,
                    Some(ToClient::Game(Reply::Rival(reply))) => {
                        if let (Reply::Moved(at, _), true) = (*reply, start.elapsed() > RAMP) {
                            times.push(due(at).elapsed());
                        }
                    }
                    _ => {}
                },
            }
        }
        owed -= u32::from(is_attack);
        let ping = (sent % 30 == 0).then_some(ToServer::Ping);
        client
            .send(
                [ToServer::Game(Request::Input(at, input))]
                    .into_iter()
                    .chain(ping),
            )
            .await?;
    }
    Ok(times)
}

pub(super) async fn run(binary: &Path, players: usize) -> anyhow::Result<()> {
    let (home, scripts) = (tempfile::tempdir()?, record()?.map(Arc::new));
    let (server, mut pairs) = (Server::start(binary, home.path())?, Vec::new());
    let (idle, _) = server.usage()?;
    for pair in 0..players / 2 {
        let mut first = Client::new(&server.address, format!("a{pair}")).await?;
        let mut second = Client::new(&server.address, format!("b{pair}")).await?;
        first
            .send([ToServer::Open {
                listed: false,
                seed: Some(SEED.into()),
            }])
            .await?;
        let code = first.until(|message| {
            if let ToClient::Room(room, _) = message {
                Some(room.code)
            } else {
                None
            }
        });
        second.send([ToServer::Join(code.await?)]).await?;
        pairs.push([first, second]);
    }
    let (start, mut games, count) = (
        Instant::now(),
        tokio::task::JoinSet::new(),
        pairs.len().max(1) as u32,
    );
    for (index, pair) in (0..).zip(pairs) {
        tokio::time::sleep_until((start + RAMP * index / count).into()).await;
        let began = Arc::new(OnceLock::new());
        pair.into_iter().zip(&scripts).for_each(|(client, script)| {
            _ = games.spawn(play(client, script.clone(), began.clone(), start))
        });
    }
    let (from, (_, before)) = (Instant::now(), server.usage()?);
    tokio::time::sleep_until(
        (start + Duration::from_millis(if players > 1 { LENGTH } else { 0 })).into(),
    )
    .await;
    let (memory, after) = server.usage()?;
    let share = (after - before).as_secs_f64() / from.elapsed().as_secs_f64();
    let times = games
        .join_all()
        .await
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?
        .concat();
    println!(
        "{players} players, input to opponent: {}",
        percentiles(times)
    );
    println!(
        "server: {:.0}% of a core, {:.1} KB a player",
        100.0 * share,
        (memory - idle) / players as f64 / 1e3
    );
    Ok(())
}
