//! The games that weights are judged by. Their searches are small, so that many can be played.

use tilefall_bots::{Chance, Level, Question};
use tilefall_rules::{GameKind, Input, Millis, RecordedGame, Rules, Setup, Status, Tally};

use crate::moves::best_route;

/// One game, played by the bot with the weights that are on trial.
struct Trial<'a> {
    rules: Rules,
    recorded: RecordedGame,
    weights: &'a str,
}

impl<'a> Trial<'a> {
    fn new(game: GameKind, mode: &str, seed: &str, weights: &'a str) -> anyhow::Result<Self> {
        let rules = Rules::standard(game, mode)?;
        let recorded = RecordedGame::new(Setup::new(rules.clone(), seed));
        Ok(Self {
            rules,
            recorded,
            weights,
        })
    }

    fn has_moves_left(&self, move_limit: u32) -> bool {
        let progress = self.recorded.game().progress();
        !progress.is_over() && progress.moves < move_limit
    }

    /// Makes a move, waits for the next, and returns the tally.
    fn play_move(&mut self, nodes: u64) -> anyhow::Result<Tally> {
        let visible = self.recorded.game().visible();
        let question = Question {
            nodes,
            weights: Some(self.weights.into()),
            ..Question::new(&self.rules, &visible, Level::MAX)
        };
        let route = best_route(&question.answer()?, &self.rules, &visible);
        // A bot that is about to top out may have no move.
        let inputs = route.unwrap_or(vec![Input::HardDrop]);
        self.recorded
            .play_inputs(&inputs, Millis::ZERO, &mut |_, _| {})?;
        Ok(self.recorded.game().visible().tally)
    }
}

fn rng_from(seed: &str) -> Chance {
    let mut hash = 0;
    for byte in seed.bytes() {
        hash = hash * 31 % (1 << 40) + u64::from(byte);
    }
    Chance(hash)
}

/// Attack a piece (APP), less a penalty for each top-out. Before each piece, garbage arrives with
/// the given chance.
fn attack_per_piece(
    mode: &str,
    weights: &str,
    seed: &str,
    garbage_percent: usize,
    piece_time: Millis,
) -> anyhow::Result<f64> {
    const PIECES: u32 = 600;
    const NODES: u64 = 30_000;
    const TOP_OUT_ROWS: f64 = 50.0;
    const GARBAGE_ROWS: [u16; 10] = [1, 2, 2, 4, 5, 5, 5, 5, 7, 10];

    let mut rng = rng_from(seed);
    let mut trial = Trial::new(GameKind::Blocks, mode, seed, weights)?;
    let mut attack_in_this_game = 0;
    let mut total = 0.0;
    for piece in 0..PIECES {
        if rng.below(100) < garbage_percent {
            let rows = GARBAGE_ROWS[rng.below(GARBAGE_ROWS.len())];
            trial.recorded.input(Input::Attack(rows), &mut |_, _| {})?;
        }
        trial.recorded.wait(piece_time, &mut |_, _| {});
        if let Tally::Blocks(tally) = trial.play_move(NODES)? {
            total += f64::from(tally.attack - attack_in_this_game);
            attack_in_this_game = tally.attack;
        }
        if trial.recorded.game().progress().is_over() {
            total -= TOP_OUT_ROWS;
            trial = Trial::new(GameKind::Blocks, mode, &format!("{seed} {piece}"), weights)?;
            attack_in_this_game = 0;
        }
    }
    Ok(total / f64::from(PIECES))
}

pub(super) fn attack(weights: &str, seed: &str) -> anyhow::Result<f64> {
    attack_per_piece("practice", weights, seed, 0, Millis::ZERO)
}

pub(super) fn versus(weights: &str, seed: &str) -> anyhow::Result<f64> {
    attack_per_piece("versus", weights, seed, 17, Millis::ZERO)
}

/// Time passes here, as garbage has to travel. The game ends before attacks begin to grow.
pub(super) fn league(weights: &str, seed: &str) -> anyhow::Result<f64> {
    attack_per_piece("league", weights, seed, 21, Millis(290))
}

fn mean_over_games(
    games: u32,
    seed: &str,
    play: impl Fn(&str) -> anyhow::Result<f64>,
) -> anyhow::Result<f64> {
    let mut total = 0.0;
    for game in 0..games {
        total += play(&format!("{seed} {game}"))?;
    }
    Ok(total / f64::from(games))
}

/// The pieces that a dig takes, negated so that higher is better.
pub(super) fn dig(weights: &str, seed: &str) -> anyhow::Result<f64> {
    const GAMES: u32 = 16;
    const NODES: u64 = 8_000;
    const MAX_PIECES: u32 = 120;

    mean_over_games(GAMES, seed, |seed| {
        let mut trial = Trial::new(GameKind::Blocks, "dig", seed, weights)?;
        while trial.has_moves_left(MAX_PIECES) {
            trial.play_move(NODES)?;
        }
        let progress = trial.recorded.game().progress();
        let pieces = if progress.status == Status::Won {
            progress.moves
        } else {
            MAX_PIECES
        };
        Ok(-f64::from(pieces))
    })
}

/// Thousands of points in the first large chain. Points beyond those wanted earn nothing.
pub(super) fn chain(weights: &str, seed: &str) -> anyhow::Result<f64> {
    const GAMES: u32 = 3;
    const NODES: u64 = 15_000;
    const MAX_PAIRS: u32 = 60;
    const LARGE_CHAIN_POINTS: u64 = 20_000;
    const WANTED_POINTS: u64 = 105_000;

    mean_over_games(GAMES, seed, |seed| {
        let mut trial = Trial::new(GameKind::Chains, "practice", seed, weights)?;
        let mut best = 0;
        while trial.has_moves_left(MAX_PAIRS) && best < LARGE_CHAIN_POINTS {
            if let Tally::Chains(tally) = trial.play_move(NODES)? {
                best = tally.best_chain_score;
            }
        }
        Ok(best.min(WANTED_POINTS) as f64 / 1000.0)
    })
}
