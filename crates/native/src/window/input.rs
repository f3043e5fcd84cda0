//! Turns a window's events into the app's messages.

use tilefall_app::{Key, KeyState, Message, Pointer, Touch};
use tilefall_draw::{Point, Surface};
use winit::dpi::PhysicalPosition;
use winit::event::{
    ElementState, KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent,
};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};

use crate::storage::read_for_app;

/// A touchpad scrolls by pixels, of which this many count as one line.
const PIXELS_A_LINE: f64 = 40.0;

/// What the host should do about an event.
pub(super) enum Action {
    Send(Message),
    ToggleFullScreen,
    Paste,
}

#[derive(Default)]
pub(super) struct InputDecoder {
    mouse: Point,
    modifiers: ModifiersState,
    /// The part of a line that a touchpad has scrolled, and the app has not been told of.
    unsent_scroll: f64,
    has_focus: bool,
}

impl InputDecoder {
    pub(super) fn decode(&mut self, event: &WindowEvent) -> Vec<Action> {
        let mut actions = Vec::new();
        if let WindowEvent::KeyboardInput {
            event,
            is_synthetic: false,
            ..
        } = event
        {
            if let Some(action) = self.key_action(event) {
                actions.push(action);
            }
            if let Some(character) = self.typed_character(event) {
                actions.push(Action::Send(Message::Typed(character)));
            }
        } else if let Some(message) = self.message_for(event) {
            actions.push(Action::Send(message));
        }
        actions
    }

    fn message_for(&mut self, event: &WindowEvent) -> Option<Message> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => Some(Message::Closing),
            WindowEvent::Focused(has_focus) => {
                // A new window says that it has no focus just before it gets it, which is no loss.
                let is_lost = self.has_focus && !has_focus;
                self.has_focus = *has_focus;
                is_lost.then_some(Message::FocusLost)
            }
            WindowEvent::Occluded(true) => Some(Message::FocusLost),
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => {
                Some(Message::Resized(Surface::pixels(size.width, size.height)))
            }
            WindowEvent::DroppedFile(path) => Some(read_for_app(path)),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                None
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = point(*position);
                Some(self.mouse_message(Touch::Move))
            }
            WindowEvent::MouseInput {
                state,
                button: MouseButton::Left,
                ..
            } => {
                let touch = if state.is_pressed() {
                    Touch::Down
                } else {
                    Touch::Up
                };
                Some(self.mouse_message(touch))
            }
            WindowEvent::MouseWheel { delta, .. } => Some(self.scroll_message(*delta)),
            WindowEvent::Touch(finger) => Some(finger_message(finger)),
            _ => None,
        }
    }

    fn mouse_message(&self, touch: Touch) -> Message {
        Message::Pointer(Pointer {
            finger: None,
            touch,
            at: self.mouse,
        })
    }

    fn scroll_message(&mut self, delta: MouseScrollDelta) -> Message {
        let lines_up = match delta {
            MouseScrollDelta::LineDelta(_, lines) => f64::from(lines),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_A_LINE,
        };
        let lines_down = self.unsent_scroll - lines_up;
        self.unsent_scroll = lines_down.fract();
        Message::Scroll(lines_down.trunc() as i32)
    }

    /// Whether Ctrl or macOS's Command is down.
    fn is_shortcut(&self) -> bool {
        self.modifiers.control_key() || self.modifiers.super_key()
    }

    fn typed_character(&self, event: &KeyEvent) -> Option<char> {
        if !event.state.is_pressed() || self.is_shortcut() {
            return None;
        }
        let character = event.text.as_ref()?.chars().next()?;
        (!character.is_control()).then_some(character)
    }

    fn key_action(&self, event: &KeyEvent) -> Option<Action> {
        let PhysicalKey::Code(code) = event.physical_key else {
            return None;
        };
        let state = match event.state {
            ElementState::Released => KeyState::Release,
            ElementState::Pressed if event.repeat => KeyState::Repeat,
            ElementState::Pressed => KeyState::Press,
        };
        if state == KeyState::Press
            && let Some(action) = self.shortcut(code)
        {
            return Some(action);
        }
        // Help stays on the question mark, wherever a layout has it.
        let key = if event.text.as_deref() == Some("?") {
            Key::typing('?')?
        } else {
            Key::at_code(&format!("{code:?}"))?
        };
        Some(Action::Send(Message::Key(key, state)))
    }

    fn shortcut(&self, code: KeyCode) -> Option<Action> {
        match code {
            KeyCode::F11 => Some(Action::ToggleFullScreen),
            KeyCode::Enter if self.modifiers.alt_key() => Some(Action::ToggleFullScreen),
            KeyCode::KeyC if self.modifiers.control_key() => Some(Action::Send(Message::Closing)),
            KeyCode::KeyV if self.is_shortcut() => Some(Action::Paste),
            _ => None,
        }
    }
}

fn finger_message(finger: &winit::event::Touch) -> Message {
    let touch = match finger.phase {
        TouchPhase::Started => Touch::Down,
        TouchPhase::Moved => Touch::Move,
        TouchPhase::Ended => Touch::Up,
        TouchPhase::Cancelled => Touch::Cancel,
    };
    Message::Pointer(Pointer {
        finger: Some(finger.id as u32),
        touch,
        at: point(finger.location),
    })
}

fn point(position: PhysicalPosition<f64>) -> Point {
    Point {
        x: position.x as f32,
        y: position.y as f32,
    }
}
