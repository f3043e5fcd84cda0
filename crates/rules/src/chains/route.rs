//! The inputs that bring a pair to a place.

use super::Rules;
use super::pair::Pair;
use crate::search::shortest;
use crate::{Cell, Input, Pos, Side, Turn, Visible};

/// One thing that can be done to a pair.
#[derive(Clone, Copy)]
enum Action {
    Turn(Turn),
    Step(Side),
    Wall(Side),
    Down,
    /// Two presses of a turn that is blocked, which swap the two puyos.
    QuickTurn,
}

const ACTIONS: [Action; 9] = [
    Action::Turn(Turn::Clockwise),
    Action::Turn(Turn::Anticlockwise),
    Action::Step(Side::Left),
    Action::Step(Side::Right),
    Action::Wall(Side::Left),
    Action::Wall(Side::Right),
    Action::Turn(Turn::Half),
    Action::Down,
    Action::QuickTurn,
];

impl Rules {
    pub(crate) fn route(&self, visible: &Visible, cells: &[Cell]) -> Option<Vec<Input>> {
        let falling = visible.falling.as_ref()?;
        let field = &visible.board;
        let (_, axis_colour) = falling.cells[0];
        let (_, child_colour) = falling.cells[1];
        let start = Pair {
            colours: [axis_colour, child_colour],
            axis: falling.anchor,
            facing: falling.facing,
        };
        let apply = |pair: Pair, action| match action {
            Action::Turn(turn) => pair.turn(turn, field),
            Action::Step(side) => pair.shift(side.step(), field),
            Action::Wall(side) => Some(pair.slide(side.step(), field)),
            Action::Down => pair.shift(Pos::DOWN, field),
            Action::QuickTurn if pair.turn(Turn::Clockwise, field).is_some() => None,
            Action::QuickTurn => pair.swap(field),
        };
        let is_goal = |pair: Pair| pair.landing(field).iter().all(|cell| cells.contains(cell));

        let mut route = Vec::new();
        for action in shortest(start, &ACTIONS, apply, is_goal)?.actions {
            match action {
                Action::Turn(turn) => route.push(Input::Turn(turn)),
                Action::Step(side) => route.push(Input::Step(side)),
                Action::Wall(side) => route.push(Input::Wall(side)),
                Action::Down => route.push(Input::Down),
                Action::QuickTurn => route.extend([Input::Turn(Turn::Clockwise); 2]),
            }
        }
        route.push(if self.hard_drop {
            Input::HardDrop
        } else {
            Input::Floor
        });
        Some(route)
    }
}
