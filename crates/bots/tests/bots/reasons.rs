//! Each kind of reason, on a board where it is true and on one where it is not.

use std::mem::discriminant;

use tilefall_bots::Move;
use tilefall_bots::review::{Reason, Turn, Verdict};
use tilefall_rules::{GameKind, Pos, Spin, Tally, Tile};

use crate::support::TestGame;

fn pos_of(square: &str) -> Pos {
    let column = square.as_bytes()[0] - b'a';
    let row: i32 = square[1..].parse().unwrap();
    Pos::new(column.into(), row - 1)
}

/// Reads a move as a review prints it, with `spin` after a T-spin. A cell that names no tile has
/// the tile of the cell before it.
fn read_move(text: &str) -> Move {
    if let Some((from, to)) = text.split_once('-') {
        return Move::Ball(pos_of(from), pos_of(to));
    }
    let mut cells = Vec::new();
    let mut spin = None;
    let mut tile = None;
    for word in text.split(' ') {
        if word == "spin" {
            spin = Some(Spin::Full);
        } else if let Some((name, square)) = word.split_once(':') {
            tile = Tile::new(name.parse().unwrap());
            cells.push((pos_of(square), tile.unwrap()));
        } else {
            cells.push((pos_of(word), tile.unwrap()));
        }
    }
    Move::Place(cells, spin)
}

fn turn(kind: GameKind, board: &[&str], queue: &str, played: &str) -> Turn {
    let test = TestGame::new(kind, "practice", board, queue);
    Turn {
        visible: test.game.game().visible(),
        rules: test.rules,
        played: read_move(played),
        has_won: false,
    }
}

/// Two moves, by a player who has a B2B in Blocks, and nuisance on its way in Chains.
struct Case<'a> {
    kind: GameKind,
    played: &'a str,
    best: &'a str,
}

impl Case<'_> {
    fn reason_on(&self, board: &[&str]) -> Option<Reason> {
        let mut turn = turn(self.kind, board, "", self.played);
        match &mut turn.visible.tally {
            Tally::Blocks(tally) => tally.hard_clears_in_a_row = 1,
            Tally::Chains(tally) => tally.incoming = 30,
            _ => {}
        }
        Reason::between(&turn, &read_move(self.best))
    }

    #[track_caller]
    fn check(&self, reason: Reason, true_of: &[&str], not_of: &[&str]) {
        assert_eq!(self.reason_on(true_of), Some(reason));
        let other = self.reason_on(not_of);
        assert_ne!(
            other.as_ref().map(discriminant),
            Some(discriminant(&reason))
        );
    }
}

/// A red in the first column sets off three steps.
#[rustfmt::skip]
const STAIRS: [&str; 4] = [
    ".GB...",
    ".RGB..",
    "RRGB..",
    "GYGB..",
];

#[test]
fn a_piece_over_an_empty_cell_leaves_a_hole() {
    let narrow_ledge = ["#........."];
    let wide_ledge = ["##........"];
    let case = Case {
        kind: GameKind::Blocks,
        played: "O:a2 b2 a3 b3",
        best: "O:e1 f1 e2 f2",
    };
    case.check(Reason::LeavesHoles(1), &narrow_ledge, &wide_ledge);
}

#[test]
fn a_piece_over_a_deep_shaft_covers_the_well() {
    let well = [".#........"; 3];
    let no_well = ["##........"; 3];
    let case = Case {
        kind: GameKind::Blocks,
        played: "O:a4 b4 a5 b5",
        best: "O:e1 f1 e2 f2",
    };
    case.check(Reason::CoversWell, &well, &no_well);
}

#[test]
fn a_piece_above_a_hole_buries_it() {
    #[rustfmt::skip]
    let hole = [
        "##........",
        "#.........",
    ];
    let no_hole = ["##........"; 2];
    let case = Case {
        kind: GameKind::Blocks,
        played: "O:a3 b3 a4 b4",
        best: "O:e1 f1 e2 f2",
    };
    case.check(Reason::BuriesHole, &hole, &no_hole);
}

