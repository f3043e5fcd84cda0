//! Each limit in docs/hosting.md lets through what is within it, and has a refusal that names it.
//!
//! The limit of 80,000 inputs is tested in the server's crate, which can hold the clock still.

use std::io::{Read, Write};

use serde_json::json;
use tilefall_protocol::v1::{Received, ToClient, ToServer};
use tilefall_rules::GameKind;

use super::client::{Client as NewClient, Match};
use super::host::{Host, Response};
use super::v1_client::Client;
use crate::{assert_contains, run_line};

const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;
const LEADERBOARD: &str = "GET /api/v1/leaderboards/blocks/sprint";

/// A valid replay in which a piece is turned so many times.
fn replay_of_turns(turns: usize) -> String {
    let inputs = vec![json!([0, "cw"]); turns];
    json!({"version": 1, "game": "blocks", "mode": "practice", "seed": 1, "inputs": inputs})
        .to_string()
}

/// One of these fits in a MiB when it is stored, and two do not.
fn replay_of_over_half_a_mib() -> String {
    replay_of_turns(70_000)
}

/// A short replay, padded with spaces to a size.
fn replay_of_size(bytes: usize) -> String {
    let replay = replay_of_turns(1);
    let padding = " ".repeat(bytes - replay.len());
    replay + &padding
}

#[track_caller]
fn greeting_refusal(host: &Host) -> String {
    match host.stranger().greet() {
        Received::Refused(why) => why,
        other => panic!("the client was let in: {other:?}"),
    }
}

#[test]
fn each_limit_that_a_host_can_set_is_tested_here() {
    let home = tempfile::tempdir().unwrap();
    let help = run_line(home.path(), "serve -h").succeeded().stdout;
    let (_, limits) = help.split_once("Limits:").unwrap();
    let words = limits.split_whitespace();
    let flags: Vec<&str> = words.filter(|word| word.starts_with("--")).collect();
    assert!(!flags.is_empty());
    for flag in flags {
        let is_tested = include_str!("limits.rs").contains(&format!("Host::start(\"{flag}"));
        assert!(is_tested, "no test here starts a server with {flag}");
    }
}

#[test]
fn connections_are_limited() {
    let host = Host::start("--max-connections 2");
    let _first = host.guest();
    let second = host.guest();
    host.get("/healthz")
        .assert_error(503, "limit of 2 connections");
    second.drop_connection();
    // The refused connection is counted too, until the server has finished closing it.
    crate::desktop::until(|| host.get("/healthz").status == 200);
}

#[test]
fn a_session_that_waits_to_be_resumed_counts_as_a_connection() {
    let host = Host::start("--max-connections 1");
    let mut client = host.guest();
    client
        .send(ToServer::Register("Ana".into()))
        .open_room(None)
        .room();
    client.drop_connection();
    assert_contains(&greeting_refusal(&host), "limit of 1 connections");
}

#[test]
fn websockets_from_one_address_are_limited() {
    let host = Host::start("--max-per-address 2");
    let _within = [host.guest(), host.guest()];
    assert_contains(
        &greeting_refusal(&host),
        "limit of 2 connections from one address",
    );
}

#[test]
fn rooms_are_limited() {
    let host = Host::start("--max-rooms 1");
    let mut ana = host.player("Ana");
    let mut bo = host.player("Bo");
    ana.open_room(None).room();
    assert_contains(&bo.open_room(None).refusal(), "limit of 1 rooms");
    ana.send(ToServer::Leave).sync();
    bo.open_room(None).room();
}

#[test]
fn spectators_in_a_room_are_limited() {
    let host = Host::start("--max-watchers 1");
    let mut ana = host.player("Ana");
    let code = ana.open_room(None).room().code;
    let join = || ToServer::Join(code.clone());
    // Someone without a name can only watch.
    let mut spectator = host.guest();
    assert_eq!(spectator.send(join()).room().watchers, 1);
    assert_contains(
        &host.guest().send(join()).refusal(),
        "limit of 1 spectators",
    );
}

/// At a rate of 1, a burst is ten requests. One more is allowed for each second that this takes.
fn request_until_refused(host: &Host, headers: &[&str]) -> Response {
    for _ in 0..10 {
        assert_eq!(host.http(LEADERBOARD, headers, "").status, 200);
    }
    let mut responses = (0..30).map(|_| host.http(LEADERBOARD, headers, ""));
    let refusal = responses.find(|response| response.status != 200);
    refusal.expect("no request was refused")
}

#[test]
fn requests_are_limited_after_a_burst_of_ten_seconds() {
    let host = Host::start("--request-rate 1");
    request_until_refused(&host, &[]).assert_error(429, "limit of 1 requests a second");
}

#[test]
fn a_new_name_counts_as_five_requests_on_a_websocket_too() {
    let host = Host::start("--request-rate 1");
    host.register("Ana");
    let mut guest = host.guest();
    // The first name and the socket have used six of the ten requests in a burst.
    let why = guest.send(ToServer::Register("Bo".into())).refusal();
    assert_contains(&why, "limit of 1 requests a second");
}

