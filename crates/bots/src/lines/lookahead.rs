//! Tries the best few moves against the same imagined balls, and drops the worse as it goes.

use tilefall_rules::{Pos, Tally, Tile, lines};

use super::board::{Ball, Board, MAX_COLOURS, Step};
use super::geometry::{Geometry, SIDE, STRIDE};
use super::worth::{DISCOUNT, LEARNED};
use crate::{Chance, Line, Move, Question, Search};

/// The moves whose boards get a first look.
const CANDIDATES: usize = 64;
/// The best of those, which are searched on.
const FINALISTS: usize = 10;
/// After this many samples, the worst finalist is dropped at every second one.
const SAMPLES_BEFORE_DROPPING: u64 = 4;
const FEWEST_FINALISTS: usize = 3;
const MAX_SAMPLES: u64 = 4096;
/// The replies that are judged in full in each sample.
const REPLIES: usize = 8;
/// Choosing candidates takes about as long as judging this many boards, each of which is a node.
const CHOOSING_NODES: u64 = 24;
/// A line's value is a whole number, this many times its worth.
const VALUE_SCALE: f32 = 100.0;

/// A first move, and what is known of it.
struct Trial {
    step: Step,
    /// The worth of the board after it, with no reply.
    first_look: f32,
    /// The worth of the board after the best reply, summed over the samples.
    sum: f32,
    samples: u32,
    /// The first reply that was found.
    reply: Option<Step>,
}

impl Trial {
    /// The first look counts as one sample, so that a few lucky ones do not decide.
    fn worth(&self) -> f32 {
        (self.first_look + self.sum) / (1 + self.samples) as f32
    }
}

/// How a move turns out in one imagined future.
struct Sample {
    worth: f32,
    reply: Option<Step>,
}

pub(crate) struct Lookahead {
    geometry: Geometry,
    balls: Vec<Ball>,
    /// The colours of the coming balls, where the rules show those.
    coming_colours: Vec<u8>,
    /// The coming balls, where the rules show their cells too.
    coming: Vec<Ball>,
    colours_in_play: usize,
    balls_per_turn: usize,
    only: Option<Step>,
    /// The best first. The finalists come before the rest.
    trials: Vec<Trial>,
    /// How many trials are still being sampled.
    finalists: usize,
    samples: u64,
}

fn cell_of(pos: Pos) -> usize {
    pos.y as usize * STRIDE + pos.x as usize
}

fn colour_of(tile: Tile) -> u8 {
    tile.letter() as u8 - b'0'
}

fn ball_at(pos: Pos, tile: Tile) -> Ball {
    Ball {
        colour: colour_of(tile),
        cell: cell_of(pos),
    }
}

fn to_move(step: Step) -> Move {
    let pos = |cell: usize| Pos::new((cell % STRIDE) as i32, (cell / STRIDE) as i32);
    Move::Ball(pos(step.from), pos(step.to))
}

impl Lookahead {
    /// Nothing, if the board is larger or has more colours than the learned weights know.
    pub(crate) fn new(question: &Question, lines: &lines::Rules) -> Option<Self> {
        let Question { rules, visible, .. } = question;
        if usize::from(rules.width().max(rules.height())) > SIDE {
            return None;
        }
        let filled = visible.board.filled();
        let balls: Vec<Ball> = filled.map(|(pos, tile)| ball_at(pos, tile)).collect();
        let coming_colours: Vec<u8> = visible.next.iter().copied().map(colour_of).collect();
        let has_too_many_colours = lines.colours() > MAX_COLOURS
            || balls.iter().any(|ball| ball.colour > MAX_COLOURS)
            || coming_colours.iter().any(|&colour| colour > MAX_COLOURS);
        if has_too_many_colours {
            return None;
        }
        let mut coming = Vec::new();
        if let Tally::Lines(tally) = &visible.tally {
            for (&pos, &tile) in tally.next_cells.iter().zip(&visible.next) {
                coming.push(ball_at(pos, tile));
            }
        }
        let only = match question.only {
            Some(Move::Ball(from, to)) => Some(Step {
                from: cell_of(from),
                to: cell_of(to),
            }),
            _ => None,
        };
        Some(Self {
            geometry: Geometry::new(rules.width().into(), rules.height().into()),
            balls,
            coming_colours,
            coming,
            colours_in_play: lines.colours().into(),
            balls_per_turn: lines.new_balls().into(),
            only,
            trials: Vec::new(),
            finalists: FINALISTS,
            samples: 0,
        })
    }

