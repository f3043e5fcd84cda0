//! The coach, as a command and in a terminal.

use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::run;

/// An O is dropped over the well, with an I in the hold.
fn blunder() -> TempDir {
    let start = json!({"board": vec!["#########."; 4], "queue": "OSZSZO", "hold": "I"});
    let inputs = json!([[0, "wall-right"], [0, "hard"]]);
    let replay = json!({
        "version": 1, "game": "blocks", "mode": "practice", "seed": 1,
        "start": start, "inputs": inputs,
    });
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("game.json"), replay.to_string()).unwrap();
    home
}

#[test]
fn a_review_names_both_moves_and_the_reason() {
    let home = blunder();
    let line = run(home.path(), &["review", "game.json", "--json"]).json();
    assert_eq!(line["move"], 1);
    assert_eq!(line["played"], "O:i5 O:j5 O:i6 O:j6");
    assert_eq!(line["best"], "I:j1 I:j2 I:j3 I:j4");
    assert_eq!(line["verdict"], "blunder");
    assert_eq!(line["reason"], "Misses a perfect clear.");
}

#[test]
fn a_review_is_the_same_on_every_run() {
    let home = blunder();
    let review = || run(home.path(), &["review", "game.json"]).succeeded();
    assert_eq!(review(), review());
}

#[cfg(unix)]
#[test]
fn a_mistake_is_reviewed_and_put_right_in_a_terminal() {
    let home = blunder();
    let mut pty = crate::pty::Pty::start(
        home.path(),
        &format!("watch {}/game.json", home.path().display()),
    );
    pty.click("Review")
        .sees("Blunder")
        .click("Retry my mistakes")
        .click("Practice · #1");
    pty.sees("Find a better move")
        .send("cx\x1b[F ")
        .sees("Solved!")
        .send(crate::pty::CTRL_C)
        .ends();
}