#[test]
fn behind_a_proxy_each_forwarded_address_has_its_own_rate() {
    let host = Host::start("--behind-proxy --request-rate 1");
    // All the clients claim the same first address, and the proxy adds the true one.
    for address in ["192.0.2.1", "192.0.2.2:5555", "[2001:db8::1]:5555"] {
        let header = format!("X-Forwarded-For: 192.0.2.9, {address}");
        assert_eq!(request_until_refused(&host, &[&header]).status, 429);
    }
}

#[test]
fn without_a_proxy_a_forwarded_address_is_ignored() {
    let host = Host::start("--request-rate 1");
    let is_refused = (0..40).any(|number| {
        let header = format!("X-Forwarded-For: 192.0.2.{number}");
        host.http(LEADERBOARD, &[&header], "").status == 429
    });
    assert!(is_refused);
}

#[test]
fn messages_are_limited_after_a_burst_of_ten_seconds() {
    let host = Host::start("--message-rate 5");
    let mut client = host.guest();
    for _ in 0..50 {
        client.sync();
    }
    for _ in 0..200 {
        client.link.send(ToServer::Ping);
    }
    client.flush();
    assert_contains(&client.close_reason(), "limit of 5 messages a second");
}

#[test]
fn each_kib_of_a_message_counts_as_another_message() {
    let host = Host::start("--message-rate 5");
    let mut client = host.guest();
    client.send(ToServer::Fetch("x".repeat(50 * KIB)));
    assert_contains(&client.close_reason(), "limit of 5 messages a second");
}

#[test]
fn uploads_at_once_are_limited() {
    let host = Host::start("--max-uploads 1");
    let replay = replay_of_turns(1);
    let mut ana = host.player("Ana");
    let mut bo = host.player("Bo");
    ana.send(ToServer::Share(replay.clone(), false)).sync();
    let why = bo.send(ToServer::Share(replay.clone(), true)).refusal();
    assert_contains(&why, "limit of uploads at once");
    let token = host.register("Cy");
    host.upload(&token, "")
        .assert_error(429, "limit of uploads at once");

    ana.send(ToServer::Share(String::new(), true)).sync();
    assert_eq!(host.upload(&token, &replay).status, 201);
}

#[test]
fn the_server_s_storage_is_limited() {
    let host = Host::start("--max-storage-mb 1");
    let replay = replay_of_over_half_a_mib();
    assert_eq!(host.upload(&host.register("Ana"), &replay).status, 201);
    let refused = host.upload(&host.register("Bo"), &replay);
    refused.assert_error(507, "the server has reached its storage limit of 1 MiB");
}

#[test]
fn each_player_s_storage_is_limited() {
    let host = Host::start("--max-player-storage-mb 1");
    let replay = replay_of_over_half_a_mib();
    let ana = host.register("Ana");
    assert_eq!(host.upload(&ana, &replay).status, 201);
    let refused = host.upload(&ana, &replay);
    refused.assert_error(413, "your replays have reached the storage limit of 1 MiB");
    assert_eq!(host.upload(&host.register("Bo"), &replay).status, 201);
}

#[test]
fn a_replay_over_http_is_at_most_4_mib() {
    let host = Host::start("");
    let token = host.register("Ana");
    assert_eq!(host.upload(&token, &replay_of_size(4 * MIB)).status, 201);
    let refused = host.upload(&token, &replay_of_size(4 * MIB + 1));
    refused.assert_error(413, "limit of 4 MiB");
}

/// Uploads an ASCII text in parts, and returns the server's answer.
fn share_in_parts(client: &mut Client, text: &str) -> ToClient {
    let mut parts = text.as_bytes().chunks(32 * KIB).peekable();
    while let Some(part) = parts.next() {
        let part = String::from_utf8(part.into()).unwrap();
        client.send(ToServer::Share(part, parts.peek().is_none()));
    }
    client.next_message()
}

