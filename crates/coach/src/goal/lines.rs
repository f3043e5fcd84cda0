//! The goals of Lines. A position is given up once no line can be made with the moves that are left.

use tilefall_bots::Move;
use tilefall_rules::lines::{Goal, Measure};
use tilefall_rules::{Pos, Tally};

use crate::memo::Key;
use crate::playing::Situation;
use crate::search::{Child, Model, Next, OnSolution, Search};
use crate::{Effort, SolveError};

/// A cell holds a ball's colour, from 1 to 9, or one of these.
const EMPTY: u8 = 0;
const WALL: u8 = 10;

struct LinesModel {
    goal: Goal,
    line_length: usize,
    /// The cells of a row, with the wall that ends it. A row of wall lies above and below.
    stride: usize,
    /// Every run of cells in which a line could lie.
    windows: Vec<Vec<usize>>,
}

#[derive(Clone)]
struct State {
    cells: Box<[u8]>,
    cleared: u32,
    moves_left: u32,
}

#[derive(Clone, Copy)]
struct Step {
    from: usize,
    to: usize,
}

/// A window that balls of one colour could fill in time.
struct Prospect<'a> {
    window: &'a [usize],
    colour: u8,
    /// The least moves that it takes: one to bring each ball that is lacking, and one more to take
    /// away each ball that is in the way.
    moves: u32,
}

pub(super) fn search(
    situation: &Situation,
    effort: &mut Effort<'_>,
    on_solution: &mut OnSolution<'_>,
) -> Option<Result<(), SolveError>> {
    let rules = situation.game.replay().setup().rules().lines()?;
    let visible = &situation.visible;
    let Tally::Lines(tally) = &visible.tally else {
        return None;
    };
    let mut puzzle = LinesModel {
        goal: rules.goal()?,
        line_length: rules.line_length().into(),
        stride: visible.board.width() as usize + 1,
        windows: Vec::new(),
    };
    let rows = visible.board.height() as usize + 2;
    let mut cells = vec![WALL; rows * puzzle.stride + 1];
    for pos in visible.board.places() {
        let ball = visible.board.at(pos);
        cells[puzzle.index(pos)] = ball.map_or(EMPTY, |ball| ball.letter() as u8 - b'0');
    }
    puzzle.windows = puzzle.windows_in(&cells);
    let start = State {
        cells: cells.into(),
        cleared: tally.cleared,
        moves_left: puzzle.goal.moves - visible.progress.moves,
    };
    Some(Search::new(puzzle).run(&start, effort, on_solution))
}

impl LinesModel {
    fn index(&self, pos: Pos) -> usize {
        (pos.y as usize + 1) * self.stride + pos.x as usize + 1
    }

    fn pos(&self, index: usize) -> Pos {
        Pos::new(
            (index % self.stride) as i32 - 1,
            (index / self.stride) as i32 - 1,
        )
    }

    fn directions(&self) -> [usize; 4] {
        [1, self.stride - 1, self.stride, self.stride + 1]
    }

    fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell - 1, cell + 1, cell - self.stride, cell + self.stride]
    }

    fn windows_in(&self, cells: &[u8]) -> Vec<Vec<usize>> {
        let mut windows = Vec::new();
        let is_on_board = |&cell: &usize| cells.get(cell).is_some_and(|&ball| ball != WALL);
        for first in 0..cells.len() {
            for direction in self.directions() {
                let window: Vec<usize> = (first..)
                    .step_by(direction)
                    .take(self.line_length)
                    .collect();
                if window.iter().all(is_on_board) {
                    windows.push(window);
                }
            }
        }
        windows
    }

    fn prospects(&self, state: &State) -> Vec<Prospect<'_>> {
        let mut prospects = Vec::new();
        for window in &self.windows {
            let mut counts = [0_u32; WALL as usize];
            for &cell in window {
                counts[usize::from(state.cells[cell])] += 1;
            }
            let lacking_any_colour = counts[usize::from(EMPTY)];
            if lacking_any_colour > state.moves_left {
                continue;
            }
            for colour in 1..WALL {
                let in_the_way =
                    window.len() as u32 - lacking_any_colour - counts[usize::from(colour)];
                // A row that is whole already clears only when a ball is moved into it.
                let moves = (lacking_any_colour + 2 * in_the_way).max(1);
                if moves <= state.moves_left {
                    prospects.push(Prospect {
                        window,
                        colour,
                        moves,
                    });
                }
            }
        }
        prospects
    }

    /// For each empty cell, a number from 1 that it shares with those that a ball can go on to.
    fn regions(&self, cells: &[u8]) -> Vec<usize> {
        let mut regions = vec![0; cells.len()];
        let mut edge = Vec::new();
        for first in 0..cells.len() {
            edge.push(first);
            while let Some(cell) = edge.pop() {
                if cells[cell] == EMPTY && regions[cell] == 0 {
                    regions[cell] = first;
                    edge.extend(self.neighbours(cell));
                }
            }
        }
        regions
    }

    /// Takes away every line through a cell, and returns how many balls that was.
    fn clear_through(&self, cells: &mut [u8], centre: usize) -> u32 {
        let colour = cells[centre];
        let mut cleared = 0;
        for direction in self.directions() {
            let mut first = centre;
            while cells[first - direction] == colour {
                first -= direction;
            }
            let run = (first..).step_by(direction);
            let length = run
                .clone()
                .take_while(|&cell| cells[cell] == colour)
                .count();
            if length >= self.line_length {
                for cell in run.take(length).filter(|&cell| cell != centre) {
                    cells[cell] = EMPTY;
                    cleared += 1;
                }
            }
        }
        if cleared > 0 {
            cells[centre] = EMPTY;
            cleared += 1;
        }
        cleared
    }

    fn child(&self, state: &State, step: Step) -> Option<Child<Self>> {
        let mut next = state.clone();
        next.cells.swap(step.from, step.to);
        let at_once = self.clear_through(&mut next.cells, step.to);
        next.cleared += at_once;
        next.moves_left -= 1;
        let reached = match self.goal.measure {
            Measure::BallsAtOnce => at_once,
            _ => next.cleared,
        };
        if reached >= self.goal.count {
            return Some(Child {
                step,
                next: Next::Won,
            });
        }
        (next.moves_left > 0).then_some(Child {
            step,
            next: Next::State(next),
        })
    }
}

impl Prospect<'_> {
    /// Whether it can still be filled in the moves that are left after this one.
    fn allows(&self, step: Step, ball: u8, moves_left: u32) -> bool {
        let helps = if ball == self.colour {
            self.window.contains(&step.to)
        } else {
            self.window.contains(&step.from)
        };
        helps || self.moves < moves_left
    }
}

impl Model for LinesModel {
    type State = State;
    type Step = Step;

    const COST: u64 = 3;

    fn expand(&mut self, state: &State, children: &mut Vec<Child<Self>>) {
        let prospects = self.prospects(state);
        if prospects.is_empty() {
            return;
        }
        let regions = self.regions(&state.cells);
        let empty_cells: Vec<usize> = (0..regions.len())
            .filter(|&cell| regions[cell] != 0)
            .collect();
        for (from, &ball) in state.cells.iter().enumerate() {
            let is_useful = |prospect: &Prospect<'_>| {
                prospect.moves < state.moves_left
                    || prospect.colour == ball
                    || prospect.window.contains(&from)
            };
            if ball == EMPTY || ball == WALL || !prospects.iter().any(is_useful) {
                continue;
            }
            let exits = self.neighbours(from).map(|cell| regions[cell]);
            for &to in empty_cells
                .iter()
                .filter(|&&to| exits.contains(&regions[to]))
            {
                let step = Step { from, to };
                if prospects
                    .iter()
                    .any(|prospect| prospect.allows(step, ball, state.moves_left))
                {
                    children.extend(self.child(state, step));
                }
            }
        }
    }

    fn key(&self, state: &State) -> Option<Key> {
        let pack = |cells: &[u8]| {
            cells
                .iter()
                .fold(0, |word, &ball| word << 4 | u64::from(ball))
        };
        let counts = [state.cleared.into(), state.moves_left.into()];
        Some(Key::of(state.cells.chunks(16).map(pack).chain(counts)))
    }

    fn move_of(&self, step: &Step) -> Move {
        Move::Ball(self.pos(step.from), self.pos(step.to))
    }
}
