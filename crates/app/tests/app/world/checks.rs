//! What must hold after any run.

use std::collections::BTreeSet;

use tilefall_rules::Replay;

use super::player::Player;
use crate::network::Network;

/// What a run has had in it.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Tally {
    pub(super) ranked_games: usize,
    pub(super) matches: usize,
    pub(super) attacks: usize,
    /// How often a player came back to a game, or was dealt one.
    snapshots: usize,
    lost_by_kills: usize,
}

impl Tally {
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            ranked_games: self.ranked_games + other.ranked_games,
            matches: self.matches + other.matches,
            attacks: self.attacks + other.attacks,
            snapshots: self.snapshots + other.snapshots,
            lost_by_kills: self.lost_by_kills + other.lost_by_kills,
        }
    }
}

fn sides(replay: &Replay) -> impl Iterator<Item = &Replay> {
    [replay].into_iter().chain(replay.opponent())
}

/// A game as its seed and each side's inputs, whichever side it is seen from.
fn essence(replay: &Replay) -> BTreeSet<String> {
    let describe = |side: &Replay| {
        format!(
            "{} {:?} {:?}",
            side.setup().seed(),
            side.player(),
            side.inputs()
        )
    };
    sides(replay).map(describe).collect()
}

fn has_result(replay: &Replay) -> bool {
    let report = replay.verify().unwrap();
    match report.opponent() {
        Some(_) => report.winner().is_some(),
        None => report.progress.is_over(),
    }
}

/// Returns how many games a robot was told that a killed server had lost.
fn no_honest_game_is_voided(network: &Network, robot: usize, has_killed: bool) -> usize {
    let voids = network.heard(robot, "voided");
    for void in &voids {
        let is_lost = void["code"] == "game_lost" || void["code"] == "attempt_given_back";
        assert!(has_killed && is_lost, "{void}");
    }
    voids.len()
}

fn no_acknowledged_result_is_lost(network: &Network, robot: usize) {
    for counted in network.heard(robot, "counted") {
        let id = counted["game_id"].as_str().unwrap();
        assert!(network.servers.stored_replay(id).is_some(), "{id} is lost");
    }
}

fn everyone_agrees_with_the_stored_replay(network: &Network, robot: usize, has_killed: bool) {
    let stored = network.stored();
    for saved in network.robots[robot].storage.replays.values() {
        let saved = &saved.replay;
        if !has_result(saved) {
            continue;
        }
        // The sides of a match have ids of their own and one seed. A daily game that is given back
        // has its seed again.
        let is_same_game = |theirs: &&Replay| match saved.opponent() {
            Some(_) => theirs.setup().seed() == saved.setup().seed(),
            None => theirs.id() == saved.id(),
        };
        match stored.iter().find(is_same_game) {
            Some(theirs) => assert_eq!(essence(theirs), essence(saved)),
            None => assert!(
                has_killed,
                "{:?} was finished, and is not stored",
                saved.id()
            ),
        }
    }
}

fn no_token_is_lost(network: &mut Network, players: &[Player]) {
    assert_eq!(
        network.servers.query("SELECT name FROM players").len(),
        players.len()
    );
    for robot in &mut network.robots {
        robot.reload();
    }
    network.wait(5000);
    for player in players {
        network
            .robot(player.index)
            .reads(&format!("Online · {}", player.name));
    }
}

pub(super) fn check(network: &mut Network, players: &[Player], has_killed: bool) -> Tally {
    no_token_is_lost(network, players);
    assert_eq!(network.servers.forfeits(), Vec::<String>::new());
    let mut tally = Tally::default();
    for robot in 0..players.len() {
        tally.lost_by_kills += no_honest_game_is_voided(network, robot, has_killed);
        no_acknowledged_result_is_lost(network, robot);
        everyone_agrees_with_the_stored_replay(network, robot, has_killed);
        tally.snapshots += network.heard(robot, "game").len();
    }
    for replay in network.stored() {
        if replay.opponent().is_none() {
            tally.ranked_games += 1;
            continue;
        }
        tally.matches += 1;
        for &(_, input) in sides(&replay).flat_map(Replay::inputs) {
            tally.attacks += usize::from(input.is_attack());
        }
    }
    let twice = network.servers.query(
        "SELECT board FROM results WHERE board LIKE '%/daily-%' GROUP BY board, player HAVING COUNT(*) > 1",
    );
    assert_eq!(twice, Vec::<String>::new(), "a daily game was played twice");
    tally
}
