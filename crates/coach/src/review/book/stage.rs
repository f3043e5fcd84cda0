//! One picture of an opener: which cells it needs, and whether the pieces in sight can fill them.

use rustc_hash::FxHashSet;
use tilefall_bots::Move;
use tilefall_bots::blocks::PlaceFinder;
use tilefall_rules::{Grid, Pos, Rules, Tile};

use crate::drill::mirrored_cell;
use crate::hand::{Hand, MOST_PIECES};
use crate::review::board::positions;
use crate::rows::{Rows, move_of};

/// The width of every picture.
pub(super) const WIDTH: i32 = 10;
/// One piece of an earlier bag may still be in the hold.
const HELD_CELLS: usize = 4;
/// A way to finish a picture puts at most so many pieces on optional cells alone. With no limit,
/// a hopeless search would try every filling of those.
const MOST_SPARE_PIECES: u8 = 2;
/// A way that is not found among so many positions, in a few milliseconds, is no book's way.
const MOST_POSITIONS: usize = 1_000;

/// What a picture has in a cell. One that it leaves empty must stay so.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    /// This piece.
    Piece(Tile),
    /// Any piece.
    Filled,
    /// Any piece of an earlier bag.
    Earlier,
    /// Any piece or none, but no hole.
    Optional,
    /// The T, with a spin, once the rest is built.
    Slot,
}

pub(super) struct Stage {
    needs: Grid<Need>,
}

impl Need {
    fn is_required(self) -> bool {
        matches!(self, Self::Piece(_) | Self::Filled | Self::Earlier)
    }

    fn admits(self, tile: Tile) -> bool {
        match self {
            Self::Piece(piece) => piece == tile,
            Self::Filled | Self::Earlier | Self::Optional => true,
            Self::Slot => false,
        }
    }
}

impl Stage {
    pub(super) fn read(picture: &str, is_mirrored: bool) -> Self {
        let mut needs = Grid::new(WIDTH as u16, picture.lines().count() as u16);
        for (y, row) in (0..).zip(picture.lines().rev()) {
            for (x, sign) in (0..).zip(row.chars()) {
                let mut cell = (Pos::new(x, y), Tile::new(sign).unwrap_or(Tile::GARBAGE));
                if is_mirrored {
                    cell = mirrored_cell(cell, WIDTH);
                }
                let (pos, piece) = cell;
                let need = match sign {
                    '.' => continue,
                    '#' => Need::Filled,
                    '=' => Need::Earlier,
                    '?' => Need::Optional,
                    '*' => Need::Slot,
                    _ => Need::Piece(piece),
                };
                let _always_inside = needs.set(pos, Some(need));
            }
        }
        Self { needs }
    }

    fn cells(&self, wanted: impl Fn(Need) -> bool) -> impl Iterator<Item = Pos> {
        let cells = self.needs.filled().filter(move |&(_, need)| wanted(need));
        cells.map(|(pos, _)| pos)
    }

    fn admits(&self, pos: Pos, tile: Tile) -> bool {
        self.needs.at(pos).is_some_and(|need| need.admits(tile))
    }

    pub(super) fn has_slot(&self) -> bool {
        self.cells(|need| need == Need::Slot).next().is_some()
    }

    /// How many cells of the earlier bags a board lacks.
    pub(super) fn held_cells(&self, board: &Grid<Tile>) -> usize {
        let earlier = self.cells(|need| need == Need::Earlier);
        earlier.filter(|&pos| board.is_free(pos)).count()
    }

    /// Whether a board has the earlier bags, and nothing that the picture does not allow.
    pub(super) fn fits(&self, board: &Grid<Tile>) -> bool {
        self.held_cells(board) <= HELD_CELLS
            && board.filled().all(|(pos, tile)| self.admits(pos, tile))
    }

    pub(super) fn is_built(&self, board: &Grid<Tile>) -> bool {
        self.cells(Need::is_required).all(|pos| !board.is_free(pos))
    }

    /// Whether a move is the spin that the picture is built for.
    pub(super) fn is_spun(&self, board: &Grid<Tile>, made: &Move) -> bool {
        let is_in_slot = |&(pos, _): &(Pos, Tile)| self.needs.at(pos) == Some(Need::Slot);
        made.spin().is_some() && made.cells().iter().all(is_in_slot) && self.is_built(board)
    }

