//! Turns a bot's answer into inputs.

use tilefall_bots::Line;
use tilefall_rules::{Input, Rules, Visible};

/// The inputs for the best of a bot's lines whose first move can be reached.
pub(crate) fn best_route(lines: &[Line], rules: &Rules, visible: &Visible) -> Option<Vec<Input>> {
    lines
        .iter()
        .find_map(|line| line.moves[0].inputs(rules, visible))
}
