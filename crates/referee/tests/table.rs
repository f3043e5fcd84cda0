//! A table's seats and attacks, and matches that are saved and taken up again.
#![allow(clippy::unwrap_used)]

use tilefall_referee::{Delivery, Denial, GameStart, Reply, Request, Table, Verdict};
use tilefall_rules::{Input, Millis, Replay};

/// A hard drop makes a perfect clear, which sends 10 rows.
const PERFECT_CLEAR: &str = r####"{"version": 1, "game": "blocks", "seed": 1,
    "rules": {"takes_attacks": true}, "start": {"board": ["###....###"], "queue": "I"}}"####;

/// The pair pops the reds where it lands, and then the greens pop: 40 and 320 points.
const TWO_CHAIN: &str = r#"{"version": 1, "game": "chains", "mode": "versus", "seed": 1,
    "start": {"board": [".G....", ".G....", "GR....", "GR...Y"], "queue": "RR"}}"#;

fn replay(json: &str) -> Replay {
    Replay::from_json(json).unwrap()
}

fn match_of(json: &str) -> Table {
    Table::new(vec![replay(json), replay(json)]).unwrap()
}

fn input(at: u64, word: &str) -> Request {
    Request::Input(Millis(at), word.parse().unwrap())
}

fn to_seat(seat: usize, reply: Reply) -> Delivery {
    Delivery { seat, reply }
}

/// The first seat's record, as it comes back from a file.
fn saved(table: &Table) -> Replay {
    match table.record(0) {
        Reply::Record(record, _) => replay(&record.to_json()),
        other => panic!("expected a record, not {other:?}"),
    }
}

fn resumed(table: &Table) -> Table {
    Table::resume(saved(table)).unwrap()
}

#[test]
fn an_attack_goes_to_the_other_seat_which_stamps_it() {
    let mut table = match_of(PERFECT_CLEAR);
    let incoming = to_seat(1, Reply::Incoming(Input::Attack(10)));
    assert_eq!(table.handle(0, &input(0, "hard")), [incoming]);
    assert_eq!(table.owed(1), [Input::Attack(10)]);
    assert_eq!(table.handle(1, &input(700, "attack:10")), []);
    assert_eq!(table.owed(1), []);
}

#[test]
fn a_match_has_no_undo() {
    let denied = to_seat(1, Reply::Denied(Denial::InMatch));
    assert_eq!(
        match_of(PERFECT_CLEAR).handle(1, &Request::Rewind(0)),
        [denied]
    );
}

#[test]
fn a_table_has_1_to_64_seats() {
    let denial = |count| Table::new(vec![replay(PERFECT_CLEAR); count]).unwrap_err();
    assert_eq!(denial(0).to_string(), "a table has 1 to 64 seats, not 0");
    assert!(denial(65).to_string().contains("2 to 64 players"));
}

#[test]
fn a_saved_match_cannot_take_a_single_seat() {
    let record = saved(&match_of(PERFECT_CLEAR));
    assert_eq!(Table::new(vec![record]).unwrap_err(), Denial::InMatch);
}

#[test]
fn a_resumed_solo_game_has_one_seat_and_no_verdict() {
    let mut table = Table::new(vec![replay(PERFECT_CLEAR)]).unwrap();
    table.handle(0, &input(40, "resign"));
    let table = resumed(&table);
    assert_eq!(table.seats(), 1);
    assert!(table.is_over());
    assert_eq!(table.verdict(0), None);
}

#[test]
fn a_resumed_match_owes_the_attacks_that_were_not_stamped() {
    let mut table = match_of(PERFECT_CLEAR);
    table.handle(0, &input(0, "hard"));
    table.handle(1, &input(0, "hard"));
    table.handle(0, &input(10, "attack:10"));
    let mut table = resumed(&table);
    assert_eq!(table.owed(0), []);
    assert_eq!(table.owed(1), [Input::Attack(10)]);
    assert_eq!(table.handle(1, &input(20, "attack:10")), []);
    saved(&table).verify().unwrap();
}

