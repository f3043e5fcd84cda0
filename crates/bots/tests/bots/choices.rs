//! Boards on which any good player would make the same move.

use tilefall_bots::{Level, Move, Question};
use tilefall_rules::{Game, GameKind, Input, Pos, Rules, Setup, Spin, Start, Tally};

pub(crate) fn game(
    game: GameKind,
    mode: &str,
    board: &[&str],
    queue: &str,
) -> (Rules, Box<dyn Game>) {
    let (rules, mut start) = (Rules::standard(game, mode).unwrap(), Start::default());
    (start.board, start.queue) = (
        Some(board.iter().map(|&row| row.into()).collect()),
        queue.into(),
    );
    (
        rules.clone(),
        Setup::new(rules, "test").with_start(start).unwrap().start(),
    )
}

/// Makes so many moves, and returns the last.
fn play((rules, game): &mut (Rules, Box<dyn Game>), moves: u32) -> Move {
    let mut make = || {
        let question = Question::new(rules, &game.visible(), Level::Max);
        let best = Question {
            nodes: 20_000,
            ..question
        }
        .answer()
        .unwrap()
        .remove(0)
        .moves
        .remove(0);
        for input in best.inputs(rules, &game.visible()).unwrap() {
            game.input(input, &mut |_, _| {}).unwrap();
        }
        while let Some(due) = game
            .next_change()
            .filter(|_| game.visible().falling.is_none())
        {
            game.advance(due, &mut |_, _| {});
        }
        best
    };
    (0..moves).map(|_| make()).last().unwrap()
}

#[test]
fn it_spins_a_t_into_its_slot() {
    let board = [
        "####......",
        "###...####",
        "####.#####",
        "#########.",
        "#########.",
    ];
    let mut table = game(GameKind::Blocks, "versus", &board, "TOOSZO");
    assert!((0..4).any(|_| matches!(play(&mut table, 1), Move::Place(_, Some(Spin::Full)))));
}

#[test]
fn it_digs_out_and_it_survives_every_standard_well() {
    let mut table = game(GameKind::Blocks, "dig", &[], "");
    while !table.1.progress().is_over() {
        play(&mut table, 1);
    }
    assert!(matches!(table.1.visible().tally, Tally::Blocks(tally) if tally.rows_to_dig == 0));
    for mode in ["classic", "narrow", "ultra"] {
        let mut table = game(GameKind::Blocks, mode, &[], "");
        play(&mut table, 60);
        assert!(!table.1.progress().is_over(), "{mode}");
    }
}

#[test]
fn it_keeps_a_small_chain_until_nuisance_is_about_to_fall() {
    let stairs = [".GBY..", "RRGBY.", "RGBYG.", "GGBYG."];
    let longest = |attack: &[Input]| {
        let mut table = game(GameKind::Chains, "versus", &stairs, "RP");
        attack
            .iter()
            .for_each(|&input| table.1.input(input, &mut |_, _| {}).unwrap());
        play(&mut table, 1);
        let Tally::Chains(tally) = table.1.visible().tally else {
            panic!()
        };
        tally.max_chain
    };
    assert_eq!(longest(&[]), 0);
    assert!(longest(&[Input::Attack(30), Input::Commit]) >= 2);
}

#[test]
fn on_a_crowded_board_it_completes_a_line() {
    let rows = [
        "123456712",
        "345671234",
        "567123456",
        "712345671",
        "234567123",
        "456712345",
        "67.23..67",
        "1111....1",
    ];
    let mut table = game(GameKind::Lines, "classic", &rows, "");
    assert!(matches!(play(&mut table, 1), Move::Ball(_, to) if to == Pos::new(4, 0)));
}

#[test]
fn a_board_that_a_bot_cannot_play_is_named() {
    let (rules, large) = game(GameKind::Lines, "large", &[], "");
    let error = Question::new(&rules, &large.visible(), Level::Max)
        .answer()
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "the lines bot needs a board of at most 9 by 9"
    );
}
