//! The browser's Back and Forward, and its reload.

use tilefall_app::{Message, Player};
use tilefall_bots::Level;
use tilefall_rules::{GameKind, Input};

use crate::matches::{between, one_drop_from_an_attack};
use crate::reading::marathon;
use crate::robot::{Robot, request};
use crate::viewer::watching;

#[test]
fn back_goes_up_one_screen_and_forward_returns() {
    let mut robot = Robot::menu();
    let trail = robot
        .click("Settings")
        .click("Controls")
        .click("Keys")
        .app
        .trail();
    assert_eq!(robot.back().address(), "/settings/controls");
    assert_eq!(robot.back().address(), "/");
    assert!(
        robot
            .send(Message::Navigate(trail))
            .has_control("Hard drop")
    );
}

#[test]
fn back_in_a_game_opens_the_pause_card_and_forward_plays_on() {
    let mut robot = Robot::menu();
    let running = robot
        .click("Blocks")
        .click("Marathon")
        .keys("Space 300")
        .app
        .trail();
    robot.back().reads("Paused").keys("5000");
    robot
        .send(Message::Navigate(running))
        .does_not_read("Paused");
    assert_eq!(robot.keys("100 Space").inputs(), "0:hard 400:hard");
}

#[test]
fn back_from_the_pause_card_leaves_the_game_and_forward_finds_it_paused() {
    let mut robot = Robot::menu();
    let paused = robot
        .click("Blocks")
        .click("Marathon")
        .keys("Space 300")
        .back()
        .app
        .trail();
    assert_eq!(robot.back().address(), "/modes/blocks");
    robot.send(Message::Navigate(paused)).click("Resume");
    assert_eq!(robot.keys("100 Space").inputs(), "0:hard 400:hard");
}

#[test]
fn back_after_a_restart_pauses_the_new_game() {
    let mut robot = marathon();
    let mut before_restart = robot.keys("Space").app.trail();
    before_restart.pop();
    let restarted = robot.keys("R Space").address();
    robot
        .send(Message::Navigate(before_restart))
        .reads("Paused");
    assert_eq!(robot.click("Resume").address(), restarted);
}

#[test]
fn an_address_of_a_game_that_is_not_stored_says_so() {
    for address in [
        "/play/gone",
        "/play/gone/running",
        "/watch/gone",
        "/review/gone",
    ] {
        Robot::menu()
            .go(address)
            .reads("That replay is not stored here");
    }
}

#[test]
fn a_reload_keeps_the_filter_of_a_list_and_the_options_of_a_screen() {
    let mut robot = Robot::menu();
    robot.click("Replays").choose("Show", "Chains");
    assert_eq!(robot.reload().value("Show"), "Chains");
    robot
        .back()
        .click("Versus")
        .tab_to("Strength")
        .keys("Right");
    assert_eq!(robot.reload().value("Strength"), "10");
}

#[test]
fn a_reload_keeps_the_place_in_a_replay_that_was_never_saved() {
    let mut robot = watching();
    robot
        .click("Next move")
        .click("Next move")
        .sees("#2/4 · 0:02");
    robot.reload().keys("3000").sees("#2/4 · 0:02");
}

#[test]
fn a_reload_keeps_a_result() {
    let mut robot = marathon();
    let pieces = robot.top_out("Space").figures("Pieces");
    assert_eq!(robot.reload().reads("Game over").figures("Pieces"), pieces);
    robot.click("Watch").reads("Play from here");
}

#[test]
fn a_reload_keeps_a_paused_game_paused() {
    let mut robot = marathon();
    robot
        .keys("Space 300 Esc")
        .reload()
        .keys("5000")
        .reads("Paused")
        .click("Resume");
    assert_eq!(robot.keys("100 Space").inputs(), "0:hard 400:hard");
    assert!(robot.saved().is_ranked());
}

#[test]
fn a_reload_keeps_a_paused_game_that_has_had_no_input() {
    let mut robot = marathon();
    let seed = robot
        .storage
        .stash
        .values()
        .next()
        .unwrap()
        .setup()
        .seed()
        .to_owned();
    robot
        .keys("300 Esc")
        .reload()
        .keys("5000")
        .reads("Paused")
        .click("Resume");
    assert_eq!(robot.keys("100 Space").inputs(), "400:hard");
    assert_eq!(robot.saved().setup().seed(), seed);
}

#[test]
fn a_reload_of_a_running_game_counts_down_before_it_goes_on() {
    let mut robot = marathon();
    robot.keys("Space 300").reload().keys("1600 Space");
    assert_eq!(robot.inputs(), "0:hard 400:hard");
}

#[test]
fn a_reload_keeps_a_match_with_an_attack_on_its_way() {
    let pairings = [
        ([Player::Left, Player::Right], "W"),
        ([Player::Person, Player::Bot(Level::EASY.into())], "Space"),
    ];
    for (players, drop_key) in pairings {
        let games = [
            one_drop_from_an_attack(),
            request(GameKind::Chains, "versus", &[], "RG"),
        ];
        let mut robot = between(players, games);
        robot
            .keys("1500")
            .keys(drop_key)
            .sees("INCOMING | 40")
            .keys("Esc");
        robot
            .reload()
            .reads("Paused")
            .click("Resume")
            .sees("INCOMING | 40");

        let replay = robot.keys("1000").keys(drop_key).keys("Up 3000").saved();
        let theirs = replay.opponent().unwrap().inputs();
        let count = |wanted| theirs.iter().filter(|&&(_, input)| input == wanted).count();
        assert_eq!(count(Input::Attack(40)), 1, "{players:?}");
        assert_eq!(
            count(Input::HardDrop).min(1),
            1,
            "the second player plays on: {players:?}"
        );
        assert_eq!(replay.verify().unwrap().progress.moves, 2);
    }
}
