//! Each kind of reason, on a board where it is true and on one where it is not.

use tilefall_coach::review::{Reason, Turn, explain};
use tilefall_rules::{GameKind, Rules, Tally, Tile};

use crate::support::{read_move, setup};

fn turn(kind: GameKind, board: &[&str], queue: &str, played: &str) -> Turn {
    let rules = Rules::standard(kind, "practice").unwrap();
    let visible = setup(&rules, board, queue).start().visible();
    Turn::new(rules, visible, read_move(played))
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
        turn.visible.next.clear();
        match &mut turn.visible.tally {
            Tally::Blocks(tally) => tally.hard_clears_in_a_row = 1,
            Tally::Chains(tally) => tally.incoming = 30,
            _ => {}
        }
        let explanation = explain(&turn, &[read_move(self.best)], &[turn.played.clone()]);
        explanation.map(|explanation| explanation.reason)
    }

    #[track_caller]
    fn check(&self, reason: Reason, true_of: &[&str], not_of: &[&str]) {
        assert_eq!(self.reason_on(true_of), Some(reason));
        let other = self.reason_on(not_of);
        assert_ne!(other.map(Reason::kind), Some(reason.kind()));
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
    case.check(Reason::LeavesHoles { holes: 1 }, &narrow_ledge, &wide_ledge);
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
    case.check(Reason::CoversWell { depth: 3 }, &well, &no_well);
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
fn a_t_that_shuts_its_slot_misses_the_spin() {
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
        played: "T:d4 e4 f4 e3",
        best: "T:d2 e2 f2 e1 spin",
    };
    case.check(
        Reason::MissesSpin { lines: 2, piece: 1 },
        &ready,
        &unfinished,
    );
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
    case.check(Reason::MissesQuad { piece: 1 }, &ready, &unfinished);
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
    case.check(Reason::MissesPerfectClear { piece: 1 }, &ready, &unfinished);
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
    case.check(Reason::MissesCounter { steps: 3 }, &STAIRS, &no_chain);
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
    case.check(
        Reason::BuriesTrigger { had: 3, left: 1 },
        &STAIRS,
        &two_steps,
    );
}

#[test]
fn popping_the_tail_of_a_chain_takes_puyos_that_it_needed() {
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
    let reason = Reason::PopsNeeded {
        colour: Tile::new('B').unwrap(),
        puyos: 4,
        better: 3,
        played: 2,
    };
    case.check(reason, &STAIRS, &no_chain);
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
    case.check(Reason::MissesLine { balls: 5 }, &four, &mixed);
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
    case.check(Reason::WallsIn { cells: 2 }, &roofed, &open);
}

#[test]
fn a_ball_that_leaves_a_row_of_four_breaks_it() {
    let case = Case {
        kind: GameKind::Lines,
        played: "d1-d5",
        best: "i1-i5",
    };
    case.check(
        Reason::BreaksRow { balls: 4 },
        &["1111....2"],
        &["1231....2"],
    );
}

#[test]
fn a_ball_that_enters_another_colours_row_blocks_it() {
    let case = Case {
        kind: GameKind::Lines,
        played: "i1-e1",
        best: "i1-i5",
    };
    case.check(
        Reason::BlocksRow { balls: 4 },
        &["1111....2"],
        &["1231....2"],
    );
}

/// What sets two lines of Blocks apart.
fn reason_between(board: &[&str], better: &[&str], played: &[&str]) -> Option<Reason> {
    let turn = turn(GameKind::Blocks, board, "", played[0]);
    let read = |line: &[&str]| Vec::from_iter(line.iter().map(|text| read_move(text)));
    explain(&turn, &read(better), &read(played)).map(|explanation| explanation.reason)
}

#[test]
fn a_perfect_clear_later_in_the_better_line_is_a_reason() {
    let better = ["O:g1 h1 g2 h2", "O:i1 j1 i2 j2"];
    let played = ["O:a3 b3 a4 b4", "O:c3 d3 c4 d4"];
    assert_eq!(
        reason_between(&["######...."; 2], &better, &played),
        Some(Reason::MissesPerfectClear { piece: 2 })
    );
}

#[rustfmt::skip]
const ROOFLESS_SLOT: [&str; 2] = [
    "###...####",
    "####.#####",
];

#[test]
fn a_t_spin_later_in_the_better_line_is_a_reason() {
    let better = ["I:a3 b3 c3 d3", "T:d2 e2 f2 e1 spin"];
    let played = ["I:g3 h3 i3 j3", "T:a3 b3 c3 b4"];
    assert_eq!(
        reason_between(&ROOFLESS_SLOT, &better, &played),
        Some(Reason::MissesSpin { lines: 2, piece: 2 })
    );
}

#[test]
fn an_overhang_that_makes_a_slot_is_no_hole() {
    let reason = reason_between(&ROOFLESS_SLOT, &["I:g3 h3 i3 j3"], &["I:a3 b3 c3 d3"]);
    assert_ne!(reason, Some(Reason::LeavesHoles { holes: 1 }));
}

#[test]
fn a_spin_that_is_still_there_next_move_was_not_missed() {
    #[rustfmt::skip]
    let slot = [
        "####......",
        "###...####",
        "####.#####",
    ];
    let reason = reason_between(&slot, &["T:d2 e2 f2 e1 spin"], &["I:g3 h3 i3 j3"]);
    assert_ne!(reason, Some(Reason::MissesSpin { lines: 2, piece: 1 }));
}
