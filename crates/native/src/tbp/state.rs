//! A game as the protocol describes it. The host and the bot each play moves on their own copy.

use serde::{Deserialize, Serialize};
use tilefall_rules::{Grid, Pos, Tally, Tile, Visible};

use super::placement::Placement;

const COLUMNS: usize = 10;
const ROWS: usize = 40;
const EMPTY_ROW: Row = [None; COLUMNS];
/// A clear of this many lines keeps B2B going, as a spin does.
const QUAD: usize = 4;

/// Each cell is a piece's letter, `G` for garbage, or empty.
type Row = [Option<char>; COLUMNS];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct State {
    pub(super) hold: Option<Tile>,
    /// The piece in play comes first.
    pub(super) queue: Vec<Tile>,
    #[serde(default)]
    pub(super) combo: u32,
    #[serde(default)]
    pub(super) back_to_back: bool,
    /// The rows, from the bottom.
    pub(super) board: Vec<Row>,
}

impl State {
    pub(super) fn of(visible: &Visible) -> Self {
        let tally = match visible.tally {
            Tally::Blocks(tally) => tally,
            _ => Default::default(),
        };
        let mut queue = Vec::new();
        if let Some(falling) = &visible.falling {
            let (_, piece) = falling.cells[0];
            queue.push(piece);
        }
        queue.extend(&visible.next);
        let letter_at = |x: usize, y: usize| {
            let tile = visible.board.at(Pos::new(x as i32, y as i32))?;
            Some(if tile == Tile::GARBAGE {
                'G'
            } else {
                tile.letter()
            })
        };
        let row_at = |y| std::array::from_fn(|x| letter_at(x, y));
        Self {
            hold: visible.hold,
            queue,
            combo: tally.clears_in_a_row,
            back_to_back: tally.hard_clears_in_a_row > 0,
            board: (0..ROWS).map(row_at).collect(),
        }
    }

    /// The board with every filled cell as garbage, since a search needs no colours.
    pub(super) fn grid(&self) -> Grid<Tile> {
        let mut grid = Grid::new(COLUMNS as _, ROWS as _);
        for row in self.board.iter().take(ROWS).rev() {
            grid.push_up(|x| row[x as usize].and(Some(Tile::GARBAGE)));
        }
        grid
    }

    pub(super) fn play(&mut self, placement: Placement) {
        self.use_up(placement.piece());
        self.board.resize(ROWS, EMPTY_ROW);
        for (pos, tile) in placement.cells() {
            if let Some(row) = self.board.get_mut(pos.y as usize)
                && let Some(cell) = row.get_mut(pos.x as usize)
            {
                *cell = Some(tile.letter());
            }
        }

        self.board.retain(|row| row.contains(&None));
        let cleared = ROWS - self.board.len();
        self.board.resize(ROWS, EMPTY_ROW);
        if cleared == 0 {
            self.combo = 0;
        } else {
            self.combo = self.combo.saturating_add(1);
            self.back_to_back = cleared >= QUAD || placement.is_spin();
        }
    }

    /// The protocol has no message for a hold: placing a piece that is not in play implies one.
    fn use_up(&mut self, placed: Tile) {
        let in_play = self.pop_queue();
        if in_play == Some(placed) {
            return;
        }
        let was_held = std::mem::replace(&mut self.hold, in_play);
        if was_held.is_none() {
            // With nothing in the hold, the piece that was placed is the next of the queue.
            self.pop_queue();
        }
    }

    fn pop_queue(&mut self) -> Option<Tile> {
        if self.queue.is_empty() {
            return None;
        }
        Some(self.queue.remove(0))
    }
}
