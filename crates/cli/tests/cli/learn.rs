//! `solve`, `puzzles` and `learn`.

use std::fs;

use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::{assert_contains, run_line};

/// Two Os fill the corner, as do two Is, two Js or two Ls. No other two pieces do.
fn home_with_corner() -> TempDir {
    let home = tempdir().unwrap();
    fs::write(
        home.path().join("corner.txt"),
        "######....\r\n######....\r\n",
    )
    .unwrap();
    home
}

#[test]
fn solve_counts_the_queues_and_the_distinct_solutions() {
    let home = home_with_corner();
    let output = run_line(home.path(), "solve corner.txt --queue *,* --all --json").succeeded();
    let expected = json!({"queues": 49, "solved": 4, "lines": 2, "solutions": 4});
    assert_eq!(output.json(), expected);
}

#[test]
fn finding_no_solution_is_no_failure() {
    let home = home_with_corner();
    let output = run_line(home.path(), "solve corner.txt --queue SZ --json").succeeded();
    assert_eq!(output.json()["solved"], 0);
}

#[test]
fn a_queue_too_short_for_any_clear_is_named_as_the_cause() {
    let home = home_with_corner();
    let output = run_line(home.path(), "solve corner.txt --queue O").succeeded();
    assert_contains(&output.stdout, "with a queue of 1");
}

#[test]
fn a_saved_perfect_clear_leaves_an_empty_board() {
    let home = home_with_corner();
    run_line(home.path(), "solve corner.txt --queue ll --save clear.json").succeeded();
    let game = run_line(home.path(), "verify clear.json --json")
        .succeeded()
        .json();
    assert_eq!(game["lines"], 2);
    assert_eq!(game["board"], json!([]));
}

#[test]
fn a_bad_pattern_and_one_past_the_limit_are_refused_by_name() {
    let home = home_with_corner();
    for (pattern, cause) in [("TX", "X"), ("*p7,*p7", "10 million")] {
        let output = run_line(home.path(), &format!("solve corner.txt --queue {pattern}"));
        assert_eq!(output.status, 1);
        assert_contains(&output.stderr, cause);
    }
}

#[test]
fn a_listed_puzzle_comes_with_a_winning_replay_and_is_solved_by_its_id() {
    let home = tempdir().unwrap();
    for listing in ["blocks --theme t-spin", "chains --theme ALL-CLEAR", "lines"] {
        let listed = run_line(home.path(), &format!("puzzles {listing} --json")).succeeded();
        let puzzle = listed.json_lines().pop().unwrap();
        let id = puzzle["id"].as_str().unwrap();
        fs::write(
            home.path().join("listed.json"),
            puzzle["solution"].to_string(),
        )
        .unwrap();
        run_line(home.path(), &format!("solve {id} --save {id}.json")).succeeded();
        let games = run_line(home.path(), &format!("verify listed.json {id}.json --json"));
        for game in games.succeeded().json_lines() {
            assert_eq!(game["status"], "won", "{id}");
        }
    }
}

#[test]
fn a_theme_of_another_game_is_wrong_usage_and_the_right_ones_are_named() {
    let output = run_line(tempdir().unwrap().path(), "puzzles lines --theme t-spin");
    assert_eq!(output.status, 2);
    assert_contains(&output.stderr, "long-line");
}

#[test]
fn learn_lists_its_lessons_and_refuses_an_unknown_one() {
    let home = tempdir().unwrap();
    let lessons = run_line(home.path(), "learn --list --json")
        .succeeded()
        .json_lines();
    assert!(lessons.contains(&json!({"id": "gtr", "game": "chains", "title": "GTR"})));
    let output = run_line(home.path(), "learn castling");
    assert_eq!(output.status, 1);
    assert_contains(&output.stderr, "tilefall learn --list");
}
