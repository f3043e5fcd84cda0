//! Boards on which any good player would make the same move.

use tilefall_bots::{Level, Move, Question};
use tilefall_rules::{GameKind, Input, Pos, Spin, Tally};

use crate::support::TestGame;

#[test]
fn it_spins_a_t_into_its_slot() {
    let board = [
        "####......",
        "###...####",
        "####.#####",
        "#########.",
        "#########.",
    ];
    let mut test = TestGame::new(GameKind::Blocks, "versus", &board, "TOOSZO");
    let moves: Vec<Move> = (0..4).map(|_| test.play_best()).collect();
    let is_t_spin = |choice: &Move| matches!(choice, Move::Place(_, Some(Spin::Full)));
    assert!(moves.iter().any(is_t_spin), "{moves:?}");
}

#[test]
fn it_digs_out_all_the_garbage() {
    let mut test = TestGame::new(GameKind::Blocks, "dig", &[], "");
    while !test.game.game().progress().is_over() {
        test.play_best();
    }
    let Tally::Blocks(tally) = test.game.game().visible().tally else {
        panic!("the game is Blocks");
    };
    assert_eq!(tally.rows_to_dig, 0);
}

#[test]
fn it_survives_sixty_pieces_in_a_classic_a_narrow_and_a_standard_well() {
    for mode in ["classic", "narrow", "ultra"] {
        let mut test = TestGame::new(GameKind::Blocks, mode, &[], "");
        for _ in 0..60 {
            test.play_best();
        }
        assert!(!test.game.game().progress().is_over(), "{mode}");
    }
}

/// The steps of the chain that the bot fires from a small staircase, after these inputs.
fn chain_fired_after(attack: &[Input]) -> u32 {
    #[rustfmt::skip]
    let stairs = [
        ".GBY..",
        "RRGBY.",
        "RGBYG.",
        "GGBYG.",
    ];
    let mut test = TestGame::new(GameKind::Chains, "versus", &stairs, "RP");
    for &input in attack {
        test.input(input);
    }
    test.play_best();
    let Tally::Chains(tally) = test.game.game().visible().tally else {
        panic!("the game is Chains");
    };
    tally.max_chain
}

#[test]
fn it_keeps_a_small_chain_to_build_on() {
    assert_eq!(chain_fired_after(&[]), 0);
}

#[test]
fn it_fires_a_small_chain_when_nuisance_is_about_to_fall() {
    assert!(chain_fired_after(&[Input::Attack(30), Input::Commit]) >= 2);
}

#[test]
fn on_a_crowded_board_it_completes_a_line() {
    let board = [
        "123456712",
        "345671234",
        "567123456",
        "712345671",
        "234567123",
        "456712345",
        "67.23..67",
        "1111....1",
    ];
    let mut test = TestGame::new(GameKind::Lines, "classic", &board, "");
    let Move::Ball(_, to) = test.play_best() else {
        panic!("a move in Lines is a ball's");
    };
    assert_eq!(to, Pos::new(4, 0));
}

#[test]
fn on_the_large_board_it_takes_the_ball_that_has_a_way_to_the_line() {
    let board = [
        "2..................3",
        "12.........4.4.....1",
        "2......11.11.......2",
    ];
    let mut test = TestGame::new(GameKind::Lines, "large", &board, "");
    assert_eq!(
        test.play_best(),
        Move::Ball(Pos::new(19, 1), Pos::new(9, 0))
    );
}

#[test]
fn in_the_league_it_keeps_a_charged_b2b_going_with_an_s_spin() {
    #[rustfmt::skip]
    let board = [
        "####..####",
        "###..#####",
        "#########.",
    ];
    let test = TestGame::new(GameKind::Blocks, "league", &board, "SOOOOO");
    let mut visible = test.game.game().visible();
    if let Tally::Blocks(tally) = &mut visible.tally {
        tally.hard_clears_in_a_row = 6;
    }
    let lines = Question::new(&test.rules, &visible, Level::MAX)
        .answer()
        .unwrap();
    let is_mini = |choice: &Move| matches!(choice, Move::Place(_, Some(Spin::Mini)));
    assert!(lines[0].moves.iter().any(is_mini), "{:?}", lines[0]);
}
