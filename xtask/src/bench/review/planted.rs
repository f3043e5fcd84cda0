//! Moves that play-outs have shown to be bad, whatever the coach makes of them. It is asked only
//! whether a move is in the book.

use std::cell::OnceCell;

use tilefall_bots::{Chance, Level, Line, Move, Question};
use tilefall_coach::review::Turn;
use tilefall_rules::Pos;
use tilefall_rules::lines::Routes;

use super::check::fires_its_chain;
use super::suite::Suite;

/// Bad moves are planted from among the bot's best this many, and from below them.
const TOP_MOVES: usize = 10;

/// Tries a few moves at random in a turn's position, and returns those that prove bad.
pub(super) fn plant(turn: &Turn, suite: &Suite, rng: &mut Chance) -> anyhow::Result<Vec<Turn>> {
    let mut planted = Vec::new();
    let lines = Question::new(&turn.rules, &turn.visible, Level::MAX).answer()?;
    if lines.len() <= TOP_MOVES {
        return Ok(planted);
    }
    let play_outs = &suite.play_outs;
    let results = |first: &Move, futures| play_outs.results(turn, first, futures);
    let is_bad = |first: &Move, futures, best: &[f64]| {
        results(first, futures).is_some_and(|found| play_outs.is_bad(&found, best))
    };
    let best_move = &lines[0].moves[0];
    let first_futures = 0..play_outs.futures;
    let fresh_futures = play_outs.futures..3 * play_outs.futures;
    let Some(best) = results(best_move, first_futures.clone()) else {
        return Ok(planted);
    };
    let fresh_best = OnceCell::new();
    for played in candidates(turn, &lines, rng) {
        let candidate = Turn::new(turn.rules.clone(), turn.visible.clone(), played);
        // The book and a sound chain are good play, though the bot would have scored more.
        let is_sound = candidate.book.is_some() || fires_its_chain(&candidate);
        if is_sound || !is_bad(&candidate.played, first_futures.clone(), &best) {
            continue;
        }
        // Among so many moves some look bad by luck, so each must do so again in fresh futures.
        if let Some(fresh_best) =
            fresh_best.get_or_init(|| results(best_move, fresh_futures.clone()))
            && is_bad(&candidate.played, fresh_futures.clone(), fresh_best)
        {
            planted.push(candidate);
        }
    }
    Ok(planted)
}

/// Two of the bot's best moves, and one from further down. The Lines bot lists only moves that do
/// some good, so there two balls that touch their own colour are moved anywhere as well.
fn candidates(turn: &Turn, lines: &[Line], rng: &mut Chance) -> Vec<Move> {
    let ranks = [
        1 + rng.below(TOP_MOVES - 1),
        1 + rng.below(TOP_MOVES - 1),
        TOP_MOVES + rng.below(lines.len() - TOP_MOVES),
    ];
    let mut moves = ranks.map(|rank| lines[rank].moves[0].clone()).to_vec();
    moves.dedup();
    if turn.rules.lines().is_some() {
        let board = &turn.visible.board;
        let mut legal = Vec::new();
        for (from, colour) in board.filled() {
            let around = (-1..=1).flat_map(|x| (-1..=1).map(move |y| from + Pos::new(x, y)));
            if around.filter(|&pos| board.at(pos) == Some(colour)).count() < 2 {
                continue;
            }
            let routes = Routes::from(from, board);
            let places = board.places().filter(|&to| routes.reaches(to));
            legal.extend(places.map(|to| Move::Ball(from, to)));
        }
        for _ in 0..legal.len().min(2) {
            moves.push(legal.swap_remove(rng.below(legal.len())));
        }
    }
    moves
}
