//! Simulated annealing for long Chains puzzles. It changes where a pair or two go, and mostly keeps
//! the change if the chain comes nearer to the goal.

use tilefall_bots::Chance;
use tilefall_bots::chains::{Landing, Spot};
use tilefall_rules::chains::Measure;

use super::chains::{ChainsModel, Outcome, State, Step};
use crate::{Effort, SolveError};

/// A chain's step is worth 1. Each run keeps one of these temperatures, in turn.
const TEMPERATURES: [f32; 4] = [0.35, 0.5, 0.7, 0.42];
/// The trials of one run, after which it begins again from a random plan.
const RUN_TRIALS: u32 = 20_000;
const TRIALS_A_NODE: u32 = 4;
/// What each pair is worth that a plan places before it has to stop.
const PAIR_WORTH: f32 = 0.3;

/// Where a pair goes, however high the columns are by then.
#[derive(Clone, Copy, Default, PartialEq)]
struct Aim {
    /// The columns of the axis and the child.
    columns: [u8; 2],
    /// In one column: whether the child is the lower.
    is_upside_down: bool,
}

/// How a plan, or the last part of one, was played out.
#[derive(Default)]
struct Course {
    /// The state before each pair that the plan came to.
    states: Vec<State>,
    steps: Vec<Step>,
}

impl Course {
    /// Keeps the first pairs, and goes on from there as another does.
    fn splice(&mut self, kept: usize, rest: &Self) {
        self.states.truncate(kept);
        self.states.extend(&rest.states);
        self.steps.truncate(kept);
        self.steps.extend(&rest.steps);
    }
}

pub(super) struct Annealer {
    start: State,
    chance: Chance,
    runs: usize,
    /// The trials that the present run has left. A run outlasts a turn of the search.
    trials_left: u32,
    plan: Vec<Aim>,
    worth: f32,
    course: Course,
}

impl Annealer {
    pub(super) fn new(start: State) -> Self {
        Self {
            start,
            chance: Chance(0),
            runs: 0,
            trials_left: 0,
            plan: Vec::new(),
            worth: 0.0,
            course: Course::default(),
        }
    }

    /// Goes on until it has a solution, or the effort is spent.
    pub(super) fn run(
        &mut self,
        puzzle: &ChainsModel,
        effort: &mut Effort<'_>,
    ) -> Result<Vec<Step>, SolveError> {
        let mut trial = Vec::new();
        let mut rest = Course::default();
        loop {
            if self.trials_left == 0 {
                self.begin_run(puzzle);
            }
            self.trials_left -= 1;
            if self.trials_left.is_multiple_of(TRIALS_A_NODE) {
                effort.spend(1)?;
            }
            trial.clone_from(&self.plan);
            self.change(&mut trial, puzzle);
            let kept = self.pairs_in_common(&trial);
            let state = self.course.states[kept];
            let Some(worth) = play_out(state, &trial, puzzle, &mut rest) else {
                self.course.splice(kept, &rest);
                return Ok(self.course.steps.clone());
            };
            if worth >= self.worth || self.accepts_loss(self.worth - worth) {
                std::mem::swap(&mut self.plan, &mut trial);
                self.course.splice(kept, &rest);
                self.worth = worth;
            }
        }
    }

    /// How many pairs of a trial need not be played again, as they go as the plan's do.
    fn pairs_in_common(&self, trial: &[Aim]) -> usize {
        let aims = trial.iter().zip(&self.plan);
        let alike = aims.take_while(|(tried, planned)| tried == planned).count();
        alike.min(self.course.states.len() - 1)
    }

    fn begin_run(&mut self, puzzle: &ChainsModel) {
        self.runs += 1;
        self.trials_left = RUN_TRIALS;
        self.plan = puzzle
            .pairs
            .iter()
            .map(|_| self.random_aim(puzzle))
            .collect();
        self.worth = f32::MIN;
        self.course = Course {
            states: vec![self.start],
            steps: Vec::new(),
        };
    }

