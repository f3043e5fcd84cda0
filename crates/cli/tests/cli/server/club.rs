//! Ratings, profiles, tournaments and the powers of a host, as a program sees them.

use serde_json::{Value, json};
use tilefall_protocol::v1;
use tilefall_rules::{GameKind, Handling};

use super::client::{Client, Match};
use super::host::Host;
use crate::run;

fn player(host: &Host, name: &str) -> Client {
    Client::signed_in(host, &host.register(name))
}

/// Ana opens a room of eight, and the others sit down. Their members' ids are 1, 2 and 3.
fn three(host: &Host) -> [Client; 3] {
    let mut players = ["Ana", "Bo", "Cy"].map(|name| player(host, name));
    let room = players[0]
        .does(json!({"type": "open", "settings": {"size": 8}}))
        .hears("room");
    for guest in &mut players[1..] {
        guest.does(json!({"type": "join", "code": room["room"]["code"]}));
    }
    players
}

/// Ana loses one match of an arena to Bo. Returns the tournament's id and the match's.
fn play_arena(host: &Host) -> [String; 2] {
    let [mut ana, mut bo] = ["Ana", "Bo"].map(|name| player(host, name));
    let id = ana.ask(json!({"type": "new_tournament", "name": "Cup"}))["tournament"].clone();
    for client in [&mut ana, &mut bo] {
        client.does(json!({"type": "follow", "tournament": id}));
        client.does(json!({"type": "enrol", "plays": true}));
    }
    ana.hears("game");
    [id.as_str().unwrap().into(), ana.lose_to(&mut bo)]
}

#[test]
fn only_the_host_can_act_as_the_host() {
    let host = Host::start("");
    let [mut ana, mut bo, _cy] = three(&host);
    let code = ana.hears("room")["room"]["code"].clone();
    let mut guest = Client::guest(&host);
    guest.does(json!({"type": "join", "code": code}));
    for request in [
        json!({"type": "configure", "settings": {"size": 8, "is_locked": true}}),
        json!({"type": "add_bot", "level": 3}),
        json!({"type": "set_handicap", "member": 2, "attack_percent": 400}),
        json!({"type": "set_team", "member": 3, "team": 1}),
        json!({"type": "kick", "member": 3}),
        json!({"type": "hand_over", "member": 2}),
    ] {
        assert_eq!(bo.ask(request.clone())["code"], "not_host", "{request}");
        assert_eq!(guest.ask(request.clone())["code"], "not_host", "{request}");
        ana.does(request);
    }
    assert_eq!(ana.ask(json!({"type": "start"}))["code"], "not_host");
    assert_eq!(
        guest.ask(json!({"type": "say", "text": "hi"}))["code"],
        "not_signed_in"
    );
}

#[test]
fn nobody_can_play_or_speak_for_another() {
    let host = Host::start("");
    let [mut ana, mut bo, mut cy] = three(&host);
    bo.does(json!({"type": "say", "text": "I resign", "name": "Ana"}));
    ana.hears("chat");
    assert_eq!(ana.hears("chat")["lines"][0]["name"], "Bo");

    ana.ready();
    bo.ready();
    ana.does(json!({"type": "start"}));
    cy.send(&json!({"type": "input", "at": 1, "input": "resign", "seat": 0}));
    cy.does(json!({"type": "ping"}));
    bo.send(&json!({"type": "input", "at": 400, "input": "resign", "seat": 0}));
    assert_eq!(ana.hears("out")["seat"], 1);
}

