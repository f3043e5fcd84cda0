//! A ranked game through drops, reloads, suspended pages, restarts and a failing database.

use tilefall_rules::Input;
use tilefall_server::simulation::StoreWeather;

use crate::network::{COUNTED, Condition, Network, Page};
use crate::online::balls;
use crate::replays::move_a_ball;

const MARATHON: &str = "Blocks · Marathon";
const STORE_AWAY: StoreWeather = StoreWeather {
    longest_lag_ms: 0,
    failing_percent: 100,
    unanswered_percent: 0,
};

/// Plays the game to its end, and checks that the server has stored it as it was played here.
#[track_caller]
fn finish_and_see_it_counted(network: &mut Network) {
    network.robot(0).top_out("Space");
    let here = network.robot(0).reads(COUNTED).saved();
    let [stored] = &network.stored()[..] else {
        panic!("not one game is stored");
    };
    assert_eq!(stored.verify().unwrap(), here.verify().unwrap());
}

fn hard_drops(network: &Network) -> usize {
    let inputs = network.stored()[0].inputs().to_vec();
    inputs
        .iter()
        .filter(|(_, input)| *input == Input::HardDrop)
        .count()
}

#[test]
fn a_short_drop_loses_no_input() {
    let mut network = Network::playing_ranked(MARATHON);
    network.robot(0).keys("Space");
    network
        .set(Condition::Cut)
        .wait(2000)
        .robot(0)
        .sees("Connecting")
        .keys("Space");
    network.wait(2000).set(Condition::Working);
    network
        .wait(2000)
        .robot(0)
        .does_not_see("Connecting")
        .keys("Esc")
        .click("Give up");
    network.wait(100);
    assert_eq!(hard_drops(&network), 2);
}

#[test]
fn a_game_that_ends_during_a_drop_counts_and_the_card_says_how_that_stands() {
    for condition in [Condition::Cut, Condition::Stalled] {
        let mut network = Network::playing_ranked(MARATHON);
        network.robot(0).keys("Space");
        network
            .wait(2000)
            .set(condition)
            .robot(0)
            .keys(&"Space ".repeat(20));
        network
            .wait(8000)
            .robot(0)
            .reads("Waiting for the server to count");
        network.set(Condition::Working).wait(2000);
        finish_and_see_it_counted(&mut network);
    }
}

#[test]
fn play_again_during_a_drop_delivers_the_last_game_and_then_deals_the_next() {
    let mut network = Network::playing_ranked(MARATHON);
    network.robot(0);
    network
        .set(Condition::Cut)
        .robot(0)
        .keys(&"Space ".repeat(20));
    network
        .wait(3000)
        .robot(0)
        .click("Play again")
        .reads("Connecting");
    assert!(network.robot(0).has_control("Back"));
    network.set(Condition::Working).wait(2000);
    assert!(network.robot(0).address().ends_with("/running"));
    assert_eq!(network.stored().len(), 1);
}

#[test]
fn a_game_that_is_silent_for_too_long_says_that_it_did_not_count() {
    let mut network = Network::playing_ranked(MARATHON);
    network.robot(0);
    network
        .set(Condition::Cut)
        .robot(0)
        .keys(&"Space ".repeat(20));
    network.wait(40_000).set(Condition::Working).wait(2000);
    network
        .robot(0)
        .reads("Not counted on the server: nothing was heard");
    assert!(network.stored().is_empty());
}

#[test]
fn a_game_goes_on_here_when_the_connection_is_lost_for_good() {
    let mut network = Network::playing_ranked(MARATHON);
    network.robot(0).keys("Space");
    let robot = network.set(Condition::Cut).wait(62_000).robot(0);
    robot.reads("Now offline: the connection was lost");
    robot.top_out("Space").reads("Not counted on the server");
    assert!(robot.saved().verify().unwrap().progress.is_over());
}

#[test]
fn play_again_after_a_lost_connection_connects_again() {
    let mut network = Network::playing_ranked(MARATHON);
    network.robot(0).top_out("Space");
    network.robot(0);
    network
        .set(Condition::Cut)
        .wait(63_000)
        .set(Condition::Working);
    network.robot(0).click("Play again");
    assert!(network.robot(0).address().ends_with("/running"));
}

#[test]
fn play_again_with_no_network_says_so_and_does_not_wait_for_ever() {
    let mut network = Network::playing_ranked(MARATHON);
    network.robot(0).top_out("Space");
    network
        .set(Condition::Cut)
        .wait(63_000)
        .robot(0)
        .click("Play again");
    network.wait(2000).robot(0).reads("The connection was lost");
}

#[test]
fn a_reload_goes_on_at_the_server_with_no_key_still_down() {
    let mut network = Network::of(&["Ana"]);
    network.play_daily(0, "blocks").keys("Space +Left");
    network.wait(500).set(Condition::Cut).robot(0).reload();
    network.wait(5000).set(Condition::Working).wait(1500);
    assert!(network.robot(0).address().contains("/blocks/daily/"));
    finish_and_see_it_counted(&mut network);
    assert_eq!(network.stored()[0].held_buttons(), []);
}

