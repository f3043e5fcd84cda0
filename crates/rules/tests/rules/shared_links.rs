//! Fumens and Chains links as other people's decoders read them.

use serde_json::{Value, json};
use tilefall_rules::{Event, GameKind, Millis, Pos, Position, Replay, Setup, Status, Timeline};

use crate::conformance::cases;

fn rows(board: &Value) -> Vec<String> {
    let rows = board
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row.as_str().unwrap());
    let rows = rows.map(|row| row.replace('_', ".").replace('X', "#"));
    rows.skip_while(|row| row.bytes().all(|cell| cell == b'.'))
        .collect()
}

/// A piece's cells from its centre and turn, as rules/tbp.md has them.
fn cells(piece: &Value) -> Vec<Pos> {
    let around = match piece["type"].as_str() {
        Some("I") => [(-1, 0), (1, 0), (2, 0)],
        Some("O") => [(1, 0), (0, 1), (1, 1)],
        Some("T") => [(-1, 0), (1, 0), (0, 1)],
        Some("L") => [(-1, 0), (1, 0), (1, 1)],
        Some("J") => [(-1, 0), (1, 0), (-1, 1)],
        Some("S") => [(-1, 0), (0, 1), (1, 1)],
        Some("Z") => [(-1, 1), (0, 1), (1, 0)],
        _ => return Vec::new(),
    };
    let turns = ["spawn", "right", "reverse", "left"]
        .iter()
        .position(|t| piece["rotation"] == *t);
    let centre = Pos::new(
        piece["x"].as_i64().unwrap() as i32,
        piece["y"].as_i64().unwrap() as i32,
    );
    let turned =
        |cell: (i32, i32)| centre + Pos::from((0..turns.unwrap()).fold(cell, |(x, y), _| (y, -x)));
    around.into_iter().chain([(0, 0)]).map(turned).collect()
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn every_fumen_has_the_pages_that_tetris_fumen_finds() {
    for case in cases("fumen.json") {
        let text = case["fumen"].as_str().unwrap();
        let position = Position::read(text, None).unwrap();
        assert_eq!(
            position.pages().len(),
            case["pages"].as_array().unwrap().len(),
            "{text}"
        );
        for (page, theirs) in position
            .pages()
            .iter()
            .zip(case["pages"].as_array().unwrap())
        {
            assert_eq!(
                GameKind::Blocks.board_text(&page.board),
                rows(&theirs["field"]),
                "{text}"
            );
            assert_eq!(*page.comment, theirs["comment"], "{text}");
            let cells = cells(&theirs["piece"]);
            assert!(
                page.piece.len() == cells.len() && page.piece.iter().all(|c| cells.contains(&c.0))
            );
        }
        let again = Position::read(&position.to_fumen().unwrap(), None).unwrap();
        let look = |position: &Position| -> Vec<String> {
            position
                .pages()
                .iter()
                .map(|page| page.to_text(GameKind::Blocks))
                .collect()
        };
        assert_eq!(look(&again), look(&position), "{text}");
    }
}

/// Steers each pair to its place along the top, where nothing is in the way.
fn play(position: &Position, moves: &Value) -> (Replay, Value) {
    let setup = Setup::new(position.rules().unwrap(), "")
        .with_start(position.start(0))
        .unwrap();
    let (mut replay, mut chains) = (Replay::new(setup), Vec::new());
    for (step, n) in moves
        .as_array()
        .unwrap()
        .iter()
        .filter(|m| m["column"].is_u64())
        .zip(1..)
    {
        let turns = ["up", "right", "down", "left"]
            .iter()
            .position(|d| step["child_dir"] == *d);
        let column = step["column"].as_i64().unwrap() as i32 - 1;
        let words = ["left", "right", "cw", "ccw"];
        let ways = (0..=7).flat_map(|length| (0..4_usize.pow(length)).map(move |n| (length, n)));
        let start = replay.run(&mut |_, _| {}).unwrap();
        let inputs = |(length, n): (u32, usize)| {
            (0..length).map(move |place| words[n >> (2 * place) & 3].parse().unwrap())
        };
        let arrives = |way: &(u32, usize)| {
            let mut game = start.clone();
            inputs(*way).for_each(|input| game.input(input, &mut |_, _| {}).unwrap());
            let pair = game.visible().falling.unwrap();
            (pair.anchor.x, Some(pair.facing.into())) == (column, turns)
        };
        let way = ways.into_iter().find(arrives).unwrap();
        let (now, mut chain) = (replay.end(), (0, 0));
        inputs(way)
            .chain(["hard".parse().unwrap()])
            .for_each(|input| replay.push(now, input));
        replay.run_on(now + Millis(60_000));
        let listen = &mut |at, event| match event {
            Event::Popped(pop) if at >= now => chain = (pop.chain, chain.1 + pop.points),
            _ => {}
        };
        replay.run(listen).unwrap();
        chains
            .extend((chain.0 > 0).then(|| json!({"move": n, "chain": chain.0, "score": chain.1})));
    }
    (replay, chains.into())
}

#[test]
#[ignore = "needs TILEFALL_CASES"]
fn every_chains_link_has_its_board_and_its_pairs_and_every_solution_solves() {
    for case in cases("chain-links.json") {
        let url = case["url"].as_str().unwrap();
        let read = Position::read(url, None);
        if case["board"].is_null() || case["board"].to_string().contains('#') {
            let why = if case["board"].is_null() {
                "short link"
            } else {
                "iron"
            };
            assert!(read.unwrap_err().to_string().contains(why), "{url}");
            continue;
        }
        let (position, game) = (read.unwrap(), GameKind::Chains);
        let page = &position.pages()[0];
        assert_eq!(game.board_text(&page.board), rows(&case["board"]), "{url}");
        let pairs = case["moves"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|m| m["axis"].is_string());
        let pairs =
            pairs.flat_map(|pair| ["axis", "child"].map(|half| pair[half].as_str().unwrap()));
        assert_eq!(
            page.queue_text(game).replace(' ', ""),
            pairs.collect::<String>(),
            "{url}"
        );
        assert_eq!(
            position.goal().map(|goal| u64::from(goal.count)),
            case["goal"]["n"].as_u64()
        );
        if case["solution"].is_object() {
            let (replay, chains) = play(&position, &case["solution"]["moves"]);
            let report = replay.verify().unwrap();
            assert_eq!(
                (report.progress.status, &chains),
                (Status::Won, &case["solution"]["chains"]),
                "{url}"
            );
            assert_eq!(report.board, rows(&case["solution"]["after"]), "{url}");
        } else if case["replay"].is_object() {
            let (replay, chains) = play(&position, &case["moves"]);
            assert_eq!(chains, case["replay"]["chains"], "{url}");
            let whole = Position::of_game(&Timeline::new(replay, &mut |_, _| {}).unwrap()).unwrap();
            let moves = whole
                .to_puyop()
                .unwrap()
                .split_once('_')
                .unwrap()
                .1
                .to_owned();
            assert!(url.contains(&moves), "{url} {moves}");
        }
    }
}
