//! Other programs' replays.

use crate::robot::Robot;

const SOLO: &str = include_str!("../../../../fuzz/seeds/import/solo.ttr");
const MATCH: &str = include_str!("../../../../fuzz/seeds/import/match.ttrm");

#[test]
fn a_file_of_one_game_plays_at_once_and_stays_in_the_library() {
    let mut robot = Robot::menu();
    robot.paste(SOLO).keys("3000").sees("#3/3");
    robot.reload().back().sees("1 game").sees("imported");
    assert_eq!(robot.address(), "/replays/imported");
}

#[test]
fn a_match_lists_each_round_from_each_side() {
    let mut robot = Robot::menu();
    robot
        .paste(MATCH)
        .reads("Games imported: 4.")
        .sees("Round 2");
    robot.click("second – first").click("Review").sees("#1");
}

#[test]
fn a_second_import_adds_nothing() {
    let mut robot = Robot::menu();
    robot.paste(MATCH).paste(MATCH);
    robot.reads("Games imported: 0. Already here: 4.");
}

#[test]
fn a_game_that_cannot_be_followed_says_why() {
    let altered = SOLO.replace(r#""lines": 0"#, r#""lines": 4"#);
    Robot::menu()
        .paste(&altered)
        .reads("the file has 4 for lines");
}

#[test]
fn a_game_that_is_played_on_from_an_import_is_the_players() {
    let mut robot = Robot::menu();
    robot.paste(SOLO).keys("Home Right").click("Play from here");
    robot.keys("2000 Space Esc");
    let mut stored = robot.storage.replays.values();
    let branch = stored.find(|game| !game.entry.is_imported).unwrap();
    assert_eq!(branch.entry.progress.moves, 2);
    assert!(branch.entry.can_continue());
}

#[test]
fn the_viewer_takes_the_other_side_of_a_match() {
    let mut robot = Robot::menu();
    robot.paste(MATCH).click("first – second").click("Watch");
    robot.keys("End").sees("#1/1");
    robot.click("More").click("Take the other side");
    robot.keys("End").sees("#2/2");
}

#[test]
fn the_editor_makes_a_game_of_the_moves_of_a_link() {
    let mut robot = Robot::menu();
    robot.paste("https://www.puyop.com/s/_0a1c");
    robot
        .click("More")
        .click("Watch as a game")
        .keys("End")
        .sees("#2/2");
}

#[test]
fn a_file_that_is_refused_stays_in_sight_when_the_next_is_imported() {
    let mut robot = Robot::menu();
    let altered = SOLO.replace(r#""lines": 0"#, r#""lines": 4"#);
    robot.paste(&altered).paste(MATCH);
    robot
        .reads("Games imported: 4.")
        .reads("the file has 4 for lines");
}
