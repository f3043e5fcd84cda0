//! `/api/v2/ws`, as a program that has only read its page sees it.

use serde_json::json;
use tilefall_protocol::v1::{ToClient, ToServer};
use tilefall_referee::{Reply, Verdict};
use tilefall_rules::{GameKind, Handling};

use super::client::{Client, Match, board, ranked};
use super::host::Host;

fn ana(host: &Host) -> Client {
    Client::signed_in(host, &host.register("Ana"))
}

#[test]
fn what_the_server_does_not_know_is_ignored_unless_it_needs_an_answer() {
    let host = Host::start("");
    let mut client = Client::guest(&host);
    client.send(&json!({"type": "wave"}));
    assert_eq!(
        client.ask(json!({"type": "ping", "mood": "fine"}))["type"],
        "pong"
    );
    assert_eq!(
        client.ask(json!({"type": "wave"}))["code"],
        "unknown_request"
    );
    assert_eq!(client.ask(json!({"type": "join"}))["code"], "bad_message");
    assert_eq!(client.ask(json!({"type": "rooms"}))["rooms"], json!([]));
}

#[test]
fn a_request_for_a_name_can_be_repeated_with_its_token() {
    let host = Host::start("");
    let request = json!({"type": "register", "name": "Ana", "token": "5e".repeat(16)});
    for _ in 0..2 {
        assert_eq!(Client::guest(&host).ask(request.clone())["name"], "Ana");
    }
    let weak = json!({"type": "register", "name": "Bo", "token": "1234"});
    assert_eq!(Client::guest(&host).ask(weak)["code"], "weak_token");
}

#[test]
fn a_device_is_added_by_a_code_and_revoked_only_by_another_of_its_account() {
    let host = Host::start("");
    let mut first = ana(&host);
    let code = first.ask(json!({"type": "new_device_code"}))["code"].clone();
    let mut second = Client::guest(&host);
    let account = second.ask(json!({"type": "add_device", "code": code, "device": "Tablet"}));
    assert_eq!(account["name"], "Ana");

    let devices = first.ask(json!({"type": "devices"}))["devices"].clone();
    let tablet = devices
        .as_array()
        .unwrap()
        .iter()
        .find(|device| device["label"] == "Tablet");
    let revoke = json!({"type": "revoke", "device": tablet.unwrap()["id"]});
    assert_eq!(second.ask(revoke.clone())["code"], "own_device");
    Client::signed_in(&host, &host.register("Eve")).does(revoke.clone());
    assert_eq!(first.ask(json!({"type": "devices"}))["devices"], devices);

    first.does(revoke);
    assert_eq!(second.hears("error")["code"], "signed_out");
    let sign_in = json!({"type": "sign_in", "token": account["token"]});
    assert_eq!(Client::guest(&host).ask(sign_in)["code"], "bad_token");
}

#[test]
fn a_text_with_a_nul_in_it_is_refused_as_any_other_unknown_text_is() {
    let host = Host::start("");
    let mut client = ana(&host);
    for (request, code) in [
        (json!({"type": "fetch", "replay": "\0"}), "no_such_replay"),
        (json!({"type": "delete", "replay": "\0"}), "no_such_replay"),
        (json!({"type": "join", "code": "AB\0CD"}), "no_such_room"),
    ] {
        assert_eq!(client.ask(request)["code"], code);
    }
    client.does(json!({"type": "own_replays", "after": "1_\0"}));
    client.does(json!({"type": "resume", "game_id": "\0"}));
}

#[test]
fn a_sprint_with_every_input_at_one_moment_does_not_count() {
    use tilefall_bots::{Level, Question};

    let host = Host::start("--message-rate 1000");
    let mut client = ana(&host);
    let dealt = board(&client.does(ranked("blocks", "sprint")).hears("game"), 0);
    let rules = dealt.setup().rules();
    let mut game = dealt.setup().start();
    game.advance(tilefall_rules::Millis::ZERO, &mut |_, _| {});
    while !game.progress().is_over() {
        let visible = game.visible();
        let lines = Question::new(rules, &visible, Level::HARD)
            .answer()
            .unwrap();
        for input in lines[0].moves[0].inputs(rules, &visible).unwrap() {
            game.input(input, &mut |_, _| {}).unwrap();
            client.input(0, &input.to_string());
        }
    }
    assert_eq!(client.hears("voided")["code"], "inhuman_pace");
    assert!(host.entries("blocks/sprint").is_empty());
}

#[test]
fn a_refused_request_leaves_a_match_as_it_was() {
    let host = Host::start("");
    let Match {
        players: [mut ana, mut bo],
        ..
    } = Match::on(&host);
    assert_eq!(
        ana.ask(json!({"type": "join", "code": "ZZZZZ"}))["code"],
        "no_such_room"
    );
    assert_eq!(
        ana.ask(ranked("blocks", "practice"))["code"],
        "unranked_mode"
    );
    bo.lose_to(&mut ana);
    assert_eq!(ana.hears("ended")["placings"], json!([1, 2]));
}

#[test]
fn a_match_is_a_row_for_each_seat_and_in_the_games_of_both() {
    let host = Host::start("");
    let Match {
        players: [mut ana, mut bo],
        ..
    } = Match::on(&host);
    let id = ana.lose_to(&mut bo);
    let rows =
        host.query("SELECT name FROM match_results JOIN players ON id = player ORDER BY rank");
    assert_eq!(rows, ["Bo", "Ana"]);
    for mut player in [ana, bo] {
        assert_eq!(
            player.ask(json!({"type": "own_replays"}))["replays"][0]["replay"],
            id
        );
        assert_eq!(
            player.ask(json!({"type": "delete", "replay": id}))["code"],
            "not_your_replay"
        );
    }
}

#[test]
fn a_spectator_cannot_play_for_anyone() {
    let host = Host::start("");
    let Match {
        players: [mut ana, mut bo],
        code,
        ..
    } = Match::on(&host);
    let mut eve = Client::signed_in(&host, &host.register("Eve"));
    eve.does(json!({"type": "join", "code": code}))
        .input(10, "resign");
    assert_eq!(
        eve.ask(json!({"type": "ready", "game": "blocks"}))["code"],
        "no_seat"
    );
    let id = bo.lose_to(&mut ana);
    assert_eq!(host.replay(&id).inputs(), []);
}

#[test]
fn a_released_client_plays_a_match_against_a_new_one() {
    let host = Host::start("");
    let mut new = ana(&host);
    let code = new.open_room();
    new.ready();
    let mut old = host.player("Bo");
    old.send(ToServer::Join(code))
        .send(ToServer::Ready(GameKind::Chains, Handling::default()));
    assert_eq!(old.dealt_copy().player(), Some("Bo"));

    old.input(10, "hard");
    assert_eq!(
        new.hears("moved"),
        json!({"type": "moved", "seat": 1, "at": 10, "input": "hard"})
    );
    new.input(20, "resign");
    old.wait_for(|message| matches!(message, ToClient::Game(Reply::Down(_))).then_some(()));
    assert_eq!(old.input(30, "left").verdict(), Verdict::Won);
    assert_eq!(new.hears("counted")["game_id"], old.counted());
}
