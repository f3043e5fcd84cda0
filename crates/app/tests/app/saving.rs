//! Every game is a replay, and an unfinished one can be continued.

use tilefall_app::{Message, UserFile};

use crate::reading::marathon;
use crate::robot::Robot;

#[test]
fn a_game_without_an_input_leaves_no_file() {
    assert!(
        Robot::blocks("marathon")
            .keys("9000")
            .send(Message::Closing)
            .storage
            .replays
            .is_empty()
    );
}

#[test]
fn the_saved_game_is_never_five_seconds_behind() {
    let mut robot = Robot::blocks("marathon");
    robot.keys("Left 4999");
    for _ in 0..20 {
        let saved = robot
            .keys("777")
            .storage
            .replays
            .values()
            .next()
            .unwrap()
            .replay
            .end();
        assert!(robot.now.steady.0 - saved.0 < 5000);
    }
}

#[test]
fn a_game_that_waits_for_the_player_is_saved_once_after_a_move() {
    assert_eq!(Robot::blocks("practice").keys("Space 60000").saves, 1);
}

#[test]
fn a_restart_keeps_the_old_game_and_deals_a_new_seed() {
    let mut robot = Robot::blocks("marathon");
    robot.keys("Space R Space").send(Message::Closing);
    let seeds: Vec<_> = robot
        .storage
        .replays
        .values()
        .map(|stored| stored.replay.setup().seed())
        .collect();
    assert_eq!(seeds.len(), 2);
    assert_ne!(seeds[0], seeds[1]);
}

#[test]
fn the_menu_continues_an_unfinished_game_with_the_handling_of_today() {
    let mut first = Robot::blocks("marathon");
    first.keys("Space 300").send(Message::Closing);
    first
        .storage
        .files
        .set(UserFile::Settings, "[handling]\narr_ms = 0".into());

    let mut second = first.later();
    assert_eq!(second.focused(), "Continue Marathon");
    assert_eq!(
        second.keys("Enter 1600 Space").inputs(),
        "0:hard 300:arr:0 400:hard"
    );
}

#[test]
fn a_finished_game_is_not_offered() {
    marathon()
        .top_out("Space")
        .reads("Game over")
        .later()
        .does_not_read("Continue");
}
