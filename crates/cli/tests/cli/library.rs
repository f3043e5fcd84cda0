//! `show`, `records` and GIFs.

use std::fs;

use serde_json::{Value, json};

use crate::run;

const GAME: &str = r#"{"version": 1, "game": "blocks", "mode": "ultra", "seed": 1,
    "inputs": [[0, "wall-left"], [500, "hard"], [1000, "wall-right"], [1500, "hard"]]"#;

#[test]
fn show_resolves_a_chain_and_converts_a_whole_game() {
    let home = tempfile::tempdir().unwrap();
    fs::write(
        home.path().join("board.txt"),
        "\u{feff}g.....\r\nrggg..\r\nrrr..b\r\n",
    )
    .unwrap();
    let (_, out, _) = run(home.path(), &["show", "board.txt", "--resolve", "--json"]);
    let expected = json!({"game": "chains", "board": [".....B"], "chain": 2, "score": 360});
    assert_eq!(serde_json::from_str::<Value>(&out).unwrap(), expected);

    fs::write(home.path().join("game.json"), format!("{GAME}}}")).unwrap();
    let (_, fumen, _) = run(home.path(), &["show", "game.json", "--to", "fumen"]);
    assert_eq!(
        run(home.path(), &["show", &fumen, "--json"])
            .1
            .lines()
            .count(),
        3
    );
    let (status, _, errors) = run(home.path(), &["show", "missing.txt"]);
    assert!(
        status == 1 && errors.contains("missing.txt: No such file"),
        "{errors}"
    );
}

#[test]
fn records_count_only_ranked_games_and_leave_newer_and_damaged_files_alone() {
    let home = tempfile::tempdir().unwrap();
    let files = [
        ("ranked", format!("{GAME}, \"end_ms\": 200000}}")),
        (
            "helped",
            format!("{GAME}, \"end_ms\": 200000, \"assists\": [\"undo\"]}}"),
        ),
        ("newer", "{\"version\": 2, \"future\": []}".into()),
        ("damaged", GAME.into()),
    ];
    let path = |name: &str| home.path().join(format!("replays/{name}.json"));
    fs::create_dir(home.path().join("replays")).unwrap();
    files
        .iter()
        .for_each(|(name, text)| fs::write(path(name), text).unwrap());
    let (status, out, errors) = run(home.path(), &["records", "--json"]);
    let record: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(
        (status, &record["games"], &record["mode"]),
        (0, &json!(1), &json!("ultra"))
    );
    assert!(
        errors.contains("newer tilefall") && errors.contains("damaged.json"),
        "{errors}"
    );
    assert!(
        files
            .iter()
            .all(|(name, text)| fs::read_to_string(path(name)).unwrap() == *text)
    );
}

#[test]
fn a_gif_moves_and_lasts_as_long_as_its_game_and_its_ending() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("game.json"), format!("{GAME}}}")).unwrap();
    assert_eq!(
        run(
            home.path(),
            &["export", "game.json", "-o", "a.GIF", "--size", "240x160"]
        )
        .0,
        0
    );
    let file = fs::File::open(home.path().join("a.GIF")).unwrap();
    let frames = gif::Decoder::new(file).unwrap().into_iter();
    let delays: Vec<u16> = frames.map(|frame| frame.unwrap().delay).collect();
    assert!(delays.len() > 10);
    assert_eq!(delays.iter().sum::<u16>(), 150 + 2 * 160);
}
