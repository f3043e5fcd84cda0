//! The host's report, and bans.

use serde_json::{Value, json};
use tilefall_bots::{Level, Move, Question};
use tilefall_rules::{Rules, Visible};

use super::client::{Client, ranked};
use super::host::Host;

/// Plays 22 moves of a ranked game of Lines, each the one that `choose` takes of the bot's list.
fn play_lines(host: &Host, name: &str, choose: fn(Vec<Move>) -> Move) {
    let mut client = Client::signed_in(host, &host.register(name));
    let mut board = client.does(ranked("lines", "classic")).hears("game")["boards"][0].take();
    let rules: Rules = serde_json::from_value(board["rules"].take()).unwrap();
    let mut visible: Visible = serde_json::from_value(board["visible"].take()).unwrap();
    for _ in 0..22 {
        let lines = Question::new(&rules, &visible, Level::MAX)
            .answer()
            .unwrap();
        let chosen = choose(
            lines
                .into_iter()
                .map(|mut line| line.moves.remove(0))
                .collect(),
        );
        let input = chosen.inputs(&rules, &visible).unwrap()[0];
        let mut seen = client.input(0, &input.to_string()).hears("seen");
        visible = serde_json::from_value(seen["visible"].take()).unwrap();
    }
    client.input(0, "resign").hears("counted");
}

#[test]
fn the_report_names_whoever_plays_as_the_bot_does_and_bans_nobody() {
    let host = Host::start("");
    play_lines(&host, "Copycat", |mut moves| moves.remove(0));
    play_lines(&host, "Honest", |mut moves| moves.remove(1));
    let report: Value = serde_json::from_str(&host.admin(&["report", "--json"]).stdout).unwrap();
    assert_eq!(report["name"], "Copycat");
    assert_eq!(report["reasons"], json!(["agreement"]));
    assert_eq!(host.entries("lines/classic").len(), 2);
}

#[test]
fn a_ban_signs_out_and_hides_and_its_undoing_gives_all_back() {
    let host = Host::start("");
    let token = host.register("Ana");
    host.client(&token).play_marathon(3);
    let mut connected = Client::signed_in(&host, &token);
    assert_eq!(host.admin(&["ban", "ANA"]).status, 0);
    assert_eq!(connected.read()["code"], "signed_out");
    let sign_in = json!({"type": "sign_in", "token": token});
    assert_eq!(Client::guest(&host).ask(sign_in)["code"], "banned");
    assert_eq!(host.entries("blocks/marathon").len(), 0);
    host.get("/api/v1/players/Ana").json(404);
    host.try_register("Ana").json(409);
    assert_eq!(host.admin(&["bans"]).stdout, "Ana\n");

    assert_eq!(host.admin(&["unban", "ana"]).status, 0);
    Client::signed_in(&host, &token);
    assert_eq!(host.entries("blocks/marathon").len(), 1);
    assert_eq!(
        host.get("/api/v1/players/Ana").json(200)["bests"][0]["mode"],
        "marathon"
    );
    assert_eq!(host.admin(&["ban", "nobody"]).status, 1);
}
