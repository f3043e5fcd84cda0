//! Keeps the inputs of play from working the card that comes up as a game ends. A player is often
//! still hammering the drop key or tapping its button.

use tilefall_client::{Action, GamePhase, LiveGame, Player};
use tilefall_draw::Point;
use tilefall_rules::Millis;
use tilefall_ui::{Input, Key, Phase};

use super::steering::Steering;
use crate::env::Env;

/// The last move has this long to itself before the result shows.
pub(crate) const RESULT_DELAY: Millis = Millis(450);
/// An input of play counts on the card only after a rest of this length.
const REST: Millis = Millis(1200);
/// A tap within this many units of the last is taken for more of the same.
const SAME_SPOT: f32 = 1.5;

#[derive(Default)]
pub(crate) struct PlayGuard {
    /// When a key of play, or a tap on the same spot, last came.
    last_input: Millis,
    last_tap: Option<Point>,
}

impl PlayGuard {
    /// Sees every input of a game, and returns whether this one must do nothing.
    pub(crate) fn swallows(&mut self, input: &Input, game: &LiveGame, env: Env<'_>) -> bool {
        let now = env.now();
        let GamePhase::Over(ending) = game.phase() else {
            if let Input::Pointer(pointer) = input
                && pointer.phase == Phase::Down
            {
                self.last_tap = Some(pointer.at);
            }
            return false;
        };
        // A game that was over when it was opened has no play to guard against.
        let Some(ended_at) = ending.at else {
            return false;
        };

        let is_more_play = match *input {
            Input::Key(key, state) if state.is_press() => is_play_key(key, game, env),
            Input::Pointer(pointer) if pointer.phase == Phase::Down => {
                self.last_tap.is_some_and(|last| {
                    (pointer.at.x - last.x).hypot(pointer.at.y - last.y)
                        < SAME_SPOT * env.scene().unit
                })
            }
            _ => false,
        };
        if is_more_play && now < self.last_input.max(ended_at) + REST {
            self.last_input = now;
            return true;
        }
        false
    }
}

/// A key of play that would press a button or leave. The arrows only move the focus.
fn is_play_key(key: Key, game: &LiveGame, env: Env<'_>) -> bool {
    let presses = matches!(key.in_menus(), Key::ENTER | Key::SPACE);
    let leaves = matches!(key.in_menus(), Key::ESC | Key::BACKSPACE);
    // Four hands on one keyboard brush the keys of these shortcuts.
    let is_brushed = game.first_seat().player() == Player::Left
        && matches!(
            env.client.settings().action(key),
            Some(Action::Restart | Action::Help)
        );
    if game.is_real_time() {
        is_brushed || ((presses || leaves) && Steering::is_steering_key(key, game, env))
    } else {
        presses
    }
}
