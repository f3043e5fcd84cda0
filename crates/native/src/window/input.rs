//! Turns a window's events into the app's messages.

use tilefall_app::{Key, KeyState, Message, Pointer, Touch};
use tilefall_draw::{Point, Surface};
use winit::dpi::PhysicalPosition;
use winit::event::{
    ElementState, KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent,
};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};

const PIXELS_A_LINE: f64 = 40.0;

pub(super) enum Heard {
    Message(Message),
    FullScreen,
    Paste,
}

#[derive(Default)]
pub(super) struct Input {
    mouse: Point,
    modifiers: ModifiersState,
    /// The part of a line that a touchpad has scrolled.
    scrolled: f64,
    /// A new window says that it has no focus just before it gets it, which is no loss.
    has_focus: bool,
}

fn point(position: PhysicalPosition<f64>) -> Point {
    Point {
        x: position.x as f32,
        y: position.y as f32,
    }
}

impl Input {
    pub(super) fn hear(&mut self, event: &WindowEvent) -> Option<Heard> {
        let mouse = |touch, at| {
            Message::Pointer(Pointer {
                finger: None,
                touch,
                at,
            })
        };
        Some(Heard::Message(match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => Message::Closing,
            &WindowEvent::Focused(has_focus) => {
                let had_focus = std::mem::replace(&mut self.has_focus, has_focus);
                (had_focus && !has_focus).then_some(Message::FocusLost)?
            }
            WindowEvent::Occluded(true) => Message::FocusLost,
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => {
                Message::Resized(Surface::pixels(size.width, size.height))
            }
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => {
                return self.key(event);
            }
            WindowEvent::DroppedFile(path) => crate::storage::read_for_app(path),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                return None;
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = point(*position);
                mouse(Touch::Move, self.mouse)
            }
            WindowEvent::MouseInput {
                state,
                button: MouseButton::Left,
                ..
            } => mouse(
                if state.is_pressed() {
                    Touch::Down
                } else {
                    Touch::Up
                },
                self.mouse,
            ),
            WindowEvent::MouseWheel { delta, .. } => {
                self.scrolled -= match delta {
                    MouseScrollDelta::LineDelta(_, lines) => f64::from(*lines),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_A_LINE,
                };
                let lines = self.scrolled.trunc();
                self.scrolled -= lines;
                Message::Scroll(lines as i32)
            }
            WindowEvent::Touch(finger) => {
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
            _ => return None,
        }))
    }

    fn is_shortcut(&self) -> bool {
        self.modifiers.control_key() || self.modifiers.super_key()
    }

    pub(super) fn typed(&self, event: &WindowEvent) -> Option<char> {
        let WindowEvent::KeyboardInput {
            event,
            is_synthetic: false,
            ..
        } = event
        else {
            return None;
        };
        let typed = event.text.as_ref()?.chars().next()?;
        (event.state.is_pressed() && !typed.is_control() && !self.is_shortcut()).then_some(typed)
    }

    fn key(&self, event: &KeyEvent) -> Option<Heard> {
        let PhysicalKey::Code(code) = event.physical_key else {
            return None;
        };
        let state = match event.state {
            ElementState::Released => KeyState::Release,
            ElementState::Pressed if event.repeat => KeyState::Repeat,
            ElementState::Pressed => KeyState::Press,
        };
        Some(match (code, state) {
            (KeyCode::F11, KeyState::Press) => Heard::FullScreen,
            (KeyCode::Enter, KeyState::Press) if self.modifiers.alt_key() => Heard::FullScreen,
            (KeyCode::KeyC, KeyState::Press) if self.modifiers.control_key() => {
                Heard::Message(Message::Closing)
            }
            (KeyCode::KeyV, KeyState::Press) if self.is_shortcut() => Heard::Paste,
            // Help stays on the question mark, wherever a layout has it.
            _ if event.text.as_deref() == Some("?") => {
                Heard::Message(Message::Key(Key::typing('?')?, state))
            }
            _ => Heard::Message(Message::Key(Key::at_code(&format!("{code:?}"))?, state)),
        })
    }
}
