//! Learns the weights by self-play on the `98` board. This is temporal-difference learning: each
//! board's worth is corrected towards that of the best board one turn later.

use super::board::{Board, FREE, MAX_COLOURS};
use super::geometry::{Geometry, SIDE};
use super::patterns::PATTERNS;
use super::worth::{
    COUNTS_AT, DISCOUNT, FEATURES, LEARNED, SKETCH_FEATURES, STORED_SCALE, Weights,
};
use crate::Chance;

/// Good play seldom meets a crowded board, so games are short and start from scattered balls.
const TURNS_PER_GAME: u32 = 120;
/// A game starts with the balls of one turn, and fewer than this many more.
const EXTRA_STARTING_BALLS: usize = 50;
const BALLS_PER_TURN: usize = 3;
const CANDIDATES: usize = 20;
/// A larger error than this counts as this large, so that one death does not upset the weights.
const GREATEST_ERROR: f32 = 12.0;
/// A count learns this much faster. A board has it once, but has a pattern many times.
const COUNT_RATE_FACTOR: f32 = 5.0;
/// The squared errors that each weight starts with. Learned weights start with smaller steps.
const FRESH_SQUARES: f32 = 10.0;
const RESUMED_SQUARES: f32 = 1000.0;

/// The weights, as far as they have been learned.
pub struct Learner {
    weights: Weights,
    /// Each feature's squared errors so far. As in AdaGrad, the more it has, the smaller its steps.
    squares: Vec<f32>,
    chance: Chance,
}

impl Learner {
    /// Starts from nothing or, if it `resumes`, from the built-in weights.
    pub fn new(seed: u64, resumes: bool) -> Self {
        let weights = if resumes {
            LEARNED.clone()
        } else {
            Weights::zero()
        };
        let squares = if resumes {
            RESUMED_SQUARES
        } else {
            FRESH_SQUARES
        };
        Self {
            squares: vec![squares; weights.0.len()],
            weights,
            chance: Chance(seed),
        }
    }

    /// Plays one game, learning at a rate. Returns its turns and the balls that it ended with.
    pub fn play(&mut self, rate: f32) -> (u32, u32) {
        let geometry = Geometry::new(SIDE, SIDE);
        let mut board = Board::new(&geometry);
        let starting_balls = BALLS_PER_TURN + self.chance.below(EXTRA_STARTING_BALLS);
        let colours = self.random_colours(starting_balls);
        let scattered = board.scatter(&colours, &mut self.chance);
        board.put_all(&scattered);

        let mut coming = Vec::new();
        for turn in 0..TURNS_PER_GAME {
            if coming.is_empty() {
                let colours = self.random_colours(BALLS_PER_TURN);
                coming = board.scatter(&colours, &mut self.chance);
            }
            let luck = Chance(self.chance.word());
            let Some(choice) = board.choose(&coming, &self.weights, CANDIDATES, &luck) else {
                return (turn, board.balls().count_ones());
            };
            let before = board;
            let has_cleared = board.play(choice.step, &coming, &mut self.chance);
            if has_cleared {
                coming.retain(|ball| board.cells[ball.cell] == FREE);
            } else {
                coming.clear();
            }
            let target = DISCOUNT * board.worth(&self.weights) - before.cost();
            self.correct(&before, target, rate);
        }
        (TURNS_PER_GAME, board.balls().count_ones())
    }

    fn random_colours(&mut self, count: usize) -> Vec<u8> {
        let random_colour = |_| 1 + self.chance.below(MAX_COLOURS.into()) as u8;
        (0..count).map(random_colour).collect()
    }

    /// Moves a board's whole worth, and the worth of its sketch, towards a target.
    fn correct(&mut self, board: &Board<'_>, target: f32, rate: f32) {
        let sketch_weight = |feature| {
            if feature < SKETCH_FEATURES {
                self.weights.0[FEATURES + feature]
            } else {
                [0.0; 2]
            }
        };
        let error_of = |worth: f32| (target - worth).clamp(-GREATEST_ERROR, GREATEST_ERROR);
        let error = error_of(board.worth(&self.weights));
        let sketch_error = error_of(board.worth_by(sketch_weight));
        let crowding = board.crowding();
        board.features(|feature| {
            let rate = if feature >= COUNTS_AT {
                COUNT_RATE_FACTOR * rate
            } else {
                rate
            };
            self.correct_weight(feature, error, rate, crowding);
            if feature < SKETCH_FEATURES {
                self.correct_weight(FEATURES + feature, sketch_error, rate, crowding);
            }
        });
    }

    fn correct_weight(&mut self, index: usize, error: f32, rate: f32, crowding: f32) {
        self.squares[index] += error * error;
        let step = rate * error / self.squares[index].sqrt();
        let [open, crowded] = &mut self.weights.0[index];
        *open += step * (1.0 - crowding);
        *crowded += step * crowding;
    }

    /// The text of `weights/lines.txt`.
    pub fn text(&self) -> String {
        let stored = |weight: &f32| ((weight * STORED_SCALE).round() as i32).to_string();
        let mut text = String::new();
        for line in self.weights.0.chunks(PATTERNS) {
            let numbers: Vec<String> = line.as_flattened().iter().map(stored).collect();
            text += &numbers.join(" ");
            text.push('\n');
        }
        text
    }
}
