//! The search for a board that is too large or too empty for the learned weights. It values a board
//! by its windows alone, and looks one move further to see which moves lead to a line.

use tilefall_rules::{Grid, Pos, Tile};

use super::geometry::LINE_LENGTH;
use crate::{Line, Move, Question, Search};

/// What a ball off the board is worth. On this scale the coach's margin is about three balls.
const BALL: i32 = 45;
/// A window's worth, by how many balls of its commonest colour it has. A whole line goes at once.
const BY_ALIKE: [i32; LINE_LENGTH] = [0, 0, 4, 20, 70];
/// Each ball of another colour in a window leaves a third of that.
const BLOCKER_DIVISOR: i32 = 3;
/// The reply's gain counts for so many percent, as new balls may spoil it.
const REPLY_PERCENT: i32 = 70;
/// The first moves that are kept.
const CANDIDATES: usize = 16;
/// Of the balls of one colour that can enter a region, only so many are tried.
const MOVERS: usize = 3;
/// Finding the moves of one board takes about as long as so many nodes on a small board.
const NODES_PER_BOARD: u64 = 250;

/// Colours are numbered from 1, and 0 is a free cell.
const COLOURS: usize = 10;
const FREE: usize = 0;

fn colour_of(tile: Tile) -> usize {
    tile.letter()
        .to_digit(10)
        .map_or(FREE, |digit| digit as usize)
}

/// The runs of five cells on a board. Cells are numbered row by row.
struct Windows {
    width: usize,
    cells: Vec<[usize; LINE_LENGTH]>,
    /// For each cell, the windows that it is in.
    through: Vec<Vec<usize>>,
    /// For each cell, those next to it.
    neighbours: Vec<Vec<usize>>,
}

impl Windows {
    fn of(grid: &Grid<Tile>) -> Self {
        let width = grid.width() as usize;
        let area = width * grid.height() as usize;
        let cell_at = |pos: Pos| {
            let is_inside =
                (0..grid.width()).contains(&pos.x) && (0..grid.height()).contains(&pos.y);
            is_inside.then(|| pos.y as usize * width + pos.x as usize)
        };
        let mut windows = Self {
            width,
            cells: Vec::new(),
            through: vec![Vec::new(); area],
            neighbours: Vec::new(),
        };
        for cell in 0..area {
            let first = windows.pos(cell);
            let around =
                [Pos::LEFT, Pos::RIGHT, Pos::UP, Pos::DOWN].map(|step| cell_at(first + step));
            windows
                .neighbours
                .push(around.into_iter().flatten().collect());
            for step in [Pos::RIGHT, Pos::UP, Pos::new(1, 1), Pos::new(1, -1)] {
                let run = (0..LINE_LENGTH as i32).filter_map(|index| cell_at(first + step * index));
                if let Ok(run) = <[usize; LINE_LENGTH]>::try_from(Vec::from_iter(run)) {
                    for cell in run {
                        windows.through[cell].push(windows.cells.len());
                    }
                    windows.cells.push(run);
                }
            }
        }
        windows
    }

    fn pos(&self, cell: usize) -> Pos {
        Pos::new((cell % self.width) as i32, (cell / self.width) as i32)
    }

    fn cell(&self, pos: Pos) -> usize {
        pos.y as usize * self.width + pos.x as usize
    }
}

/// How many cells of a window have each colour, or none.
#[derive(Clone, Copy)]
struct Census([u8; COLOURS]);

impl Census {
    fn alike(self) -> usize {
        self.0[1..].iter().copied().max().unwrap_or(0).into()
    }

    /// A whole line is worth `line`.
    fn worth(self, line: i32) -> i32 {
        let alike = self.alike();
        let blockers = LINE_LENGTH - alike - usize::from(self.0[FREE]);
        match BY_ALIKE.get(alike) {
            Some(worth) => worth / BLOCKER_DIVISOR.pow(blockers as u32),
            None => line,
        }
    }

    fn changed(mut self, from: usize, to: usize) -> Self {
        self.0[from] -= 1;
        self.0[to] += 1;
        self
    }
}

/// A ball's move, and what it gains.
#[derive(Clone, Copy)]
struct Trial {
    from: usize,
    to: usize,
    gain: i32,
}

#[derive(Clone)]
struct Board {
    colours: Vec<usize>,
    censuses: Vec<Census>,
}

pub(crate) struct WindowSearch {
    windows: Windows,
    board: Board,
    /// What a line gains besides its own balls: no new ones land.
    respite: i32,
    only: Option<Move>,
    /// The first moves, by their own gain.
    trials: Vec<Trial>,
    /// The best reply to each of the first so many, where there is any.
    replies: Vec<Option<Trial>>,
}

impl WindowSearch {
    pub(crate) fn new(question: &Question, new_balls: u8) -> Self {
        let grid = &question.visible.board;
        let windows = Windows::of(grid);
        let mut empty = Census([0; COLOURS]);
        empty.0[FREE] = LINE_LENGTH as u8;
        let mut board = Board {
            colours: vec![FREE; windows.through.len()],
            censuses: vec![empty; windows.cells.len()],
        };
        for (pos, tile) in grid.filled() {
            board.set(&windows, windows.cell(pos), colour_of(tile));
        }
        Self {
            windows,
            board,
            respite: BALL * i32::from(new_balls),
            only: question.only.clone(),
            trials: Vec::new(),
            replies: Vec::new(),
        }
    }

