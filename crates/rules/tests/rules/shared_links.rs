//! Fumens and Chains links as other people's decoders read them.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tilefall_rules::{
    Event, Game, GameKind, Input, Millis, Page, Pos, Position, Replay, Setup, Side, Status,
    Timeline, Turn,
};

use crate::cases::{cases, list, pair_letters};

/// A case's board as this crate writes one.
fn rows(board: &Value) -> Vec<String> {
    let mut rows = Vec::new();
    for row in list(board) {
        let row = row.as_str().unwrap().replace('_', ".").replace('X', "#");
        let is_empty = row.bytes().all(|cell| cell == b'.');
        if !is_empty || !rows.is_empty() {
            rows.push(row);
        }
    }
    rows
}

fn index_of(name: &Value, names: [&str; 4]) -> usize {
    names.iter().position(|known| name == known).unwrap()
}

/// A piece's cells from its centre and turn, as the Tetris Bot Protocol has them.
fn cells(piece: &Value) -> BTreeSet<Pos> {
    let offsets = match piece["type"].as_str() {
        Some("I") => [(0, 0), (-1, 0), (1, 0), (2, 0)],
        Some("O") => [(0, 0), (1, 0), (0, 1), (1, 1)],
        Some("T") => [(0, 0), (-1, 0), (1, 0), (0, 1)],
        Some("L") => [(0, 0), (-1, 0), (1, 0), (1, 1)],
        Some("J") => [(0, 0), (-1, 0), (1, 0), (-1, 1)],
        Some("S") => [(0, 0), (-1, 0), (0, 1), (1, 1)],
        Some("Z") => [(0, 0), (-1, 1), (0, 1), (1, 0)],
        _ => return BTreeSet::new(),
    };
    let mut offsets = offsets.map(Pos::from);
    for _ in 0..index_of(&piece["rotation"], ["spawn", "right", "reverse", "left"]) {
        offsets = offsets.map(|offset| Pos::new(offset.y, -offset.x));
    }
    let x = piece["x"].as_i64().unwrap() as i32;
    let y = piece["y"].as_i64().unwrap() as i32;
    offsets.map(|offset| Pos::new(x, y) + offset).into()
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn every_fumen_has_the_pages_that_tetris_fumen_finds() {
    for case in cases("fumen.json") {
        let text = case["fumen"].as_str().unwrap();
        let position = Position::read(text, None).unwrap();
        let expected_pages = list(&case["pages"]);
        assert_eq!(position.pages().len(), expected_pages.len(), "{text}");
        for (page, expected) in position.pages().iter().zip(expected_pages) {
            let board = GameKind::Blocks.board_text(&page.board);
            let piece: BTreeSet<Pos> = page.piece.iter().map(|&(pos, _)| pos).collect();
            assert_eq!(board, rows(&expected["field"]), "{text}");
            assert_eq!(*page.comment, expected["comment"], "{text}");
            assert_eq!(piece, cells(&expected["piece"]), "{text}");
        }
    }
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn every_fumen_has_the_same_pages_after_it_is_written_again() {
    let page_texts = |position: &Position| -> Vec<String> {
        let text = |page: &Page| page.to_text(GameKind::Blocks);
        position.pages().iter().map(text).collect()
    };
    for case in cases("fumen.json") {
        let text = case["fumen"].as_str().unwrap();
        let position = Position::read(text, None).unwrap();
        let again = Position::read(&position.to_fumen().unwrap(), None).unwrap();
        assert_eq!(page_texts(&again), page_texts(&position), "{text}");
    }
}

/// The fewest steps and turns that bring the pair to a move's column and facing. They are made
/// along the top, where nothing is in the way.
fn steering(start: &dyn Game, step: &Value) -> Vec<Input> {
    const KEYS: [Input; 4] = [
        Input::Step(Side::Left),
        Input::Step(Side::Right),
        Input::Turn(Turn::Clockwise),
        Input::Turn(Turn::Anticlockwise),
    ];
    const MAX_PRESSES: u32 = 7;

    let facing = index_of(&step["child_dir"], ["up", "right", "down", "left"]);
    let column = step["column"].as_i64().unwrap() as i32 - 1;
    for presses in 0..=MAX_PRESSES {
        // Each number is a list of keys, as digits in base 4.
        for number in 0..KEYS.len().pow(presses) {
            let key = |place| KEYS[number / KEYS.len().pow(place) % KEYS.len()];
            let inputs: Vec<Input> = (0..presses).map(key).collect();
            let mut game = dyn_clone::clone_box(start);
            for &input in &inputs {
                game.input(input, &mut |_, _| {}).unwrap();
            }
            let pair = game.visible().falling.unwrap();
            if pair.anchor.x == column && usize::from(pair.facing) == facing {
                return inputs;
            }
        }
    }
    panic!("the pair cannot reach {step}");
}

/// A link's moves, played in a game.
struct Played {
    replay: Replay,
    /// Each chain, in the form that the cases have.
    chains: Value,
}

fn play(position: &Position, moves: &Value) -> Played {
    let setup = Setup::new(position.rules().unwrap(), "");
    let mut replay = Replay::new(setup.with_start(position.start(0)).unwrap());
    let mut chains = Vec::new();
    let placed_moves = list(moves).iter().filter(|step| step["column"].is_u64());
    for (number, step) in (1..).zip(placed_moves) {
        let now = replay.end();
        let game = replay.run(&mut |_, _| {}).unwrap();
        for input in steering(&*game, step) {
            replay.push(now, input);
        }
        replay.push(now, Input::HardDrop);
        replay.run_on(now + Millis(60_000));

        let mut chain = 0;
        let mut score = 0;
        let mut count_pops = |at, event| {
            if let Event::Popped(pop) = event
                && at >= now
            {
                chain = pop.chain;
                score += pop.points;
            }
        };
        replay.run(&mut count_pops).unwrap();
        if chain > 0 {
            chains.push(json!({"move": number, "chain": chain, "score": score}));
        }
    }
    Played {
        replay,
        chains: chains.into(),
    }
}

fn url(case: &Value) -> &str {
    case["url"].as_str().unwrap()
}

/// The words with which a link must be refused, if it cannot be read.
fn refusal(case: &Value) -> Option<&'static str> {
    if case["board"].is_null() {
        Some("short link")
    } else if case["board"].to_string().contains('#') {
        Some("iron")
    } else {
        None
    }
}

/// The links that can be read and have a value under `key`. There is at least one.
fn links_with(key: &str) -> Vec<Value> {
    let mut links = cases("chain-links.json");
    links.retain(|case| refusal(case).is_none() && !case[key].is_null());
    assert!(!links.is_empty(), "no link has `{key}`");
    links
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn only_short_links_and_iron_puyos_are_refused() {
    for case in cases("chain-links.json") {
        let read = Position::read(url(&case), None);
        match refusal(&case) {
            Some(cause) => assert!(
                read.unwrap_err().to_string().contains(cause),
                "{}",
                url(&case)
            ),
            None => assert!(read.is_ok(), "{}", url(&case)),
        }
    }
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn every_chains_link_has_its_board_its_pairs_and_its_goal() {
    for case in links_with("board") {
        let url = url(&case);
        let position = Position::read(url, None).unwrap();
        let page = &position.pages()[0];
        let queue = page.queue_text(GameKind::Chains).replace(' ', "");
        let goal_count = position.goal().map(|goal| u64::from(goal.count));
        assert_eq!(
            GameKind::Chains.board_text(&page.board),
            rows(&case["board"]),
            "{url}"
        );
        assert_eq!(queue, pair_letters(&case["moves"]), "{url}");
        assert_eq!(goal_count, case["goal"]["n"].as_u64(), "{url}");
    }
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn every_solution_solves_its_puzzle() {
    for case in links_with("solution") {
        let url = url(&case);
        let solution = &case["solution"];
        let played = play(&Position::read(url, None).unwrap(), &solution["moves"]);
        let report = played.replay.verify().unwrap();
        assert_eq!(report.progress.status, Status::Won, "{url}");
        assert_eq!(played.chains, solution["chains"], "{url}");
        assert_eq!(report.board, rows(&solution["after"]), "{url}");
    }
}

/// The real matches, which are puyop links with a place for each pair that was played.
fn real_matches() -> Vec<Value> {
    links_with("esports_seed")
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn every_real_match_has_its_chains_and_gives_its_moves_back() {
    for case in real_matches() {
        let url = url(&case);
        let played = play(&Position::read(url, None).unwrap(), &case["moves"]);
        assert_eq!(played.chains, case["replay"]["chains"], "{url}");

        let timeline = Timeline::new(played.replay, &mut |_, _| {}).unwrap();
        let link = Position::of_game(&timeline).unwrap().to_puyop().unwrap();
        let (_field, moves) = link.split_once('_').unwrap();
        assert!(url.contains(moves), "{url} {moves}");
    }
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn the_last_page_of_every_link_with_moves_has_the_recorded_board() {
    for case in links_with("replay") {
        let url = url(&case);
        let paged = Position::read(url, None).unwrap().moves_as_pages();
        let board = GameKind::Chains.board_text(&paged.pages().last().unwrap().board);
        assert_eq!(board, rows(&case["replay"]["after"]), "{url}");
    }
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn the_pages_of_every_real_match_have_the_boards_that_playing_it_gives() {
    for case in real_matches() {
        let url = url(&case);
        let position = Position::read(url, None).unwrap();
        let replay = play(&position, &case["moves"]).replay;
        let timeline = Timeline::new(replay, &mut |_, _| {}).unwrap();
        let paged = position.moves_as_pages();
        assert_eq!(paged.pages().len(), timeline.moves() as usize + 1, "{url}");
        for (moves, page) in (0..).zip(paged.pages()) {
            let played = timeline.at_move(moves).game().visible();
            assert_eq!(page.board, played.board, "{url} after {moves} moves");
        }
    }
}
