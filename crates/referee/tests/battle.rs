//! Battles: targets, teams, handicaps, knockouts, placings, and their one replay.
#![allow(clippy::unwrap_used)]

use serde_json::{Value, json};
use tilefall_referee::{Delivery, Reply, Request, Strategy, Table};
use tilefall_rules::battle::Terms;
use tilefall_rules::{Input, Millis, Replay};

/// Each hard drop makes a perfect clear, which sends 10 rows.
const PERFECT_CLEARS: &str = r####"{"version": 1, "game": "blocks", "seed": 1,
    "rules": {"takes_attacks": true, "width": 4}, "start": {"queue": "IIIIII"}}"####;
/// The pair pops the reds where it lands, and then the greens pop: 40 and 320 points, or 5 nuisance.
const TWO_CHAIN: &str = r#"{"version": 1, "game": "chains", "mode": "versus", "seed": 1,
    "start": {"board": [".G....", ".G....", "GR....", "GR...Y"], "queue": "RR"}}"#;
const ONE_LINE_RACE: &str = r####"{"version": 1, "game": "blocks", "mode": "sprint", "seed": 1,
    "rules": {"goal_lines": 1}, "start": {"board": ["###....###"], "queue": "I"}}"####;

fn games(jsons: &[&str]) -> Vec<Replay> {
    jsons
        .iter()
        .map(|json| Replay::from_json(json).unwrap())
        .collect()
}

fn battle_of(seats: usize) -> Table {
    Table::new(games(&vec![PERFECT_CLEARS; seats])).unwrap()
}

fn play(table: &mut Table, seat: usize, at: u64, word: &str) -> Vec<Delivery> {
    table.handle(seat, &Request::Input(Millis(at), word.parse().unwrap()))
}

/// The seat that a perfect clear is sent to.
fn victim_of(table: &mut Table, seat: usize, at: u64) -> usize {
    let deliveries = play(table, seat, at, "hard");
    let is_attack = |delivery: &&Delivery| matches!(delivery.reply, Reply::Incoming(_));
    deliveries.iter().find(is_attack).unwrap().seat
}

fn saved(table: &Table) -> Replay {
    match table.record(0) {
        Reply::Record(record, _) => Replay::from_json(&record.to_json()).unwrap(),
        other => panic!("expected a record, not {other:?}"),
    }
}

#[test]
fn at_first_everyone_is_someones_target() {
    let table = battle_of(64);
    let mut targets: Vec<usize> = (0..64).map(|seat| table.target(seat).unwrap()).collect();
    targets.sort_unstable();
    assert_eq!(targets, Vec::from_iter(0..64));
}

#[test]
fn even_attacks_go_round_the_rivals() {
    let mut table = battle_of(4);
    let mut victims = [100, 200, 300].map(|at| victim_of(&mut table, 0, at));
    victims.sort_unstable();
    assert_eq!(victims, [1, 2, 3]);
}

#[test]
fn payback_goes_to_the_last_attacker() {
    let mut table = battle_of(5);
    let victim = table.target(3).unwrap();
    table.handle(victim, &Request::Aim(Strategy::Payback));
    assert_eq!(victim_of(&mut table, 3, 100), victim);
    assert_eq!(victim_of(&mut table, victim, 200), 3);
}

