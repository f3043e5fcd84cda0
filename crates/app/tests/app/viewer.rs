//! Watching a replay, and playing on from it.

use tilefall_app::Message;
use tilefall_rules::{Assist, Position, Replay};

use crate::robot::Robot;

pub(crate) fn watching() -> Robot {
    let inputs = r#"[[1000, "hard"], [2000, "wall-left"], [2000, "hard"], [30000, "hard"]]"#;
    Robot::watching(&format!(
        r#"{{"version": 1, "game": "blocks", "seed": 1, "inputs": {inputs}}}"#
    ))
}

/// How many moves each saved game has, the fewest first.
fn moves_saved(robot: &mut Robot) -> Vec<u32> {
    let stored = robot.send(Message::FocusLost).storage.replays.values();
    let mut moves: Vec<u32> = stored.map(|stored| stored.entry.progress.moves).collect();
    moves.sort_unstable();
    moves
}

#[test]
fn the_viewer_plays_pauses_speeds_up_and_steps_both_ways() {
    let mut robot = watching();
    robot
        .keys("1500")
        .sees("#1/4 · 0:01")
        .keys("Space 5000")
        .sees("#1/4 · 0:01");
    robot
        .keys("Right")
        .sees("#2/4 · 0:02")
        .keys("Left Left")
        .sees("#0/4 · 0:00");
    robot
        .keys("Up Up Space 1000")
        .sees("4x")
        .sees("0:04/0:30")
        .keys("End")
        .sees("#4/4");
}

#[test]
fn play_from_here_is_a_new_unranked_game_and_a_restart_comes_back_to_it() {
    let mut robot = watching();
    robot
        .click("Next move")
        .click("Next move")
        .click("Play from here");
    robot.keys("1500 End Space R 1500 Left");
    assert_eq!(moves_saved(&mut robot), [2, 3]);
    for stored in robot.storage.replays.values() {
        assert!(
            stored
                .replay
                .assists()
                .any(|assist| assist == Assist::Start)
        );
    }
}

#[test]
fn a_restart_after_a_reload_still_comes_back_to_where_play_began() {
    let mut robot = watching();
    robot
        .click("Next move")
        .click("Next move")
        .click("Play from here");
    robot
        .keys("1500 End Space Esc")
        .reload()
        .click("Restart")
        .keys("1500 Left");
    assert_eq!(moves_saved(&mut robot), [2, 3]);
}

#[test]
fn playing_from_before_the_first_lock_keeps_the_queue() {
    let mut robot = Robot::watching(
        r#"{"version": 1, "game": "blocks", "seed": 1, "start": {"queue": "OOOOOO"}, "inputs": [[1000, "hard"]]}"#,
    );
    let next = robot.click("Play from here").keys("1500 Left").game().next;
    assert!(next[..5].iter().all(|tile| tile.letter() == 'O'));
}

#[test]
fn the_viewer_gives_the_game_as_a_link_and_as_a_file() {
    let mut robot = watching();
    robot.click("More").click("Copy the game as a link");
    assert_eq!(Position::read(&robot.given, None).unwrap().pages().len(), 5);
    robot.click("More").click("Save as a file");
    assert_eq!(Replay::from_json(&robot.given).unwrap().inputs().len(), 4);
}
