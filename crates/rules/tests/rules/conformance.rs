//! Placements, chains and pair sequences, against the results of other people's engines.

use std::collections::{BTreeSet, HashSet};

use serde_json::json;
use tilefall_rules::blocks::{self, Mover};
use tilefall_rules::{Grid, Pos, Tile, Turn};

use crate::cases::{cases, list, pair_letters};
use crate::script::script;

/// The cells of each place in which a piece can come to rest.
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
        for next in shifts.into_iter().chain(turns).flatten() {
            if seen.insert(next) {
                open.push(next);
            }
        }
    }
    resting
}

/// Adds to `counts` the number of ways to place the first piece, the first two, and so on.
fn perft(rules: &blocks::Rules, board: &Grid<Tile>, queue: &[Tile], counts: &mut [u64]) {
    let found = placements(Mover::new(rules, board), queue[0]);
    counts[0] += found.len() as u64;
    if queue.len() == 1 {
        return;
    }
    for cells in found {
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
    for case in cases("perft.json") {
        let game = script("blocks", "practice")
            .set(
                "rules",
                json!({"spawn_row": 0, "spawn_step": false, "hidden_rows": 28}),
            )
            .set("start", json!({"board": case["board"]}));
        let expected: Vec<u64> = serde_json::from_value(case["counts"].clone()).unwrap();
        let depth = expected.len().min(3);
        let letters = case["queue"].as_str().unwrap();
        let queue: Vec<Tile> = letters.chars().flat_map(Tile::new).collect();
        let replay = game.replay();
        let mut counts = vec![0; depth];
        let rules = replay.setup().rules().blocks().unwrap();
        perft(rules, &game.visible().board, &queue[..depth], &mut counts);
        assert_eq!(counts, expected[..depth], "{}", case["name"]);
    }
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn every_recorded_board_resolves_the_same() {
    for case in cases("chains.json") {
        let game = script("chains", "practice").set("start", json!({"board": case["board"]}));
        let mut field = game.visible().board;
        let replay = game.replay();
        let rules = replay.setup().rules().chains().unwrap();
        let steps = rules.resolve(&mut field);
        let score: u64 = steps.iter().map(|pop| pop.points).sum();
        assert_eq!(steps.len(), case["chain"], "{case}");
        assert_eq!(score, case["score"], "{case}");
        // The cases have no 14th row.
        assert_eq!(json!(field.to_text()[1..]), case["after"], "{case}");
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
        let recorded = pair_letters(&case["moves"]);
        // A field too large to fill lets every pair be seen.
        let mut game = script("chains", "practice").set("seed", case["esports_seed"].clone());
        game = game.set("rules", json!({"width": 64, "height": 64}));
        let mut dealt = String::new();
        for number in 1..=list(&case["moves"]).len() {
            let pair = game.visible().falling.unwrap().cells;
            dealt.extend(pair.iter().map(|(_, colour)| colour.letter()));
            let steps = "left ".repeat(number % 8);
            game = game.play(&format!("{steps} hard {}", number * 60_000));
        }
        assert_eq!(pattern(&dealt), pattern(&recorded));
    }
}