    /// Makes a move and clears its lines, and returns what that gains.
    fn play(&self, board: &mut Board, from: usize, to: usize) -> i32 {
        let windows = &self.windows;
        let colour = board.colours[from];
        let mut gain = board.set(windows, from, FREE) + board.set(windows, to, colour);
        let is_line = |&&window: &&usize| board.censuses[window].alike() == LINE_LENGTH;
        let lines = windows.through[to].iter().filter(is_line);
        let mut cleared: Vec<usize> = lines.flat_map(|&window| windows.cells[window]).collect();
        cleared.sort_unstable();
        cleared.dedup();
        if !cleared.is_empty() {
            gain += self.respite;
        }
        for cell in cleared {
            gain += BALL + board.set(windows, cell, FREE);
        }
        gain
    }

    /// The most promising moves on a board, the best first.
    fn candidates(&self, board: &Board) -> Vec<Trial> {
        let windows = &self.windows;
        let line = self.respite + BALL * LINE_LENGTH as i32;
        let mut estimates = Vec::new();
        for region in board.regions(windows) {
            let mut by_colour: [Vec<Trial>; COLOURS] = Default::default();
            for from in region.shore {
                let gain = board.gain(windows, from, FREE, line);
                by_colour[board.colours[from]].push(Trial {
                    from,
                    to: from,
                    gain,
                });
            }
            for (colour, mut movers) in by_colour.into_iter().enumerate() {
                if movers.is_empty() {
                    continue;
                }
                movers.sort_by_key(|mover| -mover.gain);
                for &to in &region.cells {
                    let landing = board.gain(windows, to, colour, line);
                    for mover in movers.iter().take(MOVERS) {
                        let gain = mover.gain + landing;
                        estimates.push(Trial { to, gain, ..*mover });
                    }
                }
            }
        }
        // An estimate is wrong where the ball leaves a window that it lands in, so more are tried
        // than are kept.
        estimates.sort_by_key(|trial| -trial.gain);
        estimates.truncate(4 * CANDIDATES);
        for trial in &mut estimates {
            trial.gain = self.play(&mut board.clone(), trial.from, trial.to);
        }
        estimates.sort_by_key(|trial| -trial.gain);
        estimates.truncate(CANDIDATES);
        estimates
    }

    fn first_moves(&self) -> Vec<Trial> {
        let Some(Move::Ball(from, to)) = self.only else {
            return self.candidates(&self.board);
        };
        let from = self.windows.cell(from);
        let to = self.windows.cell(to);
        let gain = self.play(&mut self.board.clone(), from, to);
        vec![Trial { from, to, gain }]
    }

    fn to_move(&self, trial: Trial) -> Move {
        Move::Ball(self.windows.pos(trial.from), self.windows.pos(trial.to))
    }
}

/// Free cells that a ball can travel within, and the balls that can enter them.
#[derive(Default)]
struct Region {
    cells: Vec<usize>,
    shore: Vec<usize>,
}

impl Board {
    /// What the windows would gain if a cell had another colour, or none. A line is worth `line`.
    fn gain(&self, windows: &Windows, cell: usize, colour: usize, line: i32) -> i32 {
        let gain = |&window: &usize| {
            let census = self.censuses[window];
            census.changed(self.colours[cell], colour).worth(line) - census.worth(line)
        };
        windows.through[cell].iter().map(gain).sum()
    }

    /// Returns what the windows have gained.
    fn set(&mut self, windows: &Windows, cell: usize, colour: usize) -> i32 {
        let gain = self.gain(windows, cell, colour, 0);
        let old = std::mem::replace(&mut self.colours[cell], colour);
        for &window in &windows.through[cell] {
            self.censuses[window] = self.censuses[window].changed(old, colour);
        }
        gain
    }

    fn regions(&self, windows: &Windows) -> Vec<Region> {
        let mut regions = Vec::new();
        // For each cell, the last region whose flood fill has come to it.
        let mut met_by = vec![None; self.colours.len()];
        for first in 0..self.colours.len() {
            if self.colours[first] != FREE || met_by[first].is_some() {
                continue;
            }
            let mut region = Region::default();
            let mut open = vec![first];
            while let Some(cell) = open.pop() {
                if met_by[cell].replace(first) == Some(first) {
                    continue;
                }
                if self.colours[cell] == FREE {
                    region.cells.push(cell);
                    open.extend(&windows.neighbours[cell]);
                } else {
                    region.shore.push(cell);
                }
            }
            regions.push(region);
        }
        regions
    }
}

impl Search for WindowSearch {
    fn step(&mut self, nodes_left: u64) -> Option<u64> {
        if self.trials.is_empty() {
            self.trials = self.first_moves();
            return (!self.trials.is_empty()).then_some(NODES_PER_BOARD);
        }
        let trial = *self.trials.get(self.replies.len())?;
        if nodes_left < NODES_PER_BOARD {
            return None;
        }
        let mut after = self.board.clone();
        self.play(&mut after, trial.from, trial.to);
        self.replies.push(self.candidates(&after).first().copied());
        Some(NODES_PER_BOARD)
    }

    fn lines(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        for (index, &trial) in self.trials.iter().enumerate() {
            let reply = self.replies.get(index).copied().flatten();
            let reply_gain = reply.map_or(0, |reply| reply.gain.max(0));
            let moves = std::iter::once(trial).chain(reply);
            lines.push(Line {
                moves: moves.map(|trial| self.to_move(trial)).collect(),
                value: trial.gain + reply_gain * REPLY_PERCENT / 100,
            });
        }
        lines.sort_by_key(|line| -line.value);
        lines
    }
}
