//! `arena`, `tbp` and `bench`.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use crate::{BINARY, Output, assert_contains, replays, run, run_line, verify_all};

/// The report of each game that `tilefall arena` plays.
#[track_caller]
fn arena(home: &Path, arguments: &str) -> Vec<Value> {
    let output = run_line(home, &format!("arena {arguments} --json"));
    output.succeeded().json_lines()
}

/// Plays one match of Blocks, with an outside bot in the first seat.
#[track_caller]
fn match_of_outside_bot(home: &Path, command: &str, more: &[&str]) -> Output {
    let bot = format!("tbp:{command}");
    let arguments = ["arena", "blocks", "--games", "1", "--json", "--bot", &bot];
    run(home, &[&arguments, more].concat()).succeeded()
}

#[test]
fn a_run_by_nodes_is_the_same_on_any_cores_and_its_games_verify() {
    for (game, moves_field) in [
        ("blocks", "pieces"),
        ("chains", "pairs"),
        ("lines", "turns"),
    ] {
        let home = tempdir().unwrap();
        let home = home.path();
        let arguments = format!("{game} --bot max --games 3 --moves 20 --nodes 2000");
        let games = arena(home, &format!("{arguments} --jobs 3 --save replays"));
        assert_eq!(games.len(), 3);
        assert_eq!(games[2][moves_field], 20);
        assert_eq!(arena(home, &format!("{arguments} --jobs 1")), games);
        assert_eq!(verify_all(home, &replays(home)), games);
    }
}

#[test]
fn each_level_beats_the_one_below() {
    let home = tempdir().unwrap();
    for game in ["blocks", "chains", "lines"] {
        for [weak, strong] in [["easy", "normal"], ["normal", "hard"], ["hard", "max"]] {
            let arguments = format!("{game} --bot {weak} --bot {strong} --games 7 --nodes 20000");
            let games = arena(home.path(), &arguments);
            let wins = games.iter().filter(|game| game["winner"] == 1).count();
            assert!(wins >= 4, "{game}: {strong} won {wins} of 7");
        }
    }
}

#[test]
fn a_forged_attack_is_found() {
    let home = tempdir().unwrap();
    arena(
        home.path(),
        "blocks --bot easy --bot max --games 1 --nodes 2000 --save replays",
    );
    let file = &replays(home.path())[0];
    let forged = fs::read_to_string(file)
        .unwrap()
        .replacen("attack:", "attack:1", 1);
    fs::write(file, forged).unwrap();
    let output = run(home.path(), &["verify", file.to_str().unwrap()]);
    assert_eq!(output.status, 1);
    assert_contains(&output.stderr, "never sent");
}

#[test]
fn our_bot_plays_through_the_protocol() {
    let home = tempdir().unwrap();
    let command = format!("'{BINARY}' tbp");
    let output = match_of_outside_bot(home.path(), &command, &["--bot", "normal", "--think", "1"]);
    assert!(!output.stderr.contains("forfeits"), "{}", output.stderr);
    assert_eq!(output.json()["winner"], 0);
}

#[cfg(unix)]
#[test]
fn an_outside_bot_that_crashes_hangs_or_cheats_forfeits() {
    let home = tempdir().unwrap();
    let greeting = r#"echo '{"type": "info"}'; echo '{"type": "ready"}'"#;
    let floating = r#"{"location": {"type": "T", "orientation": "north", "x": 4, "y": 9}}"#;
    let cheat = format!(r#"echo '{{"type": "suggestion", "moves": [{floating}]}}'; sleep 100"#);
    for (script, cause) in [
        ("exit 3", "ended before it sent a suggestion"),
        ("echo out of memory >&2", "Its last words: out of memory"),
        ("sleep 100", "within 5 s"),
        ("echo hello; sleep 100", "no message: hello"),
        (cheat.as_str(), "no legal move"),
    ] {
        fs::write(home.path().join("bot.sh"), format!("{greeting}; {script}")).unwrap();
        let output = match_of_outside_bot(home.path(), "sh bot.sh", &["--bot", "easy"]);
        assert_contains(&output.stderr, cause);
        assert_contains(&output.stderr, "every game was a forfeit");
        assert_eq!(output.json()["winner"], 1);
    }
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn the_kernels_give_the_counts_and_scores_of_other_engines() {
    let home = tempdir().unwrap();
    let folder = std::env::var("TILEFALL_CASES").unwrap();
    let bench = |arguments: &[&str]| {
        let arguments = [&["bench", "--json"], arguments].concat();
        run(home.path(), &arguments).succeeded().json()
    };

    let perft = fs::read(format!("{folder}/perft.json")).unwrap();
    let perft: Value = serde_json::from_slice(&perft).unwrap();
    let cases = perft["cases"].as_array().unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        // An empty row on top gives even an empty board its width.
        let mut board = String::from("..........");
        for row in case["board"].as_array().unwrap() {
            board = board + "\n" + row.as_str().unwrap();
        }
        let counts = case["counts"].as_array().unwrap();
        let queue = &case["queue"].as_str().unwrap()[..counts.len()];
        let found = bench(&["perft", queue, "--from", &board]);
        assert_eq!(Some(&found["nodes"]), counts.last(), "{}", case["name"]);
    }
    for (file, score_sum) in [
        ("bench-chain19.txt", 175_080),
        ("bench-mix.txt.gz", 42_183_980),
    ] {
        let found = bench(&["chains", &format!("{folder}/{file}")]);
        assert_eq!(found["score_sum"], score_sum, "{file}");
    }
}

#[test]
#[cfg(unix)]
fn an_outside_bot_that_has_no_move_at_first_is_asked_again() {
    let home = tempdir().unwrap();
    // The first question is answered by the script, and the later ones by our bot.
    let script = format!(
        r#"exec 3>&1
        while read -r line; do
            case "$line$asked" in
                *suggest*}}) asked=yes; echo '{{"type": "suggestion", "moves": []}}' >&3 ;;
                *) echo "$line" ;;
            esac
        done | '{BINARY}' tbp"#
    );
    fs::write(home.path().join("bot.sh"), script).unwrap();
    let output = match_of_outside_bot(home.path(), "sh bot.sh", &["--moves", "3"]);
    assert_eq!(output.json()["pieces"], 3);
}

#[test]
#[cfg(unix)]
fn an_outside_bot_is_told_of_a_seven_bag_only_where_there_is_one() {
    use std::os::unix::fs::PermissionsExt;

    for (dealer, randomizer) in [("bag", "seven_bag"), ("odds", "unknown")] {
        let home = tempdir().unwrap();
        let file = |name| home.path().join(name);
        fs::write(file("rules.toml"), format!("dealer = '{dealer}'")).unwrap();
        fs::write(
            file("bot"),
            format!("#!/bin/sh\ntee heard | '{BINARY}' tbp"),
        )
        .unwrap();
        fs::set_permissions(file("bot"), fs::Permissions::from_mode(0o700)).unwrap();
        let heard = || fs::read_to_string(file("heard")).unwrap_or(String::new());

        let mut pty =
            crate::pty::Pty::start(home.path(), "play blocks --vs tbp:./bot --rules rules.toml");
        pty.until(|_| heard().contains("suggest"));
        pty.send(crate::pty::CTRL_C).ends();
        let messages = crate::json_lines(&heard());
        assert_eq!(messages[0]["randomizer"], randomizer);
        assert_eq!(messages[1]["randomizer"]["type"], randomizer);
    }
}
