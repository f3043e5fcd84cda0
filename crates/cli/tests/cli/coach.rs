//! The coach, as a command and in a terminal.

use serde_json::{Value, json};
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
    assert_eq!(line["reason_code"], "misses-perfect-clear");
    assert_eq!(line["cells"], json!(["j1", "j2", "j3", "j4"]));
    assert!(line["book"].is_null());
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
        .sees("#1 · Blunder")
        .click("Retry my mistakes")
        .click("Practice · #1");
    pty.sees("Find a better move")
        .send("cx\x1b[F ")
        .sees("Solved!")
        .send(crate::pty::CTRL_C)
        .ends();
}

#[test]
fn insights_name_a_fault_of_the_saved_games_and_its_lesson() {
    let home = blunder();
    assert_eq!(
        run(home.path(), &["insights", "--json"]).succeeded().stdout,
        ""
    );
    let library = home.path().join("replays");
    std::fs::create_dir_all(&library).unwrap();
    for name in ["a.json", "b.json"] {
        std::fs::copy(home.path().join("game.json"), library.join(name)).unwrap();
    }
    let line = run(home.path(), &["insights", "blocks", "--json"]).json();
    assert_eq!(line["reason_code"], "misses-perfect-clear");
    assert_eq!(line["count"], 2);
    assert_eq!(line["lesson"], "perfect-clear");
    assert_eq!(
        run(home.path(), &["insights", "--last", "1", "--json"]).json()["count"],
        1
    );
    assert_eq!(
        run(home.path(), &["insights", "chains", "--json"]).stdout,
        ""
    );
}

/// The review of one of the replays in the cases' folder `coach`.
fn review_of(case: &str) -> Vec<Value> {
    let folder = std::env::var("TILEFALL_CASES").expect("TILEFALL_CASES names the cases' folder");
    let file = format!("{folder}/coach/{case}.json");
    let home = tempdir().unwrap();
    run(home.path(), &["review", &file, "--json", "--lang", "en"])
        .succeeded()
        .json_lines()
}

fn is_good(line: &Value) -> bool {
    line["verdict"] == "best" || line["verdict"] == "good"
}

fn is_mistake(line: &Value) -> bool {
    line["verdict"] == "mistake" || line["verdict"] == "blunder"
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn textbook_games_are_named_and_no_move_of_them_is_worse_than_good() {
    let books = [
        ("dt-cannon-a", "DT Cannon"),
        ("dt-cannon-b", "DT Cannon"),
        ("tki", "TKI-3"),
        ("gtr", "GTR"),
        ("stairs", "Stairs"),
    ];
    for (case, name) in books {
        let lines = review_of(case);
        assert!(lines[..7].iter().all(|line| line["book"] == name), "{case}");
        assert!(lines.iter().all(is_good), "{case}");
    }
    assert!(review_of("nazo").iter().all(is_good));
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn plain_errors_are_mistakes_with_their_reasons() {
    let pop = &review_of("accidental-pop")[8];
    assert!(is_mistake(pop));
    assert_eq!(pop["left_book"], "Stairs");
    assert!(
        pop["reason"]
            .as_str()
            .unwrap()
            .starts_with("Pops 4 yellow puyos that the chain needed")
    );

    let well = &review_of("covered-well")[0];
    assert!(is_mistake(well));
    assert_eq!(well["reason_code"], "covers-well");

    let mut mistakes = review_of("sprint-top-out");
    mistakes.retain(is_mistake);
    assert!(mistakes.len() >= 8);
    assert!(mistakes.iter().all(|line| line["reason"].is_string()));
}
