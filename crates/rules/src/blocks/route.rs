//! The places that a piece can get to, and the inputs that bring it there.

use std::collections::HashSet;

use super::{Mover, Piece, Rules};
use crate::search::{reachable, shortest};
use crate::{Cell, Input, Placement, Pos, Side, Spin, Tally, Turn, Visible};

const INPUTS: [Input; 9] = [
    Input::Turn(Turn::Clockwise),
    Input::Turn(Turn::Anticlockwise),
    Input::Step(Side::Left),
    Input::Step(Side::Right),
    Input::Down,
    Input::Wall(Side::Left),
    Input::Wall(Side::Right),
    Input::Turn(Turn::Half),
    Input::Floor,
];
/// NES timing has only this many of [`INPUTS`], from the first.
const NES_INPUTS: usize = 5;

/// A piece on its way, and the spin that it would be if it locked now.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    piece: Piece,
    spin: Option<Spin>,
}

impl State {
    fn after(self, input: Input, mover: Mover<'_>) -> Option<Self> {
        let piece = match input {
            Input::Turn(turn) => {
                let kicked = mover.kick(self.piece, turn)?;
                return Some(Self {
                    piece: kicked.piece,
                    spin: mover.spin(kicked),
                });
            }
            Input::Step(side) => mover.shift(self.piece, side.step())?,
            Input::Wall(side) => mover.slide(self.piece, side.step()).piece,
            Input::Down => mover.shift(self.piece, Pos::DOWN)?,
            Input::Floor => return Some(self.landed(mover)),
            _ => return None,
        };
        (piece != self.piece).then_some(Self { piece, spin: None })
    }

    /// After a drop. One of no rows keeps the spin.
    fn landed(self, mover: Mover<'_>) -> Self {
        let piece = mover.floor(self.piece);
        let spin = if piece == self.piece { self.spin } else { None };
        Self { piece, spin }
    }
}

impl Rules {
    fn inputs(&self) -> &'static [Input] {
        if self.has_nes_timing() {
            &INPUTS[..NES_INPUTS]
        } else {
            &INPUTS
        }
    }

    /// The piece in play, and the one that a hold would bring if that is another.
    fn playable_pieces(&self, visible: &Visible) -> Vec<Piece> {
        let mover = Mover::new(self, &visible.board);
        let (Some(falling), Tally::Blocks(tally)) = (&visible.falling, &visible.tally) else {
            return Vec::new();
        };
        let (_, in_play) = falling.cells[0];
        let mut pieces = Vec::new();
        if let Some(shape) = self.index_of(in_play) {
            let piece = Piece {
                shape,
                facing: falling.facing,
                corner: falling.anchor,
            };
            pieces.push(piece);
        }
        if self.hold
            && !tally.hold_used
            && let Some(name) = visible.hold.or(visible.next.first().copied())
            && let Some(shape) = self.index_of(name)
            && name != in_play
        {
            let piece = mover.enter_after(shape, tally.clears_in_a_row);
            if mover.fits(piece) {
                pieces.push(piece);
            }
        }
        pieces
    }

    pub(crate) fn placements(&self, visible: &Visible) -> Vec<Placement> {
        let mover = Mover::new(self, &visible.board);
        let mut placements = Vec::new();
        let mut listed = HashSet::new();
        for piece in self.playable_pieces(visible) {
            let start = State { piece, spin: None };
            let apply = |state: State, input| state.after(input, mover);
            for state in reachable(start, self.inputs(), apply) {
                if mover.shift(state.piece, Pos::DOWN).is_some() {
                    continue;
                }
                let placement = Placement::of_cells(mover.tiles(state.piece), state.spin);
                if listed.insert(placement.clone()) {
                    placements.push(placement);
                }
            }
        }
        placements
    }

    /// The fewest inputs that lock a piece on some cells, as a spin that `accepts_spin`.
    pub(crate) fn route(
        &self,
        visible: &Visible,
        cells: &[Cell],
        accepts_spin: impl Fn(Option<Spin>) -> bool,
    ) -> Option<Vec<Input>> {
        let mover = Mover::new(self, &visible.board);
        let &(_, name) = cells.first()?;
        let pieces = self.playable_pieces(visible);
        let shape = self.index_of(name)?;
        let index = pieces.iter().position(|piece| piece.shape == shape)?;
        let piece = pieces[index];
        let mut route = Vec::new();
        if index > 0 {
            route.push(Input::Hold);
        }

        let is_goal = |state: State| {
            let landed = state.landed(mover);
            let mut places = mover.cells(landed.piece);
            accepts_spin(landed.spin) && places.all(|pos| cells.contains(&(pos, name)))
        };
        let start = State { piece, spin: None };
        let apply = |state: State, input| state.after(input, mover);
        let found = shortest(start, self.inputs(), apply, is_goal)?;
        route.extend(found.actions);

        if self.has_nes_timing() {
            // The NES has no hard drop: a step down that is blocked locks the piece.
            let rows = mover.slide(found.goal.piece, Pos::DOWN).steps as usize;
            route.extend(std::iter::repeat_n(Input::Down, rows + 1));
        } else {
            route.push(Input::HardDrop);
        }
        Some(route)
    }
}
