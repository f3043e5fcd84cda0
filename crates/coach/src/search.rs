//! The exhaustive search that every kind of puzzle shares.

use std::ops::ControlFlow;

use tilefall_bots::Move;

use crate::memo::{Key, Memo};
use crate::{Effort, SolveError};

/// One kind of puzzle, as a search sees it.
pub(crate) trait Model {
    type State;
    /// A move, in whatever form is cheapest to make.
    type Step: Clone;

    /// What listing one state's moves costs, in nodes of about a microsecond.
    const COST: u64 = 1;

    /// Adds each move that wins or may lead to a win, the most promising first.
    fn expand(&mut self, state: &Self::State, children: &mut Vec<Child<Self>>);

    /// The same for states that have the same future. A state with none is never remembered.
    fn key(&self, state: &Self::State) -> Option<Key>;

    fn move_of(&self, step: &Self::Step) -> Move;
}

/// A move, and where it leads.
pub(crate) struct Child<M: Model + ?Sized> {
    pub(crate) step: M::Step,
    pub(crate) next: Next<M::State>,
}

/// What comes after a move.
pub(crate) enum Next<S> {
    Won,
    State(S),
}

impl<S> Next<S> {
    pub(crate) fn of(is_won: bool, state: S) -> Self {
        if is_won {
            Self::Won
        } else {
            Self::State(state)
        }
    }

    fn is_won(&self) -> bool {
        matches!(self, Self::Won)
    }
}

/// Is given the moves of each solution, and says whether to look for more.
pub(crate) type OnSolution<'a> = dyn FnMut(Vec<Move>) -> ControlFlow<()> + 'a;

/// Whether there is a win from some state.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Found {
    Nothing,
    Solutions,
    Enough,
}

/// A depth-first search. It remembers its dead ends, also from one run to the next.
pub(crate) struct Search<M: Model> {
    pub(crate) model: M,
    dead_ends: Memo,
    path: Vec<M::Step>,
    /// Lists that are not in use, kept so that no node allocates.
    spare_lists: Vec<Vec<Child<M>>>,
}

impl<M: Model> Search<M> {
    pub(crate) fn new(model: M) -> Self {
        Self {
            model,
            dead_ends: Memo::new(),
            path: Vec::new(),
            spare_lists: Vec::new(),
        }
    }

    /// Gives every solution to `on_solution`, until that has had enough.
    pub(crate) fn run(
        &mut self,
        start: &M::State,
        effort: &mut Effort<'_>,
        on_solution: &mut OnSolution<'_>,
    ) -> Result<(), SolveError> {
        self.path.clear();
        self.descend(start, effort, on_solution)?;
        Ok(())
    }

    /// The first solution, if there is any.
    pub(crate) fn first(
        &mut self,
        start: &M::State,
        effort: &mut Effort<'_>,
    ) -> Result<Option<Vec<Move>>, SolveError> {
        let mut first = None;
        self.run(start, effort, &mut |moves| {
            first = Some(moves);
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    fn descend(
        &mut self,
        state: &M::State,
        effort: &mut Effort<'_>,
        on_solution: &mut OnSolution<'_>,
    ) -> Result<Found, SolveError> {
        let key = self.model.key(state);
        if key.is_some_and(|key| self.dead_ends.get(key) != 0) {
            return Ok(Found::Nothing);
        }
        effort.spend(M::COST)?;
        let mut children = self.spare_lists.pop().unwrap_or_default();
        children.clear();
        self.model.expand(state, &mut children);
        // A win at once comes before any longer way to one.
        let wins = children.iter().filter(|child| child.next.is_won());
        let others = children.iter().filter(|child| !child.next.is_won());

        let mut found = Found::Nothing;
        for child in wins.chain(others) {
            self.path.push(child.step.clone());
            found = found.max(match &child.next {
                Next::State(next) => self.descend(next, effort, on_solution)?,
                Next::Won => self.report(on_solution),
            });
            self.path.pop();
            if found == Found::Enough {
                break;
            }
        }
        self.spare_lists.push(children);
        if let Some(key) = key
            && found == Found::Nothing
        {
            self.dead_ends.set(key, 1);
        }
        Ok(found)
    }

    fn report(&self, on_solution: &mut OnSolution<'_>) -> Found {
        let moves = self.path.iter().map(|step| self.model.move_of(step));
        match on_solution(moves.collect()) {
            ControlFlow::Continue(()) => Found::Solutions,
            ControlFlow::Break(()) => Found::Enough,
        }
    }
}
