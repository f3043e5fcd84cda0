//! Rated matches, profiles and challenges.

use crate::network::{COUNTED, Condition, Network};

const ANA: usize = 0;
const BEN: usize = 1;
/// A pool pairs its players this long after the first has come.
const WAVE_MS: u64 = 11_000;

fn seeking(names: &[&str]) -> Network {
    let mut network = Network::of(names);
    for index in 0..names.len() {
        network
            .robot(index)
            .press("Quick match")
            .press("Find an opponent");
    }
    network
}

fn paired() -> Network {
    let mut network = seeking(&["Ana", "Ben"]);
    network.wait(WAVE_MS + 1600);
    network
}

#[test]
fn whoever_waits_sees_how_many_others_do() {
    let mut network = seeking(&["Ana", "Ben", "Cy"]);
    network.wait(1100).robot(ANA).reads("Others waiting: 2");
    network.robot(BEN).press("Looking for an opponent");
    network.wait(1100).robot(ANA).reads("Others waiting: 1");
}

/// The figures are Glicko-2's for two players at 1500, with a deviation of 500.
#[test]
fn a_quick_match_moves_both_ratings_and_is_in_both_profiles() {
    let mut network = paired();
    network
        .top_out(ANA)
        .robot(ANA)
        .reads("You lose")
        .reads(COUNTED);
    network
        .robot(BEN)
        .reads("Ben: 1741 (+241)")
        .reads("Ana: 1259 (-241)");
    network.robot(BEN).go("/online/ratings/blocks");
    assert_eq!(network.robot(BEN).detail("1. Ben"), "1741?");
    network.robot(BEN).press("2. Ana");
    let profile = network.robot(BEN).reads("Rated matches: 1").press("Games");
    assert!(
        profile
            .detail("Against Ben")
            .starts_with("Lost Blocks · League · 1259 (-241)")
    );
}

#[test]
fn leaving_a_rated_match_loses_it() {
    let mut network = paired();
    network.robot(ANA).go("/online");
    network
        .wait(1000)
        .robot(BEN)
        .reads("You win!")
        .reads("Ana: 1259");
}

#[test]
fn a_game_that_is_played_meanwhile_is_saved_when_the_opponent_comes() {
    let mut network = seeking(&["Ana", "Ben"]);
    network
        .robot(ANA)
        .press("Play alone meanwhile")
        .keys("Space");
    network.robot(ANA).sees("Looking for an opponent");
    let ana = network.wait(WAVE_MS).robot(ANA).sees("Ben");
    assert_eq!(ana.saved().setup().rules().mode(), "endless");
}

#[test]
fn a_bot_is_labelled_and_unrated_and_ends_the_wait() {
    let mut network = seeking(&["Ana", "Ben"]);
    network
        .robot(ANA)
        .reads("Unrated")
        .press("Play a bot instead")
        .sees("Bot");
    network.wait(WAVE_MS).robot(BEN).reads("Others waiting: 0");
}

#[test]
fn the_wait_outlasts_a_reload_and_a_restart() {
    let mut network = seeking(&["Ana", "Ben"]);
    network.robot(ANA).reload();
    network.restart_after(3000).wait(2000 + WAVE_MS);
    assert_eq!(network.robot(ANA).address(), "/online/game/running");
}

#[test]
fn a_player_whose_opponent_never_comes_waits_again_at_no_cost() {
    let mut network = seeking(&["Ana", "Ben"]);
    network.wait(9000).lines[BEN].condition = Condition::Stalled;
    network
        .wait(24_000)
        .robot(ANA)
        .reads("Looking for an opponent");
    assert_eq!(network.servers.query("SELECT pool FROM ratings"), [""; 0]);
}

#[test]
fn a_new_opponent_is_one_press_from_the_result() {
    let mut network = paired();
    network.top_out(ANA).robot(ANA).press("New opponent");
    network.wait(1100).robot(ANA).reads("Others waiting: 0");
    network
        .robot(BEN)
        .press("Close")
        .reads("The other player is not here");
}

#[test]
fn a_challenge_from_a_profile_reaches_only_its_player() {
    let mut network = Network::of(&["Ana", "Ben", "Cy"]);
    network.robot(ANA).go("/online/players/BEN");
    network.robot(ANA).press("Challenge");
    let room = network.wait(7000).robot(ANA).address();
    assert!(
        !network
            .robot(2)
            .does_not_read("challenges you")
            .has_control("Ana")
    );
    network.robot(2).go(&room);
    assert!(!network.robot(2).has_control("Take a seat"));
    network.robot(BEN).press("Ana challenges you");
    network
        .ready(&[ANA, BEN])
        .top_out(BEN)
        .robot(ANA)
        .reads("You win!");
}

#[test]
fn a_name_that_nobody_has_says_so() {
    let mut network = Network::of(&[""]);
    network
        .robot(0)
        .press("Ratings")
        .press("Find a player")
        .types("Zed")
        .keys("Enter");
    network.robot(0).reads("There is no player of that name");
}
