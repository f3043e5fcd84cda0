//! What a host relies on: readiness, the log, metrics, removals, and a server's end.

use rustix::process::Signal;
use serde_json::json;
use tilefall_rules::GameKind;

use super::client::{Client, Match, board, ranked};
use super::host::Host;
use super::services::Database;
use crate::assert_contains;
use crate::desktop::until;

#[test]
fn a_locked_database_makes_a_server_unready_and_loses_no_result() {
    let host = Host::start("");
    let mut client = Client::signed_in(&host, &host.register("Ana"));
    client.does(ranked("blocks", "marathon"));
    assert_eq!(host.get("/readyz").status, 200);

    let mut database = Database::open(&host.database);
    if host.database.starts_with("sqlite:") {
        database.query("BEGIN IMMEDIATE");
    } else {
        database.query("BEGIN");
        database.query("LOCK TABLE servers, replays IN EXCLUSIVE MODE");
    }
    client.input(0, "resign");
    assert_eq!(host.get("/readyz").json(503)["code"], "database");
    database.close();

    client.hears("counted");
    until(|| host.get("/readyz").status == 200);
}

#[test]
fn the_log_and_the_metrics_have_each_registration_void_forfeit_and_refusal() {
    let host = Host::start("");
    let Match {
        players: [mut ana, mut bo],
        ..
    } = Match::on(&host);
    ana.input(60_000, "hard").hears("forfeited");
    bo.hears("forfeited");
    bo.does(ranked("blocks", "sprint"))
        .input(0, "attack:1")
        .hears("voided");
    host.try_register("ana").assert_error(409, "taken");

    let log = host.log();
    let metrics = host.get("/metrics").body;
    for (line, metric) in [
        (r#"registered player="Ana""#, "registrations_total 2"),
        (
            r#"forfeited player="Ana" code="clock_ahead""#,
            r#"forfeits_total{code="clock_ahead"} 1"#,
        ),
        (
            r#"voided player="Bo" code="denied""#,
            r#"voids_total{code="denied"} 1"#,
        ),
        (
            r#"refused client="127.0.0.1" code="name_taken""#,
            r#"refusals_total{code="name_taken"} 1"#,
        ),
    ] {
        assert_contains(&log, line);
        assert_contains(&metrics, &format!("\ntilefall_{metric}\n"));
    }
    assert_contains(
        &metrics,
        r#"tilefall_store_seconds_count{operation="add_player"} 3"#,
    );
}

#[test]
fn a_page_is_compressed_and_is_not_sent_again() {
    let host = Host::start("");
    let page = host.http("GET /", &["Accept-Encoding: gzip"], "");
    assert_contains(&page.head, "content-encoding: gzip");
    let etag = page
        .head
        .lines()
        .find_map(|line| line.strip_prefix("etag: "))
        .unwrap();
    let headers = ["Accept-Encoding: gzip", &format!("If-None-Match: {etag}")];
    assert_eq!(host.http("GET /", &headers, "").status, 304);
}

#[test]
fn a_removed_best_gives_way_to_the_next_best() {
    let host = Host::start("");
    let mut client = host.player("Ana");
    let [_, best, next_best] = [1, 5, 3].map(|drops| client.play_marathon(drops));
    host.admin(&["remove-entry", &best]).succeeded();
    assert_eq!(host.entries("blocks/marathon")[0]["replay"], next_best);
}

#[test]
fn a_player_deletes_their_own_replay_and_no_other() {
    let host = Host::start("");
    let token = host.register("Ana");
    let request = format!(
        "DELETE /api/v1/replays/{}",
        host.client(&token).play_marathon(1)
    );
    let delete =
        |token: &str| host.http(&request, &[&format!("Authorization: Bearer {token}")], "");
    assert_eq!(
        delete(&host.register("Eve")).json(403)["code"],
        "not_your_replay"
    );
    assert_eq!(delete(&token).status, 204);
    assert_eq!(
        host.query("SELECT CAST(stored_bytes AS TEXT) FROM site"),
        ["600"]
    );
}

#[test]
fn a_removed_player_is_signed_out_and_their_opponent_keeps_the_match_without_the_name() {
    let host = Host::start("");
    let Match {
        players: [mut ana, mut bo],
        ..
    } = Match::on(&host);
    let id = ana.lose_to(&mut bo);
    host.admin(&["remove-player", "Ana"]).succeeded();
    assert_eq!(ana.hears("error")["code"], "signed_out");
    let kept = host.replay(&id);
    assert_eq!(kept.player(), Some("?"));
    assert_eq!(kept.verify().unwrap().winner(), Some(1));

    host.admin(&["remove-player", "Bo"]).succeeded();
    assert_eq!(
        host.query("SELECT CAST(stored_bytes AS TEXT) FROM site"),
        ["0"]
    );
}

#[test]
fn a_game_and_a_match_go_on_at_the_next_server() {
    let host = Host::start("");
    let tokens = ["Ana", "Bo", "Cy"].map(|name| host.register(name));
    let [ana, bo, mut cy] = tokens
        .each_ref()
        .map(|token| Client::signed_in(&host, token));
    let mut played = Match::between(ana, bo);
    played.players[0].input(10, "+left");
    played.players[1].hears("moved");
    let game_id = cy.does(ranked("blocks", "daily")).hears("game")["game_id"].clone();

    let host = host.restart();
    let [mut ana, mut bo] =
        [0, 1].map(|seat| Client::returning(&host, &tokens[seat], &played.way_back()));
    assert_eq!(board(&ana.hears("game"), 0).inputs().len(), 1);
    assert_eq!(ana.lose_to(&mut bo), played.game_id);
    let mut cy = Client::returning(
        &host,
        &tokens[2],
        &json!({"type": "resume", "game_id": game_id}),
    );
    assert_eq!(cy.input(10, "resign").hears("counted")["game_id"], game_id);
}

#[test]
fn a_stopping_server_is_unready_and_lets_a_released_client_finish() {
    let mut host = Host::start("");
    let mut client = host.player("Ana");
    client.enter(GameKind::Blocks, "daily").dealt_copy();
    host.process.signal(Signal::TERM);
    until(|| host.get("/readyz").status == 503);
    // A released client tries again after a drop, and would not after a refusal.
    let mut newcomer = host.socket(1);
    newcomer.send(r#"{"version": 1}"#.into()).unwrap();
    assert!(newcomer.read().is_err());
    let id = client.input(0, "resign").counted();
    until(|| std::net::TcpStream::connect(&host.address).is_err());
    assert_eq!(host.query("SELECT replay FROM entries"), [id]);
}

#[test]
fn a_database_that_cannot_be_opened_is_explained_once() {
    let home = tempfile::tempdir().unwrap();
    let remove = || crate::run(home.path(), &["admin", "remove-player", "Ana"]).stderr;
    assert_contains(&remove(), "server.db: there is no such file");
    std::fs::write(home.path().join("server.db"), "a letter, and no database").unwrap();
    assert_eq!(
        remove().matches("not a database").count(),
        1,
        "{}",
        remove()
    );
}
