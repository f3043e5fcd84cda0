//! Where a piece can go on a board, with no thought of time.

use super::Rules;
use super::shape::Shape;
use crate::{Cell, Grid, Pos, Spin, Tile, Turn};

/// A piece at a place and facing. Only a [`Mover`] with the same rules can read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub(super) shape: u8,
    pub(super) facing: u8,
    /// The top left corner of its picture.
    pub(super) corner: Pos,
}

/// The moves and kicks of a set of rules, on one board. Searches can use it without a game.
///
/// ```
/// use tilefall_rules::blocks::Mover;
/// use tilefall_rules::{GameKind, Pos, Rules, Tile};
///
/// let rules = Rules::standard(GameKind::Blocks, "marathon")?;
/// let board = rules.empty_board();
/// let mover = Mover::new(rules.blocks().unwrap(), &board);
/// let piece = mover.floor(mover.spawn(Tile::new('I').unwrap()).unwrap());
/// assert_eq!(mover.cells(piece).next(), Some(Pos::new(3, 0)));
/// # Ok::<(), tilefall_rules::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Mover<'a> {
    rules: &'a Rules,
    board: &'a Grid<Tile>,
}

impl<'a> Mover<'a> {
    /// Moves by `rules` on `board`.
    pub fn new(rules: &'a Rules, board: &'a Grid<Tile>) -> Self {
        Self { rules, board }
    }

    fn shape(&self, piece: Piece) -> &'a Shape {
        &self.rules.shapes[usize::from(piece.shape)]
    }

    /// A new piece, unless the stack is in its way or the rules have no such piece.
    pub fn spawn(&self, name: Tile) -> Option<Piece> {
        Some(self.enter(self.rules.index_of(name)?)).filter(|&piece| self.fits(piece))
    }

    /// A new piece, which may overlap the stack.
    pub(super) fn enter(&self, shape: u8) -> Piece {
        let piece = Piece {
            shape,
            facing: 0,
            corner: self.rules.shapes[usize::from(shape)].spawn,
        };
        let steps_down = self.rules.spawn_step && self.fits(piece);
        self.shift(piece, Pos::DOWN)
            .filter(|_| steps_down)
            .unwrap_or(piece)
    }

    /// The places that a piece covers.
    pub fn cells(&self, piece: Piece) -> impl Iterator<Item = Pos> + use<'a> {
        let cells = &self.shape(piece).cells[usize::from(piece.facing)];
        cells.iter().map(move |&cell| piece.corner + cell)
    }

    pub(super) fn tiles(&self, piece: Piece) -> Vec<Cell> {
        let name = self.shape(piece).name;
        self.cells(piece).map(|pos| (pos, name)).collect()
    }

    pub(super) fn fits(&self, piece: Piece) -> bool {
        self.cells(piece).all(|pos| self.board.is_free(pos))
    }

    /// The piece moved by a step, if it fits there.
    pub fn shift(&self, piece: Piece, step: Pos) -> Option<Piece> {
        Some(Piece {
            corner: piece.corner + step,
            ..piece
        })
        .filter(|&moved| self.fits(moved))
    }

    /// The piece as far down as it goes.
    pub fn floor(&self, piece: Piece) -> Piece {
        self.slide(piece, Pos::DOWN).0
    }

    /// The piece as far as it goes one way, and how many steps that is.
    pub(super) fn slide(&self, piece: Piece, step: Pos) -> (Piece, u32) {
        let room = |most: i32, cell: Pos| {
            (0..most)
                .take_while(|n| self.board.is_free(cell + step * (n + 1)))
                .count() as i32
        };
        let steps = self.cells(piece).fold(i32::MAX, room);
        (
            Piece {
                corner: piece.corner + step * steps,
                ..piece
            },
            steps as u32,
        )
    }

    /// The piece turned, with the first kick that fits.
    pub fn turn(&self, piece: Piece, turn: Turn) -> Option<Piece> {
        self.kick(piece, turn).map(|(turned, _)| turned)
    }

    /// A turn, and which test it used: 0 for none of the table's.
    pub(super) fn kick(&self, piece: Piece, turn: Turn) -> Option<(Piece, u8)> {
        let shape = self.shape(piece);
        if !shape.can_turn || (turn == Turn::Half && !self.rules.half_turn) {
            return None;
        }
        let turned = Piece {
            facing: (piece.facing + turn as u8) % 4,
            ..piece
        };
        let kicks = shape.kicks(piece.facing, turn).iter().copied();
        let tests = std::iter::once(Pos::default()).chain(kicks);
        tests
            .zip(0..)
            .find_map(|(kick, test)| Some((self.shift(turned, kick)?, test)))
    }

    /// The three-corner rule, for a piece whose last action was a turn.
    pub(super) fn spin(&self, piece: Piece, used_fifth_test: bool) -> Option<Spin> {
        let tee = self.shape(piece).tees[usize::from(piece.facing)].filter(|_| self.rules.spins)?;
        let across = Pos::new(tee.nose.y, tee.nose.x);
        let filled_beside = |middle: Pos| {
            [middle + across, middle - across]
                .iter()
                .filter(|&&p| !self.board.is_free(p))
                .count()
        };
        let centre = piece.corner + tee.centre;
        let (front, back) = (
            filled_beside(centre + tee.nose),
            filled_beside(centre - tee.nose),
        );
        let spin = if front == 2 || used_fifth_test {
            Spin::Full
        } else {
            Spin::Mini
        };
        (front + back >= 3).then_some(spin)
    }
}
