//! Many matches at once, each a replay of one real match between two bots.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{bail, ensure};
use serde::Deserialize;
use tilefall_bots::{Level, Question};
use tilefall_protocol::v2::{self, RoomSettings, ToClient, ToServer};
use tilefall_referee::{Reply, Request, Table};
use tilefall_rules::{GameKind, Handling, Input, Millis, Replay, Rules, Setup};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::Utf8Bytes;

use super::Times;
use super::client::Client;
use super::processes::{Server, Usage};
use crate::moves::best_route;

const SEED: &str = "load";
pub(super) const MATCH_MILLIS: u64 = 60_000;
/// The two sides take turns at this interval, which gives each ten inputs a second.
const INPUT_INTERVAL_MILLIS: u64 = 50;
/// The matches begin over this time, and everything is measured once all have.
const RAMP: Duration = Duration::from_secs(5);
/// A match's clock starts this long after its deal.
const COUNTDOWN: Duration = Duration::from_millis(500);
/// A client pings once in this many inputs, as ours do.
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

/// An input, as the text that is sent.
struct Line {
    at: Millis,
    is_attack: bool,
    text: Utf8Bytes,
}

/// What each side of every match sends.
pub(super) struct Script([Arc<[Line]>; 2]);

impl Script {
    pub(super) fn record() -> anyhow::Result<Self> {
        let line = |(n, &(at, input)): (usize, &(Millis, Input))| Line {
            at,
            is_attack: input.is_attack(),
            text: v2::encode(
                None,
                &ToServer::Input {
                    at,
                    input,
                    n: Some(n),
                },
            )
            .into(),
        };
        let lines = |replay: Replay| replay.inputs().iter().enumerate().map(line).collect();
        Ok(Self(record_match()?.map(lines)))
    }
}

/// As much of a message as a side needs. Reading it costs the same from a server as from the relay.
#[derive(Deserialize)]
struct Heard<'a> {
    r#type: &'a str,
    at: Option<Millis>,
}

/// One side of one match.
struct Side {
    client: Client,
    lines: Arc<[Line]>,
    /// The bare relay deals no match, and sends no attack to wait for.
    has_referee: bool,
    /// When the match's clock starts. Whichever side is dealt first sets it for both.
    match_start: Arc<OnceLock<Instant>>,
    measured: std::ops::Range<Instant>,
}

impl Side {
    /// Returns how long each of the opponent's inputs took to arrive, from when it was due to be sent.
    async fn play(&mut self) -> anyhow::Result<Vec<Duration>> {
        let client = &mut self.client;
        if self.has_referee {
            let game = Some(GameKind::Blocks);
            let handling = Handling::default();
            client.send(&ToServer::Ready { game, handling }).await?;
            client
                .skip_to(|message| matches!(message, ToClient::Game(_)))
                .await?;
        }
        let match_start = *self.match_start.get_or_init(|| Instant::now() + COUNTDOWN);
        let due = |at: Millis| match_start + Duration::from_millis(at.0);

        let mut latencies = Vec::new();
        let mut attacks_waiting = 0;
        let lines = self
            .lines
            .iter()
            .take_while(|line| due(line.at) < self.measured.end);
        for (index, line) in lines.enumerate() {
            let takes_attack = line.is_attack && self.has_referee;
            loop {
                // An attack may be timestamped only once the server has delivered it.
                let may_send = !takes_attack || attacks_waiting > 0;
                let text = tokio::select! {
                    () = sleep_until(due(line.at)), if may_send => break,
                    text = client.read_text() => text?,
                };
                let heard: Heard = serde_json::from_str(&text)?;
                match (heard.r#type, heard.at) {
                    ("attack", _) => attacks_waiting += 1,
                    ("moved" | "input", Some(at)) if self.measured.contains(&due(at)) => {
                        latencies.push(due(at).elapsed());
                    }
                    ("error" | "ended", _) => bail!("{text}"),
                    _ => {}
                }
            }
            attacks_waiting -= usize::from(takes_attack);
            client.send_text(line.text.clone()).await?;
            if index % INPUTS_PER_PING == 0 {
                client.send(&ToServer::Ping).await?;
            }
        }
        Ok(latencies)
    }
}

/// What the players connect to.
pub(super) struct Site<'a> {
    pub(super) servers: &'a [Server],
    pub(super) is_bare_relay: bool,
    /// Any other processes whose work is counted.
    pub(super) services: &'a [u32],
}

impl Site<'_> {
    /// Seats two new players in a new room. Of several servers, every pairing is as common.
    async fn fill_room(&self, number: usize) -> anyhow::Result<[Client; 2]> {
        let count = self.servers.len();
        let [near, far] =
            [number, number / count].map(|index| &self.servers[index % count].address);
        if self.is_bare_relay {
            let path = number.to_string();
            return Ok([
                Client::connect(near, &path).await?,
                Client::connect(far, &path).await?,
            ]);
        }
        let mut first = Client::register(near, format!("a{number}")).await?;
        let mut second = Client::register(far, format!("b{number}")).await?;
        let seed = Some(SEED.into());
        first
            .send(&ToServer::Open {
                listed: false,
                seed,
                settings: RoomSettings::default(),
                challenge: None,
            })
            .await?;
        let code = first
            .wait_for(|message| match message {
                ToClient::Room { room, .. } => Some(room.code),
                _ => None,
            })
            .await?;
        second.send(&ToServer::join(code)).await?;
        Ok([first, second])
    }

    fn usage(&self) -> anyhow::Result<Usage> {
        let pids = self.servers.iter().map(Server::pid);
        Usage::of(&Vec::from_iter(pids.chain(self.services.iter().copied())))
    }
}

pub(super) struct Measurement {
    pub(super) latencies: Times,
    pub(super) cpu_micros_per_input: f64,
    pub(super) bytes_per_player: f64,
}

/// Has so many players play for a time.
pub(super) async fn run(
    site: &Site<'_>,
    script: &Script,
    players: usize,
    time: Duration,
) -> anyhow::Result<Measurement> {
    ensure!(players >= 2, "a match has two players");
    let idle = site.usage()?;
    let mut rooms = Vec::new();
    for number in 0..players / 2 {
        rooms.push(site.fill_room(number).await?);
    }

    let start = Instant::now();
    let measured = start + RAMP + COUNTDOWN..start + time;
    let room_count = rooms.len() as u32;
    let mut sides = JoinSet::new();
    for (index, clients) in (0..).zip(rooms) {
        sleep_until(start + RAMP * index / room_count).await;
        let match_start = Arc::new(OnceLock::new());
        for (client, lines) in clients.into_iter().zip(&script.0) {
            let mut side = Side {
                client,
                lines: lines.clone(),
                has_referee: !site.is_bare_relay,
                match_start: match_start.clone(),
                measured: measured.clone(),
            };
            // The side is kept until all have ended, so that none leaves while it is measured.
            sides.spawn(async move { (side.play().await, side) });
        }
    }

    sleep_until(measured.start).await;
    let before = site.usage()?;
    sleep_until(measured.end).await;
    let after = site.usage()?;
    let mut latencies = Vec::new();
    for (played, _side) in sides.join_all().await {
        latencies.extend(played?);
    }
    Ok(Measurement {
        cpu_micros_per_input: (after.cpu - before.cpu).as_secs_f64() * 1e6 / latencies.len() as f64,
        bytes_per_player: (after.resident_bytes - idle.resident_bytes) / players as f64,
        latencies: Times::new(latencies),
    })
}
