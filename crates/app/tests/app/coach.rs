//! Reviewing a game, and retrying its mistakes.

use tilefall_app::{Launch, UserFile};
use tilefall_draw::Shape;
use tilefall_rules::GameKind;

use crate::reading::marathon;
use crate::robot::{Robot, Storage, answer, request};

/// An O is dropped over the well, with an I in the hold.
const BLUNDER: &str = r##########"{"version": 1, "game": "blocks", "mode": "practice", "seed": 1,
    "start": {"board": ["#########.", "#########.", "#########.", "#########."], "queue": "OSZSZO", "hold": "I"},
    "inputs": [[0, "wall-right"], [0, "hard"]]}"##########;

const MISTAKE: &str = "Blocks · Practice · #1";

fn reviewing() -> Robot {
    let mut robot = Robot::watching(BLUNDER);
    robot.click("Review");
    robot
}

fn waiting_for_the_coach() -> Robot {
    let mut robot = Robot::watching(BLUNDER);
    robot.holds_bots = true;
    robot.click("Review");
    assert_eq!(robot.questions.len(), 1);
    robot
}

#[test]
fn a_review_gives_the_verdict_its_reason_and_the_better_line() {
    let mut robot = reviewing();
    robot
        .reads("#1 · Blunder")
        .reads("Misses a perfect clear")
        .reads("Accuracy")
        .reads("#1 -");
    assert_eq!(robot.drawing().rects(Shape::Cursor).len(), 8);
    robot.keys("Space Space").reads("2/6");
}

#[test]
fn a_mistake_stays_in_the_list_until_it_is_solved_and_comes_back_the_next_day() {
    let mut robot = reviewing();
    robot
        .click("Retry my mistakes")
        .click(MISTAKE)
        .keys("End Space")
        .reads("Blunder");

    let mut later = robot.later();
    later
        .click("Mistakes")
        .click(MISTAKE)
        .keys("C X End Space")
        .reads("Solved!");
    later.click("Next").reads("Nothing is due now");
    let mut next_day = later.later();
    next_day
        .click("Mistakes")
        .reads("Nothing is due now")
        .back();
    next_day.now.unix_seconds += 24 * 60 * 60;
    assert!(next_day.click("Mistakes").has_control(MISTAKE));
}

#[test]
fn a_failed_retry_can_show_the_answer_and_be_tried_again() {
    let mut robot = reviewing();
    robot
        .click("Retry my mistakes")
        .click(MISTAKE)
        .keys("End Space")
        .click("Show me");
    assert_eq!(robot.drawing().rects(Shape::Cursor).len(), 4);
    robot.keys("End Space").click("Try again");
    assert_eq!(robot.drawing().rects(Shape::Cursor).len(), 0);
}

#[test]
fn each_game_is_reviewed_by_one_key_from_its_result() {
    for game in [GameKind::Blocks, GameKind::Chains] {
        let mut robot = Robot::playing(request(game, "practice", &[], ""));
        robot
            .top_out("Space")
            .keys("V End")
            .reads("Blocks the place where");
    }
}

#[test]
fn an_unfinished_practice_game_is_reviewed_from_its_pause_card() {
    let mut robot = Robot::blocks("practice");
    robot
        .keys("Space V")
        .reads("Paused")
        .click("Review")
        .reads("Accuracy");
    robot.keys("Esc").click("Resume").keys("Space");
    assert_eq!(robot.inputs(), "0:hard 0:hard");
}

#[test]
fn an_unfinished_ranked_game_offers_no_review() {
    assert!(
        !marathon()
            .keys("Space Esc")
            .reads("Paused")
            .has_control("Review")
    );
}

#[test]
fn stopping_or_leaving_a_review_cancels_its_request() {
    assert!(waiting_for_the_coach().click("Stop").questions.is_empty());
    assert!(waiting_for_the_coach().keys("Esc").questions.is_empty());
}

#[test]
fn a_late_answer_to_a_cancelled_request_does_nothing() {
    let mut robot = waiting_for_the_coach();
    let late_answer = answer(&robot.questions[0]);
    robot
        .click("Stop")
        .click("Resume")
        .send(late_answer)
        .reads("Not reviewed yet");

    let fresh_answer = answer(&robot.questions[0]);
    robot.send(fresh_answer).reads("Blunder");
}

#[test]
fn a_stopped_review_stays_stopped_after_a_look_at_help() {
    let mut robot = waiting_for_the_coach();
    assert!(robot.click("Stop").keys("F1 Esc").questions.is_empty());
}

#[test]
fn a_mistake_from_classic_waits_for_the_player() {
    let mistake = r#"a = '{"game":"blocks","mode":"classic","start":{"queue":"TI"},"tally":{"lines":{"cleared":0,"next_cells":[]}},"number":1,"added":0}'"#;
    let mut storage = Storage::default();
    storage.files.set(UserFile::Mistakes, mistake.into());
    let mut robot = Robot::launch(Launch::Menu, storage);
    robot
        .click("Mistakes")
        .click("Blocks · Classic · #1")
        .keys("120000");
    assert!(!robot.reads("Find a better move").has_control("Next"));
    assert!(robot.keys("Space").has_control("Next"));
}
