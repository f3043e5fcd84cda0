//! The limit on a position's pages. A few bytes of a fumen or a replay can stand for a whole page.

use super::Page;
use crate::{Grid, ReadError, Tile, limits};

/// Counts the memory that pages take, as they are made.
#[derive(Default)]
pub(super) struct PageBudget {
    spent: usize,
}

impl PageBudget {
    pub(super) fn spend(&mut self, page: &Page) -> Result<(), ReadError> {
        self.spent += cells_of(&page.board) + page.queue.len() + page.comment.len();
        check(self.spent)
    }

    /// Checks that there is room for so many pages with boards like this one.
    pub(super) fn check_boards(board: &Grid<Tile>, pages: usize) -> Result<(), ReadError> {
        check(cells_of(board).saturating_mul(pages))
    }
}

fn cells_of(board: &Grid<Tile>) -> usize {
    board.width() as usize * board.height() as usize
}

fn check(bytes: usize) -> Result<(), ReadError> {
    if bytes > limits::PAGES_BYTES {
        return Err(ReadError::new(
            "there are too many pages: their cells, queues and comments pass the limit of 256 MiB",
        ));
    }
    Ok(())
}
