//! What scripts rely on: output, errors and exit statuses.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::json;
use tempfile::TempDir;

use crate::{BINARY, run};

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
    let (status, out, errors) = run(
        home.path(),
        &["verify", "--json", "cut.json", "game.json", "lost.json"],
    );
    let mut line: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!(
        line.as_object_mut()
            .unwrap()
            .remove("hash")
            .unwrap()
            .as_str()
            .unwrap()
            .len(),
        16
    );
    let expected = json!({"game": "blocks", "mode": "practice", "status": "playing", "time_ms": 1000,
        "score": 38 + 100 + 800, "lines": 1, "pieces": 1, "attack": 10, "board": [],
        "falling": [[0, 19], [1, 19], [2, 19], [1, 20]]});
    assert_eq!((status, line), (1, expected));
    assert!(
        errors.contains("cut.json: line 2: not valid JSON") && errors.contains("lost.json: "),
        "{errors}"
    );
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let home = home();
    let mut command = Command::new(BINARY);
    command
        .arg("verify")
        .args(["game.json"; 2000])
        .current_dir(home.path());
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn export_draws_the_asked_moment_at_the_asked_size() {
    let home = home();
    let picture = |more: &[&str]| {
        assert_eq!(
            run(
                home.path(),
                &[&["export", "game.json", "-o", "x.PNG"], more].concat()
            )
            .0,
            0
        );
        fs::read(home.path().join("x.PNG")).unwrap()
    };
    let end = picture(&["--size", "300x500"]);
    let info = png::Decoder::new(std::io::Cursor::new(&end))
        .read_info()
        .unwrap()
        .info()
        .size();
    assert_eq!(info, (300, 500));
    assert_eq!(end, picture(&["--size", "300x500", "--at", "99999"]));
    assert_ne!(end, picture(&["--size", "300x500", "--at", "50"]));
}

#[test]
fn a_refusal_names_its_cause_and_has_the_right_status() {
    let home = home();
    fs::write(home.path().join("rules.toml"), "\nwidht = 5").unwrap();
    fs::File::create(home.path().join("huge.json"))
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    for (arguments, status, cause) in [
        ("", 1, "needs a terminal"),
        ("play chess", 2, "expected one of: blocks, chains, lines"),
        (
            "play Tetris sprnt",
            2,
            "`sprnt`, expected one of: marathon, endless, sprint",
        ),
        (
            "play blocks --rules rules.toml",
            1,
            "rules.toml: line 2: widht: unknown key",
        ),
        ("verify", 2, "<REPLAY>"),
        (
            "verify huge.json",
            1,
            "huge.json: the file is larger than the limit of 64 MiB",
        ),
        (
            "export game.json -o x.png --size 8193x10",
            1,
            "limit of 8192",
        ),
        ("export game.json -o x.png --size big", 2, "as in 960x640"),
        (
            "export game.json -o x.bmp",
            1,
            "x.bmp: the name must end in",
        ),
        ("export game.json -o nowhere/x.png", 1, "nowhere/x.png: "),
    ] {
        let found = run(
            home.path(),
            &arguments.split_whitespace().collect::<Vec<_>>(),
        );
        assert!(
            found.0 == status && found.1.is_empty() && found.2.contains(cause),
            "{arguments}: {found:?}"
        );
        assert!(status == 2 || found.2.lines().count() == 1, "{found:?}");
    }
}
