//! Names on a server, and the devices that have them.

use tilefall_app::{Launch, Location, UserFile};

use crate::network::{Condition, Network};
use crate::robot::Storage;

#[test]
fn a_refused_name_keeps_the_typed_text_and_can_be_mended() {
    let mut network = Network::of(&["Ana", ""]);
    network
        .robot(1)
        .click("Choose a name")
        .types("Ana")
        .keys("Enter");
    assert_eq!(
        network
            .robot(1)
            .reads("That name is taken")
            .value("Your name"),
        "Ana"
    );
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
            .click("Use a code")
            .types("secret")
            .address(),
        "/online/token"
    );
}

/// Has one robot show a code, and another type it.
fn add_device(network: &mut Network, from: usize, to: usize) {
    network.robot(from).go("/online/devices");
    network.robot(from).click("Add a device");
    network.robot(from);
    let shown = network.heard(from, "device_code").pop().unwrap();
    let code = shown["code"].as_str().unwrap();
    network.robot(from).reads(code);
    network
        .robot(to)
        .go("/online/token")
        .types(&code.to_lowercase())
        .keys("Enter");
}

#[test]
fn a_refusal_is_in_the_player_s_language_and_the_text_stays() {
    let mut network = Network::of(&["Ana"]);
    let visit = tilefall_app::Visit::to(crate::network::SITE).unwrap();
    let russian = network.add(
        Launch::Visit(visit),
        Storage::with_settings("language = \"ru\""),
    );
    network
        .robot(russian)
        .go("/online/name")
        .types("\u{410}na")
        .keys("Enter");
    network.robot(russian).reads("Это имя занято");
    assert_eq!(
        network.robot(russian).address(),
        "/online/name?text=%D0%90na"
    );
}

#[test]
fn a_name_is_not_lost_with_the_answer_that_grants_it() {
    let mut network = Network::of(&[""]);
    network.robot(0).click("Choose a name").types("Ana");
    network.set(Condition::Deaf).robot(0).keys("Enter");
    network.robot(0).go("/online").reload();
    network
        .set(Condition::Working)
        .robot(0)
        .reads("Online · Ana");
}

#[test]
fn a_name_is_asked_for_again_after_a_drop_and_is_not_found_taken() {
    let mut network = Network::of(&[""]);
    network.robot(0).click("Choose a name").types("Ana");
    network.set(Condition::Deaf).robot(0).keys("Enter");
    network
        .wait(500)
        .set(Condition::Cut)
        .wait(3000)
        .set(Condition::Working);
    assert_eq!(
        network.wait(2000).robot(0).reads("Online · Ana").address(),
        "/online"
    );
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
fn a_name_from_a_tab_that_has_not_seen_the_first_is_kept_beside_it() {
    let mut network = Network::of(&["Ana", ""]);
    network.robot(1).click("Choose a name").types("Bo");
    // The two tabs share their files, and the second has not read them again.
    network.robots[1].storage.files = network.robots[0].storage.files.clone();
    network.robot(1).keys("Enter");
    network.robot(1).reload();
    network
        .robot(1)
        .reads("Online · Ana")
        .click("My devices")
        .click("Play as Bo");
    network.robot(1).reads("Online · Bo");
}

#[test]
fn a_sign_in_that_is_refused_for_now_is_tried_again_and_asks_for_no_name() {
    let mut network = Network::of(&["Ana"]);
    network
        .servers
        .set_store_weather(tilefall_server::simulation::StoreWeather {
            failing_percent: 100,
            ..Default::default()
        });
    network.robot(0).reload();
    network.wait(3000).robot(0).does_not_read("Choose a name");
    network.servers.set_store_weather(Default::default());
    network.wait(2000).robot(0).reads("Online · Ana");
}

#[test]
fn a_code_adds_one_device_and_no_other() {
    let mut network = Network::of(&["Ana", "", ""]);
    add_device(&mut network, 0, 1);
    network.robot(1).reads("Online · Ana");
    let code = network.heard(0, "device_code")[0]["code"]
        .as_str()
        .unwrap()
        .to_owned();
    network
        .wait(3500)
        .robot(0)
        .reads("Revoke")
        .does_not_read(&code);
    network
        .robot(2)
        .click("Use a code")
        .types(&code)
        .keys("Enter");
    network.robot(2).reads("has been used");
}

#[test]
fn a_code_runs_out_after_ten_minutes() {
    let mut network = Network::of(&["Ana", ""]);
    network.robot(0).click("My devices").click("Add a device");
    let shown = network.wait(601_000).heard(0, "device_code");
    network
        .robot(1)
        .click("Use a code")
        .types(shown[0]["code"].as_str().unwrap())
        .keys("Enter");
    network.robot(1).reads("has run out");
}

#[test]
fn a_device_that_joins_another_account_keeps_its_own_name() {
    let mut network = Network::of(&["Ana", "Bo"]);
    add_device(&mut network, 0, 1);
    network.robot(1).reads("Online · Ana").reload();
    network.robot(1).click("My devices").click("Play as Bo");
    network.robot(1).reads("Online · Bo");
}

#[test]
fn a_revoked_device_is_signed_out_at_once_and_its_file_keeps_the_token() {
    let mut network = Network::of(&["Ana", ""]);
    add_device(&mut network, 0, 1);
    let accounts = network
        .wait(3500)
        .robot(1)
        .storage
        .files
        .get(UserFile::Accounts)
        .to_owned();
    let rows = network.robot(0).controls();
    let other = rows
        .iter()
        .find(|row| format!("{row:?}").contains("Revoke"))
        .unwrap();
    network
        .robot(0)
        .click_at(other.rect.centre())
        .click("Revoke");

    let revoked = network.wait(4000).robot(1);
    revoked
        .reads("This device has been signed out")
        .reads("Choose a name");
    assert_eq!(revoked.storage.files.get(UserFile::Accounts), accounts);
    network.robot(0).reload();
    network.robot(0).reads("My devices · Ana");
}

#[test]
fn a_player_with_a_name_is_not_asked_for_one_after_a_lost_connection() {
    let mut network = Network::of(&["Ana"]);
    network.robot(0).click("Ranked games");
    network
        .set(Condition::Cut)
        .wait(63_000)
        .robot(0)
        .click("Play");
    assert!(matches!(
        network.wait(2000).robot(0).app.trail().last(),
        Some(Location::Leaderboard(_))
    ));
}

#[test]
fn a_hundred_new_players_at_one_address_all_get_a_name_and_a_game() {
    let mut network = Network::of(&[]);
    for number in 0..100 {
        let visit = tilefall_app::Visit {
            name: Some(format!("Pupil {number}")),
            ..tilefall_app::Visit::to(crate::network::SITE).unwrap()
        };
        network.add(Launch::Visit(visit), Storage::default());
    }
    for label in ["Ranked games", "Play"] {
        network.robot(0);
        for robot in &mut network.robots {
            robot.click(label);
        }
    }
    network.robot(0);
    for pupil in 0..100 {
        assert_eq!(
            network.heard(pupil, "error"),
            Vec::<serde_json::Value>::new()
        );
        assert!(network.robots[pupil].address().ends_with("/running"));
    }
}
