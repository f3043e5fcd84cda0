//! Rebinding keys.

use tilefall_app::{Key, UserFile};

use crate::robot::Robot;

/// The table of keys, over a paused game.
fn rebinding() -> Robot {
    let mut robot = Robot::blocks("practice");
    robot
        .keys("Esc")
        .click("Settings")
        .click("Controls")
        .click("Keys");
    robot
}

fn inputs_of(robot: &mut Robot, keys: &str) -> String {
    robot
        .click("Back")
        .click("Back")
        .click("Resume")
        .keys(keys)
        .inputs()
}

#[test]
fn a_key_that_is_added_is_taken_from_its_old_action_and_that_is_said() {
    let mut robot = rebinding();
    robot
        .click("Add a key: Move left")
        .keys("Z")
        .reads("Z no longer does: Turn anticlockwise");
    assert_eq!(inputs_of(&mut robot, "Z"), "0:+left 0:-left");
    assert_eq!(
        robot.storage.files.get(UserFile::Settings),
        "[keys]\nccw = []\nleft = [\"Left\", \"Z\"]\n"
    );
}

#[test]
fn a_binding_means_the_same_after_a_reload() {
    let mut robot = rebinding();
    robot
        .click("Turn clockwise")
        .keys("K")
        .click("Restore the defaults");
    robot.click("Add a key: Hard drop").keys("Up").reload();
    assert_eq!(inputs_of(&mut robot, "Up X K"), "0:hard 0:cw");
}

#[test]
fn a_key_is_replaced_in_one_step() {
    let mut robot = rebinding();
    robot.click("Hard drop").keys("Enter");
    assert_eq!(inputs_of(&mut robot, "Space Enter"), "0:hard");
}

#[test]
fn ctrl_is_captured_while_a_key_is_awaited_and_esc_binds_nothing() {
    let mut robot = rebinding();
    assert!(!robot.app.captures(Key::LEFT_CTRL));
    assert!(robot.click("Hold").app.captures(Key::LEFT_CTRL));
    assert!(robot.keys("Esc").has_control("Hold"));
    assert_eq!(robot.storage.files.get(UserFile::Settings), "");
}
