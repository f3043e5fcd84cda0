//! Free stacking in Blocks, which only has to stay clean.

use serde::Deserialize;
use tilefall_bots::Move;
use tilefall_bots::blocks::{PlaceFinder, Resting};
use tilefall_rules::Tile;

use super::{Fault, Outcome};
use crate::hand::{Hand, MOST_PIECES};
use crate::memo::Key;
use crate::playing::Situation;
use crate::rows::{Rows, move_of};
use crate::search::{Child, Model, Next, Search};
use crate::{Effort, SolveError};

/// The `stack` table of a lesson's step.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stacking {
    /// How many pieces are to be placed without a hole.
    pub(crate) pieces: u32,
    /// A column that stays empty, counted from 1.
    well: Option<u8>,
    /// The most rows by which two columns side by side may differ, the well apart.
    steepest: Option<u32>,
}

impl Stacking {
    pub(crate) fn fits(self, width: u16) -> bool {
        let has_well_inside = self
            .well
            .is_none_or(|well| (1..=width).contains(&well.into()));
        (1..MOST_PIECES as u32).contains(&self.pieces) && has_well_inside
    }

    /// The same task with its well on the other side of a board of some width.
    pub(crate) fn mirrored(self, width: u8) -> Self {
        Self {
            well: self.well.map(|well| width + 1 - well),
            ..self
        }
    }

    /// The differences in height between columns side by side, the well apart.
    fn steps(self, rows: &Rows, width: u8) -> impl Iterator<Item = u32> {
        let is_beside_well =
            move |&x: &u8| self.well.is_some_and(|well| x == well - 1 || x == well);
        let right_columns = (1..width).filter(move |x| !is_beside_well(x));
        right_columns.map(|x| rows.column_height(x).abs_diff(rows.column_height(x - 1)))
    }

    fn fault(self, rows: &Rows, width: u8) -> Option<Fault> {
        let is_too_steep = |most| self.steps(rows, width).any(|step| step > most);
        if self
            .well
            .is_some_and(|well| rows.column_height(well - 1) > 0)
        {
            Some(Fault::InWell)
        } else if rows.holes() > 0 {
            Some(Fault::Hole)
        } else if self.steepest.is_some_and(is_too_steep) {
            Some(Fault::Cliff)
        } else {
            None
        }
    }

    pub(super) fn outcome(self, situation: &Situation) -> Outcome {
        let board = &situation.visible.board;
        let well_rows = situation.game.replay().setup().rules().height();
        let rows = Rows::of(board, well_rows);
        match rows.and_then(|rows| self.fault(&rows, board.width() as u8)) {
            Some(fault) if !situation.moves.is_empty() => Outcome::Failed(fault),
            _ if situation.visible.progress.moves >= self.pieces => Outcome::Done,
            _ => Outcome::Open,
        }
    }

    pub(super) fn finish(
        self,
        situation: &Situation,
        effort: &mut Effort<'_>,
    ) -> Result<Option<Vec<Move>>, SolveError> {
        let rules = situation.game.replay().setup().rules();
        let stacker = Stacker {
            stacking: self,
            width: rules.width() as u8,
            kinds: rules.dealt_tiles(),
            has_hold: rules.blocks().is_some_and(|blocks| blocks.has_hold()),
            finder: PlaceFinder::new(rules)?,
        };
        let mut queue = situation.known_tiles();
        queue.truncate(MOST_PIECES);
        let start = State {
            rows: Rows::of(&situation.visible.board, rules.height()).ok_or(SolveError::TooLarge)?,
            hand: Hand::new(&queue, &stacker.kinds)?,
            can_hold: stacker.has_hold && !situation.has_used_hold(),
            pieces_left: self.pieces.saturating_sub(situation.visible.progress.moves),
        };
        Search::new(stacker).first(&start, effort)
    }
}

struct Stacker {
    stacking: Stacking,
    width: u8,
    kinds: Vec<Tile>,
    has_hold: bool,
    finder: PlaceFinder,
}

struct State {
    rows: Rows,
    hand: Hand,
    can_hold: bool,
    pieces_left: u32,
}

#[derive(Clone)]
struct Step {
    name: Tile,
    place: Resting,
    /// How uneven and how high it leaves the stack.
    roughness: u32,
}

impl Model for Stacker {
    type State = State;
    type Step = Step;

    const COST: u64 = 10;

    fn expand(&mut self, state: &State, children: &mut Vec<Child<Self>>) {
        for choice in state.hand.choices(state.can_hold) {
            for &place in self.finder.find(state.rows.stack(), choice.piece) {
                let mut rows = state.rows;
                if rows.lock(place).is_none() || self.stacking.fault(&rows, self.width).is_some() {
                    continue;
                }
                let steps = self.stacking.steps(&rows, self.width);
                let step = Step {
                    name: self.kinds[usize::from(choice.piece)],
                    place,
                    roughness: steps.map(|step| step * step).sum::<u32>()
                        + 2 * u32::from(place.bottom),
                };
                let after = State {
                    rows,
                    hand: choice.rest,
                    can_hold: self.has_hold,
                    pieces_left: state.pieces_left.saturating_sub(1),
                };
                let next = Next::of(after.pieces_left == 0, after);
                children.push(Child { step, next });
            }
        }
        children.sort_by_key(|child| child.step.roughness);
    }

    fn key(&self, state: &State) -> Option<Key> {
        Some(Key::of(
            state.rows.words().chain([state.hand.word(state.can_hold)]),
        ))
    }

    fn move_of(&self, step: &Step) -> Move {
        move_of(step.place, step.name)
    }
}
