//! The same matches on the bare relay, on one server and on three.

use std::time::Duration;

use super::matches::{self, MATCH_MILLIS, Measurement, Script, Site};
use super::processes::{Programs, Services};

const WHOLE_MATCH: Duration = Duration::from_millis(MATCH_MILLIS);
const TRIAL: Duration = Duration::from_secs(18);
/// The relay and the server take turns so often, as a machine's speed wanders.
const ROUNDS: usize = 5;
const P99_LIMIT_MS: f64 = 50.0;
/// The search for the most players begins at this, and ends within a twentieth.
const FIRST_TRIAL: usize = 2000;

#[derive(Clone, Copy, Debug)]
enum Subject {
    Relay,
    Server,
}

async fn measure(
    subject: Subject,
    programs: &Programs,
    script: &Script,
    players: usize,
    time: Duration,
) -> anyhow::Result<Measurement> {
    let home = tempfile::tempdir()?;
    let server = match subject {
        Subject::Relay => programs.start_relay()?,
        Subject::Server => {
            programs.start_server(&home.path().join("server.db").to_string_lossy(), None)?
        }
    };
    let site = Site {
        servers: &[server],
        is_bare_relay: matches!(subject, Subject::Relay),
        services: &[],
    };
    let measured = matches::run(&site, script, players, time).await?;
    println!(
        "{subject:?}, {players} players: {}; {:.1} µs of CPU an input; {:.1} KB a player",
        measured.latencies,
        measured.cpu_micros_per_input,
        measured.bytes_per_player / 1e3
    );
    Ok(measured)
}

pub(super) async fn cost(
    programs: &Programs,
    script: &Script,
    players: usize,
) -> anyhow::Result<()> {
    let mut ratios = Vec::new();
    for _ in 0..ROUNDS {
        let relay = measure(Subject::Relay, programs, script, players, TRIAL).await?;
        let server = measure(Subject::Server, programs, script, players, TRIAL).await?;
        ratios.push(server.cpu_micros_per_input / relay.cpu_micros_per_input);
    }
    ratios.sort_by(f64::total_cmp);
    let median = ratios[ROUNDS / 2];
    println!("CPU for each input: {median:.2}x the relay's, the median of {ratios:.2?}");
    Ok(())
}

async fn most_players(subject: Subject, programs: &Programs, script: &Script) -> usize {
    let mut held = 0;
    let mut too_many: Option<usize> = None;
    loop {
        let players = match too_many {
            None => FIRST_TRIAL.max(held * 2),
            Some(too_many) if too_many - held <= (too_many / 20).max(2) => return held,
            Some(too_many) => (held + too_many) / 2,
        };
        match measure(subject, programs, script, players, TRIAL).await {
            Ok(measured) if measured.latencies.millis_at(99) < P99_LIMIT_MS => held = players,
            Ok(_) => too_many = Some(players),
            Err(error) => {
                println!("{subject:?}, {players} players: {error}");
                too_many = Some(players);
            }
        }
    }
}

pub(super) async fn capacity(programs: &Programs, script: &Script) {
    let relay = most_players(Subject::Relay, programs, script).await;
    let server = most_players(Subject::Server, programs, script).await;
    let share = 100.0 * server as f64 / relay as f64;
    println!("players held: {server}, which is {share:.0}% of the relay's {relay}");
}

pub(super) async fn cluster(
    programs: &Programs,
    services: &Services,
    script: &Script,
    players: usize,
) -> anyhow::Result<()> {
    let one = measure(Subject::Server, programs, script, players, WHOLE_MATCH).await?;
    let database = services.new_database().await?;
    let mut servers = Vec::new();
    for _ in 0..3 {
        servers.push(programs.start_server(&database, Some(&services.nats))?);
    }
    let site = Site {
        servers: &servers,
        is_bare_relay: false,
        services: &services.pids,
    };
    let three = matches::run(&site, script, players, WHOLE_MATCH).await?;
    let ratio = three.cpu_micros_per_input / one.cpu_micros_per_input;
    println!(
        "three servers, PostgreSQL and NATS: {}; {:.1} µs of CPU an input, {ratio:.2}x one server's",
        three.latencies, three.cpu_micros_per_input
    );
    Ok(())
}
