//! The coach, as a command and in a terminal.

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::run;

/// An O is dropped over the well, with an I in the hold.
fn blunder() -> TempDir {
    let start = json!({"board": vec!["#########."; 4], "queue": "OSZSZO", "hold": "I"});
    let inputs = json!([[0, "wall-right"], [0, "hard"]]);
    let replay = json!({"version": 1, "game": "blocks", "mode": "practice", "seed": 1, "start": start, "inputs": inputs});
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("game.json"), replay.to_string()).unwrap();
    home
}

#[test]
fn a_review_names_both_moves_and_is_always_the_same() {
    let home = blunder();
    let review = || run(home.path(), &["review", "game.json", "--json"]);
    let line: Value = serde_json::from_str(&review().1).unwrap();
    let fields = ["move", "played", "best", "verdict", "reason"].map(|field| line[field].clone());
    let expected = json!([
        1,
        "O:i5 O:j5 O:i6 O:j6",
        "I:j1 I:j2 I:j3 I:j4",
        "blunder",
        "Misses a perfect clear."
    ]);
    assert_eq!(json!(fields), expected);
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
    pty.sees("Review")
        .send("v")
        .sees("Blunder")
        .send("\r")
        .sees("Practice · #1")
        .send("\r");
    pty.sees("Find a better move")
        .send("cx\x1b[F ")
        .sees("Solved!")
        .send("\x03")
        .ends();
}
