//! Many matches at once, each a replay of one real match between two bots.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::ensure;
use tilefall_bots::{Level, Question};
use tilefall_referee::online::{ToClient, ToServer};
use tilefall_referee::{Reply, Request, Table};
use tilefall_rules::{GameKind, Handling, Input, Millis, Replay, Rules, Setup};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use super::client::Client;
use super::{Server, percentiles};
use crate::moves::best_route;

const SEED: &str = "load";
const MATCH_MILLIS: u64 = 60_000;
/// The two sides take turns at this interval, which gives each ten inputs a second.
const INPUT_INTERVAL_MILLIS: u64 = 50;
/// The matches begin over this time, and inputs are timed once all have.
const RAMP: Duration = Duration::from_secs(10);
/// A match's clock starts this long after its deal.
const COUNTDOWN: Duration = Duration::from_millis(500);
/// A client pings once in this many inputs, so that its link can forget what it has sent.
const INPUTS_PER_PING: usize = 30;

/// Plays the match that all the clients will repeat, and returns each side's replay.
fn record_match() -> anyhow::Result<[Replay; 2]> {
    let rules = Rules::standard(GameKind::Blocks, "versus")?;
    let replay = Replay::new(Setup::new(rules.clone(), SEED));
    let mut table = Table::new(vec![replay; 2])?;
    let mut plans = [VecDeque::new(), VecDeque::new()];
    for step in 0..MATCH_MILLIS / INPUT_INTERVAL_MILLIS {
        let seat = step as usize % 2;
        let now = Millis(step * INPUT_INTERVAL_MILLIS);
        let plan = &mut plans[seat];
        if plan.is_empty() {
            let visible = table.game(seat).visible();
            let lines = Question::new(&rules, &visible, Level::HARD).answer()?;
            if let Some(route) = best_route(&lines, &rules, &visible) {
                plan.extend(route);
            }
        }
        let input = plan.pop_front().unwrap_or(Input::HardDrop);
        for delivery in table.handle(seat, &Request::Input(now, input)) {
            if let Reply::Incoming(attack) = delivery.reply {
                let receivers_turn = now + Millis(INPUT_INTERVAL_MILLIS);
                table.handle(delivery.seat, &Request::Input(receivers_turn, attack));
            }
        }
    }
    ensure!(!table.is_over(), "the recorded match ended early");
    Ok([0, 1].map(|seat| table.replay(seat).clone()))
}

/// One side of one match.
struct Side {
    client: Client,
    script: Arc<Replay>,
    /// When the match's clock starts. Whichever side is dealt first sets it for both.
    match_start: Arc<OnceLock<Instant>>,
    ramp_end: Instant,
}

impl Side {
    /// Returns how long each of the opponent's inputs took to arrive, from when it was due to be sent.
    async fn play(mut self) -> anyhow::Result<Vec<Duration>> {
        let client = &mut self.client;
        client
            .send(ToServer::Ready(GameKind::Blocks, Handling::default()))
            .await?;
        client
            .skip_to(|message| matches!(message, ToClient::Game(Reply::Dealt(_))))
            .await?;
        let match_start = *self.match_start.get_or_init(|| Instant::now() + COUNTDOWN);
        let due = |at: Millis| match_start + Duration::from_millis(at.0);

        let mut latencies = Vec::new();
        let mut attacks_waiting = 0;
        for (index, &(at, input)) in self.script.inputs().iter().enumerate() {
            let is_attack = matches!(input, Input::Attack(_));
            loop {
                // An attack may be timestamped only once the server has delivered it.
                let may_send = !is_attack || attacks_waiting > 0;
                let message = tokio::select! {
                    () = sleep_until(due(at)), if may_send => break,
                    message = client.read() => message?,
                };
                match message {
                    Some(ToClient::Game(Reply::Incoming(_))) => attacks_waiting += 1,
                    Some(ToClient::Game(Reply::Rival(reply))) => {
                        if let Reply::Moved(moved_at, _) = *reply
                            && Instant::now() > self.ramp_end
                        {
                            latencies.push(due(moved_at).elapsed());
                        }
                    }
                    _ => {}
                }
            }
            if is_attack {
                attacks_waiting -= 1;
            }
            client.queue(ToServer::Game(Request::Input(at, input)));
            if index % INPUTS_PER_PING == 0 {
                client.queue(ToServer::Ping);
            }
            client.flush().await?;
        }
        Ok(latencies)
    }
}

/// Seats two new players in a new room.
async fn fill_room(address: &str, number: usize) -> anyhow::Result<[Client; 2]> {
    let mut first = Client::register(address, format!("a{number}")).await?;
    let mut second = Client::register(address, format!("b{number}")).await?;
    let open = ToServer::Open {
        listed: false,
        seed: Some(SEED.into()),
    };
    first.send(open).await?;
    let code = first
        .wait_for(|message| match message {
            ToClient::Room(room, _) => Some(room.code),
            _ => None,
        })
        .await?;
    second.send(ToServer::Join(code)).await?;
    Ok([first, second])
}

pub(super) async fn run(binary: &Path, players: usize) -> anyhow::Result<()> {
    let scripts = record_match()?.map(Arc::new);
    let home = tempfile::tempdir()?;
    let server = Server::start(binary, home.path())?;
    let idle = server.usage()?;
    let mut rooms = Vec::new();
    for number in 0..players / 2 {
        rooms.push(fill_room(&server.address, number).await?);
    }

    let start = Instant::now();
    let room_count = rooms.len() as u32;
    let mut sides = JoinSet::new();
    for (index, clients) in (0..).zip(rooms) {
        sleep_until(start + RAMP * index / room_count).await;
        let match_start = Arc::new(OnceLock::new());
        for (client, script) in clients.into_iter().zip(&scripts) {
            let side = Side {
                client,
                script: script.clone(),
                match_start: match_start.clone(),
                ramp_end: start + RAMP,
            };
            sides.spawn(side.play());
        }
    }

    // The server is measured while every match is running: from the last start to the first end.
    let measured_from = Instant::now();
    let before = server.usage()?;
    if room_count > 0 {
        sleep_until(start + Duration::from_millis(MATCH_MILLIS)).await;
    }
    let after = server.usage()?;
    let core_share = (after.cpu - before.cpu).div_duration_f64(measured_from.elapsed());
    let bytes_per_player = (after.resident_bytes - idle.resident_bytes) / players as f64;

    let mut latencies = Vec::new();
    for side in sides.join_all().await {
        latencies.extend(side?);
    }
    println!(
        "{players} players, input to opponent: {}",
        percentiles(latencies)
    );
    println!(
        "server: {:.0}% of a core, {:.1} KB a player",
        100.0 * core_share,
        bytes_per_player / 1e3
    );
    Ok(())
}