#[test]
fn a_t_beside_a_slot_that_clears_misses_the_spin() {
    #[rustfmt::skip]
    let ready = [
        "####......",
        "###...####",
        "####.#####",
    ];
    #[rustfmt::skip]
    let unfinished = [
        "####......",
        "###...###.",
        "####.####.",
    ];
    let case = Case {
        kind: GameKind::Blocks,
        played: "T:g3 h3 i3 h4",
        best: "T:d2 e2 f2 e1 spin",
    };
    case.check(Reason::MissesSpin(2), &ready, &unfinished);
}

#[test]
fn an_i_beside_four_ready_rows_misses_the_quad() {
    #[rustfmt::skip]
    let ready = [
        "........#.",
        "#########.",
        "#########.",
        "#########.",
        "#########.",
    ];
    let unfinished = ["########.."; 4];
    let case = Case {
        kind: GameKind::Blocks,
        played: "I:a5 b5 c5 d5",
        best: "I:j1 j2 j3 j4",
    };
    case.check(Reason::MissesQuad, &ready, &unfinished);
}

#[test]
fn passing_up_a_clear_of_the_whole_board_misses_the_perfect_clear() {
    let ready = ["#########."; 4];
    let unfinished = ["########.."; 4];
    let case = Case {
        kind: GameKind::Blocks,
        played: "I:a5 b5 c5 d5",
        best: "I:j1 j2 j3 j4",
    };
    case.check(Reason::MissesPerfectClear, &ready, &unfinished);
}

#[test]
fn a_plain_single_breaks_the_b2b() {
    #[rustfmt::skip]
    let clears = [
        "####......",
        "######....",
    ];
    #[rustfmt::skip]
    let does_not_clear = [
        "####......",
        "#####.....",
    ];
    let case = Case {
        kind: GameKind::Blocks,
        played: "I:g1 h1 i1 j1",
        best: "I:a3 b3 c3 d3",
    };
    case.check(Reason::BreaksBackToBack, &clears, &does_not_clear);
}

#[test]
fn a_piece_above_the_middle_of_the_well_blocks_the_entry() {
    let nearly_blocked = ["...##....."; 19];
    let already_blocked = ["...##....."; 21];
    let case = Case {
        kind: GameKind::Blocks,
        played: "O:d20 e20 d21 e21",
        best: "O:a1 b1 a2 b2",
    };
    case.check(Reason::BlocksEntry, &nearly_blocked, &already_blocked);
}

#[test]
fn keeping_a_chain_under_attack_misses_the_counter() {
    let no_chain = ["GYGB.."; 2];
    let case = Case {
        kind: GameKind::Chains,
        played: "P:f1 P:f2",
        best: "R:a3 P:a4",
    };
    case.check(Reason::MissesCounter(3), &STAIRS, &no_chain);
}

#[test]
fn a_pair_on_the_trigger_of_three_steps_buries_it() {
    #[rustfmt::skip]
    let two_steps = [
        ".G....",
        ".RGB..",
        "RRGB..",
        "GYGB..",
    ];
    let case = Case {
        kind: GameKind::Chains,
        played: "P:a3 P:a4",
        best: "P:f1 P:f2",
    };
    case.check(Reason::BuriesTrigger(3), &STAIRS, &two_steps);
}

#[test]
fn popping_the_tail_of_a_chain_fires_it_short() {
    #[rustfmt::skip]
    let no_chain = [
        "RRGB..",
        "GYGB..",
    ];
    let case = Case {
        kind: GameKind::Chains,
        played: "B:e1 P:e2",
        best: "P:f1 P:f2",
    };
    case.check(Reason::FiresShort(1, 3), &STAIRS, &no_chain);
}

#[test]
fn a_ball_on_the_only_way_to_a_gap_cuts_off_the_four() {
    #[rustfmt::skip]
    let one_way = [
        "2.......1",
        ".........",
        "1111.3...",
    ];
    #[rustfmt::skip]
    let two_ways = [
        "2.......1",
        ".........",
        "1111.....",
    ];
    let case = Case {
        kind: GameKind::Lines,
        played: "a3-e2",
        best: "i3-e1",
    };
    case.check(Reason::CutsOffFour, &one_way, &two_ways);
}

