//! Matches on a server.

use tilefall_app::HostEvent;

use crate::network::{Network, SITE};
use crate::server::ROOM_CODE;

const ANA: usize = 0;
const BEN: usize = 1;
const SPECTATOR: usize = 2;

/// Ana and Ben are seated. The third visitor is still outside.
fn seated() -> Network {
    let mut network = Network::of(&["Ana", "Ben", ""]);
    network.robot(ANA).click("Open a room");
    network
        .robot(BEN)
        .click("Enter a room")
        .types(ROOM_CODE)
        .keys("Enter");
    network
}

fn in_a_match() -> Network {
    let mut network = seated();
    network.robot(ANA).click("Ready");
    network.robot(BEN).click("Ready");
    network.wait(1600);
    network
}

fn let_ana_lose(network: &mut Network) {
    network.robot(ANA).keys(&"Space ".repeat(20));
    network.wait(1500);
}

#[test]
fn a_match_goes_from_ready_to_its_result_and_on_to_a_rematch() {
    let mut network = in_a_match();
    network.robot(BEN).sees("Ana").keys("Space");
    let_ana_lose(&mut network);
    assert_eq!(
        network.robot(ANA).reads("You lose").figures("Player"),
        ["Ana", "Ben"]
    );
    assert_eq!(
        network.robot(BEN).reads("You win!").figures("Pieces")[0],
        "1"
    );
    assert_eq!(
        network.robot(BEN).saved().verify().unwrap().winner(),
        Some(0)
    );

    network.robot(ANA).click("Rematch");
    assert_eq!(
        network
            .robot(ANA)
            .reads("Waiting for the other player")
            .figures("Ben")[1],
        "Wins: 1"
    );
    network.robot(BEN).click("Rematch");
    for player in [ANA, BEN] {
        assert_eq!(network.robot(player).address(), "/online/game/running");
    }
}

#[test]
fn a_spectator_who_comes_midway_sees_who_wins_and_cannot_steer() {
    let mut network = in_a_match();
    network.wait(3000).robot(SPECTATOR).click("Ana, Ben");
    network
        .robot(SPECTATOR)
        .sees("Ana")
        .sees("Ben")
        .keys("Left X");
    let_ana_lose(&mut network);
    let spectator = network.robot(SPECTATOR).reads("Ben wins!");
    assert_eq!(spectator.figures("Pieces")[1], "0");
    assert!(!spectator.has_control("Rematch"));
    assert!(spectator.storage.replays.is_empty());
    spectator.click("Close").reads("Room K7QXM");
}

#[test]
fn back_in_a_match_forfeits_nothing_and_giving_up_loses() {
    let mut network = in_a_match();
    network
        .robot(ANA)
        .back()
        .reads("An online game does not pause");
    network.wait(1000).robot(ANA).click("Give up");
    network.wait(1000).robot(BEN).reads("You win!");
}

#[test]
fn a_wrong_code_keeps_the_typed_text() {
    let mut network = Network::of(&["Ana"]);
    network
        .robot(ANA)
        .click("Enter a room")
        .types("WRONG")
        .keys("Enter");
    assert_eq!(
        network
            .robot(ANA)
            .reads("no such room")
            .value("Enter a room"),
        "WRONG"
    );
}

#[test]
fn a_reload_in_a_room_enters_it_again() {
    let mut network = seated();
    network.robot(BEN).reload();
    assert!(network.robot(BEN).reads("Room K7QXM").has_control("Ready"));
}

#[test]
fn a_link_that_must_be_copied_by_hand_blocks_nothing() {
    let mut network = seated();
    let link = network
        .robot(ANA)
        .click("Ready")
        .click("Copy the link")
        .given
        .clone();
    assert_eq!(link, format!("{SITE}/?room={ROOM_CODE}"));
    network.robot(ANA).send(HostEvent::CopyFailed(link.clone()));
    assert_eq!(
        network
            .wait(40_000)
            .robot(ANA)
            .value("Select this text and copy it"),
        link
    );

    network.robot(BEN).click("Ready");
    network
        .robot(ANA)
        .does_not_read("Select this text")
        .sees("Ben");
}

#[test]
fn a_connection_that_is_lost_in_a_match_leads_back_to_the_front_door() {
    let mut network = in_a_match();
    let ana = network.cut().wait(32_000).robot(ANA);
    assert_eq!(ana.reads("the connection was lost").address(), "/online");
}
