//! One battle of 64, whose clients each run their own game and a bot.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use anyhow::{Context, bail};
use tilefall_bots::{Level, Question};
use tilefall_protocol::v2::{self, Board, RoomSettings, ToClient, ToServer};
use tilefall_rules::{Game, GameKind, Handling, Input, Millis, Replay, Rules};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use super::Times;
use super::client::Client;
use super::processes::Programs;
use crate::moves::best_route;

const SEATS: usize = 64;
const INPUT_INTERVAL: Duration = Duration::from_millis(100);
/// Whoever is still playing then gives up.
const LENGTH: Duration = Duration::from_secs(90);
/// The header of a WebSocket frame from a server has at most this many bytes, below 64 KiB.
const FRAME_BYTES: usize = 4;

/// What one client has seen.
#[derive(Default)]
struct Log {
    /// When it sent its input of each game time.
    sent: BTreeMap<Millis, Instant>,
    attacked: Vec<Instant>,
    /// What it read while all 64 were playing, and for how long that was.
    bytes: usize,
    all_played_for: Option<Duration>,
    record: Option<Box<Replay>>,
}

struct Fighter {
    client: Client,
    rules: Rules,
    game: Box<dyn Game>,
    plan: VecDeque<Input>,
    start: Instant,
    log: Log,
}

impl Fighter {
    async fn dealt(mut client: Client) -> anyhow::Result<Self> {
        let snapshot = client.wait_for(|message| match message {
            ToClient::Game(snapshot) => Some(snapshot),
            _ => None,
        });
        let Some(Board::Copy { replay }) = snapshot.await?.boards.pop() else {
            bail!("no copy of the game was dealt");
        };
        Ok(Self {
            client,
            rules: replay.setup().rules().clone(),
            game: replay.setup().start(),
            plan: VecDeque::new(),
            start: Instant::now(),
            log: Log::default(),
        })
    }

    async fn give(&mut self, input: Input) -> anyhow::Result<()> {
        let at = Millis(self.start.elapsed().as_millis() as u64);
        self.game.advance(at, &mut |_, _| {});
        self.game.input(input, &mut |_, _| {})?;
        self.log.sent.insert(at, Instant::now());
        self.client
            .send(&ToServer::Input { at, input, n: None })
            .await
    }

    fn next_input(&mut self, level: Level) -> anyhow::Result<Input> {
        if self.start.elapsed() > LENGTH {
            return Ok(Input::Resign);
        }
        if self.plan.is_empty() {
            let visible = self.game.visible();
            let lines = Question::new(&self.rules, &visible, level).answer()?;
            self.plan.extend(
                best_route(&lines, &self.rules, &visible)
                    .into_iter()
                    .flatten(),
            );
        }
        Ok(self.plan.pop_front().unwrap_or(Input::HardDrop))
    }

    async fn play(mut self, seat: usize) -> anyhow::Result<Log> {
        // With one seed and one level, all would attack at the same moment.
        let level = Level::try_from(7 + seat % 8)?;
        let mut due = self.start + INPUT_INTERVAL * seat as u32 / SEATS as u32;
        while self.log.record.is_none() {
            let text = tokio::select! {
                () = sleep_until(due), if !self.game.progress().is_over() => {
                    due += INPUT_INTERVAL;
                    let input = self.next_input(level)?;
                    self.give(input).await?;
                    continue;
                }
                text = self.client.read_text() => text?,
            };
            let heard_at = Instant::now();
            if self.log.all_played_for.is_none() {
                self.log.bytes += text.len() + FRAME_BYTES;
            }
            // Reading everyone's moves 64 times over would time this process, and not the server.
            if text.starts_with(r#"{"type":"moves""#) {
                continue;
            }
            match v2::decode(&text)
                .map_err(|unreadable| unreadable.cause)?
                .message
            {
                ToClient::Attack { input } => {
                    self.log.attacked.push(heard_at);
                    self.give(input).await?;
                }
                ToClient::Out { .. } => {
                    self.log.all_played_for.get_or_insert(self.start.elapsed());
                    self.client.send(&ToServer::Ping).await?;
                }
                ToClient::Record { replay, .. } => self.log.record = Some(replay),
                ToClient::Error(fault) | ToClient::Forfeited { fault, .. } => bail!(fault.message),
                _ => {}
            }
        }
        Ok(self.log)
    }
}

async fn fill_room(address: &str) -> anyhow::Result<Vec<Client>> {
    let mut host = Client::register(address, "0".into()).await?;
    let settings = RoomSettings {
        size: SEATS,
        ..RoomSettings::default()
    };
    let open = ToServer::Open {
        listed: false,
        seed: None,
        settings,
        challenge: None,
    };
    host.send(&open).await?;
    let code = host.wait_for(|message| match message {
        ToClient::Room { room, .. } => Some(room.code),
        _ => None,
    });
    let join = ToServer::join(code.await?);
    let mut clients = vec![host];
    for seat in 1..SEATS {
        let mut client = Client::register(address, seat.to_string()).await?;
        client.send(&join).await?;
        client.skip_to(|message| message == ToClient::Done).await?;
        clients.push(client);
    }
    Ok(clients)
}

/// The stored replay says which input made each attack that a client heard.
fn attack_times(logs: &[Log]) -> anyhow::Result<Times> {
    let record = logs[0].record.as_ref().context("there is no record")?;
    let battle = record.battle().context("it was no battle")?;
    let mut times = Vec::new();
    for (seat, log) in logs.iter().enumerate() {
        for (attack, &heard_at) in battle.attacks_on(seat).zip(&log.attacked) {
            let cause = logs[attack.from].sent.range(attack.at..).next();
            let (_, &sent_at) = cause.context("an attack has no input")?;
            times.push(heard_at - sent_at);
        }
    }
    Ok(Times::new(times))
}

pub(super) async fn run(programs: &Programs) -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let server =
        programs.start_server(&format!("sqlite:{}/server.db", home.path().display()), None)?;
    let mut clients = fill_room(&server.address).await?;
    for client in &mut clients {
        let game = Some(GameKind::Blocks);
        let handling = Handling::default();
        client.send(&ToServer::Ready { game, handling }).await?;
    }
    let mut fighters = Vec::new();
    for client in clients {
        fighters.push(Fighter::dealt(client).await?);
    }
    let start = Instant::now();
    let mut playing = JoinSet::new();
    for (seat, fighter) in fighters.into_iter().enumerate() {
        playing.spawn(async move { (seat, Fighter { start, ..fighter }.play(seat).await) });
    }
    let mut ended = playing.join_all().await;
    ended.sort_by_key(|(seat, _)| *seat);
    let logs: Vec<Log> = ended
        .into_iter()
        .map(|(_, log)| log)
        .collect::<Result<_, _>>()?;

    let time = logs[0]
        .all_played_for
        .context("nobody was knocked out")?
        .as_secs_f64();
    let rate = logs[0].bytes as f64 / time / 1000.0;
    println!(
        "a battle of {SEATS}: {rate:.1} KB a second to one client, over the {time:.0} s in which all played"
    );
    let times = attack_times(&logs)?;
    println!(
        "from an attack to its target, of {}: {times}",
        times.0.len()
    );
    Ok(())
}
