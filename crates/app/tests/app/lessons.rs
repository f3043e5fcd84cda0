//! Lessons, from the menu to their last step.

use tilefall_app::{Host, HostEvent, Role, UserFile};
use tilefall_coach::{Aim, Catalogue, ListedLesson};
use tilefall_rules::GameKind;

use crate::robot::{Robot, Setup, sideways_phone};

const TWO_SQUARES: &str = "
game = 'blocks'
title = 'Two squares'
[[step]]
say = 'Fill the corner.'
board = ['######....', '######....']
queue = 'OO'
goal = { measure = 'perfect-clear' }
";

fn opened(lesson: &str) -> Robot {
    let mut robot = Robot::menu();
    robot.send(HostEvent::FileOpened(lesson.into()));
    robot
}

/// The app deals a random step by itself, so that is skipped here. The coach's tests play those.
fn play_through(listed: &ListedLesson) {
    let mut robot = Robot::menu();
    robot.go(&format!("/learn/lessons/{}", listed.id));
    for step in &listed.lesson.steps {
        if robot.has_control("My turn") {
            robot.click("My turn");
        }
        let drill = step.deal(0, false).unwrap();
        if step.is_random() {
            robot.click("Skip");
            continue;
        }
        if drill.aim() != Aim::Read {
            robot.play_as_in(&drill.demonstration().unwrap());
        }
        if robot.has_control("Go on") {
            robot.click("Go on");
        }
    }
    assert!(
        robot.text().contains("Lesson finished!"),
        "{}: {}",
        listed.id,
        robot.text()
    );
}

#[test]
fn every_lesson_is_played_to_its_end_with_the_keys_and_the_mouse() {
    let catalogue = Catalogue::shipped().unwrap();
    for &game in GameKind::ALL {
        for listed in catalogue.lessons(game) {
            play_through(listed);
        }
    }
}

#[test]
fn a_first_start_offers_the_first_lesson_which_names_the_keys() {
    let mut robot = Robot::menu();
    robot.click("First lesson");
    assert!(robot.address().starts_with("/learn/lessons/blocks-first"));
    robot.sees("Space");
}

#[test]
fn a_reload_keeps_the_step_and_a_finished_lesson_is_marked() {
    let mut robot = Robot::menu();
    robot.click("Learn").click("TKI-3").click("Go on").reload();
    robot.sees("Step 2 of 4");
    robot.click("Skip").click("Skip").click("Skip");
    robot.sees("Lesson finished!").back().reload();
    assert!(
        robot
            .storage
            .files
            .get(UserFile::Progress)
            .contains("tki-3 = true")
    );
}

#[test]
fn a_lost_perfect_clear_is_told_at_once_and_undo_takes_it_back() {
    let mut robot = opened(TWO_SQUARES);
    robot.sees("Fill the corner.").keys("End Left Space 1000");
    robot.sees("No moves reach the goal from here.").keys("U");
    robot
        .keys("End Space 1000 Right Right Space 2000")
        .sees("Lesson finished!");
}

#[test]
fn a_lesson_from_a_file_outlasts_a_reload() {
    opened(TWO_SQUARES).reload().sees("Two squares");
}

#[test]
fn a_bad_lesson_file_is_refused_with_its_line() {
    opened(&TWO_SQUARES.replace("say", "sya")).reads("line 5");
}

#[test]
fn an_address_of_no_lesson_says_so_and_goes_back() {
    let mut robot = Robot::menu();
    robot
        .go("/learn/lessons/castling")
        .reads("There is no such lesson or puzzle.");
    assert!(!robot.address().contains("castling"));
}

#[test]
fn a_phone_on_its_side_has_room_for_the_board_between_its_buttons() {
    let host = Host {
        has_touch: true,
        ..Host::default()
    };
    let mut robot = Robot::start(Setup {
        surface: sideways_phone(),
        host,
        ..Setup::default()
    });
    robot.go("/learn/lessons/blocks-first");
    let board = robot
        .nodes()
        .into_iter()
        .find(|node| node.role == Role::Board);
    assert!(board.unwrap().rect.w > 250.0);
}