    /// A turn's balls on random cells, with random colours beyond the known ones.
    fn imagine(&self, board: &Board<'_>, known_colours: &[u8], chance: &mut Chance) -> Vec<Ball> {
        let colour = |index: usize| match known_colours.get(index) {
            Some(&colour) => colour,
            None => 1 + chance.below(self.colours_in_play) as u8,
        };
        let colours: Vec<u8> = (0..self.balls_per_turn).map(colour).collect();
        board.scatter(&colours, chance)
    }

    /// The candidates, the best first, by the worth of the board after each.
    fn first_look(&self, board: &Board<'_>) -> Vec<Trial> {
        let steps = match self.only {
            Some(only) => vec![only],
            None => board.candidates(&self.coming, &LEARNED, CANDIDATES),
        };
        let mut trials = Vec::new();
        for step in steps {
            let mut chance = Chance(0);
            let imagined = self.imagine(board, &self.coming_colours, &mut chance);
            let coming = if self.coming.is_empty() {
                &imagined
            } else {
                &self.coming
            };
            let mut after = *board;
            after.play(step, coming, &mut chance);
            trials.push(Trial {
                step,
                first_look: after.worth(&LEARNED),
                sum: 0.0,
                samples: 0,
                reply: None,
            });
        }
        trials.sort_by(|a, b| b.first_look.total_cmp(&a.first_look));
        trials
    }

    /// Tries a move in the future of this sample, which is the same for every move.
    fn sample(&self, mut board: Board<'_>, step: Step) -> Sample {
        let mut chance = Chance(self.samples);
        let is_all_shown = self.coming.len() == self.balls_per_turn;
        let coming = if is_all_shown {
            self.coming.clone()
        } else {
            self.imagine(&board, &self.coming_colours, &mut chance)
        };
        let has_cleared = board.play(step, &coming, &mut Chance(chance.word()));
        let coming_next = if has_cleared {
            coming
        } else {
            self.imagine(&board, &[], &mut chance)
        };
        match board.choose(&coming_next, &LEARNED, REPLIES, &chance) {
            Some(reply) => Sample {
                worth: DISCOUNT * reply.worth - board.cost(),
                reply: Some(reply.step),
            },
            None => Sample {
                worth: board.worth(&LEARNED),
                reply: None,
            },
        }
    }
}

impl Search for Lookahead {
    fn step(&mut self, nodes_left: u64) -> Option<u64> {
        let mut board = Board::new(&self.geometry);
        board.put_all(&self.balls);
        if self.trials.is_empty() {
            self.trials = self.first_look(&board);
            self.finalists = self.finalists.min(self.trials.len());
            return (self.finalists > 0).then_some(CHOOSING_NODES + CANDIDATES as u64);
        }
        let nodes = self.finalists as u64 * (CHOOSING_NODES + REPLIES as u64);
        if nodes > nodes_left || self.samples == MAX_SAMPLES {
            return None;
        }
        self.samples += 1;
        for index in 0..self.finalists {
            let sample = self.sample(board, self.trials[index].step);
            let trial = &mut self.trials[index];
            trial.sum += sample.worth;
            trial.samples += 1;
            trial.reply = trial.reply.or(sample.reply);
        }
        self.trials[..self.finalists].sort_by(|a, b| b.worth().total_cmp(&a.worth()));
        let drops_one = self.samples >= SAMPLES_BEFORE_DROPPING && self.samples.is_multiple_of(2);
        if drops_one && self.finalists > FEWEST_FINALISTS {
            self.finalists -= 1;
        }
        Some(nodes)
    }

    fn lines(&self) -> Vec<Line> {
        let line = |trial: &Trial| {
            let steps = std::iter::once(trial.step).chain(trial.reply);
            Line {
                moves: steps.map(to_move).collect(),
                value: (VALUE_SCALE * trial.worth()) as i32,
            }
        };
        self.trials.iter().map(line).collect()
    }
}
