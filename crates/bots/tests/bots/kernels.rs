//! The kernels on every instruction set that this processor has, against the plain rules.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tilefall_bots::chains::{Chain, Field};
use tilefall_bots::{Level, Move, Path, Question, blocks, chains};
use tilefall_rules::blocks::Mover;
use tilefall_rules::{
    Cell, Event, GameKind, Grid, Placement, Pos, Rules, Setup, Spin, Start, Tile, Turn,
};

/// The cells of every place where a piece can come to rest, by a search of single moves.
fn resting_places(rules: &Rules, board: &Grid<Tile>, name: Tile) -> HashSet<BTreeSet<Pos>> {
    let mover = Mover::new(rules.blocks().unwrap(), board);
    let mut open = Vec::from_iter(mover.spawn(name));
    let mut seen: HashSet<_> = open.iter().copied().collect();
    let mut resting = HashSet::new();
    while let Some(piece) = open.pop() {
        let down = mover.shift(piece, Pos::DOWN);
        if down.is_none() {
            resting.insert(mover.cells(piece).collect());
        }
        let neighbours = [
            down,
            mover.shift(piece, Pos::LEFT),
            mover.shift(piece, Pos::RIGHT),
            mover.turn(piece, Turn::Clockwise),
            mover.turn(piece, Turn::Anticlockwise),
        ];
        for next in neighbours.into_iter().flatten() {
            if seen.insert(next) {
                open.push(next);
            }
        }
    }
    resting
}

fn plain_perft(rules: &Rules, board: &Grid<Tile>, queue: &[Tile]) -> u64 {
    let Some((&name, rest)) = queue.split_first() else {
        return 1;
    };
    let mut count = 0;
    for cells in resting_places(rules, board, name) {
        let mut after = board.clone();
        for pos in cells {
            after.set(pos, Some(name)).unwrap();
        }
        after.take_full_rows();
        count += plain_perft(rules, &after, rest);
    }
    count
}

/// A stack from two random words for each row, from the bottom. Every third row is dense and the
/// rest are sparse, which makes overhangs to tuck and spin under. No row is full.
fn stack(rules: &Rules, rows: &[[u16; 2]]) -> Grid<Tile> {
    let mut board = rules.empty_board();
    for (index, &[a, b]) in rows.iter().enumerate().rev() {
        let row = if index % 3 == 0 {
            (a | b) & !(1 << (a % 4))
        } else {
            a & b & !(1 << (b % 4))
        };
        board.push_up(|x| ((row >> x) & 1 != 0).then_some(Tile::GARBAGE));
    }
    board
}

/// Each rotation system and size of well. The standard rules come twice as often as the others.
fn blocks_rules() -> impl Strategy<Value = Rules> {
    let mode = |name| Rules::standard(GameKind::Blocks, name).unwrap();
    prop::sample::select(vec![
        mode("practice"),
        mode("practice").with_toml("rotation = 'srs+'").unwrap(),
        mode("practice"),
        mode("classic"),
        mode("pocket"),
        mode("narrow"),
    ])
}

/// A field from a random number for each cell. About one cell in eleven is empty, and the others
/// have one of so many kinds of puyo.
fn scattered_field(rules: &Rules, kinds: usize, numbers: &[usize]) -> Grid<Tile> {
    let mut board = rules.empty_board();
    let tiles = rules.board_tiles();
    let kept_cells = board.places().filter(|pos| pos.y <= rules.height().into());
    for (pos, number) in kept_cells.zip(numbers) {
        if number % 11 > 0 {
            let tile = tiles[(number % kinds + 3) % 6];
            board.set(pos, Some(tile)).unwrap();
        }
    }
    board
}

fn places_of(cells: &[Cell]) -> BTreeSet<Pos> {
    cells.iter().map(|&(pos, _)| pos).collect()
}

