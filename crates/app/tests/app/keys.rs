//! From keys to inputs.

use tilefall_app::{Input, Key, KeyState, Message};
use tilefall_rules::GameKind;

use crate::robot::Robot;

#[test]
fn repeats_of_a_turn_or_a_drop_do_nothing() {
    let keys = format!("+X {} -X +Space {}", "*X ".repeat(10), "*Space ".repeat(10));
    assert_eq!(
        Robot::blocks("practice").keys(&keys).inputs(),
        "0:cw 0:hard"
    );
}

#[test]
fn a_turn_does_not_interrupt_a_held_key() {
    let mut robot = Robot::blocks("practice");
    assert_eq!(
        robot.keys("+Left 50 X 900 -Left").inputs(),
        "0:+left 50:cw 950:-left"
    );
}

#[test]
fn where_releases_are_not_reported_each_key_is_one_step() {
    let mut robot = Robot::blocks("practice");
    for key in [Key::LEFT, Key::LEFT, Key::DOWN, Key::END] {
        robot.send(Input::Key(key, KeyState::Tap));
    }
    assert_eq!(robot.inputs(), "0:left 0:left 0:down 0:wall-right");
}

#[test]
fn losing_the_focus_pauses_and_releases_every_key() {
    let mut robot = Robot::blocks("marathon");
    robot
        .keys("+Right +Down 100")
        .send(Message::FocusLost)
        .reads("Paused");
    robot.keys("5000 P 20");
    assert_eq!(robot.inputs(), "0:+right 0:+soft 100:-right 100:-soft");
    assert_eq!(robot.saved().end().0, 120);
}

#[test]
fn auto_shift_charges_during_the_countdown() {
    let mut robot = Robot::blocks("sprint");
    robot
        .sees("| 3")
        .keys("1000 +Left Space 400")
        .sees("| 1")
        .keys("300 -Left");
    assert_eq!(robot.inputs(), "0:+left:500 200:-left");
}

#[test]
fn a_drop_just_after_a_timed_lock_is_not_given_to_the_next_piece() {
    let pieces = |keys| {
        let mut robot =
            Robot::with_settings("[handling]\nsdf = 0", GameKind::Blocks, "marathon", "");
        robot.keys(keys).game().progress.moves
    };
    assert_eq!(pieces("Down 540 Space"), 1);
    assert_eq!(pieces("Down 700 Space"), 2);
}

#[test]
fn in_classic_each_piece_needs_a_fresh_press_of_down() {
    assert_eq!(
        Robot::blocks("classic")
            .keys("+Down 4000")
            .game()
            .progress
            .moves,
        1
    );
}

#[test]
fn keys_and_handling_come_from_the_settings() {
    let settings = "[keys]\nleft = ['J', 'H']\n[handling]\ndas_ms = 50\narr_ms = 0";
    let mut robot = Robot::with_settings(settings, GameKind::Blocks, "practice", "I");
    robot.keys("Left +J +H -J 50 -H");
    assert_eq!(robot.game().falling.unwrap().cells[0].0.x, 0);
    assert_eq!(robot.keys("?").figures("Move left"), ["J, H"]);
}

#[test]
fn a_bound_ctrl_is_captured_only_while_the_game_runs() {
    let mut robot = Robot::with_settings(
        "[keys]\nhold = 'LeftCtrl'",
        GameKind::Blocks,
        "practice",
        "TI",
    );
    assert!(robot.app.captures(Key::LEFT_CTRL));
    assert!(!robot.app.captures(Key::RIGHT_CTRL));
    assert_eq!(robot.keys("+LeftCtrl X -LeftCtrl").inputs(), "0:hold 0:cw");
    assert!(!robot.reads("Paused").app.captures(Key::LEFT_CTRL));
}
