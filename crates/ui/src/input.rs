//! What a player does to a screen.

use std::hash::{Hash, Hasher};

use tilefall_draw::Point;

use crate::key::{Key, KeyState};

/// One act of the player.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A key or a gamepad button.
    Key(Key, KeyState),
    /// Text that a key has typed, after its [`Input::Key`], or that an IME has committed.
    Typed(String),
    /// The text that an IME is composing. It is empty when the composition ends.
    Composing(String),
    /// Text from the clipboard.
    Pasted(String),
    /// The mouse or a finger.
    Pointer(Pointer),
    /// The wheel turned by so many lines, downwards.
    Scroll(i32),
    /// Something done to the host's mirror of a [`Node`](crate::Node), as by a screen reader.
    Control(NodeId, ControlAction),
}

/// Names an element from one frame to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub u64);

/// What can be done to a control without a key or a pointer.
#[derive(Clone, Debug, PartialEq)]
pub enum ControlAction {
    /// It has the focus now.
    Focus,
    /// It is pressed; a text input is submitted.
    Activate,
    /// A choice or a slider goes so many steps up.
    Step(i32),
    /// A text input holds this now.
    SetText(String),
}

/// What a pointer did, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    /// Which finger, or none for the mouse.
    pub finger: Option<u32>,
    /// What it did.
    pub phase: Phase,
    /// Where on the surface.
    pub at: Point,
}

/// This lets a screen's message carry a pointer, although messages are hashed to name controls.
impl Hash for Pointer {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.finger.hash(state);
        self.phase.hash(state);
    }
}

/// The stages of a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// A button or a finger came down.
    Down,
    /// It moved. The mouse also moves with no button down.
    Move,
    /// It came up.
    Up,
    /// The system took the pointer away.
    Cancel,
}

impl Phase {
    /// Whether the press is over.
    pub fn ends(self) -> bool {
        matches!(self, Self::Up | Self::Cancel)
    }
}
