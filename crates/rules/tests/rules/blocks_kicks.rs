//! Every kick of every piece, forced by a board that leaves room for nothing else.

use std::collections::BTreeSet;

use tilefall_rules::blocks::Mover;
use tilefall_rules::{GameKind, Pos, Rules, Tile, Turn};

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

#[test]
fn each_turn_takes_the_first_of_its_five_tests_that_fits() {
    let rules = Rules::standard(GameKind::Blocks, "marathon").unwrap();
    let (blocks, empty) = (rules.blocks().unwrap(), rules.empty_board());
    let open = Mover::new(blocks, &empty);
    let mut forced = [0; 5];
    for letter in "ITSZJL".chars() {
        let offsets = if letter == 'I' { LONG } else { COMMON };
        let mut piece = open.spawn(Tile::new(letter).unwrap()).unwrap();
        for facing in 0..4 {
            for turn in [Turn::Clockwise, Turn::Anticlockwise] {
                let offset = |facing: usize, test: usize| Pos::from(offsets[facing % 4][test]);
                let kick = |test| offset(facing, test) - offset(facing + turn as usize, test);
                let turned = open.turn(piece, turn).unwrap();
                let target = |test| -> BTreeSet<Pos> {
                    open.cells(turned)
                        .map(|pos| pos + kick(test) - kick(0))
                        .collect()
                };
                for test in 0..5 {
                    let room: BTreeSet<Pos> = open.cells(piece).chain(target(test)).collect();
                    let mut board = empty.clone();
                    for pos in empty.places().filter(|pos| !room.contains(pos)) {
                        board.set(pos, Some(Tile::GARBAGE)).unwrap();
                    }
                    let first = (0..5).find(|&test| target(test).is_subset(&room)).unwrap();
                    let result = Mover::new(blocks, &board).turn(piece, turn).unwrap();
                    assert_eq!(
                        target(first),
                        open.cells(result).collect(),
                        "{letter} {facing}"
                    );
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
    let flat = crate::script::script("blocks", "practice")
        .queue("I")
        .play("floor flip");
    assert_eq!(flat.visible().falling.unwrap().facing, 0);
    let plus = flat.set("rules", serde_json::json!({"rotation": "srs+"}));
    assert_eq!(plus.visible().falling.unwrap().facing, 2);
}