#[test]
fn a_setting_that_makes_no_sense_names_its_limit() {
    let host = Host::start("");
    let [mut ana, _bo, _cy] = three(&host);
    let configure = |settings: Value| json!({"type": "configure", "settings": settings});
    for (request, cause) in [
        (configure(json!({"size": 65})), "2 to 64 seats"),
        (configure(json!({"size": 2})), "more are seated"),
        (
            configure(json!({"size": 8, "first_to": 0})),
            "first to 1 to 100",
        ),
        (
            configure(json!({"size": 8, "game": "chains", "mode": "league"})),
            "no such mode",
        ),
        (
            configure(json!({"size": 8, "game": "lines", "mode": "race", "format": "teams"})),
            "no teams",
        ),
        (json!({"type": "add_bot", "level": 16}), "levels 1 to 15"),
        (
            json!({"type": "set_handicap", "member": 1, "attack_percent": 0}),
            "10 to 400",
        ),
        (json!({"type": "kick", "member": 99}), "nobody here"),
        (
            json!({"type": "say", "text": "x".repeat(201)}),
            "200 characters",
        ),
        (json!({"type": "start"}), "two sides that are ready"),
        (
            json!({"type": "seek", "pool": "lines"}),
            "only blocks and chains",
        ),
        (
            json!({"type": "new_tournament", "name": " "}),
            "1 to 40 characters",
        ),
        (
            json!({"type": "follow", "tournament": "AAAAAAAA"}),
            "no tournament",
        ),
        (json!({"type": "open", "challenge": "ana"}), "themselves"),
    ] {
        let answer = ana.ask(request);
        assert!(
            answer["message"].as_str().unwrap().contains(cause),
            "{answer}"
        );
    }
}

#[test]
fn the_sixty_fifth_player_watches() {
    let host = Host::start("--request-rate 1000");
    let mut first = player(&host, "0");
    let room = first
        .does(json!({"type": "open", "settings": {"size": 64}}))
        .hears("room");
    for _ in 0..63 {
        first.does(json!({"type": "add_bot", "level": 1}));
    }
    assert_eq!(
        first.ask(json!({"type": "add_bot", "level": 1}))["code"],
        "room_full"
    );
    let mut late = player(&host, "64");
    late.does(json!({"type": "join", "code": room["room"]["code"]}));
    assert_eq!(late.hears("room")["seat"], Value::Null);
}

#[test]
fn an_old_client_keeps_its_room_plain_and_is_told_of_one_that_is_not() {
    let host = Host::start("");
    let mut ana = player(&host, "Ana");
    let room = ana
        .does(json!({"type": "open", "settings": {"size": 8}}))
        .hears("room");
    let code = room["room"]["code"].as_str().unwrap();
    let league = json!({"type": "configure", "settings": {"size": 8, "mode": "league"}});
    let mut old = host.player("Bo");
    old.send(v1::ToServer::Join(code.into()));
    old.send(v1::ToServer::Ready(GameKind::Blocks, Handling::default()))
        .sync();
    assert_eq!(ana.ask(league.clone())["code"], "old_client_seated");
    assert_eq!(
        ana.ask(json!({"type": "add_bot", "level": 1}))["code"],
        "room_full"
    );

    old.send(v1::ToServer::Leave).sync();
    ana.does(league);
    assert!(
        old.send(v1::ToServer::Join(code.into()))
            .refusal()
            .contains("newer version")
    );
}

#[test]
fn a_battle_is_one_replay_that_the_commands_take_for_any_player() {
    let host = Host::start("");
    let mut players = three(&host);
    for client in &mut players {
        client.ready();
    }
    let [ana, bo, cy] = &mut players;
    cy.input(100, "hard").input(200, "resign");
    ana.hears("out");
    bo.hears("out");
    let id = ana.lose_to(bo);
    let games = host.get("/api/v1/players/cy/games").json(200);
    assert_eq!(games["games"][0]["players"], json!(["Bo", "Ana", "Cy"]));

    assert_eq!(host.admin(&["remove-player", "ana"]).status, 0);
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("battle.json");
    std::fs::write(&file, host.replay(&id).to_json()).unwrap();
    let for_cy = |command| {
        let output = run(
            home.path(),
            &[command, "--json", "--player", "3", file.to_str().unwrap()],
        );
        serde_json::from_str::<Value>(output.stdout.lines().next().unwrap()).unwrap()
    };
    let report = for_cy("verify");
    assert_eq!(report["pieces"], 1);
    assert_eq!(report["placings"], json!([2, 1, 3]));
    assert_eq!(report["players"][0]["name"], "?");
    assert!(for_cy("review")["verdict"].is_string());
}

