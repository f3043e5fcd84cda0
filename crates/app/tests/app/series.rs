//! Sets of first to N, and the bot that adapts.

use tilefall_app::{Entry, Launch};
use tilefall_rules::Replay;

use crate::robot::{Robot, Storage, Stored};

fn set_of_friends() -> Robot {
    let mut robot = Robot::menu();
    robot
        .click("Versus")
        .choose("Opponent", "A friend")
        .choose("Length", "First to 2")
        .click("Start the match")
        .keys("1500");
    robot
}

#[test]
fn a_set_goes_on_until_one_side_has_its_wins_and_then_begins_again() {
    let mut robot = set_of_friends();
    robot.top_out("W").reads("0 – 1 · First to 2");
    robot
        .click("Next match")
        .keys("1500")
        .sees("Right player (1/2)");
    robot
        .top_out("Up")
        .reads("1 – 1")
        .click("Next match")
        .keys("1500");
    robot
        .top_out("Up")
        .reads("Left player wins the set!")
        .reads("2 – 1");
    robot
        .click("Rematch")
        .keys("1500")
        .sees("Left player (0/2)");
}

#[test]
fn the_score_of_a_set_outlives_a_reload() {
    let mut robot = set_of_friends();
    robot.top_out("W").reload().reads("0 – 1");
    robot
        .click("Next match")
        .keys("1500 W")
        .reload()
        .keys("1500");
    robot.top_out("W").reads("Right player wins the set!");
}

#[test]
fn versus_opens_as_the_last_match_was_set_up() {
    let mut robot = set_of_friends();
    robot.go("/").reload().click("Versus");
    assert_eq!(robot.value("Opponent"), "A friend");
    assert_eq!(robot.value("Length"), "First to 2");
}

/// The menu of the adaptive bot, after matches against some levels, the oldest first.
fn after_results(results: &[(&str, &str)]) -> Robot {
    let mut storage = Storage::default();
    for (index, (level, verdict)) in results.iter().enumerate() {
        let entry = format!(
            r#"{{"name": "{index}", "saved_ms": {index}, "played": 0, "game": "blocks",
            "mode": "versus", "progress": {{"status": "lost", "time": 1, "score": 0, "moves": 1}},
            "record": "none", "ranked": false, "is_playable": true,
            "opponent": {{"name": "bot:{level}", "verdict": "{verdict}"}}}}"#
        );
        let stored = Stored {
            entry: serde_json::from_str::<Entry>(&entry).unwrap(),
            replay: Replay::from_json(r#"{"version": 1, "game": "blocks", "seed": 1}"#).unwrap(),
        };
        storage.replays.insert(index.to_string(), stored);
    }
    let mut robot = Robot::launch(Launch::Menu, storage);
    robot.click("Versus").choose("Opponent", "Adaptive bot");
    robot
}

#[test]
fn the_adaptive_bot_climbs_with_wins() {
    after_results(&[]).reads("It is now 9 Normal");
    // Each even win is worth 1.25 levels, and these are a little easier than even.
    after_results(&[("normal", "won"), ("10", "won"), ("11", "won")]).reads("It is now 13");
}

#[test]
fn a_loss_to_a_far_stronger_bot_changes_nothing() {
    after_results(&[("max", "lost"), ("max", "lost")]).reads("It is now 9 Normal");
}

#[test]
fn after_a_loss_the_rematch_is_against_a_weaker_bot() {
    let mut robot = after_results(&[]);
    robot
        .click("Start the match")
        .keys("1500")
        .sees("Bot · Normal");
    robot
        .top_out("Space")
        .reload()
        .click("Rematch")
        .keys("1500");
    robot.sees("Bot · 8");
}
