//! The games that weights are judged by. Their searches are small, so that many can be played.

use tilefall_bots::{Chance, Level, Question};
use tilefall_rules::{Game, GameKind, Input, Rules, Setup, Status, Tally};

struct Trial {
    rules: Rules,
    game: Box<dyn Game>,
}

impl Trial {
    fn new(game: GameKind, mode: &str, seed: &str) -> Self {
        let rules = Rules::standard(game, mode).expect("a standard mode");
        Self {
            game: Setup::new(rules.clone(), seed).start(),
            rules,
        }
    }

    /// Makes a move, waits for the next, and returns the tally.
    fn play(&mut self, weights: &str, nodes: u64) -> Tally {
        let (visible, ignore) = (self.game.visible(), &mut |_, _| {});
        let usual = Question::new(&self.rules, &visible, Level::Max);
        let lines = Question {
            nodes,
            weights: Some(weights.into()),
            ..usual
        }
        .answer()
        .unwrap_or_default();
        let route = lines
            .iter()
            .find_map(|line| line.moves[0].inputs(&self.rules, &visible));
        for input in route.unwrap_or(vec![Input::HardDrop]) {
            self.game.input(input, ignore).unwrap_or_default();
        }
        while let Some(due) = self
            .game
            .next_change()
            .filter(|_| self.game.visible().falling.is_none())
        {
            self.game.advance(due, ignore);
        }
        self.game.visible().tally
    }
}

/// Attack a piece, less 50 rows for each death, with so many bursts of garbage in 100 pieces.
fn blocks(mode: &str, weights: &str, seed: &str, bursts: usize) -> f64 {
    const PIECES: u32 = 600;
    let mut chance = Chance(
        seed.bytes()
            .fold(0, |sum, byte| sum * 31 % (1 << 40) + u64::from(byte)),
    );
    let (mut trial, mut made, mut total) = (Trial::new(GameKind::Blocks, mode, seed), 0, 0.0);
    for piece in 0..PIECES {
        if chance.below(100) < bursts {
            let rows = [1, 2, 2, 4, 5, 5, 5, 5, 7, 10][chance.below(10)];
            trial
                .game
                .input(Input::Attack(rows), &mut |_, _| {})
                .unwrap_or_default();
        }
        if let Tally::Blocks(tally) = trial.play(weights, 30_000) {
            total += f64::from(tally.attack - std::mem::replace(&mut made, tally.attack));
        }
        if trial.game.progress().is_over() {
            (trial, made) = (
                Trial::new(GameKind::Blocks, mode, &format!("{seed} {piece}")),
                0,
            );
            total -= 50.0;
        }
    }
    total / f64::from(PIECES)
}

pub(super) fn attack(weights: &str, seed: &str) -> f64 {
    blocks("practice", weights, seed, 0)
}

pub(super) fn versus(weights: &str, seed: &str) -> f64 {
    blocks("versus", weights, seed, 17)
}

fn mean(games: u32, seed: &str, result: impl Fn(&str) -> f64) -> f64 {
    (0..games)
        .map(|game| result(&format!("{seed} {game}")))
        .sum::<f64>()
        / f64::from(games)
}

/// The pieces that a dig takes, as a loss.
pub(super) fn dig(weights: &str, seed: &str) -> f64 {
    const MOST: u32 = 120;
    mean(16, seed, |seed| {
        let mut trial = Trial::new(GameKind::Blocks, "dig", seed);
        while !trial.game.progress().is_over() && trial.game.progress().moves < MOST {
            trial.play(weights, 8_000);
        }
        let progress = trial.game.progress();
        -f64::from(if progress.status == Status::Won {
            progress.moves
        } else {
            MOST
        })
    })
}

/// Thousands of points in the first large chain, up to the hundred that are wanted.
pub(super) fn chain(weights: &str, seed: &str) -> f64 {
    mean(3, seed, |seed| {
        let (mut trial, mut best) = (Trial::new(GameKind::Chains, "practice", seed), 0);
        while !trial.game.progress().is_over() && trial.game.progress().moves < 60 && best < 20_000
        {
            if let Tally::Chains(tally) = trial.play(weights, 15_000) {
                best = tally.best_chain_score;
            }
        }
        best.min(105_000) as f64 / 1000.0
    })
}
