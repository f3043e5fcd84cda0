//! Learns the weights by self-play on the `98` board, from the difference between each board's
//! worth and that of the best board one turn later.

use super::board::Board;
use super::geometry::{Geometry, PATTERNS};
use super::worth::{COUNTS_AT, DISCOUNT, FEATURES, LEARNED, SKETCHED, STORED, Weights};
use crate::Chance;

/// Good play seldom meets a crowded board, so games are short and start from scattered balls.
const TURNS_A_GAME: u32 = 120;
const CANDIDATES: usize = 20;

/// The weights, as far as they have been learned.
pub struct Learner {
    weights: Weights,
    /// Each feature's squared corrections so far. The more it has had, the smaller its steps.
    squares: Vec<f32>,
    chance: Chance,
}

impl Learner {
    /// From nothing or, if it `resumes`, from the built-in weights.
    pub fn new(seed: u64, resumes: bool) -> Self {
        let weights = Weights(if resumes {
            LEARNED.0.clone()
        } else {
            vec![[0.0; 2]; FEATURES + SKETCHED]
        });
        Self {
            weights,
            squares: vec![if resumes { 1000.0 } else { 10.0 }; FEATURES + SKETCHED],
            chance: Chance(seed),
        }
    }

    /// Plays one game, learning at a rate. Returns its turns and the balls that it ended with.
    pub fn play(&mut self, rate: f32) -> (u32, u32) {
        let geometry = Geometry::new(9, 9);
        let (mut board, mut coming) = (Board::new(&geometry), Vec::new());
        let colours = |count, chance: &mut Chance| {
            Vec::from_iter((0..count).map(|_| 1 + chance.below(7) as u8))
        };
        let scattered = colours(3 + self.chance.below(50), &mut self.chance);
        board
            .promise(scattered, &mut self.chance)
            .into_iter()
            .for_each(|(colour, cell)| board.set(cell, colour));
        for turn in 0..TURNS_A_GAME {
            if coming.is_empty() {
                coming = board.promise(colours(3, &mut self.chance), &mut self.chance);
            }
            let Some((_, step)) = board.choose(
                &coming,
                &self.weights,
                CANDIDATES,
                &Chance(self.chance.word()),
            ) else {
                return (turn, board.balls().count_ones());
            };
            let before = board;
            if !board.play(step, &coming, &mut self.chance) {
                coming.clear();
            }
            coming.retain(|&(_, cell)| board.cells[cell] == 0);
            let target = DISCOUNT * board.worth(&self.weights) - before.cost();
            let sketched = |feature| {
                if feature < SKETCHED {
                    self.weights.0[FEATURES + feature]
                } else {
                    [0.0; 2]
                }
            };
            let errors = [before.worth(&self.weights), before.sum(sketched)]
                .map(|worth| (target - worth).clamp(-12.0, 12.0));
            self.correct(&before, errors, rate);
        }
        (TURNS_A_GAME, board.balls().count_ones())
    }

    fn correct(&mut self, board: &Board<'_>, errors: [f32; 2], rate: f32) {
        let shares = [1.0 - board.crowding(), board.crowding()];
        board.features(|feature| {
            // A count is had once, where a pattern is had many times and by its neighbours too.
            let rate = if feature >= COUNTS_AT {
                5.0 * rate
            } else {
                rate
            };
            let sets = [(feature, errors[0]), (FEATURES + feature, errors[1])];
            for (index, error) in sets.into_iter().take(1 + usize::from(feature < SKETCHED)) {
                self.squares[index] += error * error;
                let step = rate * error / self.squares[index].sqrt();
                for (weight, share) in self.weights.0[index].iter_mut().zip(shares) {
                    *weight += step * share;
                }
            }
        });
    }

    /// The text of `weights/lines.txt`.
    pub fn text(&self) -> String {
        let stored = |weight: &f32| ((weight * STORED).round() as i32).to_string();
        let line =
            |weights: &[f32]| weights.iter().map(stored).collect::<Vec<_>>().join(" ") + "\n";
        self.weights
            .0
            .as_flattened()
            .chunks(2 * PATTERNS)
            .map(line)
            .collect()
    }
}
