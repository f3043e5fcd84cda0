//! Lines: move a ball a turn, and line up five of a colour before the board fills.

mod goal;
mod path;
mod rules;
mod supply;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::goal::{Goal, Measure};
pub use self::path::Routes;
pub use self::rules::Rules;
use self::supply::Supply;
use crate::{
    Event, Game, Grid, Input, Millis, Pop, Pos, Progress, Refusal, Setup, Sink, Status, Tile,
    Visible, limits,
};

/// The four ways in which a line can run.
const DIRECTIONS: [Pos; 4] = [Pos::RIGHT, Pos::UP, Pos::new(1, 1), Pos::new(1, -1)];

/// Rules with one colour can clear whatever lands. Filling a board gives up after this many tries.
const TRIES: u32 = 2000;

/// What Lines counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Balls that have vanished.
    pub cleared: u32,
    /// The cell of each previewed ball, where the rules show them.
    pub next_cells: Vec<Pos>,
}

/// A legal move.
struct Journey {
    ball: Tile,
    /// The cells on its way, both ends included.
    path: Vec<Pos>,
}

#[derive(Clone, Debug)]
pub(crate) struct Lines {
    rules: Arc<Rules>,
    board: Grid<Tile>,
    progress: Progress,
    cleared: u32,
    supply: Supply,
}

impl Lines {
    pub(crate) fn new(rules: Arc<Rules>, setup: &Setup) -> Self {
        let mut lines = Self {
            rules,
            board: setup.board(),
            progress: Progress::default(),
            cleared: 0,
            supply: Supply::new(setup),
        };
        if setup.opening.board.is_none() {
            lines.scatter_start_balls();
        }
        if lines.rules.goal.is_none() {
            lines.supply.prepare(&lines.rules, &lines.board);
            lines.finish_turn(&mut |_, _| {});
        }
        lines
    }

    /// Starting balls that line up vanish and are made up for.
    fn scatter_start_balls(&mut self) {
        let mut balls = 0;
        for _ in 0..TRIES {
            if balls >= usize::from(self.rules.start_balls) {
                break;
            }
            let Some(pos) = self.supply.free_cell(&self.board) else {
                break;
            };
            self.board.put(pos, Some(self.supply.colour(&self.rules)));
            balls += 1;
            if let Some(pop) = self.take_lines(pos) {
                balls -= pop.cells.len();
            }
        }
    }

    fn journey(&self, from: Pos, to: Pos) -> Result<Journey, Refusal> {
        if self.progress.is_over() {
            return Err(Refusal::GameOver);
        }
        let at_start = self.board.get(from).map_err(|_| Refusal::OffBoard)?;
        let at_goal = self.board.get(to).map_err(|_| Refusal::OffBoard)?;
        let ball = at_start.ok_or(Refusal::NoBall)?;
        if at_goal.is_some() {
            return Err(Refusal::Taken);
        }
        let path = path::shortest(from, to, &self.board).ok_or(Refusal::NoPath)?;
        Ok(Journey { ball, path })
    }

    /// Removes every line through a cell.
    fn take_lines(&mut self, centre: Pos) -> Option<Pop> {
        let colour = self.board.at(centre)?;
        let mut pop = Pop {
            cells: Vec::new(),
            groups: Vec::new(),
            chain: 1,
            points: 0,
        };
        for direction in DIRECTIONS {
            let arm = |sign: i32| {
                let cells = (1..).map(move |steps| centre + direction * (sign * steps));
                cells.take_while(|&pos| self.board.at(pos) == Some(colour))
            };
            let length = 1 + arm(1).chain(arm(-1)).count() as u32;
            if length >= self.rules.line_length.into() {
                pop.groups.push((colour, length));
                pop.cells
                    .extend(arm(1).chain(arm(-1)).map(|pos| (pos, colour)));
            }
        }
        if pop.groups.is_empty() {
            return None;
        }
        pop.cells.push((centre, colour));
        for &(pos, _) in &pop.cells {
            self.board.put(pos, None);
        }
        let mut scored_balls = pop.cells.len();
        if self.rules.count_crossings_twice {
            scored_balls += pop.groups.len() - 1;
        }
        pop.points = self.rules.points(scored_balls as u32);
        Some(pop)
    }

