//! The server's routes, its ranked games and its guards.

use tilefall_referee::online::{Received, ToClient, ToServer};
use tilefall_referee::{GameStart, Reply, Request};
use tilefall_rules::lines::Routes;
use tilefall_rules::{GameKind, Millis, Replay, Square};

use crate::host::Host;
use crate::run;

const GAME: &str = r#"{"version": 1, "game": "blocks", "seed": 1, "inputs": [[0, "hard"]]"#;

#[test]
fn every_error_is_json_that_names_its_cause() {
    let host = Host::start("");
    let token = host.register("<b>Ana'; --");
    let (players, replays) = ("POST /api/v1/players", "POST /api/v1/replays");
    for (line, token, body, status, why) in [
        (players, "", r#"{"name": " <B>ANA';  --"}"#, 409, "taken"),
        (players, "", r#"{"name": "a\u001b[2J"}"#, 400, "control"),
        (
            players,
            "",
            &format!(r#"{{"name": "{}"}}"#, "ぷ".repeat(25)),
            400,
            "24",
        ),
        (players, "", "[", 400, "JSON"),
        (replays, "wrong", &format!("{GAME}}}"), 401, "token"),
        (
            replays,
            &token,
            &format!(r#"{GAME}, "result": {{"score": 9999}}}}"#),
            400,
            "claims 9999",
        ),
        (replays, &token, &" ".repeat((4 << 20) + 1), 413, "4 MiB"),
        ("GET /api/v1/replays/nothing", "", "", 404, "no such replay"),
        (
            "GET /api/v1/leaderboards/blocks/practice",
            "",
            "",
            404,
            "unranked",
        ),
        (
            "GET /api/v1/leaderboards/blocks/sprint?limit=x",
            "",
            "",
            400,
            "limit",
        ),
        ("DELETE /healthz", "", "", 405, "Not Allowed"),
        ("GET /../Cargo.toml", "", "", 404, "nothing"),
    ] {
        let (found, answer) = host.http(line, token, body);
        assert!(
            found == status && answer["error"].as_str().unwrap().contains(why),
            "{line}: {found} {answer}"
        );
    }
    assert!(
        host.http("GET /metrics", "", "")
            .1
            .as_str()
            .unwrap()
            .contains("tilefall_sessions 0")
    );
    let files = std::fs::read_dir(host.home.path())
        .unwrap()
        .map(|file| std::fs::read(file.unwrap().path()).unwrap());
    assert!(
        files
            .into_iter()
            .all(|bytes| !String::from_utf8_lossy(&bytes).contains(&token))
    );
}

#[test]
fn a_shared_replay_bears_its_sharer_s_name_and_is_on_no_leaderboard() {
    let host = Host::start("");
    let body = format!(r#"{GAME}, "player": "Someone else"}}"#);
    let (status, shared) = host.http("POST /api/v1/replays", &host.register("Ana"), &body);
    let (_, replay) = host.get(&format!("replays/{}", shared["id"].as_str().unwrap()));
    assert_eq!(
        (status, &replay["player"], &replay["result"]["pieces"]),
        (201, &"Ana".into(), &1.into())
    );
    assert_eq!(
        host.get("leaderboards/blocks/marathon").1["entries"],
        serde_json::json!([])
    );
}

#[test]
fn leaderboards_keep_each_player_s_best_through_a_restart_until_the_host_removes_it() {
    let host = Host::start("");
    let tokens = ["Ana", "Bo", "Cy"].map(|name| host.register(name));
    let ids = [(0, 1), (1, 5), (2, 3), (1, 2)]
        .map(|(n, drops)| host.client(&tokens[n]).score("marathon", drops));
    let host = host.restart();
    let (_, first) = host.get("leaderboards/tetris/marathon?limit=2");
    let (_, rest) = host.get(&format!(
        "leaderboards/blocks/marathon?after={}",
        first["next"].as_str().unwrap()
    ));
    assert_eq!(
        (&first["entries"][0]["replay"], &first["entries"][1]["name"]),
        (&ids[1].clone().into(), &"Cy".into())
    );
    assert_eq!(
        (&rest["entries"][0]["rank"], rest["next"].is_null()),
        (&3.into(), true)
    );
    let replay =
        Replay::from_json(&host.get(&format!("replays/{}", ids[1])).1.to_string()).unwrap();
    assert_eq!(
        first["entries"][0]["score"],
        replay.verify().unwrap().progress.score
    );

    for chore in [
        ["remove-player", "cy"],
        ["remove-entry", &ids[1]],
        ["backup", "copy.db"],
    ] {
        assert_eq!(run(host.home.path(), &["admin", chore[0], chore[1]]).0, 0);
    }
    let copy = format!(
        "--database sqlite:{}",
        host.home.path().join("copy.db").display()
    );
    assert_eq!(
        Host::start(&copy).get("leaderboards/blocks/marathon").1["entries"][0]["name"],
        "Ana"
    );
    assert!(host.client(&tokens[2]).complaint().contains("token"));
}

#[test]
fn cheats_in_a_ranked_game_are_refused() {
    let host = Host::start("");
    let mut client = host.client(&host.register("Ana"));
    for (at, input, why) in [
        (0, "attack:1", "no such attack"),
        (0, "a1-a2", "no such input"),
        (9000, "hard", "ahead"),
    ] {
        client.enter(GameKind::Blocks, "ultra").dealt();
        assert!(client.input(at, input).complaint().contains(why), "{input}");
    }
    client.enter(GameKind::Blocks, "ultra").dealt();
    for request in [
        Request::Rewind(0),
        Request::Pause(Millis::ZERO),
        Request::Hint,
    ] {
        assert!(
            client
                .send(ToServer::Game(request))
                .complaint()
                .contains("no pause, undo or hint")
        );
    }
    // A clock that stands still, and then a result.
    client.input(0, "hard");
    std::thread::sleep(std::time::Duration::from_secs(8));
    assert!(client.input(100, "resign").complaint().contains("too late"));
    assert_eq!(
        host.get("leaderboards/blocks/ultra").1["entries"],
        serde_json::json!([])
    );
}

#[test]
fn the_daily_game_has_one_seed_one_attempt_and_no_replay_until_tomorrow() {
    let host = Host::start("");
    let [mut ana, mut bo] = ["Ana", "Bo"].map(|name| host.client(&host.register(name)));
    let seeds =
        [&mut ana, &mut bo].map(
            |client| match client.enter(GameKind::Blocks, "daily").dealt() {
                GameStart::Copy(replay) => replay.setup().seed().to_owned(),
                GameStart::View { .. } => panic!(),
            },
        );
    let id = ana.input(0, "hard").input(0, "resign").counted();
    assert!(
        seeds[0] == seeds[1]
            && bo
                .enter(GameKind::Blocks, "daily")
                .complaint()
                .contains("one attempt")
    );
    assert_eq!(
        host.get("leaderboards/blocks/daily").1["entries"][0]["replay"],
        id
    );
    assert_eq!(host.get(&format!("replays/{id}")).0, 403);
}

#[test]
fn a_game_of_lines_hides_its_seed_and_waits_through_a_restart() {
    let host = Host::start("");
    let token = host.register("Ana");
    let mut client = host.client(&token);
    let GameStart::View { visible, .. } = client.enter(GameKind::Lines, "classic").dealt() else {
        panic!()
    };
    let (from, _) = visible.board.filled().next().unwrap();
    let to = visible
        .board
        .places()
        .find(|&to| Routes::from(from, &visible.board).reaches(to))
        .unwrap();
    let [from, to] = [from, to].map(|pos| Square::new(pos).unwrap());
    assert!(
        client
            .input(1, &format!("{to}-{from}"))
            .complaint()
            .contains("no ball")
    );
    client
        .input(2, &format!("{from}-{to}"))
        .send(ToServer::Game(Request::Save(Millis(3))))
        .send(ToServer::Ping);
    let after = client.until(|message| {
        if let ToClient::Game(Reply::Seen(_, seen)) = message {
            Some(seen)
        } else {
            None
        }
    });
    assert!(matches!(
        client.read(),
        Received::Message(ToClient::Pong(_))
    ));
    let host = host.restart();
    let GameStart::View { visible, .. } = host
        .client(&token)
        .enter(GameKind::Lines, "classic")
        .dealt()
    else {
        panic!()
    };
    assert_eq!((visible.board, visible.next), (after.board, after.next));
}

#[test]
fn each_limit_has_a_refusal_that_names_it() {
    let host =
        Host::start("--max-rooms 1 --message-rate 5 --request-rate 9 --max-player-storage-mb 0");
    assert!(
        host.http("POST /api/v1/players", "", r#"{"name": "Ana"}"#)
            .1["error"]
            .to_string()
            .contains("0 MiB")
    );
    assert!((0..200).any(|_| host.get("leaderboards/blocks/sprint").0 == 429));

    let host = Host::start("--max-rooms 1 --message-rate 5 --max-per-address 3");
    let [mut ana, mut bo, mut cy] =
        ["Ana", "Bo", "Cy"].map(|name| host.client(&host.register(name)));
    let mut fourth = host.socket();
    assert!(fourth.read().unwrap().to_string().contains("3 connections"));
    let open = || ToServer::Open {
        listed: true,
        seed: None,
    };
    ana.send(open())
        .until(|message| matches!(message, ToClient::Room(..)).then_some(()));
    assert!(bo.send(open()).complaint().contains("1 rooms"));
    (0..80).for_each(|_| _ = bo.send(ToServer::Ping));
    cy.send(ToServer::Share("x".repeat(65_536), true));
    for (mut client, limit) in [(bo, "5 messages"), (cy, "64 KiB")] {
        let why = std::iter::repeat_with(|| client.read()).find_map(|heard| {
            if let Received::Refused(why) = heard {
                Some(why)
            } else {
                None
            }
        });
        assert!(why.unwrap().contains(limit));
    }
    let mut newer = Host::start("");
    let mut socket = newer.socket();
    socket
        .send(r#"{"version": 2, "more": true}"#.into())
        .unwrap();
    assert!(
        socket
            .read()
            .unwrap()
            .to_string()
            .contains("update the older one")
            && newer.process.end()
    );
}
