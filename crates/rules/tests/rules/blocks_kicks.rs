//! Every kick of every piece, forced by a board that leaves room for nothing else.

use std::collections::BTreeSet;

use serde_json::json;
use tilefall_rules::blocks::{Mover, Piece};
use tilefall_rules::{GameKind, Pos, Rules, Tile, Turn};

use crate::script::script;

/// For each facing, the offset of each of the five tests.
type Offsets = [[(i32, i32); 5]; 4];

// SRS in its other published form: a kick is the offset of the old facing less that of the new.
const COMMON: Offsets = [
    [(0, 0); 5],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0); 5],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const LONG: Offsets = [
    [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
    [(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
    [(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
    [(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
];

/// The cells that a piece would cover after each of the five tests of a turn.
fn targets(
    open: Mover<'_>,
    piece: Piece,
    offsets: Offsets,
    facing: usize,
    turn: Turn,
) -> [BTreeSet<Pos>; 5] {
    let new_facing = (facing + turn as usize) % 4;
    let kick =
        |test: usize| Pos::from(offsets[facing][test]) - Pos::from(offsets[new_facing][test]);
    let turned = open.turn(piece, turn).unwrap();
    std::array::from_fn(|test| {
        let step = kick(test) - kick(0);
        open.cells(turned).map(|pos| pos + step).collect()
    })
}

/// The cells of a piece after a turn on a board that is full but for `room`.
fn turn_within(rules: &Rules, room: &BTreeSet<Pos>, piece: Piece, turn: Turn) -> BTreeSet<Pos> {
    let mut board = rules.empty_board();
    for pos in board.places().filter(|pos| !room.contains(pos)) {
        board.set(pos, Some(Tile::GARBAGE)).unwrap();
    }
    let mover = Mover::new(rules.blocks().unwrap(), &board);
    mover.cells(mover.turn(piece, turn).unwrap()).collect()
}

#[test]
fn each_turn_takes_the_first_of_its_five_tests_that_fits() {
    let rules = Rules::standard(GameKind::Blocks, "marathon").unwrap();
    let empty = rules.empty_board();
    let open = Mover::new(rules.blocks().unwrap(), &empty);
    let mut forced = [0; 5];
    for letter in "ITSZJL".chars() {
        let offsets = if letter == 'I' { LONG } else { COMMON };
        let mut piece = open.spawn(Tile::new(letter).unwrap()).unwrap();
        for facing in 0..4 {
            for turn in [Turn::Clockwise, Turn::Anticlockwise] {
                let targets = targets(open, piece, offsets, facing, turn);
                for target in &targets {
                    let mut room = target.clone();
                    room.extend(open.cells(piece));
                    let first = targets
                        .iter()
                        .position(|cells| cells.is_subset(&room))
                        .unwrap();
                    let turned = turn_within(&rules, &room, piece, turn);
                    assert_eq!(turned, targets[first], "{letter} {facing} {turn:?}");
                    forced[first] += 1;
                }
            }
            piece = open.turn(piece, Turn::Clockwise).unwrap();
        }
    }
    // A few tests can never come first: the room that they need also holds an earlier one.
    assert!(forced.iter().all(|&times| times >= 36), "{forced:?}");
}

#[test]
fn a_half_turn_kicks_an_i_only_under_srs_plus() {
    let flat = script("blocks", "practice").queue("I").play("floor flip");
    assert_eq!(flat.visible().falling.unwrap().facing, 0);
    let plus = flat.set("rules", json!({"rotation": "srs+"}));
    assert_eq!(plus.visible().falling.unwrap().facing, 2);
}
