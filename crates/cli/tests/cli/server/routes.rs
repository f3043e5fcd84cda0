//! The server's routes, its accounts and its shared replays.

use std::fs;

use serde_json::json;

use super::host::Host;
use crate::assert_contains;

/// A finished marathon of one piece, which would rank if the server had dealt it.
fn finished_game() -> serde_json::Value {
    json!({"version": 1, "game": "blocks", "seed": 1, "inputs": [[0, "hard"], [0, "resign"]]})
}

#[test]
fn a_name_that_differs_only_in_case_or_spacing_is_taken() {
    let host = Host::start("");
    host.register("<b>Ana'; --");
    host.try_register(" <B>ANA';  --")
        .assert_error(409, "taken");
}

#[test]
fn nobody_can_take_a_bot_s_name() {
    Host::start("")
        .try_register("Bot:max")
        .assert_error(409, "taken");
}

#[test]
fn a_name_with_a_control_or_an_invisible_character_is_refused() {
    let host = Host::start("");
    for name in ["a\u{1b}[2J", "A\u{200b}na"] {
        host.try_register(name).assert_error(400, "control");
    }
}

#[test]
fn a_token_is_stored_only_as_its_hash() {
    let host = Host::start("");
    let token = host.register("Anastasia");
    host.admin(&["backup", "copy.db"]).succeeded();
    let bytes = fs::read(host.home.path().join("copy.db")).unwrap();
    let stored = String::from_utf8_lossy(&bytes);
    assert!(
        stored.contains("Anastasia"),
        "the player is not in the backup"
    );
    assert!(!stored.contains(&token));
}

#[test]
fn a_bad_request_gets_json_that_names_its_cause() {
    let host = Host::start("");
    host.http("POST /api/v1/players", &[], "[")
        .assert_error(400, "JSON");
    host.http("DELETE /healthz", &[], "")
        .assert_error(405, "Not Allowed");
    host.http("POST /", &[], "")
        .assert_error(405, "only be read");
    host.get("/../Cargo.toml").assert_error(404, "nothing");
    host.get("/api/v1/replays/nothing")
        .assert_error(404, "no such replay");

    let leaderboard = |name: &str| host.get(&format!("/api/v1/leaderboards/{name}"));
    leaderboard("chess/sprint").assert_error(404, "blocks, chains, lines");
    leaderboard("blocks/practice").assert_error(404, "unranked");
    leaderboard("blocks/daily-tomorrow").assert_error(404, "daily-2026-12-25");
    leaderboard("blocks/sprint?limit=x").assert_error(400, "limit");
    leaderboard("blocks/sprint?after=x").assert_error(400, "`next`");
}

#[test]
fn metrics_count_the_sessions() {
    let host = Host::start("");
    assert_contains(&host.get("/metrics").body, "\ntilefall_sessions 0\n");
    let _guest = host.guest();
    assert_contains(&host.get("/metrics").body, "\ntilefall_sessions 1\n");
}

#[test]
fn a_client_of_another_version_is_told_to_update() {
    let host = Host::start("");
    let mut client = host.stranger();
    let hello = r#"{"version": 2, "more": true}"#;
    client.socket.send(hello.into()).unwrap();
    assert_contains(&client.close_reason(), "update the older one");
}

#[test]
fn an_upload_needs_a_player_s_token() {
    let host = Host::start("");
    host.upload("wrong", "").assert_error(401, "token");
}

#[test]
fn an_upload_that_claims_a_false_result_is_refused() {
    let host = Host::start("");
    let mut game = finished_game();
    game["result"] = json!({"score": 9999});
    let response = host.upload(&host.register("Ana"), &game.to_string());
    response.assert_error(400, "claims 9999");
}

#[test]
fn a_shared_replay_bears_its_sharer_s_name_and_is_on_no_leaderboard() {
    let host = Host::start("");
    let mut game = finished_game();
    game["player"] = json!("Someone else");
    let shared = host
        .upload(&host.register("Ana"), &game.to_string())
        .json(201);
    let id = shared["id"].as_str().unwrap();
    let replay = host.get(&format!("/api/v1/replays/{id}")).json(200);
    assert_eq!(replay["player"], "Ana");
    assert_eq!(replay["result"]["pieces"], 1);
    assert!(host.entries("blocks/marathon").is_empty());
}