    /// Clears the lines through a cell, and returns whether there were any.
    fn clear_through(&mut self, pos: Pos, scores: bool, events: &mut Sink<'_>) -> bool {
        let Some(mut pop) = self.take_lines(pos) else {
            return false;
        };
        if !scores {
            pop.points = 0;
        }
        self.progress.earn(pop.points);
        self.cleared += pop.cells.len() as u32;
        events(self.progress.time, Event::Popped(pop));
        true
    }

    fn spawn(&mut self, events: &mut Sink<'_>) {
        let mut coming = std::mem::take(&mut self.supply.coming);
        // A ball whose cell was taken goes last, so that it cannot take another's.
        coming.sort_by_key(|ball| !ball.cell.is_some_and(|cell| self.board.is_free(cell)));
        let mut unchecked = Vec::new();
        for ball in coming.drain(..) {
            let shown_cell = ball.cell.filter(|&cell| self.board.is_free(cell));
            let Some(pos) = shown_cell.or_else(|| self.supply.free_cell(&self.board)) else {
                break;
            };
            self.board.put(pos, Some(ball.colour));
            events(self.progress.time, Event::Appeared((pos, ball.colour)));
            if self.rules.check_each_ball {
                self.clear_through(pos, self.rules.new_lines_score, events);
            } else {
                unchecked.push(pos);
            }
        }
        for pos in unchecked {
            self.clear_through(pos, self.rules.new_lines_score, events);
        }
        // The emptied list goes back, so that no turn has to allocate another.
        self.supply.coming = coming;
        self.supply.prepare(&self.rules, &self.board);
    }

    /// Ends a turn of a puzzle, whose move has cleared so many balls.
    fn finish_puzzle_turn(&mut self, goal: Goal, cleared: u32, events: &mut Sink<'_>) {
        match goal.status(self.progress.moves, cleared, self.cleared) {
            Status::Playing if self.board.is_empty() => self.progress.end(Status::Lost, events),
            Status::Playing => events(self.progress.time, Event::Ready(self.progress.moves)),
            status => self.progress.end(status, events),
        }
    }

    fn finish_turn(&mut self, events: &mut Sink<'_>) {
        for _ in 0..TRIES {
            if !self.board.is_empty() {
                break;
            }
            self.spawn(events);
        }
        let goal = self.rules.goal_score;
        let has_reached_goal = goal.is_some_and(|goal| self.progress.score >= goal.into());
        if has_reached_goal || self.board.is_empty() {
            self.progress.end(Status::Won, events);
        } else if self.board.free_count() == 0 {
            self.progress.end(Status::Lost, events);
        } else {
            events(self.progress.time, Event::Ready(self.progress.moves));
        }
    }
}

impl Game for Lines {
    fn advance(&mut self, to: Millis, _: &mut Sink<'_>) {
        if !self.progress.is_over() {
            self.progress.time = to.min(limits::GAME_TIME).max(self.progress.time);
        }
    }

    fn input(&mut self, input: Input, events: &mut Sink<'_>) -> Result<(), Refusal> {
        if input == Input::Resign {
            self.progress.end(Status::Lost, events);
            return Ok(());
        }
        let Input::Move(from, to) = input else {
            return Err(Refusal::WrongGame);
        };
        let from = from.pos();
        let to = to.pos();
        let journey = self.journey(from, to);
        if let Err(Refusal::NoPath) = journey {
            events(self.progress.time, Event::Refused(to));
        }
        let Journey { ball, path } = journey?;
        self.board.put(from, None);
        self.board.put(to, Some(ball));
        self.progress.moves += 1;
        events(self.progress.time, Event::Moved(path, ball));
        let cleared_before = self.cleared;
        let has_cleared = self.clear_through(to, true, events);
        if let Some(goal) = self.rules.goal {
            self.finish_puzzle_turn(goal, self.cleared - cleared_before, events);
            return Ok(());
        }
        if !has_cleared {
            self.spawn(events);
        }
        self.finish_turn(events);
        Ok(())
    }

    fn next_change(&self) -> Option<Millis> {
        None
    }

    fn visible(&self) -> Visible {
        let shown = || self.supply.coming.iter().take(self.rules.previews.into());
        let next_cells = shown().filter_map(|ball| ball.cell).collect();
        Visible {
            progress: self.progress,
            board: self.board.clone(),
            falling: None,
            next: shown().map(|ball| ball.colour).collect(),
            hold: None,
            bag: Vec::new(),
            packets: Vec::new(),
            tally: crate::Tally::Lines(Tally {
                cleared: self.cleared,
                next_cells,
            }),
        }
    }

    fn progress(&self) -> Progress {
        self.progress
    }
}