    /// Whether some pieces can finish it from a board that fits. Any piece may follow them.
    pub(super) fn can_finish(&self, rules: &Rules, board: &Grid<Tile>, pieces: &[Tile]) -> bool {
        let kinds = rules.dealt_tiles();
        let hand = Hand::new(&pieces[..pieces.len().min(MOST_PIECES)], &kinds);
        let rows = Rows::of(board, rules.height());
        let (Ok(hand), Some(rows), Ok(finder)) = (hand, rows, PlaceFinder::new(rules)) else {
            return false;
        };
        let mut builder = Builder {
            stage: self,
            has_hold: rules.blocks().is_some_and(|blocks| blocks.has_hold()),
            kinds,
            finder,
            dead_ends: FxHashSet::default(),
        };
        builder.can_finish(State {
            rows,
            hand,
            spare_pieces: 0,
        })
    }

    fn is_required(&self, pos: Pos) -> bool {
        self.needs.at(pos).is_some_and(Need::is_required)
    }

    /// Whether a cell that must not be a hole has a roof, and a wall on either side.
    fn has_cavity(&self, rows: &Rows) -> bool {
        let is_wall = |pos: Pos| !(0..WIDTH).contains(&pos.x) || is_filled(rows, pos);
        self.cells(|need| need != Need::Slot).any(|pos| {
            let around = [Pos::UP, Pos::RIGHT, Pos::RIGHT * -1].map(|step| pos + step);
            !is_filled(rows, pos) && around.into_iter().all(is_wall)
        })
    }

    fn has_optional_hole(&self, rows: &Rows) -> bool {
        let is_covered = |pos: Pos| pos.y < rows.column_height(pos.x as u8) as i32;
        let mut optional = self.cells(|need| need == Need::Optional);
        optional.any(|pos| !is_filled(rows, pos) && is_covered(pos))
    }
}

fn is_filled(rows: &Rows, pos: Pos) -> bool {
    let row = rows.stack().get(pos.y as usize);
    row.is_some_and(|row| (row >> pos.x) & 1 != 0)
}

/// A depth-first search within a picture's cells, which are few.
struct Builder<'a> {
    stage: &'a Stage,
    has_hold: bool,
    kinds: Vec<Tile>,
    finder: PlaceFinder,
    dead_ends: FxHashSet<(Vec<u16>, u64)>,
}

#[derive(Clone, Copy)]
struct State {
    rows: Rows,
    hand: Hand,
    spare_pieces: u8,
}

impl Builder<'_> {
    fn can_finish(&mut self, state: State) -> bool {
        let State { rows, hand, .. } = state;
        if self
            .stage
            .cells(Need::is_required)
            .all(|pos| is_filled(&rows, pos))
        {
            return !self.stage.has_optional_hole(&rows);
        }
        if self.stage.has_cavity(&rows)
            || self.dead_ends.len() == MOST_POSITIONS
            || !self
                .dead_ends
                .insert((rows.stack().to_vec(), hand.word(self.has_hold)))
        {
            return false;
        }
        for choice in hand.choices(self.has_hold) {
            if self.can_place(
                choice.piece,
                State {
                    hand: choice.rest,
                    ..state
                },
            ) {
                return true;
            }
        }
        let sees_no_more = hand.len() <= u32::from(self.has_hold);
        let unseen = State {
            spare_pieces: MOST_SPARE_PIECES,
            ..state
        };
        sees_no_more && (0..self.kinds.len() as u8).any(|piece| self.can_place(piece, unseen))
    }

    fn can_place(&mut self, piece: u8, state: State) -> bool {
        let name = self.kinds[usize::from(piece)];
        for place in self.finder.find(state.rows.stack(), piece).to_vec() {
            let cells = positions(move_of(place, name).cells());
            let is_spare = !cells.iter().any(|&pos| self.stage.is_required(pos));
            let mut next = state;
            next.spare_pieces += u8::from(is_spare);
            if cells.iter().all(|&pos| self.stage.admits(pos, name))
                && next.spare_pieces <= MOST_SPARE_PIECES
                && next.rows.lock(place).is_some()
                && self.can_finish(next)
            {
                return true;
            }
        }
        false
    }
}
