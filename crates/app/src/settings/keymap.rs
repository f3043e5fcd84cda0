//! Which keys do what.

use crate::Key;

/// Something that a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Left,
    Right,
    Soft,
    Hard,
    Cw,
    Ccw,
    Flip,
    Hold,
    WallLeft,
    WallRight,
    Pause,
    Restart,
    Undo,
    Redo,
    Hint,
    Review,
    Help,
}

/// Each action, its name in the settings, and its default keys and buttons. In the order of [`Action`].
const ACTIONS: [(Action, &str, &str); 17] = [
    (Action::Left, "left", "Left PadLeft"),
    (Action::Right, "right", "Right PadRight"),
    (Action::Soft, "soft", "Down PadDown"),
    (Action::Hard, "hard", "Space PadUp"),
    (Action::Cw, "cw", "Up X PadB"),
    (Action::Ccw, "ccw", "Z PadA"),
    (Action::Flip, "flip", "A PadY"),
    (Action::Hold, "hold", "C PadL PadR"),
    (Action::WallLeft, "wall-left", "Home"),
    (Action::WallRight, "wall-right", "End"),
    (Action::Pause, "pause", "Esc P PadStart"),
    (Action::Restart, "restart", "R"),
    (Action::Undo, "undo", "U PadSelect"),
    (Action::Redo, "redo", "Y"),
    (Action::Hint, "hint", "H"),
    (Action::Review, "review", "V"),
    (Action::Help, "help", "? F1"),
];

impl Action {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        ACTIONS.iter().map(|&(action, ..)| action)
    }

    pub(crate) fn name(self) -> &'static str {
        ACTIONS[self as usize].1
    }

    /// Whether it moves the falling piece. The others work in every game.
    pub(crate) fn steers(self) -> bool {
        (self as usize) < Self::Pause as usize
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Keymap {
    /// The player's own bindings come first, and so beat a default on the same key.
    bindings: Vec<(Key, Action)>,
}

impl Default for Keymap {
    fn default() -> Self {
        let defaults = ACTIONS.iter().flat_map(|&(action, _, keys)| {
            keys.split(' ')
                .filter_map(Key::named)
                .map(move |key| (key, action))
        });
        Self {
            bindings: defaults.collect(),
        }
    }
}

impl Keymap {
    /// For the two halves of a shared keyboard, in the order of [`Action`].
    pub(crate) fn shared() -> [Self; 2] {
        ["A D S W V C B X", "Left Right Down Up . , L M"].map(|keys| Self {
            bindings: keys
                .split(' ')
                .filter_map(Key::named)
                .zip(Action::all())
                .collect(),
        })
    }

    pub(crate) fn action(&self, key: Key) -> Option<Action> {
        self.bindings
            .iter()
            .find(|(bound, _)| *bound == key)
            .map(|&(_, action)| action)
    }

    /// The keys of an action, or its gamepad buttons.
    pub(crate) fn bound(&self, action: Action, on_pad: bool) -> impl Iterator<Item = Key> {
        let own = self
            .bindings
            .iter()
            .filter(move |(key, bound)| *bound == action && key.is_pad() == on_pad);
        own.map(|&(key, _)| key)
    }

    /// Those of them that no other action has taken.
    pub(crate) fn keys(&self, action: Action, on_pad: bool) -> impl Iterator<Item = Key> {
        self.bound(action, on_pad)
            .filter(move |&key| self.action(key) == Some(action))
    }

    /// A key that an action shares, and the action that it shares it with.
    pub(crate) fn conflict(&self, action: Action, on_pad: bool) -> Option<(Key, Action)> {
        let is_shared = |key: Key| self.bound(action, on_pad).any(|own| own == key);
        self.bindings
            .iter()
            .copied()
            .find(|&(key, other)| other != action && is_shared(key))
    }

    pub(crate) fn bind(&mut self, action: Action, on_pad: bool, keys: &[Key]) {
        self.bindings
            .retain(|(key, bound)| *bound != action || key.is_pad() != on_pad);
        self.bindings
            .splice(..0, keys.iter().map(|&key| (key, action)));
    }
}
