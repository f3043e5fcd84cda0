//! Each kind of reason, on a board where it is true and on one where it is not.

use tilefall_bots::Move;
use tilefall_bots::review::{Reason, Turn, Verdict};
use tilefall_rules::{GameKind, Pos, Spin, Tally, Tile};

use crate::choices::game;

/// As a review prints it, with `spin` after a T-spin.
fn read(text: &str) -> Move {
    let pos = |square: &str| {
        Pos::new(
            i32::from(square.as_bytes()[0] - b'a'),
            square[1..].parse::<i32>().unwrap() - 1,
        )
    };
    if let Some((from, to)) = text.split_once('-') {
        return Move::Ball(pos(from), pos(to));
    }
    let mut tile = None;
    let cell = |word: &str| {
        let (name, square) = word.split_once(':').unwrap_or(("", word));
        tile = name.chars().next().and_then(Tile::new).or(tile);
        (pos(square), tile.unwrap())
    };
    Move::Place(
        text.trim_end_matches(" spin")
            .split(' ')
            .map(cell)
            .collect(),
        text.ends_with("spin").then_some(Spin::Full),
    )
}

/// The player has a back-to-back, or nuisance coming, if `is_pressed`.
fn turn(kind: GameKind, board: &[&str], queue: &str, played: &str, is_pressed: bool) -> Turn {
    let (rules, game) = game(kind, "practice", board, queue);
    let mut visible = game.visible();
    match &mut visible.tally {
        Tally::Blocks(tally) => tally.hard_clears_in_a_row = is_pressed.into(),
        Tally::Chains(tally) => tally.incoming = 30 * u32::from(is_pressed),
        _ => {}
    }
    Turn {
        rules,
        visible,
        played: read(played),
        has_won: false,
    }
}

#[track_caller]
fn check(
    kind: GameKind,
    reason: Reason,
    [played, best]: [&str; 2],
    true_of: &[&str],
    not_of: &[&str],
) {
    let found = |board| Reason::between(&turn(kind, board, "", played, true), &read(best));
    assert_eq!(found(true_of), Some(reason));
    assert_ne!(
        found(not_of).map(|own| std::mem::discriminant(&own)),
        Some(std::mem::discriminant(&reason))
    );
}

#[test]
fn in_blocks() {
    let check = |reason, moves, true_of: &[&str], not_of: &[&str]| {
        check(GameKind::Blocks, reason, moves, true_of, not_of)
    };
    let flat = ["O:a2 b2 a3 b3", "O:e1 f1 e2 f2"];
    check(
        Reason::LeavesHoles(1),
        flat,
        &["#........."],
        &["##........"],
    );
    check(
        Reason::CoversWell,
        ["O:a4 b4 a5 b5", "O:e1 f1 e2 f2"],
        &[".#........"; 3],
        &["##........"; 3],
    );
    check(
        Reason::BuriesHole,
        ["O:a3 b3 a4 b4", "O:e1 f1 e2 f2"],
        &["##........", "#........."],
        &["##........"; 2],
    );
    let slot = ["####......", "###...####", "####.#####"];
    check(
        Reason::MissesSpin(2),
        ["T:g3 h3 i3 h4", "T:d2 e2 f2 e1 spin"],
        &slot,
        &["####......", "###...###.", "####.####."],
    );
    let tower = ["I:a5 b5 c5 d5", "I:j1 j2 j3 j4"];
    check(
        Reason::MissesQuad,
        tower,
        &[&["........#."], &["#########."; 4][..]].concat(),
        &["########.."; 4],
    );
    check(
        Reason::MissesPerfectClear,
        tower,
        &["#########."; 4],
        &["########.."; 4],
    );
    check(
        Reason::BreaksBackToBack,
        ["I:g1 h1 i1 j1", "I:a3 b3 c3 d3"],
        &["####......", "######...."],
        &["####......", "#####....."],
    );
    let high = |rows| vec!["...##....."; rows];
    check(
        Reason::BlocksEntry,
        ["O:d20 e20 d21 e21", "O:a1 b1 a2 b2"],
        &high(19),
        &high(21),
    );
}

#[test]
fn in_chains() {
    let check = |reason, moves, true_of: &[&str], not_of: &[&str]| {
        check(GameKind::Chains, reason, moves, true_of, not_of)
    };
    // A red in the first column sets off three steps. Without the last blue it is only two.
    let stairs = [".GB...", ".RGB..", "RRGB..", "GYGB.."];
    let short = [".G....", ".RGB..", "RRGB..", "GYGB.."];
    let (counter, aside) = ("R:a3 P:a4", "P:f1 P:f2");
    check(
        Reason::MissesCounter(3),
        [aside, counter],
        &stairs,
        &["GYGB.."; 2],
    );
    check(
        Reason::BuriesTrigger(3),
        ["P:a3 P:a4", aside],
        &stairs,
        &short,
    );
    check(
        Reason::FiresShort(1, 3),
        ["B:e1 P:e2", aside],
        &stairs,
        &short[2..],
    );
}

#[test]
fn in_lines() {
    let check = |reason, moves, true_of: &[&str], not_of: &[&str]| {
        check(GameKind::Lines, reason, moves, true_of, not_of)
    };
    check(
        Reason::CutsOffFour,
        ["a3-e2", "i3-e1"],
        &["2.......1", ".........", "1111.3..."],
        &["2.......1", ".........", "1111....."],
    );
    check(
        Reason::MissesLine,
        ["a3-a4", "i3-e1"],
        &["2.......1", ".........", "1111....."],
        &["2.......1", ".........", "1121....."],
    );
    check(
        Reason::WallsIn(2),
        ["i3-c1", "i3-i4"],
        &["........1", "23.......", "........."],
        &["........1", ".3.......", "........."],
    );
}

#[test]
fn a_hole_on_a_clean_board_is_a_mistake_and_the_bot_s_own_move_is_best() {
    let mut turn = turn(
        GameKind::Blocks,
        &["#########."; 4],
        "OTSZLJ",
        "O:i5 j5 i6 j6",
        false,
    );
    let judgement = turn.review().unwrap();
    assert!(judgement.verdict >= Verdict::Mistake && judgement.reason == Some(Reason::CoversWell));
    assert_eq!(turn.review().unwrap(), judgement);
    turn.played = judgement.best.moves[0].clone();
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
    let mut turn = turn(GameKind::Blocks, &board, "OTJIZT", "O:d1 e1 d2 e2", false);
    turn.visible.hold = Tile::new('S');
    assert!(turn.review().unwrap().verdict < Verdict::Mistake);
}

#[test]
fn in_blocks_some_moves_ahead() {
    let ahead = |board: &[&str], best: [&str; 2]| {
        let turn = turn(GameKind::Blocks, board, "", "O:a5 b5 a6 b6", false);
        Reason::ahead(&turn, std::slice::from_ref(&turn.played), &best.map(read))
    };
    let squares = ["O:g1 h1 g2 h2", "O:i1 j1 i2 j2"];
    assert_eq!(
        ahead(&["######...."; 2], squares),
        Some(Reason::PerfectClearAhead(2))
    );
    assert_eq!(ahead(&["#####....."; 2], squares), None);
    let roof = ["I:a3 b3 c3 d3", "T:d2 e2 f2 e1 spin"];
    assert_eq!(
        ahead(&["###...####", "####.#####"], roof),
        Some(Reason::SpinAhead(2))
    );
    assert_eq!(ahead(&["###...####", "####.####."], roof), None);
}
