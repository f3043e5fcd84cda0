//! A breadth-first search for the fewest actions that reach a goal.

use std::collections::HashSet;
use std::hash::Hash;

/// A goal that was reached, and the way there.
pub(crate) struct Found<State, Action> {
    pub(crate) actions: Vec<Action>,
    pub(crate) goal: State,
}

struct Node<State, Action> {
    state: State,
    /// The start has none.
    arrival: Option<Arrival<Action>>,
}

/// How a node was first reached.
#[derive(Clone, Copy)]
struct Arrival<Action> {
    parent: usize,
    action: Action,
}

/// Of ways that are equally short, the one whose actions come first in `actions` wins.
pub(crate) fn shortest<State: Copy + Eq + Hash, Action: Copy>(
    start: State,
    actions: &[Action],
    apply: impl Fn(State, Action) -> Option<State>,
    is_goal: impl Fn(State) -> bool,
) -> Option<Found<State, Action>> {
    let mut nodes = vec![Node {
        state: start,
        arrival: None,
    }];
    let mut seen = HashSet::from([start]);
    let mut index = 0;
    while let Some(&Node { state, .. }) = nodes.get(index) {
        if is_goal(state) {
            return Some(Found {
                actions: actions_to(&nodes, index),
                goal: state,
            });
        }
        for &action in actions {
            if let Some(next) = apply(state, action)
                && seen.insert(next)
            {
                nodes.push(Node {
                    state: next,
                    arrival: Some(Arrival {
                        parent: index,
                        action,
                    }),
                });
            }
        }
        index += 1;
    }
    None
}

/// Every state that some actions lead to, the nearest first. The start is one of them.
pub(crate) fn reachable<State: Copy + Eq + Hash, Action: Copy>(
    start: State,
    actions: &[Action],
    apply: impl Fn(State, Action) -> Option<State>,
) -> Vec<State> {
    let mut states = vec![start];
    let mut seen = HashSet::from([start]);
    let mut index = 0;
    while let Some(&state) = states.get(index) {
        let next = actions.iter().filter_map(|&action| apply(state, action));
        states.extend(next.filter(|&next| seen.insert(next)));
        index += 1;
    }
    states
}

fn actions_to<State, Action: Copy>(nodes: &[Node<State, Action>], mut index: usize) -> Vec<Action> {
    let mut actions = Vec::new();
    while let Some(arrival) = nodes[index].arrival {
        actions.push(arrival.action);
        index = arrival.parent;
    }
    actions.reverse();
    actions
}
