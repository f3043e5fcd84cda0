//! Several servers on PostgreSQL and NATS.

use std::collections::BTreeSet;
use std::thread;
use std::time::Instant;

use rustix::process::Signal;
use serde_json::json;

use super::client::{Client, Match, board, ranked};
use super::host::Host;
use super::services::{Cable, nats, new_postgres_database};
use crate::desktop::until;
use crate::formats::{home_with, v1};
use crate::{assert_contains, run};

fn start(database: &str, bus: &str) -> Host {
    let flags = format!("--listen 127.0.0.1:0 --bus {bus}");
    Host::start_on(database.into(), tempfile::tempdir().unwrap(), &flags)
}

fn two_servers() -> [Host; 2] {
    let database = new_postgres_database();
    [0, 1].map(|_| start(&database, &nats()))
}

/// Ana's room is on the first server, and Bo comes to it through the second.
fn match_across(servers: &[Host; 2]) -> (Match, [String; 2]) {
    let tokens = ["Ana", "Bo"].map(|name| servers[0].register(name));
    let [ana, bo] = [0, 1].map(|seat| Client::signed_in(&servers[seat], &tokens[seat]));
    (Match::between(ana, bo), tokens)
}

#[test]
#[ignore = "it needs PostgreSQL and NATS"]
fn players_on_different_servers_find_each_other_and_play() {
    let servers = two_servers();
    let (
        Match {
            players: [mut ana, mut bo],
            code,
            ..
        },
        _,
    ) = match_across(&servers);
    until(|| bo.ask(json!({"type": "rooms"}))["rooms"][0]["code"] == code);
    bo.input(10, "hard");
    assert_eq!(ana.hears("moved")["input"], "hard");
    let id = ana.lose_to(&mut bo);
    assert_eq!(servers[1].replay(&id).verify().unwrap().winner(), Some(1));
}

#[test]
#[ignore = "it needs PostgreSQL and NATS"]
fn a_snapshot_that_is_larger_than_a_message_of_the_bus_gets_through() {
    const INPUTS: usize = 79_000;
    let database = new_postgres_database();
    let servers = [0, 1].map(|_| start(&database, &format!("{} --message-rate 100000", nats())));
    let token = servers[0].register("Ana");
    let mut ana = Client::signed_in(&servers[0], &token);
    let game_id = ana.does(ranked("blocks", "marathon")).hears("game")["game_id"].clone();
    let resume = json!({"type": "resume", "game_id": game_id});
    let dealt_at = Instant::now();
    for number in 1..=INPUTS {
        ana.input(dealt_at.elapsed().as_millis() as u64, "wall-right");
        if number % 4000 == 0 {
            ana.does(resume.clone()).hears("game");
        }
    }
    ana.does(resume.clone());
    let snapshot = Client::returning(&servers[1], &token, &resume).hears("game");
    assert!(snapshot.to_string().len() > 1 << 20);
    assert_eq!(board(&snapshot, 0).inputs().len(), INPUTS);
}

#[test]
#[ignore = "it needs PostgreSQL and NATS"]
fn a_killed_server_loses_nothing_acknowledged_and_its_player_gets_the_attempt_back() {
    let [mut first, second] = two_servers();
    let token = first.register("Ana");
    let mut ana = Client::signed_in(&first, &token);
    let counted = ana
        .does(ranked("blocks", "marathon"))
        .input(0, "resign")
        .hears("counted");
    ana.hears("game");
    let game_id = ana.does(ranked("blocks", "daily")).hears("game")["game_id"].clone();
    first.process.signal(Signal::KILL);

    let mut ana = Client::returning(
        &second,
        &token,
        &json!({"type": "resume", "game_id": game_id}),
    );
    assert_eq!(ana.hears("voided")["code"], "attempt_given_back");
    ana.does(ranked("blocks", "daily"));
    assert_eq!(
        second.entries("blocks/marathon")[0]["replay"],
        counted["game_id"]
    );
}

