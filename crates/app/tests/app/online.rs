//! Names, ranked games, leaderboards and shared replays.

use tilefall_app::{ControlAction, Message, Role};

use crate::network::{Links, Network, SITE};
use crate::reading::marathon;
use crate::replays::move_a_ball;
use crate::robot::Robot;
use crate::server::NAME_TAKEN;

const COUNTED: &str = "The server has verified and stored this game";

fn playing_ranked(leaderboard: &str) -> Network {
    let mut network = Network::of(&["Ana"]);
    network
        .robot(0)
        .click("Ranked games")
        .choose("Leaderboard", leaderboard);
    network.robot(0).click("Play");
    network
}

fn balls(robot: &Robot) -> Vec<String> {
    let cells = robot
        .controls()
        .into_iter()
        .filter(|control| matches!(control.role, Role::GridCell { .. }));
    cells
        .map(|cell| cell.name)
        .filter(|name| !name.ends_with("empty"))
        .collect()
}

#[test]
fn a_refused_name_keeps_the_typed_text_and_can_be_mended() {
    let mut network = Network::of(&["Ana", ""]);
    network
        .robot(1)
        .click("Choose a name")
        .types("Ana")
        .keys("Enter");
    assert_eq!(network.robot(1).reads(NAME_TAKEN).value("Your name"), "Ana");
    assert_eq!(network.robot(1).app.remark(), None, "it is said once");
    network.robot(1).types("ïs").keys("Enter");
    network.robot(1).reads("Online · Anaïs").reload();
    network.robot(1).reads("Online · Anaïs");
}

#[test]
fn a_name_that_takes_long_to_type_is_still_taken() {
    let mut network = Network::of(&[""]);
    network.robot(0).click("Choose a name").types("A");
    network.wait(40_000).robot(0).types("na").keys("Enter");
    network.robot(0).reads("Online · Ana");
}

#[test]
fn a_token_never_gets_into_the_address() {
    let mut network = Network::of(&[""]);
    assert_eq!(
        network
            .robot(0)
            .click("Use a token")
            .types("secret")
            .address(),
        "/online/token"
    );
}

#[test]
fn a_ranked_game_counts_and_its_entry_opens_as_a_replay() {
    let mut network = playing_ranked("Blocks · Marathon");
    network.robot(0).top_out("Space").does_not_read(COUNTED);
    network.robot(0).reads(COUNTED).click("Close");
    network.robot(0).click("1. Ana").reads("Loading");
    assert_eq!(
        network.robot(0).reads("Play from here").address(),
        "/online/watch/0"
    );
    assert_eq!(
        network.robot(0).storage.replays.len(),
        1,
        "the player keeps a copy"
    );
}

#[test]
fn a_restarted_ranked_game_is_not_taken_for_the_one_that_counted() {
    let mut network = playing_ranked("Blocks · Marathon");
    network.robot(0).keys("Space R");
    network.robot(0).top_out("Space").does_not_read(COUNTED);
    network.robot(0).reads(COUNTED);
}

#[test]
fn a_late_answer_in_lines_is_heard_under_help() {
    let mut prompt = playing_ranked("Lines · Classic");
    move_a_ball(prompt.robot(0));

    let mut lagging = playing_ranked("Lines · Classic");
    let before = balls(lagging.robot(0));
    lagging.links = Links::Lagging;
    move_a_ball(lagging.robot(0));
    assert_eq!(balls(lagging.wait(500).robot(0)), before);
    assert_eq!(lagging.robot(0).keys("F1").address(), "/help");
    lagging.links = Links::Working;
    lagging.robot(0).keys("Esc").click("Resume");

    assert_ne!(balls(lagging.robot(0)), before);
    assert_eq!(balls(lagging.robot(0)), balls(prompt.robot(0)));
    move_a_ball(lagging.robot(0));
    assert_eq!(lagging.wait(50).server.ranked_moves(0), 2);
}

#[test]
fn a_short_drop_loses_no_input() {
    let mut network = playing_ranked("Blocks · Marathon");
    network.robot(0).keys("Space");
    network
        .cut()
        .wait(2000)
        .robot(0)
        .sees("Connecting")
        .keys("Space");
    network.wait(2000).links = Links::Working;
    network.wait(2000).robot(0).does_not_see("Connecting");
    assert_eq!(network.server.ranked_moves(0), 2);
}

#[test]
fn a_ranked_game_goes_on_here_when_the_connection_is_lost_for_good() {
    let mut network = playing_ranked("Blocks · Marathon");
    network.robot(0).keys("Space");
    network
        .cut()
        .wait(32_000)
        .robot(0)
        .reads("This game goes on here, but not on the server");
    network.robot(0).top_out("Space").does_not_read(COUNTED);
    assert!(
        network
            .robot(0)
            .saved()
            .verify()
            .unwrap()
            .progress
            .is_over()
    );
}

#[test]
fn play_again_after_a_lost_connection_connects_again() {
    let mut network = playing_ranked("Blocks · Marathon");
    network.robot(0).top_out("Space");
    network.cut().wait(33_000).links = Links::Working;
    network.robot(0).click("Play again");
    network.robot(0).keys("Space");
    assert_eq!(network.wait(50).server.ranked_moves(0), 1);
}

#[test]
fn a_player_with_a_name_is_not_asked_for_one_after_a_lost_connection() {
    let mut network = Network::of(&["Ana"]);
    network.robot(0).click("Ranked games");
    network.cut().wait(33_000).robot(0).click("Play");
    network.wait(2000).robot(0).does_not_read("Your name");
}

#[test]
fn a_second_name_never_replaces_the_token_of_the_first() {
    let mut network = Network::of(&["Ana"]);
    network
        .robot(0)
        .go("/online/name")
        .types("Bo")
        .keys("Enter");
    network.robot(0).reads("Online · Ana");
}

#[test]
fn play_again_with_no_network_says_so_and_does_not_wait_for_ever() {
    let mut network = playing_ranked("Blocks · Marathon");
    network.robot(0).top_out("Space");
    network.cut().wait(33_000).robot(0).click("Play again");
    network.wait(2000).robot(0).reads("No connection");
}

#[test]
fn a_server_that_cannot_be_reached_is_tried_again() {
    let mut network = Network::of(&[""]);
    network.links = Links::Cut;
    network.robot(0).reads("the network is down");
    network.links = Links::Working;
    network
        .robot(0)
        .act("No connection. Try again", ControlAction::Activate);
    network.robot(0).reads("Ranked games");
}

#[test]
fn a_replay_is_shared_after_a_fresh_start_and_its_link_opens_for_a_stranger() {
    let mut network = Network::of(&["Ana"]);
    let mut storage = marathon()
        .keys("Space Space")
        .send(Message::Closing)
        .storage
        .clone();
    storage.files = network.robot(0).storage.files.clone();
    network.robots[0] = Robot::launch(tilefall_app::Launch::Menu, storage);
    network
        .robot(0)
        .click("Replays")
        .click("Blocks · Marathon")
        .click("Watch");
    network.robot(0).click("More").click("Share on the server");
    let link = network.robot(0).given.clone();
    assert_eq!(link, format!("{SITE}/?replay=0"));

    network.robots.push(Robot::menu());
    network.robot(1).paste(&link);
    network.robot(1).keys("End").sees("#2/2").reload();
    network.robot(1).sees("#2/2");
}

#[test]
fn a_link_to_a_replay_that_is_gone_says_so() {
    let mut network = Network::of(&[""]);
    network.robot(0).paste(&format!("{SITE}/?replay=7"));
    assert_eq!(
        network.robot(0).reads("no such replay").address(),
        "/online"
    );
}
