//! The inputs that bring a piece to a place.

use super::{Mover, Piece, Rules};
use crate::route::shortest;
use crate::{Cell, Input, Pos, Side, Spin, Tally, Turn, Visible};

/// NES timing has only the first five.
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

impl Rules {
    pub(crate) fn route(
        &self,
        visible: &Visible,
        cells: &[Cell],
        spin: Option<Spin>,
    ) -> Option<Vec<Input>> {
        let (mover, falling) = (Mover::new(self, &visible.board), visible.falling.as_ref()?);
        let name = cells.first()?.1;
        let (mut route, start) = if name == falling.cells[0].1 {
            (
                Vec::new(),
                Piece {
                    shape: self.index_of(name)?,
                    facing: falling.facing,
                    corner: falling.anchor,
                },
            )
        } else {
            let can_hold =
                self.hold && matches!(visible.tally, Tally::Blocks(tally) if !tally.hold_used);
            let other = visible.hold.or(visible.next.first().copied());
            (
                vec![Input::Hold],
                mover.spawn(other.filter(|&other| can_hold && other == name)?)?,
            )
        };
        let apply = |(piece, _), input| match input {
            Input::Turn(turn) => mover.kick(piece, turn).map(|(turned, test)| {
                (turned, mover.spin(turned, test == 4 && turn != Turn::Half))
            }),
            Input::Step(side) => Some((mover.shift(piece, side.step())?, None)),
            Input::Wall(side) => Some((mover.slide(piece, side.step()).0, None)),
            Input::Down => Some((mover.shift(piece, Pos::DOWN)?, None)),
            _ => Some((mover.floor(piece), None)),
        };
        let is_goal = |(piece, own): (Piece, Option<Spin>)| {
            let rest = mover.floor(piece);
            (spin.is_none() || (own == spin && rest == piece))
                && mover.cells(rest).all(|pos| cells.contains(&(pos, name)))
        };
        let inputs = if self.nes.is_some() {
            &INPUTS[..5]
        } else {
            &INPUTS
        };
        let (steps, (piece, _)) = shortest((start, None), inputs, apply, is_goal)?;
        route.extend(steps);
        match self.nes {
            Some(_) => route.extend((0..=mover.slide(piece, Pos::DOWN).1).map(|_| Input::Down)),
            None => route.push(Input::HardDrop),
        }
        Some(route)
    }
}
