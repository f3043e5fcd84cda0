//! Ranked games, leaderboards and shared replays.

use tilefall_app::{ControlAction, Launch, Message, Role};
use tilefall_rules::Millis;
use tilefall_server::simulation::ERROR_CODES;

use crate::network::{COUNTED, Condition, MIDNIGHT, Network, SITE};
use crate::reading::marathon;
use crate::replays::move_a_ball;
use crate::robot::{Robot, Storage};

pub(crate) fn balls(robot: &Robot) -> Vec<String> {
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
fn a_ranked_game_counts_and_its_entry_opens_as_a_replay() {
    let mut network = Network::playing_ranked("Blocks · Marathon");
    network.robot(0).top_out("Space").does_not_read(COUNTED);
    network.robot(0).reads(COUNTED).click("Close");
    network.robot(0).click("1. Ana").reads("Loading");
    let address = format!("/online/watch/{}", network.stored()[0].id().unwrap());
    assert_eq!(network.robot(0).reads("Play from here").address(), address);
    assert_eq!(
        network.robot(0).storage.replays.len(),
        1,
        "the player keeps a copy"
    );
}

#[test]
fn a_restarted_ranked_game_is_not_taken_for_the_one_that_counted() {
    let mut network = Network::playing_ranked("Blocks · Marathon");
    network.robot(0).keys("Space R");
    network.robot(0).top_out("Space").does_not_read(COUNTED);
    network.robot(0).reads(COUNTED);
    assert_eq!(network.stored().len(), 1, "the abandoned try is not kept");
}

#[test]
fn a_late_answer_in_lines_is_heard_under_help() {
    let mut prompt = Network::playing_ranked("Lines · Classic");
    move_a_ball(prompt.robot(0));

    let mut lagging = Network::playing_ranked("Lines · Classic");
    let before = balls(lagging.robot(0));
    lagging.set(Condition::Deaf);
    move_a_ball(lagging.robot(0));
    assert_eq!(balls(lagging.wait(500).robot(0)), before);
    assert_eq!(lagging.robot(0).keys("F1").address(), "/help");
    lagging.set(Condition::Working);
    lagging.robot(0).keys("Esc").click("Resume");

    assert_ne!(balls(lagging.robot(0)), before);
    assert_eq!(balls(lagging.robot(0)), balls(prompt.robot(0)));
    move_a_ball(lagging.robot(0));
    assert_eq!(lagging.wait(50).heard(0, "seen").len(), 2);
}

#[test]
fn a_server_that_cannot_be_reached_is_tried_again() {
    let mut network = Network::of(&[]);
    network.add(
        Launch::Visit(tilefall_app::Visit::to(SITE).unwrap()),
        Storage::default(),
    );
    network
        .set(Condition::Cut)
        .robot(0)
        .reads("the network is down");
    network.set(Condition::Working);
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
    let sharer = network.add(Launch::Menu, storage);
    network
        .robot(sharer)
        .click("Replays")
        .click("Blocks · Marathon")
        .click("Watch");
    network
        .robot(sharer)
        .click("More")
        .click("Share on the server");
    let link = network.robot(sharer).given.clone();
    assert!(link.starts_with(&format!("{SITE}/?replay=")), "{link}");

    let stranger = network.add(Launch::Menu, Storage::default());
    network.robot(stranger).paste(&link);
    network.robot(stranger).keys("End").sees("#2/2").reload();
    network.robot(stranger).sees("#2/2");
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

#[test]
fn a_large_replay_opens_over_a_slow_line_and_shows_how_much_has_come() {
    let mut network = Network::of(&["Ana"]);
    let inputs = vec![r#"[0,"cw"]"#; 130_000].join(",");
    let replay = format!(
        r#"{{"version":1,"game":"blocks","mode":"practice","seed":1,"inputs":[{inputs}]}}"#
    );
    network
        .robot(0)
        .paste(&replay)
        .click("More")
        .click("Share on the server");
    let link = network.robot(0).given.clone();

    let reader = network.add(Launch::Menu, Storage::default());
    network.lines[reader].bytes_a_ms = Some(100);
    network.robot(reader).paste(&link);
    network
        .wait(10_000)
        .robot(reader)
        .reads("Loading · ")
        .reads("%");
    network.wait(10_000).robot(reader).reads("Play from here");
}

#[test]
fn today_s_daily_game_cannot_be_shared_until_its_day_ends() {
    let mut network = Network::new(1, 0, MIDNIGHT - Millis(60_000), "").visited_by(&["Ana"]);
    network.play_daily(0, "blocks").top_out("Space");
    network
        .robot(0)
        .click("Watch")
        .click("More")
        .click("Share on the server");
    network.robot(0).reads("opens when its day ends");
    network
        .wait(60_000)
        .robot(0)
        .click("More")
        .click("Share on the server");
    assert!(network.robot(0).given.contains("?replay="));
}

#[test]
fn a_daily_game_that_runs_past_midnight_counts_for_its_day() {
    let mut network = Network::new(1, 0, MIDNIGHT - Millis(5000), "").visited_by(&["Ana"]);
    network.play_daily(0, "blocks").top_out("Space");
    network.robot(0).reads(COUNTED);
    let boards = network.servers.query("SELECT board FROM entries");
    assert_eq!(boards, ["blocks/daily-2027-01-15"]);
}

#[test]
fn a_daily_game_of_lines_ends_at_midnight_and_counts_as_it_stands() {
    let mut network = Network::new(1, 0, MIDNIGHT - Millis(5000), "").visited_by(&["Ana"]);
    move_a_ball(network.play_daily(0, "lines"));
    network.wait(7000).robot(0).reads(COUNTED);
    assert_eq!(network.stored()[0].verify().unwrap().progress.moves, 1);
}

#[test]
fn a_player_deletes_their_best_and_the_next_best_returns() {
    let mut network = Network::playing_ranked("Blocks · Marathon");
    for drops in ["Space 1500", "Space Space 1500"] {
        network.robot(0).keys(drops).keys("Esc").click("Give up");
        network.wait(2000).robot(0).click("Play again");
    }
    let [next_best, _] = <[_; 2]>::try_from(network.stored()).unwrap();
    network.robot(0).go("/online");
    network.robot(0).click("My games");
    network
        .robot(0)
        .click("Blocks · Marathon")
        .click("Delete")
        .click("Delete");
    network.robot(0).reads("Best");
    let entries = network.servers.query("SELECT replay FROM entries");
    assert_eq!(entries, [next_best.id().unwrap()]);
}

#[test]
fn every_error_that_a_player_can_meet_is_translated() {
    let only_for_programs = [
        "no_such_page",
        "read_only_page",
        "body_not_text",
        "rejected",
        "bad_register_body",
        "register_body_too_large",
        "bad_page_size",
        "bad_cursor",
        "binary_message",
        "weak_token",
        "offline_only_request",
        "lease_lost",
    ];
    let text = tilefall_locale::Text::new(tilefall_app::Language::Russian);
    for code in ERROR_CODES
        .iter()
        .filter(|code| !only_for_programs.contains(code))
    {
        assert!(text.has(&format!("error-{code}")), "{code}");
    }
}

#[test]
fn every_error_is_on_the_page_of_the_protocol() {
    let page = include_str!("../../../../docs/protocol.md");
    for code in ERROR_CODES {
        assert!(page.contains(&format!("`{code}`")), "{code}");
    }
}
