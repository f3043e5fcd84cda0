//! Turns keys, gamepad buttons and fingers into the inputs of Blocks and Chains.

use tilefall_draw::Rect;
use tilefall_rules::{Button, Input, Millis, Rules, Side, Turn};

use super::gesture::Gesture;
use super::touch_pad;
use crate::context::{Context, Device};
use crate::settings::Action;
use crate::ui::Painter;
use crate::{Key, KeyState, Message, Player, Pointer, Touch};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    Key(Key),
    Finger(u32),
}

#[derive(Default)]
pub(in crate::screens) struct Controls {
    /// Which half of a shared keyboard is theirs.
    side: Option<usize>,
    /// What is held, in the order of pressing, and since when.
    down: Vec<(Source, Action, Millis)>,
    /// The fingers that came down beside the buttons.
    gestures: Vec<(u32, Gesture)>,
}

fn button(action: Action) -> Option<Button> {
    match action {
        Action::Left => Some(Button::Shift(Side::Left)),
        Action::Right => Some(Button::Shift(Side::Right)),
        Action::Soft => Some(Button::Soft),
        _ => None,
    }
}

/// What one tap of a key does.
fn tap(action: Action) -> Option<Input> {
    Some(match action {
        Action::Left => Input::Step(Side::Left),
        Action::Right => Input::Step(Side::Right),
        Action::Soft => Input::Down,
        Action::Hard => Input::HardDrop,
        Action::Cw => Input::Turn(Turn::Clockwise),
        Action::Ccw => Input::Turn(Turn::Anticlockwise),
        Action::Flip => Input::Turn(Turn::Half),
        Action::Hold => Input::Hold,
        Action::WallLeft => Input::Wall(Side::Left),
        Action::WallRight => Input::Wall(Side::Right),
        _ => return None,
    })
}

impl Controls {
    /// What is left of an area once the on-screen buttons have theirs.
    pub(in crate::screens) fn room(area: Rect, cx: &Context) -> Rect {
        if cx.device == Device::Touch {
            touch_pad::room(area, &cx.look)
        } else {
            area
        }
    }

    pub(super) fn of(player: Player) -> Self {
        Self {
            side: [Player::Left, Player::Right]
                .iter()
                .position(|&side| side == player),
            ..Self::default()
        }
    }

    fn action(&self, key: Key, cx: &Context) -> Option<Action> {
        match self.side {
            Some(side) if !(side == 1 && key.is_pad()) => cx.settings.shared_keys[side].action(key),
            _ => cx.settings.keys.action(key),
        }
    }

    /// Whether a message is a key that moves the piece.
    pub(in crate::screens) fn steers(&self, message: &Message, cx: &Context) -> bool {
        matches!(*message, Message::Key(key, _) if self.action(key, cx).is_some_and(Action::steers))
    }

    /// The inputs that a message makes. A drag moves one cell for each `tile` of its length.
    pub(in crate::screens) fn update(
        &mut self,
        message: &Message,
        rules: &Rules,
        tile: f32,
        cx: &mut Context,
    ) -> Vec<Input> {
        let input = match *message {
            Message::Key(key, state) => {
                let action = self.action(key, cx);
                action.and_then(|action| self.note(Source::Key(key), action, state, cx.look.now))
            }
            Message::Pointer(
                pointer @ Pointer {
                    finger: Some(finger),
                    ..
                },
            ) if self.side.is_none() => {
                let inputs = self.touch(finger, pointer, rules, tile, cx);
                cx.redraw |= !inputs.is_empty();
                return inputs;
            }
            _ => None,
        };
        input.into_iter().collect()
    }

    fn touch(
        &mut self,
        finger: u32,
        pointer: Pointer,
        rules: &Rules,
        tile: f32,
        cx: &Context,
    ) -> Vec<Input> {
        let (source, now) = (Source::Finger(finger), cx.look.now);
        let ends = matches!(pointer.touch, Touch::Up | Touch::Cancel);
        if let Some(index) = self.gestures.iter().position(|(id, _)| *id == finger) {
            let actions = self.gestures[index].1.follow(pointer, tile, &cx.look);
            self.gestures.retain(|(id, _)| !ends || *id != finger);
            return actions.into_iter().filter_map(tap).collect();
        }
        let held = self
            .down
            .iter()
            .find(|(down, ..)| *down == source)
            .map(|&(_, action, _)| action);
        let under = touch_pad::action_at(pointer.at, rules, &cx.look);
        let changes = match (held, under) {
            (None, None) if pointer.touch == Touch::Down => {
                self.gestures.push((finger, Gesture::new(pointer.at, now)));
                vec![]
            }
            (None, Some(action)) if pointer.touch == Touch::Down => vec![(action, KeyState::Press)],
            (Some(action), _) if ends => vec![(action, KeyState::Release)],
            // A thumb can slide from Left to Right, but never onto a drop.
            (
                Some(from @ (Action::Left | Action::Right)),
                Some(to @ (Action::Left | Action::Right)),
            ) if from != to => {
                vec![(from, KeyState::Release), (to, KeyState::Press)]
            }
            _ => vec![],
        };
        changes
            .into_iter()
            .filter_map(|(action, state)| self.note(source, action, state, now))
            .collect()
    }

    fn note(
        &mut self,
        source: Source,
        action: Action,
        state: KeyState,
        now: Millis,
    ) -> Option<Input> {
        let known = self.down.iter().any(|&(down, ..)| down == source);
        match (state, button(action)) {
            (KeyState::Release, button) if known => {
                self.down.retain(|&(down, ..)| down != source);
                button.filter(|_| !self.holds(action)).map(Input::Release)
            }
            (KeyState::Tap, _) => tap(action),
            (KeyState::Press, None) => {
                self.down.extend((!known).then_some((source, action, now)));
                tap(action)
            }
            // A repeat of a key that we missed going down, as through a pause, is its press.
            (KeyState::Press | KeyState::Repeat, Some(button)) if !known => {
                self.down.push((source, action, now));
                Some(Input::Press(button))
            }
            _ => None,
        }
    }

    /// Tells a game that starts at `start` of what was held through its countdown.
    pub(super) fn charges(&self, start: Millis) -> impl Iterator<Item = Input> {
        self.down
            .iter()
            .filter_map(move |&(_, action, since)| match button(action)? {
                Button::Shift(side) => Some(Input::Charged(
                    side,
                    u16::try_from((start - since).0).unwrap_or(u16::MAX),
                )),
                button => Some(Input::Press(button)),
            })
    }

    pub(super) fn release_all(&mut self) -> Vec<Input> {
        self.gestures.clear();
        let held = self.down.drain(..);
        held.filter_map(|(_, action, _)| button(action).map(Input::Release))
            .collect()
    }

    pub(super) fn holds(&self, action: Action) -> bool {
        self.down.iter().any(|&(_, held, _)| held == action)
    }

    pub(in crate::screens) fn view(&self, rules: &Rules, cx: &Context, p: &mut Painter<'_>) {
        if cx.device == Device::Touch {
            touch_pad::view(rules, |action| self.holds(action), p);
        }
    }
}
