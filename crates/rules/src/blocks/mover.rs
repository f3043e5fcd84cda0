//! Where a piece can go on a board, with no thought of time.

use super::Rules;
use super::policies::SpinRule;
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

/// A piece after a slide, and how far it went.
pub(super) struct Slide {
    pub(super) piece: Piece,
    pub(super) steps: u32,
}

/// A piece after a turn.
#[derive(Clone, Copy)]
pub(super) struct Kicked {
    pub(super) piece: Piece,
    /// Whether it took the fifth test of a quarter turn, which makes any T-spin a full one.
    by_fifth_test: bool,
}

/// The index of SRS's fifth test. The first test is the turn in place.
const FIFTH_TEST: usize = 4;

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
        let piece = self.enter(self.rules.index_of(name)?);
        self.fits(piece).then_some(piece)
    }

    /// A new piece, which may overlap the stack.
    pub(super) fn enter(&self, shape: u8) -> Piece {
        let piece = Piece {
            shape,
            facing: 0,
            corner: self.rules.shapes[usize::from(shape)].spawn,
        };
        if self.rules.spawn_step && self.fits(piece) {
            self.shift(piece, Pos::DOWN).unwrap_or(piece)
        } else {
            piece
        }
    }

    /// As [`enter`](Self::enter), after so many clears in a row. By the clutch rule, a clear lets a
    /// blocked piece rise until it fits.
    pub(super) fn enter_after(&self, shape: u8, clears_in_a_row: u32) -> Piece {
        let piece = self.enter(shape);
        if !self.rules.policies.clutch || clears_in_a_row == 0 {
            return piece;
        }
        let mut raised = (0..self.board.height()).map(|rows| self.shift(piece, Pos::UP * rows));
        raised.find_map(|piece| piece).unwrap_or(piece)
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
        let moved = Piece {
            corner: piece.corner + step,
            ..piece
        };
        self.fits(moved).then_some(moved)
    }

    /// The piece as far down as it goes.
    pub fn floor(&self, piece: Piece) -> Piece {
        self.slide(piece, Pos::DOWN).piece
    }

    /// The piece as far as it goes one way.
    pub(super) fn slide(&self, piece: Piece, step: Pos) -> Slide {
        // The piece goes as far as the cell that has the least room.
        let mut steps = i32::MAX;
        for cell in self.cells(piece) {
            let mut room = 0;
            while room < steps && self.board.is_free(cell + step * (room + 1)) {
                room += 1;
            }
            steps = room;
        }
        let piece = Piece {
            corner: piece.corner + step * steps,
            ..piece
        };
        Slide {
            piece,
            steps: steps as u32,
        }
    }

    /// The piece turned, with the first kick that fits.
    pub fn turn(&self, piece: Piece, turn: Turn) -> Option<Piece> {
        self.kick(piece, turn).map(|kicked| kicked.piece)
    }

    /// As [`turn`](Self::turn), with what [`spin`](Self::spin) needs to know.
    pub(super) fn kick(&self, piece: Piece, turn: Turn) -> Option<Kicked> {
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
        for (test, kick) in tests.enumerate() {
            if let Some(piece) = self.shift(turned, kick) {
                let by_fifth_test = test == FIFTH_TEST && turn != Turn::Half;
                return Some(Kicked {
                    piece,
                    by_fifth_test,
                });
            }
        }
        None
    }

    /// What a lock counts as, for a piece whose last action was a turn.
    pub(super) fn spin(&self, kicked: Kicked) -> Option<Spin> {
        if !self.rules.spins {
            return None;
        }
        let is_stuck = || {
            let mut steps = Pos::STEPS.into_iter();
            steps.all(|step| self.shift(kicked.piece, step).is_none())
        };
        match self.t_spin(kicked) {
            None if self.rules.policies.spins == SpinRule::AllMini && is_stuck() => {
                Some(Spin::Mini)
            }
            spin => spin,
        }
    }

    /// The three-corner rule.
    fn t_spin(&self, kicked: Kicked) -> Option<Spin> {
        let piece = kicked.piece;
        let tee = self.shape(piece).tees[usize::from(piece.facing)]?;
        let across = Pos::new(tee.nose.y, tee.nose.x);
        let filled_beside = |middle: Pos| {
            let corners = [middle + across, middle - across];
            corners
                .iter()
                .filter(|&&corner| !self.board.is_free(corner))
                .count()
        };
        let centre = piece.corner + tee.centre;
        let front_corners = filled_beside(centre + tee.nose);
        let back_corners = filled_beside(centre - tee.nose);
        if front_corners + back_corners < 3 {
            None
        } else if front_corners == 2 || kicked.by_fifth_test {
            Some(Spin::Full)
        } else {
            Some(Spin::Mini)
        }
    }
}
