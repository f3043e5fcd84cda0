//! The inputs that bring a pair to a place.

use super::Rules;
use super::pair::Pair;
use crate::route::shortest;
use crate::{Cell, Input, Pos, Side, Turn, Visible};

/// `Hold` stands here for the two presses of a quick turn.
const INPUTS: [Input; 9] = [
    Input::Turn(Turn::Clockwise),
    Input::Turn(Turn::Anticlockwise),
    Input::Step(Side::Left),
    Input::Step(Side::Right),
    Input::Wall(Side::Left),
    Input::Wall(Side::Right),
    Input::Turn(Turn::Half),
    Input::Down,
    Input::Hold,
];

impl Rules {
    pub(crate) fn route(&self, visible: &Visible, cells: &[Cell]) -> Option<Vec<Input>> {
        let (falling, field) = (visible.falling.as_ref()?, &visible.board);
        let colours = [falling.cells[0].1, falling.cells[1].1];
        let start = Pair {
            colours,
            axis: falling.anchor,
            facing: falling.facing,
        };
        let apply = |pair: Pair, input| match input {
            Input::Turn(turn) => pair.turn(turn, field),
            Input::Step(side) => pair.shift(side.step(), field),
            Input::Wall(side) => Some(pair.slide(side.step(), field).0),
            Input::Down => pair.shift(Pos::DOWN, field),
            _ => pair
                .swap(field)
                .filter(|_| pair.turn(Turn::Clockwise, field).is_none()),
        };
        let is_goal = |pair: Pair| pair.landing(field).iter().all(|cell| cells.contains(cell));
        let (steps, _) = shortest(start, &INPUTS, apply, is_goal)?;
        let presses = steps.into_iter().flat_map(|input| match input {
            Input::Hold => vec![INPUTS[0]; 2],
            _ => vec![input],
        });
        Some(
            presses
                .chain([if self.hard_drop {
                    Input::HardDrop
                } else {
                    Input::Floor
                }])
                .collect(),
        )
    }
}
