//! The places that a pair can get to, and the inputs that bring it there.

use super::Rules;
use super::pair::Pair;
use crate::search::{reachable, shortest};
use crate::{Cell, Grid, Input, Placement, Pos, Side, Tile, Turn, Visible};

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

impl Action {
    fn apply(self, pair: Pair, field: &Grid<Tile>) -> Option<Pair> {
        match self {
            Self::Turn(turn) => pair.turn(turn, field),
            Self::Step(side) => pair.shift(side.step(), field),
            Self::Wall(side) => Some(pair.slide(side.step(), field)),
            Self::Down => pair.shift(Pos::DOWN, field),
            Self::QuickTurn if pair.turn(Turn::Clockwise, field).is_some() => None,
            Self::QuickTurn => pair.swap(field),
        }
    }
}

fn pair_in_play(visible: &Visible) -> Option<Pair> {
    let falling = visible.falling.as_ref()?;
    let [(_, axis_colour), (_, child_colour)] = falling.cells[..] else {
        return None;
    };
    Some(Pair {
        colours: [axis_colour, child_colour],
        axis: falling.anchor,
        facing: falling.facing,
    })
}

impl Rules {
    pub(crate) fn placements(&self, visible: &Visible) -> Vec<Placement> {
        let field = &visible.board;
        let mut placements = Vec::new();
        let Some(start) = pair_in_play(visible) else {
            return placements;
        };
        for pair in reachable(start, &ACTIONS, |pair, action| action.apply(pair, field)) {
            let placement = Placement::of_cells(pair.landing(field).into(), None);
            if !placements.contains(&placement) {
                placements.push(placement);
            }
        }
        placements
    }

    pub(crate) fn route(&self, visible: &Visible, cells: &[Cell]) -> Option<Vec<Input>> {
        let field = &visible.board;
        let start = pair_in_play(visible)?;
        let apply = |pair, action: Action| action.apply(pair, field);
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
