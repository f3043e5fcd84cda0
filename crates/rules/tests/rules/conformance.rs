//! Results from other people's engines, read from the folder named by `TILEFALL_CASES`.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};
use tilefall_rules::blocks::{self, Mover};
use tilefall_rules::{Grid, Pos, Tile, Turn};

use crate::script::script;

pub(crate) fn cases(file: &str) -> Vec<Value> {
    let folder = std::env::var("TILEFALL_CASES").expect("TILEFALL_CASES names the cases' folder");
    let text = std::fs::read_to_string(std::path::Path::new(&folder).join(file)).unwrap();
    serde_json::from_value(serde_json::from_str::<Value>(&text).unwrap()["cases"].take()).unwrap()
}

fn placements(mover: Mover<'_>, name: Tile) -> HashSet<BTreeSet<Pos>> {
    let mut open: Vec<_> = mover.spawn(name).into_iter().collect();
    let mut seen: HashSet<_> = open.iter().copied().collect();
    let mut resting = HashSet::new();
    while let Some(piece) = open.pop() {
        let shifts = [Pos::DOWN, Pos::LEFT, Pos::RIGHT].map(|step| mover.shift(piece, step));
        let turns = [Turn::Clockwise, Turn::Anticlockwise].map(|turn| mover.turn(piece, turn));
        if shifts[0].is_none() {
            resting.insert(mover.cells(piece).collect());
        }
        open.extend(
            shifts
                .into_iter()
                .chain(turns)
                .flatten()
                .filter(|&next| seen.insert(next)),
        );
    }
    resting
}

fn perft(rules: &blocks::Rules, board: &Grid<Tile>, queue: &[Tile], counts: &mut [u64]) {
    let found = placements(Mover::new(rules, board), queue[0]);
    counts[0] += found.len() as u64;
    for cells in found.into_iter().filter(|_| queue.len() > 1) {
        let mut board = board.clone();
        for pos in cells {
            board.set(pos, Some(queue[0])).unwrap();
        }
        board.take_full_rows();
        perft(rules, &board, &queue[1..], &mut counts[1..]);
    }
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn a_plain_search_finds_the_recorded_placements() {
    let cases = cases("perft.json");
    assert!(!cases.is_empty());
    for case in cases {
        let game = script("blocks", "practice")
            .set(
                "rules",
                json!({"spawn_row": 0, "spawn_step": false, "hidden_rows": 28}),
            )
            .set("start", json!({"board": case["board"]}));
        let expected: Vec<u64> = serde_json::from_value(case["counts"].clone()).unwrap();
        let depth = expected.len().min(3);
        let queue: Vec<Tile> = case["queue"]
            .as_str()
            .unwrap()
            .chars()
            .flat_map(Tile::new)
            .collect();
        let (replay, mut counts) = (game.replay(), vec![0; depth]);
        let rules = replay.setup().rules().blocks().unwrap();
        perft(rules, &game.visible().board, &queue[..depth], &mut counts);
        assert_eq!(counts, expected[..depth], "{}", case["name"]);
    }
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn every_recorded_board_resolves_the_same() {
    let cases = cases("chains.json");
    assert!(!cases.is_empty());
    for case in cases {
        let game = script("chains", "practice").set("start", json!({"board": case["board"]}));
        let mut field = game.visible().board;
        let steps = game
            .replay()
            .setup()
            .rules()
            .chains()
            .unwrap()
            .resolve(&mut field);
        let score: u64 = steps.iter().map(|pop| pop.points).sum();
        let found = json!([steps.len(), score, field.to_text()[1..]]);
        assert_eq!(
            found,
            json!([case["chain"], case["score"], case["after"]]),
            "{case}"
        );
    }
}

/// Renames colours in the order in which they first appear.
fn pattern(colours: &str) -> Vec<usize> {
    colours
        .chars()
        .map(|colour| colours.find(colour).unwrap())
        .collect()
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn the_real_matches_are_dealt_from_their_seeds() {
    let mut matches = cases("chain-links.json");
    matches.retain(|case| case.get("esports_seed").is_some());
    assert_eq!(matches.len(), 3);
    for case in matches {
        let moves = case["moves"].as_array().unwrap();
        let halves = moves
            .iter()
            .flat_map(|pair| [&pair["axis"], &pair["child"]]);
        let recorded: String = halves.map(|colour| colour.as_str().unwrap()).collect();
        // A field too large to fill lets every pair be seen.
        let mut game = script("chains", "practice").set("seed", case["esports_seed"].clone());
        game = game.set("rules", json!({"width": 64, "height": 64}));
        let mut dealt = String::new();
        for n in 1..=moves.len() {
            dealt.extend(
                game.visible()
                    .falling
                    .unwrap()
                    .cells
                    .iter()
                    .map(|(_, t)| t.letter()),
            );
            game = game.play(&format!("{} hard {}", "left ".repeat(n % 8), n * 60_000));
        }
        assert_eq!(pattern(&dealt), pattern(&recorded));
    }
}
