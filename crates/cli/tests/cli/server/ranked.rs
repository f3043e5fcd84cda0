//! Ranked games on a server, and the leaderboards that they fill.

use serde_json::Value;
use tilefall_protocol::v1::{ToClient, ToServer};
use tilefall_referee::{Reply, Request};
use tilefall_rules::lines::Routes;
use tilefall_rules::{GameKind, Millis, Square};

use super::host::Host;
use crate::assert_contains;

fn names(entries: &[Value]) -> Vec<&str> {
    let names = entries.iter().map(|entry| entry["name"].as_str());
    names.map(Option::unwrap).collect()
}

#[test]
fn a_leaderboard_keeps_each_player_s_best_through_a_restart() {
    let host = Host::start("");
    host.player("Ana").play_marathon(3);
    let mut bo = host.player("Bo");
    bo.play_marathon(1);
    let best = bo.play_marathon(5);
    bo.play_marathon(2);

    let host = host.restart();
    let entries = host.entries("blocks/marathon");
    assert_eq!(names(&entries), ["Bo", "Ana"]);
    assert_eq!(entries[0]["replay"], best);
    let report = host.replay(&best).verify().unwrap();
    assert_eq!(entries[0]["score"], report.progress.score);
}

#[test]
fn the_next_page_of_a_leaderboard_goes_on_from_the_last() {
    let host = Host::start("");
    for (name, drops) in [("Ana", 1), ("Bo", 5), ("Cy", 3)] {
        host.player(name).play_marathon(drops);
    }
    let first = host
        .get("/api/v1/leaderboards/tetris/marathon?limit=2")
        .json(200);
    assert_eq!(names(first["entries"].as_array().unwrap()), ["Bo", "Cy"]);

    let cursor = first["next"].as_str().unwrap();
    let path = format!("/api/v1/leaderboards/blocks/marathon?after={cursor}");
    let last = host.get(&path).json(200);
    assert_eq!(names(last["entries"].as_array().unwrap()), ["Ana"]);
    assert_eq!(last["entries"][0]["rank"], 3);
    assert_eq!(last["next"], Value::Null);
}

#[test]
fn the_host_removes_a_player_and_an_entry_while_the_server_runs() {
    let host = Host::start("");
    host.player("Ana").play_marathon(1);
    let entry = host.player("Bo").play_marathon(5);
    let token = host.register("Cy");
    host.client(&token).play_marathon(3);

    host.admin(&["remove-player", "cy"]).succeeded();
    assert_eq!(names(&host.entries("blocks/marathon")), ["Bo", "Ana"]);
    assert_contains(&host.client(&token).refusal(), "token");

    host.admin(&["remove-entry", &entry]).succeeded();
    assert_eq!(names(&host.entries("blocks/marathon")), ["Ana"]);
}

#[test]
fn a_backup_of_a_running_server_can_be_served() {
    let host = Host::start("");
    host.player("Ana").play_marathon(1);
    host.admin(&["backup", "copy.db"]).succeeded();
    let file = host.home.path().join("copy.db");
    let copy = Host::start_on(
        format!("sqlite:{}", file.display()),
        tempfile::tempdir().unwrap(),
        "--listen 127.0.0.1:0",
    );
    assert_eq!(names(&copy.entries("blocks/marathon")), ["Ana"]);
}

#[test]
fn a_forged_attack_an_illegal_input_or_a_fast_clock_voids_a_game() {
    let host = Host::start("");
    let mut client = host.player("Ana");
    for (at, input, cause) in [
        (0, "attack:1", "no such attack"),
        (0, "a1-a2", "no such input"),
        (60_000, "hard", "ahead"),
    ] {
        client.enter(GameKind::Blocks, "ultra").dealt_copy();
        match client.input(at, input).next_message() {
            ToClient::Voided(why) => assert_contains(&why, cause),
            other => panic!("{input} gave {other:?}"),
        }
    }
}

#[test]
fn an_online_game_has_no_pause_undo_or_hint() {
    let host = Host::start("");
    let mut client = host.player("Ana");
    client.enter(GameKind::Blocks, "ultra").dealt_copy();
    for request in [
        Request::Rewind(0),
        Request::Pause(Millis::ZERO),
        Request::Hint,
    ] {
        let why = client.send(ToServer::Game(request)).refusal();
        assert_contains(&why, "no pause, undo or hint");
    }
}

#[test]
fn only_the_daily_game_deals_everyone_the_same_seed() {
    let host = Host::start("");
    let mut players = ["Ana", "Bo"].map(|name| host.player(name));
    let mut seeds = |mode: &str| {
        players.each_mut().map(|client| {
            let replay = client.enter(GameKind::Blocks, mode).dealt_copy();
            replay.setup().seed().to_owned()
        })
    };
    let [ana, bo] = seeds("daily");
    assert_eq!(ana, bo);
    let [ana, bo] = seeds("ultra");
    assert_ne!(ana, bo);
}

#[test]
fn the_daily_attempt_is_spent_even_by_a_game_that_is_left() {
    let host = Host::start("");
    let mut client = host.player("Ana");
    client.enter(GameKind::Blocks, "daily").dealt_copy();
    let why = client.enter(GameKind::Blocks, "daily").refusal();
    assert_contains(&why, "one attempt");
}

#[test]
fn a_daily_result_is_listed_but_its_replay_is_closed_while_its_day_lasts() {
    let host = Host::start("");
    let mut client = host.player("Ana");
    client.enter(GameKind::Blocks, "daily").dealt_copy();
    let id = client.input(0, "hard").input(0, "resign").counted();
    assert_eq!(host.entries("blocks/daily")[0]["replay"], id);
    host.get(&format!("/api/v1/replays/{id}"))
        .assert_error(403, "when its day ends");
}

#[test]
fn a_game_of_lines_hides_its_seed_and_waits_through_a_restart() {
    let host = Host::start("");
    let token = host.register("Ana");
    let mut client = host.client(&token);
    let board = client.enter(GameKind::Lines, "classic").dealt_view().board;
    let (ball, _) = board.filled().next().unwrap();
    let routes = Routes::from(ball, &board);
    let gap = board.places().find(|&pos| routes.reaches(pos)).unwrap();
    let [ball, gap] = [ball, gap].map(|pos| Square::new(pos).unwrap());

    // An illegal move is denied, and the game goes on.
    assert_contains(
        &client.input(1, &format!("{gap}-{ball}")).refusal(),
        "no ball",
    );
    let after_move = client
        .input(2, &format!("{ball}-{gap}"))
        .wait_for(|message| match message {
            ToClient::Game(Reply::Seen(_, visible)) => Some(visible.clone()),
            _ => None,
        });
    assert_ne!(after_move.board, board);

    // Offline, a save is answered with the replay, which has the seed in it.
    client.send(ToServer::Game(Request::Save(Millis(3))));
    let next = client.send(ToServer::Ping).next_message();
    assert!(matches!(next, ToClient::Pong(_)), "{next:?}");

    let host = host.restart();
    let resumed = host
        .client(&token)
        .enter(GameKind::Lines, "classic")
        .dealt_view();
    assert_eq!(resumed.board, after_move.board);
    assert_eq!(resumed.next, after_move.next);
}