#[test]
fn a_replay_over_a_websocket_is_at_most_4_mib() {
    let host = Host::start("");
    let mut client = host.player("Ana");
    client.sync();
    let answer = share_in_parts(&mut client, &replay_of_size(4 * MIB));
    assert!(matches!(answer, ToClient::Shared(_)), "{answer:?}");
    match share_in_parts(&mut client, &replay_of_size(4 * MIB + 1)) {
        ToClient::Error(why) => assert_contains(&why, "limit of 4 MiB"),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_message_is_at_most_64_kib() {
    let host = Host::start("");
    let mut client = host.guest();
    let why = client.send(ToServer::Fetch("x".repeat(63 * KIB))).refusal();
    assert_contains(&why, "no such replay");
    client.send(ToServer::Fetch("x".repeat(64 * KIB)));
    assert_contains(&client.close_reason(), "limit of 64 KiB");
}

#[test]
fn a_name_is_at_most_24_characters() {
    let host = Host::start("");
    assert_eq!(host.try_register(&"ぷ".repeat(24)).status, 201);
    let refused = host.try_register(&"ぷ".repeat(25));
    refused.assert_error(400, "limit of 1 to 24 characters");
}

#[test]
fn a_page_is_at_most_200_entries() {
    let host = Host::start("");
    let page = |size: u32| host.http(&format!("{LEADERBOARD}?limit={size}"), &[], "");
    assert_eq!(page(200).status, 200);
    page(201).assert_error(400, "limit of 1 to 200 entries");
}

#[test]
fn a_stopping_server_waits_only_so_long_and_then_gives_the_attempt_back() {
    let host = Host::start("--drain-seconds 1");
    let token = host.register("Ana");
    let mut client = host.client(&token);
    client.enter(GameKind::Blocks, "daily").dealt_copy();
    let host = host.restart();
    host.client(&token)
        .enter(GameKind::Blocks, "daily")
        .dealt_copy();
}

#[test]
fn one_player_s_stalled_uploads_leave_room_for_others() {
    let host = Host::start("");
    let replay = replay_of_turns(1);
    let token = host.register("Ana");
    let mut stalled = Vec::new();
    for _ in 0..32 {
        let mut client = host.client(&token);
        client.send(ToServer::Share(replay.clone(), false)).sync();
        stalled.push(client);
    }
    host.upload(&token, &replay)
        .assert_error(429, "limit of uploads");
    assert_eq!(host.upload(&host.register("Bo"), &replay).status, 201);
}

#[test]
fn an_upload_has_at_most_10_000_more_locks_than_inputs() {
    // A bar as wide as the well clears its row, so this game locks a piece in every millisecond.
    let plays_itself = |end_ms: u64| {
        let bar = json!({"name": "I", "turns": [["####"]]});
        let rules = json!({"width": 4, "row_us": [1], "lock_delay_ms": 1, "pieces": [bar]});
        json!({"version": 1, "game": "blocks", "mode": "endless", "seed": 1, "inputs": [], "rules": rules, "end_ms": end_ms}).to_string()
    };
    let host = Host::start("");
    let token = host.register("Ana");
    host.upload(&token, &plays_itself(5000)).json(201);
    host.upload(&token, &plays_itself(600_000_000))
        .assert_error(413, "limit of 10000 more locks");
}

#[test]
fn clients_that_do_not_read_hold_up_only_their_own_address_and_only_for_a_while() {
    let host = Host::start("--behind-proxy");
    let id = host
        .upload(&host.register("Ana"), &replay_of_turns(300_000))
        .json(201)["id"]
        .clone();
    let line = format!("GET /api/v1/replays/{}", id.as_str().unwrap());
    let ask = || {
        let mut stream = host.connect();
        write!(
            stream,
            "{line} HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n"
        )
        .unwrap();
        stream
    };
    let _served = [0; 4].map(|_| {
        let mut stream = ask();
        stream.read_exact(&mut [0]).unwrap();
        stream
    });
    let mut waiting = ask();
    assert_eq!(
        host.http(&line, &["X-Forwarded-For: 192.0.2.2"], "").status,
        200
    );
    waiting.set_nonblocking(true).unwrap();
    assert!(
        waiting.read(&mut [0]).is_err(),
        "a fifth replay is in memory"
    );
    waiting.set_nonblocking(false).unwrap();
    waiting.read_exact(&mut [0]).unwrap();
}

/// Uploads replays until less room is left than a ranked game needs.
fn fill_storage(host: &Host, token: &str) {
    for turns in [70_000, 10_000, 500] {
        while host.upload(token, &replay_of_turns(turns)).status == 201 {}
    }
}

#[test]
fn games_that_were_given_up_make_way_for_new_ones() {
    let host = Host::start("--max-player-storage-mb 1 --request-rate 1000 --message-rate 1000");
    let mut client = host.player("Ana");
    let best = client.play_marathon(5);
    // Each takes over 2 KiB.
    for _ in 0..600 {
        client.play_marathon(1);
    }
    assert_eq!(host.entries("blocks/marathon")[0]["replay"], best);
    assert!(host.query("SELECT id FROM replays").len() < 600);
}

#[test]
fn a_match_is_stored_though_its_first_player_s_storage_is_full() {
    let host = Host::start("--max-player-storage-mb 1");
    let tokens = ["Ana", "Bo"].map(|name| host.register(name));
    fill_storage(&host, &tokens[0]);
    assert_contains(
        &host
            .client(&tokens[0])
            .enter(GameKind::Blocks, "sprint")
            .refusal(),
        "storage limit",
    );
    let [ana, bo] = tokens.map(|token| NewClient::signed_in(&host, &token));
    let [mut ana, mut bo] = Match::between(ana, bo).players;
    host.replay(&ana.lose_to(&mut bo)).verify().unwrap();
}
