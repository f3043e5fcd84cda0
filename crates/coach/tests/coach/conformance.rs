//! Results from other people's solvers, read from the folder named by `TILEFALL_CASES`.

use std::path::Path;

use serde_json::Value;
use tilefall_coach::{Blueprint, ClearSolver, Effort, Pattern, SolveError, Steering, solve};
use tilefall_rules::{Position, Replay, Setup};

use crate::support::{board, practice, unlimited, wins};

const JSTRIS_HALF_TURNS: &str = "NS = [[0, 1]]\nSN = [[0, -1]]\nEW = [[1, 0]]\nWE = [[-1, 0]]";

/// One list of a file, which is not empty.
fn cases(file: &str, list: &str) -> Vec<Value> {
    let folder = std::env::var("TILEFALL_CASES").expect("TILEFALL_CASES names the cases' folder");
    let text = std::fs::read_to_string(Path::new(&folder).join(file)).unwrap();
    let whole: Value = serde_json::from_str(&text).unwrap();
    let cases = whole[list].as_array().unwrap().clone();
    assert!(!cases.is_empty(), "{file} has no {list}");
    cases
}

fn rows(value: &Value) -> Vec<String> {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn perfect_clears_are_counted_as_solution_finder_counts_them() {
    for case in cases("perfect-clears.json", "cases") {
        let name = &case["name"];
        let kicks = match case["kicks"].as_str().unwrap() {
            "srs" => String::new(),
            "nokicks" => "rotation = 'plain'".into(),
            _ => format!("[kicks.default]\n{JSTRIS_HALF_TURNS}\n[kicks.I]\n{JSTRIS_HALF_TURNS}"),
        };
        let half_turn = case["drop"] == "180";
        let rules = practice(&format!(
            "hold = {}\nhalf_turn = {half_turn}\n{kicks}",
            case["hold"]
        ));
        let steering = if case["drop"] == "hard" {
            Steering::HardDrop
        } else {
            Steering::Any
        };
        let lines = case["lines"].as_u64().unwrap() as u8;
        let mut solver =
            ClearSolver::new(&rules, &board(&rows(&case["board"])), lines, steering).unwrap();
        let pattern =
            Pattern::read(case["pattern"].as_str().unwrap(), &rules.dealt_tiles()).unwrap();

        assert_eq!(pattern.queue_count(), case["percent"]["queues"], "{name}");
        let solved = solver.count_solved(&pattern, 0..pattern.queue_count(), &mut unlimited());
        assert_eq!(solved.unwrap(), case["percent"]["solved"], "{name}");
        if let Some(unique) = case["path"]["unique"].as_u64() {
            let fillings = solver.fillings(&pattern, usize::MAX, &mut unlimited(), &mut |_| {});
            assert_eq!(fillings.unwrap() as u64, unique, "{name}");
        }
    }
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn openers_are_built_by_as_many_bags_as_solution_finder_says() {
    let rules = practice("half_turn = false");
    let bags = Pattern::read("*p7", &rules.dealt_tiles()).unwrap();
    let mut openers = cases("openers.json", "blocks");
    openers.retain(|opener| opener["first_bag"].is_array());
    assert!(openers.len() >= 10);
    for opener in openers {
        let picture = board(&rows(&opener["first_bag"]));
        let mut ways =
            [false, true].map(|is_mirrored| Blueprint::new(&rules, &picture, is_mirrored).unwrap());
        let mut counts = [0_u64; 3];
        for index in 0..bags.queue_count() {
            let [as_drawn, mirrored] = ways.each_mut().map(|way| way.can_build(&bags.queue(index)));
            for (count, is_built) in
                counts
                    .iter_mut()
                    .zip([as_drawn, mirrored, as_drawn || mirrored])
            {
                *count += u64::from(is_built);
            }
        }
        let expected = ["as_drawn", "mirrored", "either"]
            .map(|way| opener["buildable_of_5040"][way].as_u64().unwrap());
        assert_eq!(counts, expected, "{}", opener["name"]);
    }
}

/// The nodes for each puzzle, which keep this test to about a minute.
const NAZO_NODES: u64 = 1_000_000;
/// A puzzle of fewer pairs is searched whole within those nodes.
const PAIRS_OF_A_LONG_PUZZLE: usize = 6;
/// Annealing has to find all but so many of the longer ones.
const MOST_TOO_LARGE: usize = 12;

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn every_nazo_puzzle_is_won_or_its_search_is_said_to_be_too_large() {
    let mut too_large = Vec::new();
    for case in cases("nazo.json", "cases") {
        let link = case["link"].as_str().unwrap();
        let pairs = case["queue"].as_str().unwrap().split_whitespace().count();
        let position = Position::read(link, None).unwrap();
        let setup = Setup::new(position.rules().unwrap(), "")
            .with_start(position.start(0))
            .unwrap();
        match solve(&Replay::new(setup.clone()), &mut Effort::of(NAZO_NODES)) {
            Ok(Some(moves)) => assert!(wins(&setup, &moves), "{link}"),
            Err(SolveError::TooLarge) if pairs >= PAIRS_OF_A_LONG_PUZZLE => {
                too_large.push(link.to_owned());
            }
            other => panic!("{link}: {other:?}"),
        }
    }
    assert!(too_large.len() <= MOST_TOO_LARGE, "{too_large:#?}");
}
