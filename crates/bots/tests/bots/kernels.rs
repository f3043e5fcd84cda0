//! Every path that this processor has, against the plain rules.

use std::collections::{BTreeSet, HashSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tilefall_bots::{Level, Move, Path, Question, blocks, chains};
use tilefall_rules::blocks::Mover;
use tilefall_rules::{Event, GameKind, Grid, Pos, Rules, Setup, Start, Tile, Turn};

fn plain_perft(rules: &Rules, board: &Grid<Tile>, queue: &[Tile]) -> u64 {
    let Some((&name, rest)) = queue.split_first() else {
        return 1;
    };
    let mover = Mover::new(rules.blocks().unwrap(), board);
    let mut open = Vec::from_iter(mover.spawn(name));
    let (mut seen, mut resting) = (HashSet::<_>::from_iter(open.clone()), HashSet::new());
    while let Some(piece) = open.pop() {
        let shifts = [Pos::DOWN, Pos::LEFT, Pos::RIGHT].map(|step| mover.shift(piece, step));
        let turns = [Turn::Clockwise, Turn::Anticlockwise].map(|turn| mover.turn(piece, turn));
        resting.extend(
            shifts[0]
                .is_none()
                .then(|| BTreeSet::from_iter(mover.cells(piece))),
        );
        open.extend(
            shifts
                .into_iter()
                .chain(turns)
                .flatten()
                .filter(|&next| seen.insert(next)),
        );
    }
    let after = |cells: BTreeSet<Pos>| {
        let mut board = board.clone();
        cells
            .into_iter()
            .for_each(|pos| _ = board.set(pos, Some(name)));
        board.take_full_rows();
        plain_perft(rules, &board, rest)
    };
    resting.into_iter().map(after).sum()
}

/// Rows from the bottom, with a cell wherever both words have a bit, and never a full row.
fn stack(rules: &Rules, rows: &[(u16, u16)]) -> Grid<Tile> {
    let mut board = rules.empty_board();
    for (index, &(a, b)) in rows.iter().enumerate().rev() {
        let row = if index % 3 == 0 {
            (a | b) & !(1 << (a % 4))
        } else {
            a & b & !(1 << (b % 4))
        };
        board.push_up(|x| (row >> x & 1 != 0).then_some(Tile::GARBAGE));
    }
    board
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn placements_are_those_of_the_plain_rules(
        variant in 0..6_usize,
        rows in prop::collection::vec(any::<(u16, u16)>(), 0..22),
        queue in [0..7_usize, 0..7],
    ) {
        let mode = ["practice", "practice", "practice", "classic", "pocket", "narrow"][variant];
        let rules = Rules::standard(GameKind::Blocks, mode).unwrap();
        let rules = rules.with_toml(if variant == 1 { "rotation = 'srs+'" } else { "" }).unwrap();
        let board = stack(&rules, &rows[..rows.len().min(rules.height().into())]);
        let queue = queue.map(|index| rules.dealt_tiles()[index]);
        let expected = plain_perft(&rules, &board, &queue);
        for path in Path::all() {
            prop_assert_eq!(blocks::perft(path, &rules, &board, &queue), Ok(expected), "{:?}", path);
        }
    }

    #[test]
    fn every_move_has_a_route_that_ends_in_its_cells_and_its_spin(
        rows in prop::collection::vec(any::<(u16, u16)>(), 0..14),
    ) {
        let rules = Rules::standard(GameKind::Blocks, "practice").unwrap();
        let mut start = Start::default();
        (start.board, start.queue) = (Some(stack(&rules, &rows).to_text()), "TI".into());
        let game = Setup::new(rules.clone(), "").with_start(start).unwrap().start();
        for line in Question::new(&rules, &game.visible(), Level::Normal).answer().unwrap() {
            let (mut game, mut locked, mut scored) = (game.clone(), Vec::new(), None);
            for input in line.moves[0].inputs(&rules, &game.visible()).unwrap() {
                game.input(input, &mut |_, event| match event {
                    Event::Locked(cells) => locked = cells,
                    Event::Cleared(clear) => scored = clear.spin,
                    _ => {}
                }).unwrap();
            }
            let Move::Place(cells, spin) = &line.moves[0] else { panic!() };
            prop_assert!(cells.iter().all(|cell| locked.contains(cell)) && scored == *spin);
        }
    }

    #[test]
    fn chains_are_those_of_the_plain_rules(
        wide: bool,
        kinds in 2..7_usize,
        cells in prop::collection::vec(0..420_usize, 0..110),
    ) {
        let rules = Rules::standard(GameKind::Chains, if wide { "wide" } else { "practice" }).unwrap();
        let (mut board, tiles) = (rules.empty_board(), rules.board_tiles());
        let shown = board.places().filter(|pos| pos.y <= rules.height().into());
        for (pos, cell) in shown.zip(cells).filter(|(_, cell)| cell % 11 > 0) {
            board.set(pos, Some(tiles[(cell % kinds + 3) % 6])).unwrap();
        }
        let field = chains::Field::of(&board);
        let pops = rules.chains().unwrap().resolve(&mut board);
        let points = pops.iter().map(|pop| pop.points as u32).sum();
        let expected = (chains::Chain { steps: pops.len() as u32, points }, chains::Field::of(&board));
        for path in Path::all() {
            let mut found = None;
            chains::resolve_all(path, &[field], rules.height() as u8, |chain, left| found = Some((chain, left)));
            prop_assert_eq!(found, Some(expected), "{:?}", path);
        }
    }
}
