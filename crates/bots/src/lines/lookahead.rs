//! Tries the best few moves against the same imagined balls, and drops the worse as it goes.

use tilefall_rules::{GameKind, Pos, Tally, Tile};

use super::board::{Board, Coming};
use super::geometry::{Geometry, STRIDE};
use super::moves::Step;
use super::worth::{DISCOUNT, LEARNED};
use crate::{Chance, Line, Move, Question, Search, Unsupported};

const CANDIDATES: usize = 64;
/// The moves that are searched on, and the replies that are judged in full after each.
const FINALISTS: usize = 10;
const REPLIES: usize = 8;
/// Choosing candidates takes about as long as judging this many boards.
const CHOOSING: u64 = 24;

struct Trial {
    step: Step,
    /// By the board after it alone.
    first: f32,
    /// Summed over the samples, by the board after the best reply.
    sum: f32,
    samples: u32,
    reply: Option<Step>,
}

impl Trial {
    /// The first look counts as one sample, so that a few lucky ones do not decide.
    fn worth(&self) -> f32 {
        (self.first + self.sum) / (1 + self.samples) as f32
    }
}

pub(crate) struct Lookahead {
    geometry: Geometry,
    balls: Vec<Coming>,
    /// The coming balls: their colours, and their cells where the rules show those.
    colours: Vec<u8>,
    coming: Vec<Coming>,
    /// The colours in play, and the balls that land in a turn.
    supply: (u8, u8),
    only: Option<Step>,
    /// The best first. Those that are still being sampled come before the rest.
    trials: Vec<Trial>,
    alive: usize,
    samples: u64,
}

fn cell(pos: Pos) -> usize {
    pos.y as usize * STRIDE + pos.x as usize
}

impl Lookahead {
    pub(crate) fn new(question: &Question) -> Result<Self, Unsupported> {
        let (rules, visible, game) = (&question.rules, &question.visible, GameKind::Lines);
        let fits = rules.width().max(rules.height()) <= 9;
        Unsupported::unless(fits, game, "a board of at most 9 by 9")?;
        let colour = |tile: Tile| tile.letter() as u8 - b'0';
        let balls: Vec<Coming> = visible
            .board
            .filled()
            .map(|(pos, tile)| (colour(tile), cell(pos)))
            .collect();
        let colours: Vec<u8> = visible.next.iter().copied().map(colour).collect();
        let (length, supply) = rules.lines().map_or((0, (0, 0)), |lines| {
            (lines.line_length(), (lines.colours(), lines.new_balls()))
        });
        let most = balls
            .iter()
            .map(|ball| ball.0)
            .chain(colours.clone())
            .fold(supply.0, u8::max);
        Unsupported::unless(
            length == 5 && most <= 7,
            game,
            "lines of five, and at most seven colours",
        )?;
        let cells = if let Tally::Lines(tally) = &visible.tally {
            &tally.next_cells[..]
        } else {
            &[]
        };
        Ok(Self {
            geometry: Geometry::new(rules.width().into(), rules.height().into()),
            coming: colours
                .iter()
                .copied()
                .zip(cells.iter().copied().map(cell))
                .collect(),
            only: if let Some(Move::Ball(from, to)) = question.only {
                Some((cell(from), cell(to)))
            } else {
                None
            },
            balls,
            colours,
            supply,
            trials: Vec::new(),
            alive: FINALISTS,
            samples: 0,
        })
    }

    fn imagine(&self, board: &Board<'_>, known: &[u8], chance: &mut Chance) -> Vec<Coming> {
        let colour = |n| {
            known
                .get(n)
                .copied()
                .unwrap_or_else(|| 1 + chance.below(self.supply.0.into()) as u8)
        };
        let colours: Vec<u8> = (0..self.supply.1.into()).map(colour).collect();
        board.promise(colours, chance)
    }

    /// The worth of a move in one imagined future, and the best reply there.
    fn sample(&self, mut board: Board<'_>, step: Step) -> (f32, Option<Step>) {
        let chance = &mut Chance(self.samples);
        let is_shown = self.coming.len() == usize::from(self.supply.1);
        let coming = if is_shown {
            self.coming.clone()
        } else {
            self.imagine(&board, &self.colours, chance)
        };
        let has_cleared = board.play(step, &coming, &mut Chance(chance.word()));
        let next = if has_cleared {
            coming
        } else {
            self.imagine(&board, &[], chance)
        };
        match board.choose(&next, &LEARNED, REPLIES, chance) {
            Some((worth, reply)) => (DISCOUNT * worth - board.cost(), Some(reply)),
            None => (board.worth(&LEARNED), None),
        }
    }
}

impl Search for Lookahead {
    fn step(&mut self, nodes_left: u64) -> Option<u64> {
        let mut board = Board::new(&self.geometry);
        self.balls
            .iter()
            .for_each(|&(colour, cell)| board.set(cell, colour));
        if self.trials.is_empty() {
            let steps = self.only.map_or_else(
                || board.candidates(&self.coming, &LEARNED, CANDIDATES),
                |only| vec![only],
            );
            let trial = |step| {
                let (mut after, chance) = (board, &mut Chance(0));
                let unseen = self.imagine(&board, &self.colours, chance);
                after.play(
                    step,
                    if self.coming.is_empty() {
                        &unseen
                    } else {
                        &self.coming
                    },
                    chance,
                );
                Trial {
                    step,
                    first: after.worth(&LEARNED),
                    sum: 0.0,
                    samples: 0,
                    reply: None,
                }
            };
            self.trials = steps.into_iter().map(trial).collect();
            self.trials.sort_by(|a, b| b.first.total_cmp(&a.first));
            self.alive = self.alive.min(self.trials.len());
            return (self.alive > 0).then_some(CHOOSING + CANDIDATES as u64);
        }
        let cost = self.alive as u64 * (CHOOSING + REPLIES as u64);
        if cost > nodes_left || self.samples == 4096 {
            return None;
        }
        self.samples += 1;
        for index in 0..self.alive {
            let (worth, reply) = self.sample(board, self.trials[index].step);
            let trial = &mut self.trials[index];
            (trial.sum, trial.samples) = (trial.sum + worth, trial.samples + 1);
            trial.reply = trial.reply.or(reply);
        }
        self.trials[..self.alive].sort_by(|a, b| b.worth().total_cmp(&a.worth()));
        if self.samples >= 4 && self.samples.is_multiple_of(2) && self.alive > 3 {
            self.alive -= 1;
        }
        Some(cost)
    }

    fn lines(&self) -> Vec<Line> {
        let pos = |cell: usize| Pos::new((cell % STRIDE) as i32, (cell / STRIDE) as i32);
        let line = |trial: &Trial| Line {
            moves: [trial.step]
                .into_iter()
                .chain(trial.reply)
                .map(|(from, to)| Move::Ball(pos(from), pos(to)))
                .collect(),
            value: (100.0 * trial.worth()) as i32,
        };
        self.trials.iter().map(line).collect()
    }
}
