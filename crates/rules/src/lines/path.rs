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
    /// For each cell reached, the index in [`Pos::STEPS`] of the step that led there.
    came_by: Grid<u8>,
}

impl Routes {
    /// Searches the whole board from a cell.
    pub fn from(start: Pos, board: &Grid<Tile>) -> Self {
        Self::search(start, None, board)
    }

    /// Breadth first, stopping at `goal` if there is one.
    pub(super) fn search(start: Pos, goal: Option<Pos>, board: &Grid<Tile>) -> Self {
        let mut came_by = Grid::new(board.width() as u16, board.height() as u16);
        let mut queue = Vec::with_capacity((board.width() * board.height()) as usize);
        queue.push(start);
        let mut visited = 0;
        while let Some(&pos) = queue.get(visited)
            && goal.is_none_or(|goal| came_by.is_free(goal))
        {
            visited += 1;
            for (index, step) in (0..).zip(Pos::STEPS) {
                let next = pos + step;
                if board.is_free(next) && came_by.is_free(next) && next != start {
                    came_by.put(next, Some(index));
                    queue.push(next);
                }
            }
        }
        Self { came_by }
    }

    /// Whether a path leads to a cell.
    pub fn reaches(&self, goal: Pos) -> bool {
        self.came_by.at(goal).is_some()
    }

    /// A shortest path to a cell, both ends included.
    pub fn to(&self, goal: Pos) -> Option<Vec<Pos>> {
        let back = |&pos: &Pos| Some(pos - Pos::STEPS[usize::from(self.came_by.at(pos)?)]);
        let mut path: Vec<Pos> = std::iter::successors(Some(goal), back).collect();
        path.reverse();
        self.reaches(goal).then_some(path)
    }
}