#[test]
#[ignore = "it needs PostgreSQL and NATS"]
fn a_rolling_restart_voids_no_game() {
    let mut servers = two_servers();
    let (mut played, tokens) = match_across(&servers);
    let cy = servers[0].register("Cy");
    let dealt = Client::signed_in(&servers[0], &cy)
        .does(ranked("chains", "daily"))
        .hears("game");
    let resume = json!({"type": "resume", "game_id": dealt["game_id"]});

    for (stopping, other) in [(0, 1), (1, 0)] {
        played.players[0].input(10, "left");
        played.players[1].hears("moved");
        assert!(servers[stopping].process.end());
        played.players = tokens
            .each_ref()
            .map(|token| Client::returning(&servers[other], token, &played.way_back()));
        Client::returning(&servers[other], &cy, &resume).hears("game");
        servers[stopping] = start(&servers[other].database, &nats());
    }
    let [mut ana, mut bo] = played.players;
    assert_eq!(board(&bo.hears("game"), 0).inputs().len(), 2);
    assert_eq!(ana.lose_to(&mut bo), played.game_id);
    Client::returning(&servers[1], &cy, &resume)
        .input(10, "resign")
        .hears("counted");
}

/// Has each of many players ask both servers at once, and checks that each is dealt one game.
fn race_for_the_daily_game(servers: &[Host; 2]) {
    for number in 0..20 {
        let token = servers[0].register(&format!("racer {number}"));
        let mut clients = servers
            .each_ref()
            .map(|server| Client::signed_in(server, &token));
        let dealt = |client: &mut Client| {
            let is_granted = client.ask(ranked("blocks", "daily"))["type"] == "done";
            is_granted.then(|| client.hears("game")["game_id"].to_string())
        };
        let games: BTreeSet<String> = thread::scope(|scope| {
            let racers = clients
                .each_mut()
                .map(|client| scope.spawn(move || dealt(client)));
            racers
                .into_iter()
                .filter_map(|racer| racer.join().unwrap())
                .collect()
        });
        assert_eq!(games.len(), 1, "{games:?}");
    }
}

#[test]
#[ignore = "it needs PostgreSQL and NATS"]
fn two_servers_never_give_two_daily_attempts() {
    race_for_the_daily_game(&two_servers());
}

#[test]
#[ignore = "it needs PostgreSQL"]
fn two_servers_that_have_no_bus_never_give_two_daily_attempts() {
    let database = new_postgres_database();
    let alone = |_| {
        Host::start_on(
            database.clone(),
            tempfile::tempdir().unwrap(),
            "--listen 127.0.0.1:0",
        )
    };
    race_for_the_daily_game(&[0, 1].map(alone));
}

#[test]
#[ignore = "it needs PostgreSQL and NATS"]
fn a_match_that_ends_while_the_database_is_away_is_stored_when_it_is_back() {
    let cable = Cable::to(&new_postgres_database());
    let servers = [0, 1].map(|_| start(&cable.url, &nats()));
    let (
        Match {
            players: [mut ana, mut bo],
            game_id,
            ..
        },
        _,
    ) = match_across(&servers);
    cable.cut();
    ana.input(10, "resign");
    bo.hears("out");
    bo.input(20, "left").hears("ended");
    assert_eq!(servers[0].get("/readyz").status, 503);

    cable.mend();
    assert_eq!(bo.hears("counted")["game_id"], game_id);
    until(|| {
        servers
            .iter()
            .all(|server| server.get("/readyz").status == 200)
    });
}

#[test]
#[ignore = "it needs PostgreSQL and NATS"]
fn a_match_goes_on_when_the_bus_is_back() {
    let cable = Cable::to(&nats());
    let database = new_postgres_database();
    let servers = [0, 1].map(|_| start(&database, &cable.url));
    let (mut played, tokens) = match_across(&servers);
    cable.cut();
    played.players[0].input(10, "hard");
    let farewell = played.players[1].hears("error");
    assert_eq!(farewell["is_temporary"], true);

    cable.mend();
    let mut bo = Client::returning(&servers[1], &tokens[1], &played.way_back());
    assert_eq!(board(&bo.hears("game"), 0).inputs().len(), 1);
    assert_eq!(played.players[0].lose_to(&mut bo), played.game_id);
}

#[test]
#[ignore = "it needs PostgreSQL and NATS"]
fn a_released_file_is_copied_to_postgresql_once_and_is_left_as_it_was() {
    let home = home_with(&["server.db"]);
    let database = new_postgres_database();
    let copy = || run(home.path(), &["admin", "copy", "--to", &database]);
    copy().succeeded();
    let bytes = |folder: &std::path::Path| std::fs::read(folder.join("server.db")).unwrap();
    assert!(bytes(home.path()) == bytes(&v1()));
    assert_eq!(
        start(&database, &nats()).entries("blocks/marathon")[0]["name"],
        "Ana"
    );
    assert_contains(&copy().stderr, "has players already");
}