#[test]
fn a_reload_delivers_a_game_that_ended_during_a_drop() {
    let mut network = Network::playing_ranked(MARATHON);
    network.robot(0);
    network
        .set(Condition::Cut)
        .robot(0)
        .keys(&"Space ".repeat(20));
    network.wait(2000).robot(0).reload();
    network.wait(2000).set(Condition::Working).wait(2000);
    finish_and_see_it_counted(&mut network);
}

#[test]
fn a_reload_long_after_the_end_still_says_that_the_game_counted() {
    let mut network = Network::playing_ranked(MARATHON);
    network.robot(0).top_out("Space");
    network.robot(0);
    network.restart_after(1000).robot(0).reload();
    network.robot(0).reads(COUNTED);
}

#[test]
fn a_reload_in_lines_comes_back_to_the_same_board() {
    let mut network = Network::playing_ranked("Lines · Classic");
    move_a_ball(network.robot(0));
    let before = balls(network.wait(2000).robot(0));
    network.robot(0).reload();
    assert_eq!(balls(network.robot(0)), before);
}

#[test]
fn a_game_catches_up_after_its_page_was_suspended_or_its_phone_slept() {
    for (page, ms) in [
        (Page::Suspended, 20_000),
        (Page::Asleep, 5000),
        (Page::Asleep, 20_000),
    ] {
        let mut network = Network::playing_ranked(MARATHON);
        network.wait(1000).pages[0] = page;
        network.wait(ms).wake(0).wait(10_000);
        finish_and_see_it_counted(&mut network);
        assert!(network.stored()[0].end().0 > ms + 10_000);
    }
}

#[test]
fn a_second_device_takes_the_daily_game_over() {
    let mut network = Network::of(&["Ana"]);
    network.play_daily(0, "blocks").keys("Space");
    let files = network.robot(0).storage.files.clone();
    let phone = network.add(
        tilefall_app::Launch::Menu,
        crate::robot::Storage {
            files,
            ..Default::default()
        },
    );
    network
        .play_daily(phone, "blocks")
        .keys("Space Esc")
        .click("Give up");
    network.robot(0).reads("gone on from another device");
    assert_eq!(hard_drops(&network), 2);
}

#[test]
fn a_daily_game_goes_on_through_a_restart_of_the_server() {
    let mut network = Network::of(&["Ana"]);
    network.play_daily(0, "blocks").keys("Space +Down");
    network.robot(0);
    network
        .restart_after(40_000)
        .wait(2000)
        .robot(0)
        .keys("-Down");
    finish_and_see_it_counted(&mut network);
}

#[test]
fn a_killed_server_gives_the_daily_attempt_back_and_says_so() {
    let mut network = Network::of(&["Ana"]);
    network.play_daily(0, "blocks").keys("Space");
    network.wait(100).servers.restart(0);
    network
        .wait(2000)
        .robot(0)
        .reads("you have today's attempt again");
    assert!(
        network
            .play_daily(0, "blocks")
            .address()
            .ends_with("/running")
    );
    network.robot(0).go("/online");
    network
        .play_daily(0, "blocks")
        .reads("You have had today's one attempt");
}

#[test]
fn a_result_waits_for_the_database_and_then_counts() {
    let mut network = Network::playing_ranked(MARATHON);
    network.robot(0);
    network.servers.set_store_weather(STORE_AWAY);
    network.robot(0).top_out("Space");
    network
        .wait(20_000)
        .robot(0)
        .reads("Waiting for the server to count");
    network.servers.set_store_weather(StoreWeather::default());
    network.wait(3000);
    finish_and_see_it_counted(&mut network);
}

#[test]
fn a_turn_of_lines_is_shown_only_when_it_is_stored() {
    let mut network = Network::playing_ranked("Lines · Classic");
    let before = balls(network.robot(0));
    network.servers.set_store_weather(STORE_AWAY);
    move_a_ball(network.robot(0));
    assert_eq!(balls(network.wait(10_000).robot(0)), before);
    network.servers.set_store_weather(StoreWeather::default());
    let after = balls(network.wait(3000).robot(0));
    assert_ne!(after, before);
    network.servers.restart(0);
    assert_eq!(balls(network.wait(3000).robot(0)), after);
}

#[test]
fn a_drop_just_after_the_deal_deals_no_second_game() {
    let mut network = Network::playing_ranked(MARATHON);
    network.lines[0].cuts_at = Some(r#""type":"done""#);
    network.wait(2000);
    finish_and_see_it_counted(&mut network);
}

#[test]
fn play_on_a_second_device_goes_on_with_the_game_that_waits() {
    let mut network = Network::playing_ranked(MARATHON);
    let files = network.robot(0).keys("Space").storage.files.clone();
    network.robot(0);
    network.set(Condition::Cut);
    let desk = network.add(
        tilefall_app::Launch::Menu,
        crate::robot::Storage {
            files,
            ..Default::default()
        },
    );
    network
        .wait(5000)
        .robot(desk)
        .go("/online/leaderboards/blocks/marathon")
        .click("Play");
    network.robot(desk).keys("Space Esc").click("Give up");
    network.wait(100);
    assert_eq!(hard_drops(&network), 2);
}