    fn accepts_loss(&mut self, loss: f32) -> bool {
        let temperature = TEMPERATURES[self.runs % TEMPERATURES.len()];
        let draw = self.chance.word() as f32 / u64::MAX as f32;
        draw < (-loss / temperature).exp()
    }

    fn random_aim(&mut self, puzzle: &ChainsModel) -> Aim {
        let width = usize::from(puzzle.width);
        // There are two ways to stand in each column, and two to lie across each two.
        let way = self.chance.below(4 * width - 2);
        let column = (way / 4) as u8;
        let columns = match way % 4 {
            2 => [column, column + 1],
            3 => [column + 1, column],
            _ => [column, column],
        };
        Aim {
            columns,
            is_upside_down: way % 4 == 1,
        }
    }

    fn change(&mut self, plan: &mut [Aim], puzzle: &ChainsModel) {
        let first = self.chance.below(plan.len());
        let second = self.chance.below(plan.len());
        match self.chance.below(8) {
            0 => plan.swap(first, second),
            1 => {
                plan[second] = plan[first];
                plan[first] = self.random_aim(puzzle);
            }
            2 | 3 => {
                plan[first] = self.random_aim(puzzle);
                plan[second] = self.random_aim(puzzle);
            }
            _ => plan[first] = self.random_aim(puzzle),
        }
    }
}

/// Plays the rest of a plan from a state. The answer is the plan's worth, or nothing if it wins.
fn play_out(
    mut state: State,
    plan: &[Aim],
    puzzle: &ChainsModel,
    course: &mut Course,
) -> Option<f32> {
    course.states.clear();
    course.steps.clear();
    loop {
        let index = usize::from(state.placed);
        course.states.push(state);
        let Some(landing) = landing_of(plan[index], &state, puzzle) else {
            return Some(-1.0);
        };
        let pair = puzzle.pairs[index];
        let step = Step { landing, pair };
        course.steps.push(step);
        let outcome = puzzle.play(&mut state, step);
        if outcome.is_won {
            return None;
        }
        let has_spoilt_it = outcome.steps > 0 && !puzzle.may_be_won(&state);
        if index + 1 == plan.len() || has_spoilt_it || puzzle.dropper.is_blocked(&state.pile) {
            return Some(worth_of(&state, &outcome, puzzle));
        }
    }
}

/// How near to the goal a plan has come with its last move.
fn worth_of(state: &State, outcome: &Outcome, puzzle: &ChainsModel) -> f32 {
    let goal = puzzle.goal;
    let miss = outcome.reached.abs_diff(goal.count);
    let nearness = goal.count.saturating_sub(miss) as f32;
    let left = || puzzle.included(state.pile.census()) as f32;
    let progress = match goal.measure {
        Measure::Clear => 30.0 - left() / 3.0,
        Measure::ChainAndClear => 15.0 + nearness / 2.0 - left() / 6.0,
        Measure::Chain => {
            // Large groups waste puyos, until too few are left for the steps that are lacking.
            let possible = outcome.steps + puzzle.groups_left(state);
            nearness - goal.count.saturating_sub(possible) as f32
        }
        Measure::ColoursAtOnce => 1.5 * nearness,
        Measure::PuyosAtOnce | Measure::Puyos => nearness / 2.5,
        Measure::Counter => outcome.steps as f32,
        _ => nearness,
    };
    PAIR_WORTH * f32::from(state.placed) + progress
}

/// Nothing, if the pair cannot get there.
#[inline]
fn landing_of(aim: Aim, state: &State, puzzle: &ChainsModel) -> Option<Landing> {
    if !puzzle.dropper.reaches(&state.pile, aim.columns) {
        return None;
    }
    let [mut axis, mut child] = aim.columns.map(|x| Spot {
        x,
        y: state.pile.heights()[usize::from(x)],
    });
    if aim.is_upside_down {
        axis.y += 1;
    } else if axis.x == child.x {
        child.y += 1;
    }
    // Only the child may go above the hidden row.
    (axis.y <= puzzle.rows).then_some([axis, child])
}
