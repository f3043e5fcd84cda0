//! Arenas and knockouts.

use crate::network::Network;

const NAMES: [&str; 4] = ["Ana", "Ben", "Cy", "Di"];
/// From a tie's being ready, or a match's end, until the next match is being played.
const NEXT_MATCH_MS: u64 = 9000;

/// The first of some robots has made a tournament, and so many of them have entered it.
fn entered(format: &str, robots: usize, entrants: usize) -> Network {
    let mut network = Network::of(&NAMES[..robots]);
    let host = network
        .robot(0)
        .press("Tournaments")
        .press("New tournament");
    if format == "Arena" {
        host.choose("Length", "5 min");
    }
    host.choose("Format", format).press("Create the tournament");
    network.robot(0);
    for index in 1..robots {
        network.robot(index).press("Tournaments");
        network.robot(index).press("Ana's cup");
    }
    for index in 0..entrants {
        network.robot(index).press("Enter");
    }
    network
}

fn begun(format: &str, robots: usize, entrants: usize) -> Network {
    let mut network = entered(format, robots, entrants);
    network.robot(0).press("Start now");
    network.wait(if format == "Arena" {
        2700
    } else {
        NEXT_MATCH_MS
    });
    network
}

fn is_playing(network: &mut Network, robot: usize) -> bool {
    network.robot(robot).address() == "/online/game/running"
}

#[test]
fn a_tournament_counts_down_and_only_its_host_can_start_it() {
    let mut network = entered("Arena", 2, 2);
    assert!(
        !network
            .wait(61_500)
            .robot(1)
            .reads("Begins in 3:5")
            .has_control("Start now")
    );
    assert!(is_playing(network.wait(240_000), 1));
}

#[test]
fn an_arena_pairs_again_at_once_and_ends_on_time() {
    let mut network = begun("Arena", 2, 2);
    for loser in [1, 1, 0] {
        network.top_out(loser).wait(NEXT_MATCH_MS - 2000);
    }
    network.robot(1).keys("Esc").press("Give up");
    network
        .wait(1000)
        .robot(1)
        .press("Close")
        .reads("You are on a break");
    let ana = network
        .wait(280_000)
        .robot(0)
        .press("Close")
        .reads("Winner: Ana");
    assert_eq!(ana.detail("1. Ana"), "3–1 · 6 pts");
}

#[test]
fn a_latecomer_to_an_arena_is_paired_with_whoever_is_free() {
    let mut network = begun("Arena", 4, 3);
    assert!(
        !is_playing(&mut network, 0)
            || !is_playing(&mut network, 1)
            || !is_playing(&mut network, 2)
    );
    network.robot(3).press("Enter");
    network.wait(1100);
    assert!((0..4).all(|robot| is_playing(&mut network, robot)));
}

#[test]
fn anyone_can_watch_a_match_and_go_back_to_the_standings() {
    let mut network = begun("Arena", 3, 2);
    let title = network
        .robot(2)
        .press("Matches")
        .controls()
        .into_iter()
        .find(|row| row.description == "Watch live");
    network.robot(2).press(&title.unwrap().name);
    network.robot(2).sees("Ben").keys("Esc").press("Close");
    network
        .top_out(1)
        .robot(2)
        .press("Standings")
        .reads("1. Ana");
}

#[test]
fn a_knockout_gives_the_top_seed_a_bye_and_ends_with_its_final() {
    let mut network = begun("Knockout", 3, 3);
    network.robot(0).press("Bracket").reads("Bye");
    network
        .top_out(1)
        .wait(NEXT_MATCH_MS)
        .robot(1)
        .press("Close")
        .reads("You are out");
    network
        .top_out(0)
        .robot(1)
        .reads("Winner: Cy")
        .reads("2. Ana");
}

#[test]
fn a_latecomer_to_a_knockout_takes_the_place_of_a_bye() {
    let mut network = begun("Knockout", 4, 3);
    network.robot(3).press("Enter");
    network.wait(NEXT_MATCH_MS).robot(0).sees("Di");
}

#[test]
fn it_is_too_late_for_a_knockout_that_has_no_bye() {
    let mut network = begun("Knockout", 3, 2);
    network.robot(2).press("Enter");
    network.robot(2).reads("too late to enter");
}

#[test]
fn whoever_does_not_come_loses_by_a_walkover() {
    let mut network = entered("Knockout", 2, 2);
    network.robot(0).press("Start now").go("/online");
    network
        .wait(93_000)
        .robot(1)
        .reads("Winner: Ben")
        .press("Bracket")
        .reads("Walkover");
}

#[test]
fn a_killed_server_keeps_the_results_and_has_the_lost_match_played_again() {
    let mut network = begun("Knockout", 3, 3);
    network.top_out(1).wait(NEXT_MATCH_MS).servers.restart(0);
    network.wait(2000).robot(0).reads("The game was broken off");
    network
        .wait(NEXT_MATCH_MS)
        .top_out(2)
        .robot(1)
        .press("Close")
        .reads("Winner: Ana");
    assert_eq!(network.stored().len(), 2);
}

#[test]
fn a_match_of_a_tournament_goes_on_through_a_reload_and_a_restart() {
    let mut network = begun("Knockout", 2, 2);
    network.robot(1).keys("Space").reload();
    network.wait(1000).restart_after(5000).wait(2000).top_out(0);
    network.robot(1).reads("You win!");
    assert_eq!(network.servers.forfeits(), [""; 0]);
}

#[test]
fn the_same_plan_for_another_time_is_another_tournament() {
    let mut network = entered("Arena", 1, 0);
    let first = network.robot(0).address();
    network.wait(61_000).robot(0).go("/online/tournaments/new");
    let host = network.robot(0).choose("Length", "5 min");
    host.press("Create the tournament");
    let second = network.robot(0).address();
    assert!(second != first && !second.ends_with("/new"), "{second}");
}

#[test]
fn a_tournament_that_runs_on_does_not_store_the_name_of_a_removed_player_again() {
    let mut network = entered("Arena", 3, 2);
    assert!(network.servers.remove_player("Ben"));
    network.robot(2).press("Enter");
    let states = network
        .wait(100)
        .servers
        .query("SELECT state FROM tournaments");
    assert!(states[0].contains("Cy") && !states[0].contains("\"Ben\""));
}
