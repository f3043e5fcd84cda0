//! What scripts rely on: output, errors and exit statuses.

use std::fs;
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::{BINARY, assert_contains, run_line};

const GAME: &str = r####"{"version": 1, "game": "blocks", "mode": "practice", "seed": "42",
 "start": {"board": ["###....###"], "queue": "IT"},
 "inputs": [[0, "hard"], [100, "+left"], [400, "-left"]], "end_ms": 1000}"####;

fn home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("game.json"), GAME).unwrap();
    home
}

#[test]
fn verify_prints_one_line_for_each_good_replay_and_names_each_bad_one() {
    let home = home();
    fs::write(home.path().join("cut.json"), &GAME[..80]).unwrap();
    let output = run_line(home.path(), "verify --json cut.json game.json lost.json");
    assert_eq!(output.status, 1);
    assert_contains(&output.stderr, "cut.json: line 2: not valid JSON");
    assert_contains(&output.stderr, "lost.json: ");

    let mut line = output.json();
    let hash = line.as_object_mut().unwrap().remove("hash").unwrap();
    assert_eq!(hash.as_str().unwrap().len(), 16);
    // The score is for a hard drop of 19 rows, a single and a perfect clear.
    let expected = json!({
        "game": "blocks", "mode": "practice", "status": "playing", "time_ms": 1000,
        "score": 38 + 100 + 800, "lines": 1, "pieces": 1, "attack": 10, "board": [],
        "falling": [[0, 19], [1, 19], [2, 19], [1, 20]],
    });
    assert_eq!(line, expected);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let home = home();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Command::new(BINARY)
        .arg("verify")
        .args(["game.json"; 2000])
        .current_dir(home.path())
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
}

#[test]
fn verify_fails_for_a_bad_replay_even_if_its_reader_has_left() {
    let home = home();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Command::new(BINARY)
        .args(["verify", "game.json", "lost.json", "game.json"])
        .current_dir(home.path())
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn show_says_of_a_picture_or_a_sentence_what_a_position_would_be() {
    let home = home();
    run_line(home.path(), "export game.json -o game.png").succeeded();
    for source in ["game.png", "hello world"] {
        let output = crate::run(home.path(), &["show", source]);
        assert_eq!(output.status, 1);
        assert_contains(&output.stderr, "no position or replay");
        assert_contains(&output.stderr, "a fumen");
    }
}

fn export_png(flags: &str) -> Vec<u8> {
    let home = home();
    run_line(home.path(), &format!("export game.json -o x.PNG {flags}")).succeeded();
    fs::read(home.path().join("x.PNG")).unwrap()
}

#[test]
fn export_draws_at_the_asked_size() {
    let file = std::io::Cursor::new(export_png("--size 300x500"));
    let reader = png::Decoder::new(file).read_info().unwrap();
    assert_eq!(reader.info().size(), (300, 500));
}

#[test]
fn export_draws_the_asked_moment_and_none_past_the_end() {
    let end = export_png("--size 300x500");
    assert_ne!(export_png("--size 300x500 --at 50"), end);
    assert_eq!(export_png("--size 300x500 --at 99999"), end);
}

#[test]
fn wrong_usage_has_status_2_and_names_its_cause() {
    let home = home();
    for (line, cause) in [
        ("play chess", "expected one of: blocks, chains, lines"),
        (
            "play Tetris sprnt",
            "`sprnt`, expected one of: marathon, endless, sprint",
        ),
        ("play --seed 1", "--seed needs a GAME"),
        (
            "play lines --vs easy --vs-game chains",
            "lines cannot play a match against chains",
        ),
        ("play blocks --vs easy --first-to 0", "1..=99"),
        ("arena lines --bot 1 --bot 2 --bot 3", "give one --bot"),
        ("verify", "<REPLAY>"),
        ("export game.json -o x.png --size big", "as in 960x640"),
    ] {
        let output = run_line(home.path(), line);
        assert_eq!(output.status, 2, "{line}");
        assert_eq!(output.stdout, "", "{line}");
        assert_contains(&output.stderr, cause);
    }
}

#[test]
fn bad_input_has_status_1_and_one_line_that_names_its_cause() {
    let home = home();
    fs::write(home.path().join("rules.toml"), "\nwidht = 5").unwrap();
    let huge = fs::File::create(home.path().join("huge.json")).unwrap();
    huge.set_len((64 << 20) + 1).unwrap();
    for (line, cause) in [
        ("", "needs a terminal"),
        (
            "play blocks --rules rules.toml",
            "rules.toml: line 2: widht: unknown key",
        ),
        (
            "verify huge.json",
            "huge.json: the file is larger than the limit of 64 MiB",
        ),
        ("show missing.txt", "missing.txt: No such file"),
        ("export game.json -o x.png --size 8193x10", "limit of 8192"),
        ("export game.json -o x.bmp", "x.bmp: the name must end in"),
        ("export game.json -o nowhere/x.png", "nowhere/x.png: "),
    ] {
        let output = run_line(home.path(), line);
        assert_eq!(output.status, 1, "{line}");
        assert_eq!(output.stdout, "", "{line}");
        assert_eq!(output.stderr.lines().count(), 1, "{}", output.stderr);
        assert_contains(&output.stderr, cause);
    }
}
