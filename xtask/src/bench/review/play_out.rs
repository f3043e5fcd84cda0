//! Judges a move without the coach: the bot plays on from it in many different futures.

use std::ops::Range;

use tilefall_bots::{Level, Move, Question};
use tilefall_coach::review::Turn;
use tilefall_rules::{Millis, Position, RecordedGame, Rules, Setup, Status, Tally, Visible};

/// Topping out in Blocks costs as much as this many rows of attack.
const TOP_OUT_ROWS: f64 = 30.0;
/// A play-out of Chains stops at a chain of more points than this, as that was its main one.
const MAIN_CHAIN_POINTS: u64 = 5000;

/// How play-outs go in one game.
pub(super) struct PlayOuts {
    /// How many futures a move is first tried in.
    pub(super) futures: usize,
    moves: u32,
    level: Level,
    nodes_per_move: u64,
    /// A move is bad if its mean result is at least this far below the best move's.
    margin: f64,
    result: fn(&Ending) -> Option<f64>,
}

/// With fewer nodes the bot misses spins and perfect clears that are in sight, in every future alike.
pub(super) const ATTACK: PlayOuts = PlayOuts {
    futures: 24,
    moves: 24,
    level: Level::MAX,
    nodes_per_move: 15_000,
    margin: 3.0,
    result: rows_of_attack,
};

/// The strongest bot mends any stack at once, so races are played out by a weaker one.
pub(super) const LOW_STACK: PlayOuts = PlayOuts {
    futures: 24,
    moves: 20,
    level: Level::HARD,
    nodes_per_move: 2_000,
    margin: 5.0,
    result: fewness_of_cells,
};

pub(super) const DIG: PlayOuts = PlayOuts {
    level: Level::NORMAL,
    margin: 1.0,
    result: rows_dug,
    ..LOW_STACK
};

pub(super) const CHAIN: PlayOuts = PlayOuts {
    futures: 10,
    moves: 30,
    level: Level::MAX,
    nodes_per_move: 6_000,
    margin: 20.0,
    result: thousands_of_chain_points,
};

/// In a match the bot fires at less than half the points.
pub(super) const CHAIN_IN_A_MATCH: PlayOuts = PlayOuts {
    margin: 8.0,
    ..CHAIN
};

pub(super) const CROWDED_BOARD: PlayOuts = PlayOuts {
    futures: 48,
    moves: 20,
    level: Level::MAX,
    nodes_per_move: 1,
    margin: 3.0,
    result: fewness_of_cells,
};

pub(super) const SPARSE_BOARD: PlayOuts = PlayOuts {
    futures: 24,
    moves: 12,
    margin: 2.0,
    ..CROWDED_BOARD
};

/// Where a play-out got to.
struct Ending {
    visible: Visible,
    mean_filled_cells: f64,
}

fn rows_of_attack(ending: &Ending) -> Option<f64> {
    let Tally::Blocks(tally) = ending.visible.tally else {
        return None;
    };
    let has_lost = ending.visible.progress.status == Status::Lost;
    let penalty = if has_lost { TOP_OUT_ROWS } else { 0.0 };
    Some(f64::from(tally.attack) - penalty)
}

fn thousands_of_chain_points(ending: &Ending) -> Option<f64> {
    let Tally::Chains(tally) = ending.visible.tally else {
        return None;
    };
    Some(tally.best_chain_score as f64 / 1000.0)
}

fn rows_dug(ending: &Ending) -> Option<f64> {
    let Tally::Blocks(tally) = ending.visible.tally else {
        return None;
    };
    Some(tally.garbage_cleared.into())
}

fn fewness_of_cells(ending: &Ending) -> Option<f64> {
    Some(-ending.mean_filled_cells)
}

fn has_fired_main_chain(visible: &Visible) -> bool {
    matches!(visible.tally, Tally::Chains(tally) if tally.best_chain_score > MAIN_CHAIN_POINTS)
}

/// Returns `None` if the move cannot be made.
fn make_move(game: &mut RecordedGame, rules: &Rules, chosen: &Move) -> Option<()> {
    let inputs = chosen.inputs(rules, &game.game().visible())?;
    game.play_inputs(&inputs, Millis::ZERO, &mut |_, _| {}).ok()
}

impl PlayOuts {
    /// What comes of a move in each of the numbered futures, or `None` if it cannot be played out.
    pub(super) fn results(
        &self,
        turn: &Turn,
        first: &Move,
        futures: Range<usize>,
    ) -> Option<Vec<f64>> {
        futures
            .map(|future| self.play_out(turn, first, future))
            .collect()
    }

    fn play_out(&self, turn: &Turn, first: &Move, future: usize) -> Option<f64> {
        let rules = &turn.rules;
        let start = Position::of_moment(rules.game(), &turn.visible).start(0);
        let setup = Setup::new(rules.clone(), format!("future {future}"));
        let mut game = RecordedGame::new(setup.with_start(start).ok()?);
        make_move(&mut game, rules, first)?;
        let mut filled_cells = 0;
        for _ in 0..self.moves {
            let visible = game.game().visible();
            // A game that has ended goes on counting, so that filling the board early costs most.
            filled_cells += visible.board.filled().count();
            if visible.progress.is_over() || has_fired_main_chain(&visible) {
                continue;
            }
            let question = Question {
                nodes: self.nodes_per_move,
                ..Question::new(rules, &visible, self.level)
            };
            for line in question.answer().ok()? {
                if make_move(&mut game, rules, &line.moves[0]).is_some() {
                    break;
                }
            }
        }
        (self.result)(&Ending {
            visible: game.game().visible(),
            mean_filled_cells: filled_cells as f64 / f64::from(self.moves),
        })
    }

    /// Whether a move's results are below the best move's by the margin, and by two standard errors.
    pub(super) fn is_bad(&self, results: &[f64], best_results: &[f64]) -> bool {
        let pairs = best_results.iter().zip(results);
        let losses: Vec<f64> = pairs.map(|(best, result)| best - result).collect();
        let count = losses.len() as f64;
        let mean = losses.iter().sum::<f64>() / count;
        let squares: f64 = losses.iter().map(|loss| (loss - mean).powi(2)).sum();
        let standard_error = (squares / (count - 1.0) / count).sqrt();
        mean >= self.margin && mean >= 2.0 * standard_error
    }
}
