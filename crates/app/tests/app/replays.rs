//! The list of saved games.

use tilefall_app::{Launch, Message, Role};
use tilefall_rules::GameKind;

use crate::reading::marathon;
use crate::robot::{Robot, Storage, request};

const MARATHON: &str = "Blocks · Marathon";

fn list_of_one() -> Robot {
    let mut robot = marathon();
    robot.top_out("Space").click("Menu").click("Replays");
    robot
}

/// Moves some ball of a game of Lines to a free cell beside it.
pub(crate) fn move_a_ball(robot: &mut Robot) {
    let cells = robot.controls();
    let is_cell = |role: &Role| matches!(role, Role::GridCell { .. });
    let is_move = |pair: &&[tilefall_app::Node]| {
        let are_neighbours =
            is_cell(&pair[0].role) && is_cell(&pair[1].role) && pair[0].rect.y == pair[1].rect.y;
        are_neighbours && !pair[0].name.ends_with("empty") && pair[1].name.ends_with("empty")
    };
    let pair = cells.windows(2).find(is_move).unwrap();
    robot.click(&pair[0].name).click(&pair[1].name);
}

#[test]
fn any_unfinished_game_is_continued_and_is_still_ranked() {
    let mut robot = Robot::menu();
    for mode in ["Small", "Classic"] {
        move_a_ball(robot.click("Lines").click(mode));
        robot.keys("Esc").click("Menu");
    }
    robot
        .click("Replays")
        .click("Lines · Small")
        .click("Continue");
    move_a_ball(&mut robot);
    robot.send(Message::Closing);

    assert_eq!(robot.storage.replays.len(), 2);
    let small = robot
        .storage
        .replays
        .values()
        .find(|stored| stored.entry.mode == "small")
        .unwrap();
    assert_eq!(small.entry.progress.moves, 2);
    assert!(small.entry.ranked);
}

#[test]
fn five_hundred_restarts_are_folded_away_and_can_be_deleted_and_brought_back() {
    let mut robot = Robot::playing(request(GameKind::Blocks, "sprint", &[], ""));
    for _ in 0..500 {
        robot.wait_with_frames(1500, 1500).keys("Space R");
    }
    robot
        .keys("Esc")
        .click("Menu")
        .click("Replays")
        .reads("1 game");
    assert_eq!(
        robot.storage.replays.len(),
        500,
        "nothing is deleted unasked"
    );

    robot
        .click("Abandoned tries: 499")
        .reads("499 games")
        .click("Delete them all");
    assert_eq!(robot.storage.replays.len(), 1);
    robot.click("Bring back 499 deleted").reads("499 games");
    assert_eq!(robot.storage.replays.len(), 500);
}

#[test]
fn a_star_is_kept_and_can_be_taken_away() {
    let mut robot = list_of_one();
    robot
        .click(MARATHON)
        .click("Star")
        .reload()
        .choose("Show", "Starred")
        .reads("1 game");
    robot
        .click(MARATHON)
        .click("Remove the star")
        .reads("0 games");
}

#[test]
fn holding_the_star_key_stars_a_game_once() {
    list_of_one()
        .keys("+S *S -S")
        .choose("Show", "Starred")
        .reads("1 game");
}

#[test]
fn the_undo_key_brings_back_a_deleted_game() {
    let mut robot = list_of_one();
    robot.keys("Delete").reads("0 games").keys("U");
    assert_eq!(robot.storage.replays.len(), 1);
}

#[test]
fn a_deleted_game_is_brought_back() {
    let mut robot = list_of_one();
    robot.click(MARATHON).click("Delete").reads("0 games");
    assert!(robot.storage.replays.is_empty());
    robot
        .click("Bring back 1 deleted")
        .click(MARATHON)
        .click("Watch")
        .reads("Play from here");
}

#[test]
fn a_game_that_a_bot_has_played_leaves_mine_to_be_continued() {
    let mut robot = marathon();
    robot.keys("Space Esc").click("Menu");
    let lost_by_a_bot = r#"{"version": 1, "game": "blocks", "mode": "marathon", "seed": 1,
        "player": "bot:max", "inputs": [[0, "resign"]]}"#;
    robot.storage.put("bot", lost_by_a_bot);

    let mut later = robot.later();
    assert!(later.has_control("Continue Marathon"));
    later.click("Replays").reads("2 games");
}

#[test]
fn a_list_of_ten_thousand_builds_only_the_rows_in_sight_and_end_reaches_the_last() {
    let one = list_of_one().storage.replays.pop_first().unwrap().1;
    let mut storage = Storage::default();
    for index in 0..10_000 {
        let mut stored = one.clone();
        stored.entry.name = index.to_string();
        stored.entry.saved_ms = index;
        storage.replays.insert(index.to_string(), stored);
    }
    let mut robot = Robot::launch(Launch::Menu, storage);
    robot.click("Replays");
    assert!(robot.controls().len() < 30);

    robot.keys("End");
    assert!(robot.controls().len() < 30);
    robot.keys("Enter").click("Watch");
    assert_eq!(robot.address(), "/watch/0");
}
