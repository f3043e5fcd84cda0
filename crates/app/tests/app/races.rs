//! Races of Lines, against a friend or the bot.

use tilefall_app::{GameRequest, Player};
use tilefall_draw::Shape;
use tilefall_rules::GameKind;

use crate::matches::between;
use crate::robot::{Robot, request};

/// The cursor begins on e5, whose ball makes a line and wins if it goes one cell down.
fn one_move_from_the_goal() -> GameRequest {
    let board = [
        "....1....",
        "1111.....",
        ".........",
        ".........",
        "2........",
    ];
    let mut race = request(GameKind::Lines, "race", &board, "");
    race.rules = race.rules.with_toml("goal_score = 10").unwrap();
    race
}

fn friends() -> Robot {
    let games = [one_move_from_the_goal(), one_move_from_the_goal()];
    let mut robot = between([Player::Left, Player::Right], games);
    robot.keys("2000");
    robot
}

#[test]
fn the_friend_who_reaches_the_goal_first_wins() {
    for (keys, headline, winner) in [
        ("V S V", "Left player wins!", 0),
        (". Down .", "Right player wins!", 1),
    ] {
        let mut robot = friends();
        robot.keys(keys).keys("2000").reads(headline);
        assert_eq!(robot.saved().verify().unwrap().winner(), Some(winner));
        robot.reload().reads(headline);
    }
}

#[test]
fn the_second_friend_can_play_by_pointer() {
    let mut robot = friends();
    let sockets = robot.drawing().rects(Shape::Socket);
    // The second board is drawn last, and its middle cell is e5.
    let middle = sockets[81 + 40];
    let mut below = middle.centre();
    below.y += middle.h;
    robot.tap_at(middle.centre()).tap_at(below);
    robot.keys("2000").reads("Right player wins!");
}

#[test]
fn the_bot_wins_a_race_on_the_same_balls_against_a_player_who_waits() {
    let mut robot = Robot::menu();
    robot.click("Versus").choose("Your game", "Lines");
    assert_eq!(robot.value("Their game"), "Lines");
    robot.click("Start the match").keys("2000").sees("0/200");
    robot.keys("Enter Right Enter Right Enter Up Enter Up Enter");
    robot.wait_with_frames(200_000, 500).reads("You lose");
    assert!(robot.figures("Score")[1].parse::<u32>().unwrap() >= 200);
}

#[test]
fn a_full_board_shows_the_score_to_beat() {
    // The cursor begins on e5, and the one free cell is below it. No five are in a line.
    let mut rows: Vec<String> = Vec::new();
    for y in 0..9 {
        rows.push((0..9).map(|x| (1 + (x + 2 * y) % 5).to_string()).collect());
    }
    rows[5].replace_range(4..5, ".");
    let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    let nearly_full = request(GameKind::Lines, "race", &rows, "");
    let mut robot = between(
        [Player::Left, Player::Right],
        [nearly_full.clone(), nearly_full],
    );
    robot.keys("2000").does_not_see("Full");
    robot.keys("V S V 2000").sees("Full: beat 0 to win");
}