#[test]
fn finishing_goes_to_the_highest_stack() {
    let high = PERFECT_CLEARS.replace(r#""queue""#, r####""board": ["###.", "###."], "queue""####);
    let mut table = Table::new(games(&[
        PERFECT_CLEARS,
        PERFECT_CLEARS,
        &high,
        PERFECT_CLEARS,
    ]))
    .unwrap();
    table.handle(0, &Request::Aim(Strategy::Finishing));
    assert_eq!(victim_of(&mut table, 0, 100), 2);
}

#[test]
fn random_attacks_reach_more_than_one_rival_and_no_ally() {
    let terms = (0..8).map(|seat| Terms::new(Some(seat % 2), 100)).collect();
    let mut table = Table::on_terms(games(&[PERFECT_CLEARS; 8]), terms).unwrap();
    table.handle(0, &Request::Aim(Strategy::Random));
    let victims = [100, 200, 300, 400, 500].map(|at| victim_of(&mut table, 0, at));
    assert!(victims.iter().all(|victim| victim % 2 == 1), "{victims:?}");
    assert!(
        victims.iter().any(|&victim| victim != victims[0]),
        "{victims:?}"
    );
}

#[test]
fn nobody_aims_at_a_player_who_is_out() {
    let mut table = battle_of(3);
    play(&mut table, 1, 100, "resign");
    assert_eq!([table.target(0), table.target(2)], [Some(2), Some(0)]);
}

#[test]
fn a_handicap_scales_the_attack_and_keeps_the_fraction_for_the_next() {
    let terms = vec![Terms::new(None, 25), Terms::default()];
    let mut table = Table::on_terms(games(&[PERFECT_CLEARS; 2]), terms).unwrap();
    play(&mut table, 0, 100, "hard");
    assert_eq!(table.owed(1), [Input::Attack(2)]);
    let mut table = Table::resume(saved(&table)).unwrap();
    play(&mut table, 0, 200, "hard");
    assert_eq!(table.owed(1), [Input::Attack(2), Input::Attack(3)]);
}

#[test]
fn a_whole_chain_goes_to_one_target_and_falls_when_it_ends() {
    let mut table = Table::new(games(&[TWO_CHAIN; 3])).unwrap();
    play(&mut table, 0, 0, "+soft");
    table.handle(0, &Request::Tick(Millis(4500)));
    assert_eq!(table.owed(1), [Input::Attack(5), Input::Commit]);
    assert_eq!(table.owed(2), []);
}

#[test]
fn a_change_of_strategy_does_not_split_a_chain() {
    let mut table = Table::new(games(&[TWO_CHAIN; 3])).unwrap();
    play(&mut table, 0, 0, "+soft");
    for at in (100..=4500).step_by(100) {
        table.handle(0, &Request::Tick(Millis(at)));
        table.handle(0, &Request::Aim(Strategy::Even));
    }
    assert_eq!(table.owed(1).last(), Some(&Input::Commit));
    assert_eq!(table.owed(2), []);
}

#[test]
fn rows_reach_a_player_of_chains_as_four_nuisance_each() {
    let mut table = Table::new(games(&[PERFECT_CLEARS, TWO_CHAIN, TWO_CHAIN])).unwrap();
    play(&mut table, 0, 100, "hard");
    assert_eq!(table.owed(1), [Input::Attack(40), Input::Commit]);
}

/// Seat 0 attacks seat 1, which then gives up. Seat 2 gives up later.
fn finished() -> Table {
    let mut table = battle_of(3);
    play(&mut table, 0, 100, "hard");
    play(&mut table, 1, 200, "attack:10");
    play(&mut table, 1, 300, "resign");
    play(&mut table, 2, 400, "resign");
    assert_eq!(
        table.placings(),
        None,
        "the survivor may yet have lost first"
    );
    table.handle(0, &Request::Tick(Millis(401)));
    table
}

#[test]
fn players_are_placed_by_how_long_they_lasted() {
    assert_eq!(finished().placings(), Some(&[1, 3, 2][..]));
}

#[test]
fn a_knockout_is_credited_to_the_last_attack_that_was_taken() {
    let report = saved(&finished()).verify().unwrap();
    let credits: Vec<_> = report
        .standings()
        .iter()
        .map(|line| line.knocked_out_by)
        .collect();
    assert_eq!(credits, [None, Some(0), None]);
    assert_eq!(report.standings()[0].knockouts, 1);
}

#[test]
fn a_team_wins_together_with_those_who_were_out_first() {
    let terms = [0, 1, 0, 1].map(|team| Terms::new(Some(team), 100)).into();
    let mut table = Table::on_terms(games(&[PERFECT_CLEARS; 4]), terms).unwrap();
    for (seat, at) in [(0, 100), (1, 200), (3, 300)] {
        play(&mut table, seat, at, "resign");
    }
    table.handle(2, &Request::Tick(Millis(301)));
    assert_eq!(table.placings(), Some(&[1, 2, 1, 2][..]));
}

#[test]
fn a_sprint_is_placed_by_the_times_at_the_goal() {
    let mut table = Table::new(games(&[ONE_LINE_RACE; 3])).unwrap();
    play(&mut table, 0, 300, "hard");
    play(&mut table, 2, 100, "hard");
    table.handle(1, &Request::Tick(Millis(200)));
    assert_eq!(table.placings(), None);
    table.handle(1, &Request::Tick(Millis(301)));
    assert_eq!(
        saved(&table).verify().unwrap().placings(),
        Some(&[2, 3, 1][..])
    );
}

#[test]
fn the_one_replay_can_be_seen_from_any_seat() {
    let record = saved(&finished());
    for seat in 0..3 {
        let theirs = Replay::from_json(&record.seen_from(seat).unwrap().to_json()).unwrap();
        let report = theirs.verify().unwrap();
        assert_eq!(report.progress.time, Millis([401, 300, 400][seat]));
        assert_eq!(report.placings(), Some(&[1, 3, 2][..]));
    }
    assert_eq!(record.seen_from(3), None);
}

#[test]
fn a_file_that_was_tampered_with_says_where() {
    let honest: Value = serde_json::from_str(&saved(&finished()).to_json()).unwrap();
    for (pointer, forged, cause) in [
        ("/battle/attacks", json!([]), "nobody sent the `attack:10`"),
        (
            "/battle/attacks/0/1",
            json!(2),
            "never made its `attack:10`",
        ),
        (
            "/battle/attacks/0/0",
            json!(50),
            "never made its `attack:10`",
        ),
        (
            "/battle/attacks/0/2",
            json!(0),
            "seat 0 cannot attack seat 0",
        ),
        (
            "/battle/attacks/0/2",
            json!(9),
            "seat 0 cannot attack seat 9",
        ),
        ("/battle/attacks/0/3", json!("hard"), "`hard` is no attack"),
        ("/battle/terms/0/attack_percent", json!(50), "never made"),
        ("/battle/terms/0/attack_percent", json!(0), "10 to 400"),
        ("/battle/terms", json!([]), "terms for each"),
        ("/battle/seat", json!(3), "no such seat"),
        (
            "/battle/others/0",
            honest.clone(),
            "one match or one battle",
        ),
        ("/result/placings", json!([1, 2, 3]), "claims [1,2,3]"),
    ] {
        let mut file = honest.clone();
        *file.pointer_mut(pointer).unwrap() = forged;
        let error = Replay::from_json(&file.to_string()).and_then(|replay| replay.verify());
        let error = error.unwrap_err().to_string();
        assert!(error.contains(cause), "{pointer}: {error}");
    }
}