fn rank_of(spin: Option<Spin>) -> u8 {
    match spin {
        None => 0,
        Some(Spin::Mini) => 1,
        Some(_) => 2,
    }
}

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn placements_are_those_of_the_plain_rules(
        rules in blocks_rules(),
        rows in prop::collection::vec(any::<[u16; 2]>(), 0..22),
        queue in [0..7_usize, 0..7],
    ) {
        let height = rows.len().min(rules.height().into());
        let board = stack(&rules, &rows[..height]);
        let queue = queue.map(|index| rules.dealt_tiles()[index]);
        let expected = plain_perft(&rules, &board, &queue);
        for path in Path::all() {
            let found = blocks::perft(path, &rules, &board, &queue);
            prop_assert_eq!(found, Ok(expected), "{:?}", path);
        }
    }

    #[test]
    fn every_move_has_a_route_that_ends_in_its_cells_and_its_spin(
        rows in prop::collection::vec(any::<[u16; 2]>(), 0..14),
    ) {
        let rules = Rules::standard(GameKind::Blocks, "practice").unwrap();
        let mut start = Start::default();
        start.board = Some(stack(&rules, &rows).to_text());
        start.queue = "TI".into();
        let game = Setup::new(rules.clone(), "").with_start(start).unwrap().start();
        for line in Question::new(&rules, &game.visible(), Level::NORMAL).answer().unwrap() {
            let mut game = game.clone();
            let mut locked_cells = Vec::new();
            let mut scored_spin = None;
            let mut on_event = |_, event| match event {
                Event::Locked(cells) => locked_cells = cells,
                Event::Cleared(clear) => scored_spin = clear.spin,
                _ => {}
            };
            for input in line.moves[0].inputs(&rules, &game.visible()).unwrap() {
                game.input(input, &mut on_event).unwrap();
            }
            let Move::Place(cells, spin) = &line.moves[0] else {
                panic!("a move in Blocks is a placement");
            };
            prop_assert!(cells.iter().all(|cell| locked_cells.contains(cell)));
            prop_assert_eq!(scored_spin, *spin);
        }
    }

    #[test]
    fn first_moves_are_the_rules_placements_each_with_its_best_spin(
        mode in prop::sample::select(vec!["versus", "league"]),
        rows in prop::collection::vec(any::<[u16; 2]>(), 0..19),
        piece in prop::sample::select(vec!["I", "O", "T", "T", "T", "S", "Z", "J", "L"]),
    ) {
        let standard = Rules::standard(GameKind::Blocks, mode).unwrap();
        let rules = standard.with_toml("hold = false\npreviews = 0").unwrap();
        let mut start = Start::default();
        start.board = Some(stack(&rules, &rows).to_text());
        start.queue = piece.into();
        let visible = Setup::new(rules.clone(), "").with_start(start).unwrap().start().visible();

        let mut expected = BTreeMap::new();
        for placement in rules.placements(&visible) {
            let Placement::Lock { cells, spin } = placement else {
                panic!("a move in Blocks is a placement of cells");
            };
            let best = expected.entry(places_of(&cells)).or_insert(0);
            *best = rank_of(spin).max(*best);
        }
        let mut found = BTreeMap::new();
        for line in Question::new(&rules, &visible, Level::MAX).answer().unwrap() {
            if let Move::Place(cells, spin) = &line.moves[0] {
                found.insert(places_of(cells), rank_of(*spin));
            }
        }
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn chains_are_those_of_the_plain_rules(
        mode in prop::sample::select(vec!["practice", "wide"]),
        kinds in 2..7_usize,
        numbers in prop::collection::vec(0..420_usize, 0..110),
    ) {
        let rules = Rules::standard(GameKind::Chains, mode).unwrap();
        let mut board = scattered_field(&rules, kinds, &numbers);
        let field = Field::of(&board);
        let pops = rules.chains().unwrap().resolve(&mut board);
        let expected = Chain {
            steps: pops.len() as u32,
            points: pops.iter().map(|pop| pop.points as u32).sum(),
        };
        for path in Path::all() {
            let mut found_chain = None;
            let mut found_field = None;
            chains::resolve_all(path, &[field], rules.height() as u8, |chain, left| {
                found_chain = Some(chain);
                found_field = Some(left);
            });
            prop_assert_eq!(found_chain, Some(expected), "{:?}", path);
            prop_assert_eq!(found_field, Some(Field::of(&board)), "{:?}", path);
        }
    }
}
