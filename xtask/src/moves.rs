//! Plays a bot's moves in a game at once, with no pauses between the inputs.

use tilefall_bots::Line;
use tilefall_rules::{Game, Input, Rules, Visible};

/// The inputs for the best of a bot's lines whose first move can be reached.
pub(crate) fn best_route(lines: &[Line], rules: &Rules, visible: &Visible) -> Option<Vec<Input>> {
    lines
        .iter()
        .find_map(|line| line.moves[0].inputs(rules, visible))
}

/// Runs a game through its clears and delays, until the next piece or pair is in play.
pub(crate) fn wait_for_next_move(game: &mut dyn Game) {
    while game.visible().falling.is_none()
        && let Some(due) = game.next_change()
    {
        game.advance(due, &mut |_, _| {});
    }
}
