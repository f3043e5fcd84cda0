//! A club's whole evening: an arena, a knockout and a battle of sixteen, through drops and restarts.

use std::collections::BTreeMap;

use serde_json::Value;
use tilefall_app::Location;
use tilefall_bots::Chance;
use tilefall_rules::{Millis, Replay};

use crate::network::{Condition, MIDNIGHT, Network, STEP_MS};
use crate::robot::Robot;

const PLAYERS: usize = 16;
const DROP_MS: u64 = 8000;

struct Evening {
    network: Network,
    chance: Chance,
    /// Whose line is cut, and until when.
    dropped: Option<(usize, Millis)>,
}

fn is_playing(robot: &Robot) -> bool {
    matches!(robot.app.trail().last(), Some(Location::Running(_)))
}

impl Evening {
    /// The later players drop their pieces sooner, and so tend to lose.
    fn step(&mut self) {
        for (index, robot) in self.network.robots.iter_mut().enumerate() {
            if is_playing(robot) && self.chance.below(24 - index) == 0 {
                robot.keys(["Space", "Home Space", "End Space"][self.chance.below(3)]);
            }
        }
        let now = self.network.servers.now();
        let robot = self.chance.below(PLAYERS);
        match self.dropped {
            Some((robot, until)) if now >= until => {
                self.network.lines[robot].condition = Condition::Working;
                self.dropped = None;
            }
            None if self.chance.below(100) == 0 => {
                self.network.lines[robot].condition = Condition::Cut;
                self.dropped = Some((robot, now + Millis(DROP_MS)));
            }
            _ if self.chance.below(300) == 0 => {
                self.network.robots[robot].reload();
            }
            _ => {}
        }
        self.network.step();
    }

    /// Plays until something is so, with a restart of each server early on.
    fn play_until(&mut self, is_done: impl Fn(&Network) -> bool) {
        for step in 0..20 * 60 * 1000 / STEP_MS {
            let server = (step / 400) as usize;
            if server < self.network.servers.count() && step % 400 == 200 {
                self.network.servers.terminate(server);
            } else if server < self.network.servers.count() && step % 400 == 300 {
                self.network.servers.restart(server);
            }
            self.step();
            if step % 100 == 0 && server >= self.network.servers.count() && is_done(&self.network) {
                self.dropped = None;
                self.network.set(Condition::Working).wait(5000);
                return;
            }
        }
        panic!("it never ends: {}", self.network.robots[0].words());
    }

    fn gather_at(&mut self, address: &str, label: &str) {
        for index in 0..PLAYERS {
            self.network.robot(index).go(address);
        }
        for index in 0..PLAYERS {
            self.network.robot(index).press(label);
        }
    }

    /// Plays a tournament to its end, and returns its standings as every player was last sent them.
    fn play_tournament(&mut self, format: &str) -> Vec<Value> {
        let host = self.network.robot(0).go("/online/tournaments/new");
        if format == "Arena" {
            host.choose("Length", "5 min");
        }
        host.choose("Format", format).press("Create the tournament");
        let address = self.network.wait(1000).robot(0).address();
        self.gather_at(&address, "Enter");
        self.network.robot(0).press("Start now");
        let latest = |network: &Network, robot| {
            network.heard(robot, "tournament").pop().unwrap()["tournament"].take()
        };
        self.play_until(|network| latest(network, 0)["status"] == "finished");
        let standings = latest(&self.network, 0)["standings"].take();
        for robot in 1..PLAYERS {
            assert_eq!(latest(&self.network, robot)["standings"], standings);
        }
        serde_json::from_value(standings).unwrap()
    }
}

#[derive(Debug, Default, PartialEq)]
struct Score {
    wins: u64,
    draws: u64,
    losses: u64,
}

/// Each player's results, by playing the replays through.
fn scores_in(replays: &[Replay]) -> BTreeMap<String, Score> {
    let mut scores: BTreeMap<String, Score> = BTreeMap::new();
    for replay in replays {
        let winner = replay.verify().unwrap().winner();
        for (seat, side) in replay.seats().into_iter().enumerate() {
            let score = scores.entry(side.player().unwrap().into()).or_default();
            match winner {
                None => score.draws += 1,
                Some(winner) if winner == seat => score.wins += 1,
                Some(_) => score.losses += 1,
            }
        }
    }
    scores
}

#[track_caller]
fn assert_follow_from(standings: &[Value], replays: &[Replay], points: fn(&Score) -> u64) {
    let scores = scores_in(replays);
    assert_eq!(standings.len(), PLAYERS);
    assert!(standings.is_sorted_by_key(|line| std::cmp::Reverse(line["points"].as_u64())));
    for line in standings {
        let figure = |name: &str| line[name].as_u64().unwrap();
        let shown = Score {
            wins: figure("wins"),
            draws: figure("draws"),
            losses: figure("losses"),
        };
        let score = &scores[line["name"].as_str().unwrap()];
        assert_eq!(shown, *score, "{line}");
        assert_eq!(figure("points"), points(score), "{line}");
    }
}

fn play_evening(servers: usize) {
    let names: Vec<String> = (0..PLAYERS)
        .map(|index| format!("Player {index}"))
        .collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let start = MIDNIGHT - Millis(4 * 60 * 1000);
    let mut evening = Evening {
        network: Network::new(servers, 7, start, "").visited_by(&names),
        chance: Chance(servers as u64),
        dropped: None,
    };

    let arena = evening.play_tournament("Arena");
    let arena_matches = evening.network.stored();
    assert!(arena_matches.len() > 3 * PLAYERS, "{}", arena_matches.len());
    assert_follow_from(&arena, &arena_matches, |score| 2 * score.wins + score.draws);

    let knockout = evening.play_tournament("Knockout");
    let all_matches = evening.network.stored();
    assert_follow_from(&knockout, &all_matches[arena_matches.len()..], |score| {
        score.wins
    });
    assert_eq!(knockout[0]["points"], 4);
    let rated = evening.network.servers.query(
        "SELECT name || ' ' || games FROM ratings JOIN players ON id = player ORDER BY name",
    );
    let played = |(name, score): (String, Score)| {
        format!("{name} {}", score.wins + score.draws + score.losses)
    };
    assert_eq!(
        rated,
        Vec::from_iter(scores_in(&all_matches).into_iter().map(played))
    );

    evening.network.robot(0).go("/online").press("Open a room");
    let room = evening.network.wait(1000).robot(0).address();
    evening.gather_at(&room, "Ready");
    evening.play_until(|network| network.stored().len() > all_matches.len());
    let battle = evening.network.stored().pop().unwrap();
    let placings = battle.verify().unwrap().placings().unwrap().to_vec();
    let rows = evening.network.servers.query(
        "SELECT CAST(rank AS TEXT) FROM match_results
         WHERE replay IN (SELECT replay FROM match_results WHERE seat = 2) ORDER BY seat",
    );
    assert_eq!(rows, Vec::from_iter(placings.iter().map(u32::to_string)));
    assert_eq!(rows.len(), PLAYERS);
    assert_eq!(evening.network.servers.forfeits(), [""; 0]);
}

#[test]
fn the_standings_of_an_evening_on_one_server_follow_from_its_replays() {
    play_evening(1);
}

#[test]
fn the_standings_of_an_evening_on_three_servers_follow_from_its_replays() {
    play_evening(3);
}
