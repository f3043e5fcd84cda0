//! Racing the ghost of a replay.

use crate::robot::Robot;

/// It clears the one row of its race after ten seconds.
const GHOST: &str = r#"{"version": 1, "game": "blocks", "mode": "sprint", "seed": "ghostly",
    "rules": {"goal_lines": 1}, "start": {"board": ["IIII....LL"], "queue": "I"},
    "inputs": [[10000, "right"], [10000, "hard"]]}"#;

fn racing(replay: &str, choice: &str) -> Robot {
    let mut robot = Robot::watching(replay);
    robot.click("More").click(choice).keys("1500");
    robot
}

#[test]
fn the_result_says_who_was_faster() {
    let mut robot = racing(GHOST, "Race its ghost");
    robot.sees("Ghost").keys("2500 Right Space").sees("-7.50");
    robot.keys("2000").reads("You beat the ghost’s 0:10.000");
    robot
        .click("Play again")
        .keys("1500 11000 Right Space 2000");
    robot.reads("The ghost did better: 0:10.000");
    robot.reads("Finished").does_not_see("You win!");
}

#[test]
fn the_ghost_keeps_to_the_games_clock_through_a_pause_and_a_reload() {
    let mut robot = racing(GHOST, "Race its ghost");
    robot.keys("Left 4000 Esc 20000").reload().click("Resume");
    robot.keys("5000").sees("Ghost").does_not_see("1/1");
    robot.keys("2000").sees("1/1");
}

#[test]
fn on_its_own_seed_the_race_is_unranked_and_on_a_new_one_it_counts() {
    let sprint = r#"{"version": 1, "game": "blocks", "mode": "sprint", "seed": "ghostly"}"#;
    let same = racing(sprint, "Race its ghost").keys("Space").saved();
    assert_eq!(same.setup().seed(), "ghostly");
    assert!(!same.is_ranked());
    let fresh = racing(sprint, "Race it on a new seed")
        .keys("Space")
        .saved();
    assert_ne!(fresh.setup().seed(), "ghostly");
    assert!(fresh.is_ranked());
}
