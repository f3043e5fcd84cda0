//! The inputs that bring a piece to a place.

use super::{Mover, Piece, Rules};
use crate::search::shortest;
use crate::{Cell, Input, Pos, Side, Spin, Tally, Tile, Turn, Visible};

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
            Input::Floor => mover.floor(self.piece),
            _ => return None,
        };
        Some(Self { piece, spin: None })
    }
}

impl Rules {
    pub(crate) fn route(
        &self,
        visible: &Visible,
        cells: &[Cell],
        spin: Option<Spin>,
    ) -> Option<Vec<Input>> {
        let mover = Mover::new(self, &visible.board);
        let falling = visible.falling.as_ref()?;
        let &(_, name) = cells.first()?;
        let (_, in_play) = falling.cells[0];

        let mut route = Vec::new();
        let piece = if name == in_play {
            Piece {
                shape: self.index_of(name)?,
                facing: falling.facing,
                corner: falling.anchor,
            }
        } else if self.piece_after_hold(visible) == Some(name) {
            route.push(Input::Hold);
            mover.spawn(name)?
        } else {
            return None;
        };

        let start = State { piece, spin: None };
        let inputs = if self.has_nes_timing() {
            &INPUTS[..NES_INPUTS]
        } else {
            &INPUTS
        };
        let is_goal = |state: State| {
            let landed = mover.floor(state.piece);
            let has_spin = spin.is_none() || (state.spin == spin && landed == state.piece);
            has_spin && mover.cells(landed).all(|pos| cells.contains(&(pos, name)))
        };
        let found = shortest(
            start,
            inputs,
            |state, input| state.after(input, mover),
            is_goal,
        )?;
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

    /// The piece that a hold would bring into play, if a hold is allowed.
    fn piece_after_hold(&self, visible: &Visible) -> Option<Tile> {
        let Tally::Blocks(tally) = visible.tally else {
            return None;
        };
        if !self.hold || tally.hold_used {
            return None;
        }
        visible.hold.or(visible.next.first().copied())
    }
}