#[test]
fn a_match_resumed_in_the_middle_of_a_chain_still_commits_its_nuisance() {
    let mut table = match_of(TWO_CHAIN);
    table.handle(0, &input(0, "+soft"));
    let mut now = Millis::ZERO;
    while table.owed(1).is_empty() {
        now = table.game(0).next_change().unwrap();
        table.handle(0, &Request::Tick(now));
    }
    // 360 points are five nuisance puyos at 70 points each.
    assert_eq!(table.owed(1), [Input::Attack(5)]);
    let mut table = resumed(&table);
    table.handle(0, &Request::Tick(now + Millis(3000)));
    assert_eq!(table.owed(1), [Input::Attack(5), Input::Commit]);
}

#[test]
fn each_seat_of_a_resumed_match_is_dealt_only_its_own_game() {
    let mut table = match_of(PERFECT_CLEAR);
    table.handle(0, &input(5, "cw"));
    table.handle(1, &input(7, "ccw"));
    let after = resumed(&table);
    for seat in 0..2 {
        let GameStart::Copy(copy) = after.start(seat) else {
            panic!("a real-time game is dealt as a copy");
        };
        assert_eq!(copy.opponent(), None);
        assert_eq!(copy.inputs(), table.replay(seat).inputs());
        assert_eq!(*copy, *after.replay(seat));
    }
}

#[test]
fn a_resumed_match_releases_held_keys() {
    let mut table = match_of(PERFECT_CLEAR);
    table.handle(1, &input(5, "+left"));
    assert_eq!(resumed(&table).replay(1).held_buttons(), []);
}

#[test]
fn a_match_is_decided_when_the_survivor_runs_past_the_loss() {
    let mut table = match_of(PERFECT_CLEAR);
    table.handle(1, &input(100, "resign"));
    let mut table = resumed(&table);
    assert_eq!(table.verdict(0), None);
    table.handle(0, &Request::Tick(Millis(101)));
    assert_eq!(table.verdict(0), Some(Verdict::Won));
}

#[test]
fn a_decided_match_resumes_as_decided_and_unchanged() {
    let mut table = match_of(PERFECT_CLEAR);
    table.handle(0, &input(100, "resign"));
    table.handle(1, &input(101, "+left"));
    let after = resumed(&table);
    assert!(after.is_over());
    assert_eq!(after.verdict(0), Some(Verdict::Lost));
    assert_eq!(after.verdict(1), Some(Verdict::Won));
    assert_eq!(saved(&after), saved(&table));
}

#[test]
fn a_match_with_an_attack_that_was_never_sent_is_not_resumed() {
    let mut receiver = replay(PERFECT_CLEAR);
    receiver.push(Millis(5), Input::Attack(3));
    let denial = Table::resume(receiver.against(replay(PERFECT_CLEAR))).unwrap_err();
    assert_eq!(
        denial.to_string(),
        "a player took an attack, `attack:3`, that the other never sent"
    );
}

/// `e2-e1` makes a line, for 10 of the 20 points.
const RACE: &str = r#"{"version": 2, "game": "lines", "mode": "race", "seed": 1,
    "rules": {"goal_score": 20}, "start": {"board": ["2...1...3", "1111....."]}}"#;

#[test]
fn a_race_is_not_won_by_waiting_for_the_other_board_to_fill() {
    let mut table = match_of(RACE);
    table.handle(0, &input(100, "resign"));
    table.handle(1, &Request::Tick(Millis(60_000)));
    assert_eq!(table.verdict(1), None);
    table.handle(1, &input(61_000, "e2-e1"));
    assert_eq!(table.verdict(1), Some(Verdict::Won));
    assert_eq!(saved(&table).verify().unwrap().winner(), Some(1));
}

#[test]
fn when_both_boards_of_a_race_fill_the_higher_score_wins() {
    let mut table = match_of(RACE);
    table.handle(0, &input(100, "e2-e1"));
    table.handle(0, &input(200, "resign"));
    table.handle(1, &input(60_000, "resign"));
    assert_eq!(table.verdict(0), Some(Verdict::Won));
}