#[test]
fn a_rated_match_is_in_the_profiles_the_ratings_and_the_tournament_after_a_restart() {
    let host = Host::start("");
    let [tournament, replay] = play_arena(&host);
    let host = host.restart();

    let profile = host.get("/api/v1/players/BO").json(200);
    assert_eq!(profile["name"], "Bo");
    assert_eq!(profile["ratings"]["blocks"]["rating"], 1741);
    assert_eq!(profile["ratings"]["blocks"]["games"], 1);
    assert_eq!(profile["ratings"]["chains"]["deviation"], 500);
    let games = host.get("/api/v1/players/Ana/games").json(200);
    assert_eq!(games["games"][0]["replay"], replay);
    assert_eq!(games["games"][0]["players"], json!(["Bo", "Ana"]));

    assert_eq!(
        host.get("/api/v1/ratings/blocks").json(200)["entries"],
        json!([])
    );
    let first = host
        .get("/api/v1/ratings/blocks?all=true&limit=1")
        .json(200);
    let after = first["next"].as_str().unwrap();
    let second = host
        .get(&format!("/api/v1/ratings/blocks?all=true&after={after}"))
        .json(200);
    assert_eq!(first["entries"][0]["name"], "Bo");
    assert_eq!(second["entries"][0]["rank"], 2);

    assert_eq!(
        host.get("/api/v1/tournaments").json(200)["tournaments"][0]["leader"],
        "Bo"
    );
    let path = format!("/api/v1/tournaments/{tournament}");
    assert_eq!(host.get(&path).json(200)["standings"][0]["points"], 2);
    assert_eq!(host.admin(&["remove-player", "bo"]).status, 0);
    assert_eq!(host.get(&path).json(200)["standings"][0]["name"], "?");
}

#[test]
fn a_match_in_a_room_changes_no_rating() {
    let host = Host::start("");
    let [mut ana, mut bo] = Match::on(&host).players;
    ana.lose_to(&mut bo);
    assert_eq!(
        host.get("/api/v1/players/Bo").json(200)["ratings"]["blocks"]["games"],
        0
    );
}

#[test]
fn a_profile_lists_shared_games_too_a_page_at_a_time() {
    let host = Host::start("");
    let token = host.register("Ana");
    let replay = r#"{"version": 1, "game": "blocks", "seed": 1}"#;
    let mut shared =
        Vec::from_iter((0..3).map(|_| host.upload(&token, replay).json(201)["id"].to_string()));
    let first = host.get("/api/v1/players/Ana/games?limit=2").json(200);
    let after = first["next"].as_str().unwrap();
    let second = host
        .get(&format!("/api/v1/players/Ana/games?after={after}"))
        .json(200);
    let pages = [&first, &second]
        .into_iter()
        .flat_map(|page| page["games"].as_array().unwrap());
    let mut listed = Vec::from_iter(pages.map(|game| game["replay"].to_string()));
    listed.sort();
    shared.sort();
    assert_eq!(listed, shared);
    assert_eq!(second["next"], Value::Null);
}

#[test]
fn what_is_not_there_is_a_404_with_a_code() {
    let host = Host::start("");
    for (path, code) in [
        ("players/nobody", "no_such_player"),
        ("players/%00/games", "no_such_player"),
        ("ratings/lines", "no_such_pool"),
        ("tournaments/x", "no_such_tournament"),
    ] {
        assert_eq!(host.get(&format!("/api/v1/{path}")).json(404)["code"], code);
    }
}

#[test]
fn two_who_seek_are_sent_to_a_room_that_is_theirs_alone() {
    let host = Host::start("");
    let mut seekers = ["Ana", "Bo"].map(|name| player(&host, name));
    for seeker in &mut seekers {
        seeker.does(json!({"type": "seek", "pool": "chains"}));
    }
    let code = seekers[0].hears("paired")["code"].clone();
    let mut other = player(&host, "Cy");
    other.does(json!({"type": "join", "code": code}));
    assert_eq!(other.hears("room")["seat"], Value::Null);
    let [ana, bo] = &mut seekers;
    for seeker in [&mut *ana, &mut *bo] {
        seeker.does(json!({"type": "join", "code": code}));
    }
    assert_eq!(
        ana.ask(json!({"type": "kick", "member": 1}))["code"],
        "not_host"
    );
    ana.lose_to(bo);
    assert_eq!(
        host.get("/api/v1/players/Ana").json(200)["ratings"]["chains"]["rating"],
        1259
    );
}
