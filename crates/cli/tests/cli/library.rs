//! `show`, `records` and GIFs.

use std::collections::HashSet;
use std::fs;

use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::{assert_contains, run, run_line};

/// A replay of two pieces, whose last input is at 1.5 s, with any more fields.
fn game_with(more_fields: &str) -> String {
    let inputs = r#"[[0, "wall-left"], [500, "hard"], [1000, "wall-right"], [1500, "hard"]]"#;
    format!(
        r#"{{"version": 1, "game": "blocks", "mode": "ultra", "seed": 1,
            "inputs": {inputs} {more_fields}}}"#
    )
}

fn home_with_game() -> TempDir {
    let home = tempdir().unwrap();
    fs::write(home.path().join("game.json"), game_with("")).unwrap();
    home
}

#[test]
fn show_resolves_a_chain() {
    let home = tempdir().unwrap();
    let board = "\u{feff}g.....\r\nrggg..\r\nrrr..b\r\n";
    fs::write(home.path().join("board.txt"), board).unwrap();
    let line = run_line(home.path(), "show board.txt --resolve --json").json();
    let expected = json!({"game": "chains", "board": [".....B"], "chain": 2, "score": 360});
    assert_eq!(line, expected);
}

#[test]
fn show_converts_a_game_to_a_fumen_with_a_page_for_each_move_and_for_the_end() {
    let home = home_with_game();
    let fumen = run_line(home.path(), "show game.json --to fumen").stdout;
    let pages = run(home.path(), &["show", &fumen, "--json"]).json_lines();
    assert_eq!(pages.len(), 3);
}

#[test]
fn records_count_only_ranked_games_and_leave_newer_and_damaged_files_alone() {
    let home = tempdir().unwrap();
    let files = [
        ("ranked", game_with(r#", "end_ms": 200000"#)),
        (
            "helped",
            game_with(r#", "end_ms": 200000, "assists": ["undo"]"#),
        ),
        ("newer", r#"{"version": 99, "future": []}"#.into()),
        ("damaged", game_with("").replace('}', "")),
    ];
    let path = |name: &str| home.path().join(format!("replays/{name}.json"));
    fs::create_dir(home.path().join("replays")).unwrap();
    for (name, text) in &files {
        fs::write(path(name), text).unwrap();
    }

    let output = run_line(home.path(), "records --json").succeeded();
    let record = output.json();
    assert_eq!(record["mode"], "ultra");
    assert_eq!(record["games"], 1);
    assert_contains(record["replay"].as_str().unwrap(), "ranked.json");
    assert_contains(&output.stderr, "newer tilefall");
    assert_contains(&output.stderr, "damaged.json");
    for (name, text) in &files {
        assert_eq!(&fs::read_to_string(path(name)).unwrap(), text);
    }
}

#[test]
fn a_gif_moves_and_lasts_as_long_as_its_game_and_its_ending() {
    let home = home_with_game();
    run_line(home.path(), "export game.json -o a.GIF --size 240x160").succeeded();
    let file = fs::File::open(home.path().join("a.GIF")).unwrap();
    let decoder = gif::Decoder::new(file).unwrap();
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();

    let pictures: HashSet<_> = frames.iter().map(|frame| &frame.buffer).collect();
    assert!(pictures.len() > 10, "only {} frames differ", pictures.len());
    let centiseconds: u16 = frames.iter().map(|frame| frame.delay).sum();
    assert_eq!(centiseconds, 150 + 2 * 160);
}