#[test]
fn leaving_a_four_unfinished_misses_the_line() {
    #[rustfmt::skip]
    let four = [
        "2.......1",
        ".........",
        "1111.....",
    ];
    #[rustfmt::skip]
    let mixed = [
        "2.......1",
        ".........",
        "1121.....",
    ];
    let case = Case {
        kind: GameKind::Lines,
        played: "a3-a4",
        best: "i3-e1",
    };
    case.check(Reason::MissesLine, &four, &mixed);
}

#[test]
fn a_ball_that_closes_a_corner_walls_in_its_cells() {
    #[rustfmt::skip]
    let roofed = [
        "........1",
        "23.......",
        ".........",
    ];
    #[rustfmt::skip]
    let open = [
        "........1",
        ".3.......",
        ".........",
    ];
    let case = Case {
        kind: GameKind::Lines,
        played: "i3-c1",
        best: "i3-i4",
    };
    case.check(Reason::WallsIn(2), &roofed, &open);
}

/// An O goes over a well that is ready for a quad. No T comes, to open it again with a spin.
fn covered_well() -> Turn {
    let board = ["#########."; 4];
    turn(GameKind::Blocks, &board, "OSZLJO", "O:i5 j5 i6 j6")
}

#[test]
fn covering_a_ready_well_is_at_least_a_mistake() {
    let judgement = covered_well().review().unwrap();
    assert!(judgement.verdict >= Verdict::Mistake, "{judgement:?}");
    assert_eq!(judgement.reason, Some(Reason::CoversWell));
}

#[test]
fn a_review_is_the_same_every_time() {
    assert_eq!(
        covered_well().review().unwrap(),
        covered_well().review().unwrap()
    );
}

#[test]
fn the_move_that_the_coach_suggests_is_judged_best() {
    let mut turn = covered_well();
    turn.played = turn.review().unwrap().best.moves[0].clone();
    assert_eq!(turn.review().unwrap().verdict, Verdict::Best);
}

/// The move is Cold Clear's. Another one reaches a T-spin with the last piece in sight.
#[test]
fn a_gain_that_only_the_end_of_the_queue_shows_makes_no_mistake() {
    #[rustfmt::skip]
    let board = [
        "L.........",
        "L.........",
        "LL........",
    ];
    let mut turn = turn(GameKind::Blocks, &board, "OTJIZT", "O:d1 e1 d2 e2");
    turn.visible.hold = Tile::new('S');
    assert!(turn.review().unwrap().verdict < Verdict::Mistake);
}

/// What a line of two moves reaches that an O in mid-air does not.
fn reason_ahead(board: &[&str], best: [&str; 2]) -> Option<Reason> {
    let turn = turn(GameKind::Blocks, board, "", "O:a5 b5 a6 b6");
    let played = std::slice::from_ref(&turn.played);
    Reason::ahead(&turn, played, &best.map(read_move))
}

#[test]
fn a_perfect_clear_later_in_the_best_line_is_a_reason() {
    let best = ["O:g1 h1 g2 h2", "O:i1 j1 i2 j2"];
    assert_eq!(
        reason_ahead(&["######...."; 2], best),
        Some(Reason::PerfectClearAhead(2))
    );
    assert_eq!(reason_ahead(&["#####....."; 2], best), None);
}

#[test]
fn a_t_spin_double_later_in_the_best_line_is_a_reason() {
    let best = ["I:a3 b3 c3 d3", "T:d2 e2 f2 e1 spin"];
    #[rustfmt::skip]
    let double = [
        "###...####",
        "####.#####",
    ];
    #[rustfmt::skip]
    let single = [
        "###...####",
        "####.####.",
    ];
    assert_eq!(reason_ahead(&double, best), Some(Reason::SpinAhead(2)));
    assert_eq!(reason_ahead(&single, best), None);
}
