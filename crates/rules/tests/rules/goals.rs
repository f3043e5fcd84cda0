//! The goals of puzzles in Blocks and Lines, and the counter of Chains.

use tilefall_rules::{GameKind, Millis, RecordedGame, Rules, Setup, Start, Status, Tile};

fn puzzle(game: GameKind, goal: &str, board: &[&str], queue: &str) -> RecordedGame {
    let rules = Rules::standard(game, "puzzle").unwrap();
    let rules = rules.with_toml(&format!("goal = {{ {goal} }}")).unwrap();
    let mut start = Start::default();
    start.board = Some(board.iter().map(|&row| row.into()).collect());
    start.queue = queue.into();
    RecordedGame::new(Setup::new(rules, "").with_start(start).unwrap())
}

/// Makes moves, which commas part, and returns how the game stands.
fn play(game: &mut RecordedGame, moves: &str) -> Status {
    for words in moves.split(',') {
        let words = words.split_whitespace();
        let inputs: Vec<_> = words.map(|word| word.parse().unwrap()).collect();
        game.play_inputs(&inputs, Millis::ZERO, &mut |_, _| {})
            .unwrap();
    }
    game.game().progress().status
}

fn blocks(goal: &str, board: &[&str], queue: &str, moves: &str) -> Status {
    play(&mut puzzle(GameKind::Blocks, goal, board, queue), moves)
}

const GAP: &str = "###....###";

#[test]
fn a_perfect_clear_wins_and_a_plain_clear_does_not() {
    let goal = "measure = 'perfect-clear'";
    assert_eq!(blocks(goal, &[GAP], "I", "hard"), Status::Won);
    assert_eq!(blocks(goal, &[GAP, GAP], "I", "hard"), Status::Lost);
}

#[test]
fn a_t_spin_must_be_a_spin_of_enough_rows() {
    let slot = ["####......", "###...####", "####.#####"];
    let spin = "cw floor cw hard";
    let goal = |count| format!("measure = 't-spin', count = {count}");
    assert_eq!(blocks(&goal(2), &slot, "T", spin), Status::Won);
    assert_eq!(blocks(&goal(3), &slot, "T", spin), Status::Lost);
    assert_eq!(blocks(&goal(2), &slot[1..], "T", "flip hard"), Status::Lost);
}

#[test]
fn a_combo_begins_again_after_a_piece_that_clears_nothing() {
    let goal = "measure = 'combo', count = 2";
    let board = [GAP, GAP];
    assert_eq!(blocks(goal, &board, "II", "hard, hard"), Status::Won);
    let broken = "hard, wall-left hard, hard";
    assert_eq!(blocks(goal, &board, "IOI", broken), Status::Lost);
}

#[test]
fn only_rows_with_garbage_count_as_dug() {
    let board = ["LLL....JJJ", "LLL....JJJ"];
    let dig = "measure = 'garbage', count = 1";
    assert_eq!(blocks(dig, &board, "I", "hard"), Status::Lost);
    assert_eq!(blocks(dig, &[GAP], "I", "hard"), Status::Won);
    let lines = "measure = 'lines', count = 1";
    assert_eq!(blocks(lines, &board, "I", "hard"), Status::Won);
}

#[test]
fn survival_is_won_once_the_garbage_would_fit_and_lost_when_it_rises() {
    // 12 rows and 10 more are two too many for the well.
    let goal = "measure = 'survive', count = 10";
    let board = [GAP; 12];
    assert_eq!(blocks(goal, &board, "III", "hard"), Status::Playing);
    assert_eq!(blocks(goal, &board, "III", "hard, hard"), Status::Won);
    assert_eq!(blocks(goal, &board, "OII", "hard"), Status::Lost);
}

#[test]
fn a_puzzle_deals_only_its_queue_and_last_the_held_piece() {
    let goal = "measure = 'lines', count = 1";
    let mut game = puzzle(GameKind::Blocks, goal, &[GAP], "IO");
    assert_eq!(game.game().visible().next, [Tile::new('O').unwrap()]);
    assert_eq!(play(&mut game, "hold wall-left hard"), Status::Playing);
    assert_eq!(game.game().visible().hold, None);
    assert_eq!(play(&mut game, "hold hard"), Status::Won);
}

const FOUR_AND_ONE: [&str; 2] = ["......1.2", "1111....."];

fn lines(goal: &str) -> RecordedGame {
    puzzle(GameKind::Lines, goal, &FOUR_AND_ONE, "")
}

#[test]
fn a_lines_puzzle_gets_no_new_balls_and_is_lost_after_its_moves() {
    let mut game = lines("count = 5, moves = 2");
    assert_eq!(play(&mut game, "i2-i9"), Status::Playing);
    assert_eq!(game.game().visible().board.filled().count(), 6);
    assert_eq!(play(&mut game, "i9-i2"), Status::Lost);
}

#[test]
fn a_line_wins_if_it_is_long_enough() {
    assert_eq!(play(&mut lines("count = 5"), "g2-e1"), Status::Won);
    let six = "measure = 'balls-at-once', count = 6, moves = 1";
    assert_eq!(play(&mut lines(six), "g2-e1"), Status::Lost);
}

#[test]
fn a_counter_needs_70_points_for_each_nuisance_puyo() {
    // A chain of two fours scores 40 + 320.
    let field = [".G....", ".RG...", ".RG...", ".RG..."];
    for (count, status) in [(5, Status::Won), (6, Status::Lost)] {
        let goal = format!("measure = 'counter', count = {count}");
        let mut game = puzzle(GameKind::Chains, &goal, &field, "RB");
        assert_eq!(play(&mut game, "wall-left hard"), status);
        let file: serde_json::Value = serde_json::from_str(&game.replay().to_json()).unwrap();
        assert_eq!(file["version"], 2);
    }
}
