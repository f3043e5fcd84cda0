//! Typing and pasting.

use tilefall_app::{ControlAction, Input, Key, KeyState};

use crate::robot::Robot;

fn opening() -> Robot {
    let mut robot = Robot::menu();
    robot.click("Replays").click("Open");
    robot
}

#[test]
fn keys_that_are_shortcuts_elsewhere_only_type() {
    let mut robot = opening();
    for letter in "r?p v".chars() {
        robot.send(Input::Key(Key::typing(letter).unwrap(), KeyState::Tap));
        robot.types(&letter.to_string());
    }
    assert_eq!(robot.keys("Backspace").value("Open"), "r?p ");
}

#[test]
fn an_ime_shows_what_it_composes_and_its_enter_submits_nothing() {
    let mut robot = opening();
    robot
        .send(Input::Composing("ぷよ".into()))
        .sees("ぷよ")
        .keys("Enter Esc");
    assert_eq!(robot.value("Open"), "");
    assert_eq!(robot.types("ぷよ").value("Open"), "ぷよ");
}

#[test]
fn several_pasted_lines_open_as_a_board() {
    let mut robot = opening();
    robot.paste("T.........\r\nTT....IIII\r\n").click("Done");
    assert_eq!(robot.address(), "/editor");
    assert_eq!(robot.cell("a2"), "a2, T");
}

#[test]
fn text_that_is_refused_stays_through_a_wait_and_a_reload() {
    let mut robot = opening();
    robot.act(
        "Open",
        ControlAction::SetText("https://tinyurl.com/x".into()),
    );
    robot.keys("Enter 40000").reads("short link");
    assert_eq!(robot.reload().value("Open"), "https://tinyurl.com/x");
}

#[test]
fn tab_leaves_a_text_input() {
    assert_eq!(opening().keys("Tab").focused(), "Done");
}

#[test]
fn pasted_text_opens_anywhere_and_a_game_under_it_is_saved() {
    let mut robot = Robot::blocks("marathon");
    robot
        .keys("Space")
        .paste("https://tinyurl.com/x")
        .reads("short link");
    robot.paste("https://ishikawapuyo.net/simu/pn.html?980_01__200");
    robot
        .sees("Clear them all")
        .keys("Space 4000")
        .reads("Solved!");
    assert_eq!(robot.storage.replays.len(), 2);
}
