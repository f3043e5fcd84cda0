//! The inputs that bring the piece or pair in play to a place.

use std::collections::HashSet;
use std::hash::Hash;

use crate::modes::RuleSet;
use crate::{Cell, Input, Rules, Spin, Visible};

impl Rules {
    /// The fewest inputs that lock the piece or pair in play on these cells, if gravity does not
    /// act between them. A piece that is not in play is taken from the hold. With a `spin`, the
    /// route ends in one if it can.
    pub fn route(
        &self,
        visible: &Visible,
        cells: &[Cell],
        spin: Option<Spin>,
    ) -> Option<Vec<Input>> {
        match self.set() {
            RuleSet::Blocks(rules) => rules
                .route(visible, cells, spin)
                .or_else(|| spin.and(rules.route(visible, cells, None))),
            RuleSet::Chains(rules) => rules.route(visible, cells),
            RuleSet::Lines(_) => None,
        }
    }
}

/// Breadth first. Returns the inputs that reach a goal, and that goal.
pub(crate) fn shortest<S: Copy + Eq + Hash>(
    start: S,
    inputs: &[Input],
    apply: impl Fn(S, Input) -> Option<S>,
    is_goal: impl Fn(S) -> bool,
) -> Option<(Vec<Input>, S)> {
    let (mut found, mut seen) = (vec![(start, None)], HashSet::from([start]));
    for index in 0.. {
        let (state, mut came_by) = *found.get(index)?;
        if is_goal(state) {
            let mut route = Vec::new();
            while let Some((before, input)) = came_by {
                route.insert(0, input);
                (_, came_by) = found[before];
            }
            return Some((route, state));
        }
        let next = inputs
            .iter()
            .filter_map(|&input| Some((apply(state, input)?, Some((index, input)))));
        found.extend(next.filter(|&(state, _)| seen.insert(state)));
    }
    None
}
