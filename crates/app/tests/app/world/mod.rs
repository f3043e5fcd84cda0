//! A simulated world: players at real apps, real servers, and everything that goes wrong between.
//!
//! Each seed is one run. `cargo xtask world` runs more of them, or one that has failed.

mod checks;
mod evening;
mod mishaps;
mod player;

use std::ops::Range;
use std::panic::catch_unwind;

use tilefall_bots::Chance;
use tilefall_rules::Millis;

use self::checks::Tally;
use self::mishaps::Mishaps;
use self::player::{Habit, Player};
use crate::network::{MIDNIGHT, Network, STEP_MS};

const STORMY_MS: u64 = 120_000;
/// Afterwards everyone has this long to finish their game, and to get back to the front door.
const CALM_MS: u64 = 240_000;
const HABITS: [Habit; 3] = [Habit::Hosts, Habit::Joins, Habit::PlaysRanked];

fn run(seed: u64) -> Tally {
    let mut chance = Chance(seed);
    let servers = [1, 3][chance.below(2)];
    let start = MIDNIGHT - Millis(chance.below(2 * STORMY_MS as usize) as u64);
    let mut network = Network::new(servers, seed, start, "").visited_by(&[""; HABITS.len()]);
    let mut players: Vec<Player> = (0..)
        .zip(HABITS)
        .map(|(index, habit)| Player::new(index, habit, chance.word()))
        .collect();
    let mut mishaps = Mishaps::new(chance.word(), &mut network);
    for _ in 0..STORMY_MS / STEP_MS {
        mishaps.step(&mut network);
        for player in &mut players {
            player.step(&mut network);
        }
        network.step();
    }
    for player in &mut players {
        player.is_going_home = true;
    }
    for _ in 0..CALM_MS / STEP_MS {
        let is_calm = mishaps.die_down(&mut network);
        for player in &mut players {
            player.step(&mut network);
        }
        network.step();
        if is_calm && players.iter().all(|player| player.is_home(&network)) {
            return checks::check(&mut network, &players, mishaps.has_killed);
        }
    }
    let places: Vec<String> = network.robots.iter().map(|robot| robot.words()).collect();
    panic!("someone is stuck: {places:#?}");
}

fn run_all(seeds: Range<u64>) -> Tally {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let run_share = |share: usize| -> Vec<Result<Tally, u64>> {
        let mine = seeds.clone().skip(share).step_by(threads);
        mine.map(|seed| catch_unwind(|| run(seed)).map_err(|_| seed))
            .collect()
    };
    let results: Vec<_> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads)
            .map(|share| scope.spawn(move || run_share(share)))
            .collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().unwrap())
            .collect()
    });
    let failed: Vec<u64> = results
        .iter()
        .filter_map(|result| result.as_ref().err().copied())
        .collect();
    assert!(failed.is_empty(), "these seeds have failed: {failed:?}");
    results
        .into_iter()
        .flatten()
        .fold(Tally::default(), Tally::plus)
}

#[test]
fn nothing_is_lost_in_a_few_worlds() {
    let tally = run_all(0..12);
    assert!(
        tally.ranked_games > 0 && tally.matches > 0 && tally.attacks > 0,
        "{tally:?}"
    );
}

#[test]
fn a_seed_gives_the_same_world_every_time() {
    for seed in [1, 2] {
        assert_eq!(run(seed), run(seed));
    }
}

#[test]
#[ignore = "it takes a minute"]
fn nothing_is_lost_in_many_worlds() {
    let wanted = std::env::var("TILEFALL_WORLDS").unwrap_or("12..300".into());
    let (first, end) = wanted.split_once("..").unwrap();
    let tally = run_all(first.parse().unwrap()..end.parse().unwrap());
    println!("{tally:?}");
}
