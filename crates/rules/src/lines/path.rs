//! Where a ball can go.

use crate::{Grid, Pos, Tile};

/// The shortest ways from one cell to every free cell that steps up, down, left and right reach.
///
/// ```
/// use tilefall_rules::lines::Routes;
/// use tilefall_rules::{Grid, Pos};
///
/// let routes = Routes::from(Pos::new(0, 0), &Grid::new(9, 9));
/// assert_eq!(routes.to(Pos::new(2, 1)).map(|path| path.len()), Some(4));
/// ```
#[derive(Clone, Debug)]
pub struct Routes {
    /// The board inside a border of walls, so that a step needs no bounds of its own. A cell is
    /// `WALL`, `OPEN`, or the index in [`Pos::STEPS`] of the step that reached it.
    cells: Vec<u8>,
    stride: i32,
}

/// A shortest path, both ends included. Most moves need no search: heading for the goal gets there.
pub(super) fn shortest(from: Pos, to: Pos, board: &Grid<Tile>) -> Option<Vec<Pos>> {
    let closer = |&pos: &Pos| {
        let steps = [
            Pos::new((to.x - pos.x).signum(), 0),
            Pos::new(0, (to.y - pos.y).signum()),
        ];
        steps
            .into_iter()
            .map(|step| pos + step)
            .find(|&next| next != pos && board.is_free(next))
    };
    let mut direct = Vec::with_capacity((board.width() + board.height()) as usize);
    direct.extend(std::iter::successors(Some(from), closer));
    if direct.last() == Some(&to) {
        Some(direct)
    } else {
        Routes::search(from, Some(to), board).to(to)
    }
}

/// A cell that no path may enter. The values below it are the indices of [`Pos::STEPS`].
const WALL: u8 = 4;
/// A free cell that the search has not reached.
const OPEN: u8 = 5;

impl Routes {
    /// Searches the whole board from a cell.
    pub fn from(start: Pos, board: &Grid<Tile>) -> Self {
        Self::search(start, None, board)
    }

    /// The board inside its border, before any search.
    fn unsearched(board: &Grid<Tile>) -> Self {
        let stride = board.width() + 2;
        let mut cells = vec![WALL; (stride * (board.height() + 2)) as usize];
        let inner_rows = cells.chunks_mut(stride as usize).skip(1);
        for (balls, row) in board.rows().zip(inner_rows) {
            for (ball, cell) in balls.iter().zip(&mut row[1..]) {
                *cell = if ball.is_none() { OPEN } else { WALL };
            }
        }
        Self { cells, stride }
    }

    /// Searches breadth first, and stops at `goal` if there is one.
    fn search(start: Pos, goal: Option<Pos>, board: &Grid<Tile>) -> Self {
        let mut routes = Self::unsearched(board);
        if board.get(start).is_err() {
            return routes;
        }
        let Some(start) = routes.index(start) else {
            return routes;
        };
        let goal = goal.and_then(|goal| routes.index(goal));
        let steps = Pos::STEPS.map(|step| step.y * routes.stride + step.x);
        let cells = &mut routes.cells[..];
        cells[start] = WALL;
        // The queue's first `found` entries are real, and its first `visited` are done.
        let mut queue = vec![start as i32; cells.len()];
        let mut visited = 0;
        let mut found = 1;
        while visited < found && goal.is_none_or(|goal| cells[goal] == OPEN) {
            for (way, step) in (0..).zip(steps) {
                // An open cell is marked with `way` and queued. This is written without a branch,
                // which a board of scattered balls would mispredict.
                let next = queue[visited] + step;
                let is_open = cells[next as usize] == OPEN;
                cells[next as usize] -= u8::from(is_open) * (OPEN - way);
                queue[found] = next;
                found += usize::from(is_open);
            }
            visited += 1;
        }
        routes
    }

    fn index(&self, pos: Pos) -> Option<usize> {
        let inside =
            (0..self.stride - 2).contains(&pos.x) && (0..=u16::MAX.into()).contains(&pos.y);
        inside.then(|| (pos.y as usize + 1) * self.stride as usize + pos.x as usize + 1)
    }

    /// The step by which the search reached a cell.
    fn came_by(&self, pos: Pos) -> Option<Pos> {
        let way = *self.cells.get(self.index(pos)?)?;
        Pos::STEPS.get(usize::from(way)).copied()
    }

    /// Whether a path leads to a cell.
    pub fn reaches(&self, goal: Pos) -> bool {
        self.came_by(goal).is_some()
    }

    /// A shortest path to a cell, both ends included.
    pub fn to(&self, goal: Pos) -> Option<Vec<Pos>> {
        if !self.reaches(goal) {
            return None;
        }
        let mut path = Vec::with_capacity(self.stride as usize * 2);
        let mut pos = goal;
        path.push(pos);
        while let Some(step) = self.came_by(pos) {
            pos = pos - step;
            path.push(pos);
        }
        path.reverse();
        Some(path)
    }
}
