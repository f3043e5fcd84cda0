//! The perfect clears of a position, from practice and from the editor.

use tilefall_rules::{GameKind, Position};

use crate::robot::{Robot, request};

/// Two Os fill it, as do two Is, two Js or two Ls.
const CORNER: [&str; 2] = ["######....", "######...."];

fn practising(queue: &str) -> Robot {
    Robot::playing(request(GameKind::Blocks, "practice", &CORNER, queue))
}

#[test]
fn one_key_in_practice_shows_the_chance_and_leads_back_to_the_game() {
    let mut robot = practising("OOTSZT");
    robot
        .keys("F")
        .sees("2-line perfect clear: 100%")
        .sees("Solution 1 of 1: O O");
    robot.keys("Down").sees("[O] O").keys("Esc");
    assert!(robot.address().starts_with("/play/"));
}

#[test]
fn the_solutions_are_copied_as_a_fumen_with_a_page_for_each() {
    let mut robot = Robot::menu();
    robot.paste(&format!("{}\nqueue: OIO\nhold: I", CORNER.join("\n")));
    robot.keys("F").sees("Solution 1 of").click("Copy all");
    let pages = Position::read(&robot.given, None).unwrap();
    let first = GameKind::Blocks.board_text(&pages.pages()[0].board);
    assert!(!first.concat().contains('.'), "{first:?}");
}

#[test]
fn a_reload_keeps_the_position() {
    practising("OOTSZT")
        .keys("F")
        .reload()
        .sees("2-line perfect clear: 100%");
}

#[test]
fn leaving_cancels_the_search() {
    let mut robot = practising("OOTSZT");
    robot.holds_bots = true;
    robot.keys("F").sees("Searching");
    assert_eq!(robot.questions.len(), 1);
    assert!(robot.keys("Esc").questions.is_empty());
}
