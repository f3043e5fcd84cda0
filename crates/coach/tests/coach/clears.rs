//! Perfect clears, and the patterns of queues.

use std::ops::ControlFlow;

use tilefall_coach::{
    ClearQuestion, ClearSolver, Effort, Pattern, PatternError, SolveError, Steering,
    clearable_lines,
};
use tilefall_rules::{Setup, Start};

use crate::support::{board, practice, setup, tiles, unlimited, wins};

const PCO: [&str; 4] = ["####....##", "####...###", "####..####", "####...###"];
const TWO_BY_FOUR: [&str; 2] = ["######....", "######...."];

fn pattern(text: &str) -> Result<Pattern, PatternError> {
    Pattern::read(text, &tiles("IOTSZJL"))
}

fn solver(rows: &[&str], lines: u8) -> ClearSolver {
    ClearSolver::new(&practice(""), &board(rows), lines, Steering::Any).unwrap()
}

#[test]
fn a_pattern_has_every_order_of_its_draws_once() {
    let pattern = pattern(" i, [szo]P2 *p3").unwrap();
    let queues: std::collections::BTreeSet<_> = (0..pattern.queue_count())
        .map(|index| pattern.queue(index))
        .collect();
    assert_eq!(queues.len(), 3 * 2 * 7 * 6 * 5);
    assert!(queues.contains(&tiles("IZOLJZ")));
}

#[test]
fn a_pattern_can_leave_pieces_out_and_draw_them_all() {
    assert_eq!(pattern("[^TI]!").unwrap().queue_count(), 120);
}

#[test]
fn a_bad_pattern_is_refused_with_its_cause() {
    assert_eq!(pattern("IQ"), Err(PatternError::UnknownPiece('Q')));
    assert_eq!(pattern("[IO"), Err(PatternError::Unclosed));
    assert_eq!(pattern("*p8"), Err(PatternError::BadCount(7)));
    assert_eq!(pattern(" , "), Err(PatternError::Empty));
    assert_eq!(pattern("*!*!"), Err(PatternError::TooManyQueues));
    assert_eq!(pattern(&"*!".repeat(12)), Err(PatternError::TooManyQueues));
}

#[test]
fn the_pco_has_its_published_chance() {
    let solved = solver(&PCO, 4).count_solved(&pattern("*p4").unwrap(), 0..840, &mut unlimited());
    assert_eq!(solved, Ok(514));
}

#[test]
fn a_box_of_two_by_four_is_filled_by_two_of_i_o_j_or_l() {
    let mut solutions = Vec::new();
    let any_two = pattern("**").unwrap();
    let count = solver(&TWO_BY_FOUR, 2).fillings(&any_two, 100, &mut unlimited(), &mut |moves| {
        solutions.push(moves);
    });
    assert_eq!(count, Ok(4));
    assert_eq!(solutions.len(), 4);
}

#[test]
fn a_solution_wins_in_the_game_itself() {
    let queue = "TSZLJOISZTO";
    let moves = solver(&[], 4)
        .solution(&tiles(queue), &mut unlimited())
        .unwrap()
        .unwrap();
    let puzzle = practice("goal = { measure = 'perfect-clear' }");
    assert!(wins(&setup(&puzzle, &[""], queue), &moves));
}

#[test]
fn a_search_that_runs_out_does_not_say_that_there_is_no_solution() {
    let queue = tiles("SZSZSZSZSZS");
    assert_eq!(
        solver(&[], 4).can_clear(&queue, &mut Effort::of(20)),
        Err(SolveError::TooLarge)
    );
    assert_eq!(
        solver(&[], 4).can_clear(&queue, &mut unlimited()),
        Ok(false)
    );
}

#[test]
fn a_watcher_can_cancel() {
    let mut stop = |_| ControlFlow::Break(());
    let result =
        solver(&PCO, 4).can_clear(&tiles("TIOL"), &mut Effort::watched(u64::MAX, &mut stop));
    assert_eq!(result, Err(SolveError::Cancelled));
}

#[test]
fn only_lines_that_take_whole_pieces_can_be_cleared() {
    assert_eq!(clearable_lines(&board(&TWO_BY_FOUR), 12), [2, 4, 6]);
    assert_eq!(clearable_lines(&board(&["###......."]), 12), [0; 0]);
}

#[test]
fn the_chance_of_a_position_is_over_what_its_bag_can_deal() {
    // With an O in play, the box needs the other O: as the next piece, or through the hold.
    let mut start = Start::default();
    start.board = Some(TWO_BY_FOUR.map(String::from).into());
    start.queue = "O".into();
    start.bag = "OSZ".into();
    let question = ClearQuestion::of(&Setup::new(practice(""), "").with_start(start).unwrap());
    let report = question.answer(&mut |_| ControlFlow::Continue(())).unwrap();
    assert_eq!([report.solved, report.queues], [4, 6]);
    assert_eq!(report.solutions.len(), 1);
}
