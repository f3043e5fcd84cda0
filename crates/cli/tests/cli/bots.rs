//! `arena`, `tbp` and `bench`.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{BINARY, replays, run};

fn lines(home: &Path, arguments: &[&str]) -> (Vec<Value>, String) {
    let (status, out, errors) = run(home, &[arguments, &["--json"]].concat());
    assert_eq!(status, 0, "{errors}");
    (
        out.lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect(),
        errors,
    )
}

fn arena(home: &Path, words: &str) -> Vec<Value> {
    lines(
        home,
        &format!("arena {words}").split(' ').collect::<Vec<_>>(),
    )
    .0
}

#[test]
fn a_run_by_nodes_is_the_same_on_any_cores_and_its_games_verify() {
    let home = tempfile::tempdir().unwrap();
    for (game, moves) in [
        ("blocks", "pieces"),
        ("chains", "pairs"),
        ("lines", "turns"),
    ] {
        let words = format!("{game} --bot max --games 3 --moves 20 --nodes 2000");
        let games = arena(home.path(), &format!("{words} --jobs 3 --save replays"));
        assert_eq!((games.len(), &games[2][moves]), (3, &20.into()));
        assert_eq!(games, arena(home.path(), &format!("{words} --jobs 1")));
        let file = replays(home.path()).into_iter().find(|file| {
            file.file_name()
                .unwrap()
                .to_str()
                .unwrap()
                .starts_with(game)
                && file.to_str().unwrap().ends_with("1.json")
        });
        assert_eq!(
            lines(home.path(), &["verify", file.unwrap().to_str().unwrap()]).0,
            games[..1]
        );
    }
}

#[test]
fn each_level_beats_the_one_below_and_a_forged_attack_is_found() {
    let home = tempfile::tempdir().unwrap();
    for game in ["blocks", "chains"] {
        for [weak, strong] in [["easy", "normal"], ["normal", "hard"], ["hard", "max"]] {
            let words = format!(
                "{game} --bot {weak} --bot {strong} --games 7 --nodes 20000 --save replays"
            );
            let wins = arena(home.path(), &words)
                .iter()
                .filter(|game| game["winner"] == 1)
                .count();
            assert!(wins >= 4, "{game}: {strong} won {wins} of 7");
        }
    }
    let file = home.path().join("replays/blocks-versus-0001.json");
    fs::write(
        &file,
        fs::read_to_string(&file)
            .unwrap()
            .replacen("attack:", "attack:1", 1),
    )
    .unwrap();
    assert!(
        run(home.path(), &["verify", file.to_str().unwrap()])
            .2
            .contains("never sent")
    );
}

#[test]
fn our_bot_plays_through_the_protocol() {
    let (home, bot) = (tempfile::tempdir().unwrap(), format!("tbp:'{BINARY}' tbp"));
    let words = [
        "arena", "blocks", "--bot", &bot, "--bot", "normal", "--think", "1", "--games", "1",
    ];
    let (games, errors) = lines(home.path(), &words);
    assert!(
        games[0]["winner"] == 0 && !errors.contains("forfeits"),
        "{errors}"
    );
}

#[cfg(unix)]
#[test]
fn an_outside_bot_that_crashes_hangs_or_cheats_forfeits() {
    let home = tempfile::tempdir().unwrap();
    let greeting = r#"echo '{"type": "info"}'; echo '{"type": "ready"}'"#;
    let floating = r#"{"location": {"type": "T", "orientation": "north", "x": 4, "y": 9}}"#;
    for (then, why) in [
        ("exit 3".into(), "ended before it sent a suggestion"),
        ("sleep 100".into(), "within 5 s"),
        ("echo hello; sleep 100".into(), "no message: hello"),
        (
            format!(r#"echo '{{"type": "suggestion", "moves": [{floating}]}}'; sleep 100"#),
            "no legal move",
        ),
    ] {
        fs::write(home.path().join("bot.sh"), format!("{greeting}; {then}")).unwrap();
        let words = [
            "arena",
            "blocks",
            "--bot",
            "tbp:sh bot.sh",
            "--bot",
            "easy",
            "--games",
            "1",
        ];
        let (games, errors) = lines(home.path(), &words);
        assert!(games[0]["winner"] == 1 && errors.contains(why), "{errors}");
    }
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn the_kernels_give_the_counts_and_scores_of_other_engines() {
    let (home, cases) = (
        tempfile::tempdir().unwrap(),
        std::env::var("TILEFALL_CASES").unwrap(),
    );
    let perft: Value =
        serde_json::from_slice(&fs::read(format!("{cases}/perft.json")).unwrap()).unwrap();
    for case in perft["cases"].as_array().unwrap() {
        let rows = case["board"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row.as_str().unwrap());
        let board = [".........."]
            .into_iter()
            .chain(rows)
            .collect::<Vec<_>>()
            .join("\n");
        let counts = case["counts"].as_array().unwrap();
        let queue = &case["queue"].as_str().unwrap()[..counts.len()];
        let found = lines(home.path(), &["bench", "perft", queue, "--from", &board]).0;
        assert_eq!(Some(&found[0]["nodes"]), counts.last(), "{}", case["name"]);
    }
    for (file, sum) in [
        ("bench-chain19.txt", 175_080),
        ("bench-mix.txt.gz", 42_183_980),
    ] {
        assert_eq!(
            lines(
                home.path(),
                &["bench", "chains", &format!("{cases}/{file}")]
            )
            .0[0]["score_sum"],
            sum
        );
    }
}
