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
    Help,
}

/// Each action, its name in the settings, and its default keys. In the order of [`Action`].
const ACTIONS: [(Action, &str, &str); 14] = [
    (Action::Left, "left", "Left"),
    (Action::Right, "right", "Right"),
    (Action::Soft, "soft", "Down"),
    (Action::Hard, "hard", "Space"),
    (Action::Cw, "cw", "Up X"),
    (Action::Ccw, "ccw", "Z"),
    (Action::Flip, "flip", "A"),
    (Action::Hold, "hold", "C"),
    (Action::WallLeft, "wall-left", "Home"),
    (Action::WallRight, "wall-right", "End"),
    (Action::Pause, "pause", "Esc P"),
    (Action::Restart, "restart", "R"),
    (Action::Undo, "undo", "U"),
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
            keys.split(' ').filter_map(Key::named).map(move |key| (key, action))
        });
        Self { bindings: defaults.collect() }
    }
}

impl Keymap {
    pub(crate) fn action(&self, key: Key) -> Option<Action> {
        self.bindings.iter().find(|(bound, _)| *bound == key).map(|&(_, action)| action)
    }

    /// The keys that really do an action.
    pub(crate) fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        let bound = self.bindings.iter().filter(move |(_, bound)| *bound == action);
        bound.map(|&(key, _)| key).filter(move |&key| self.action(key) == Some(action))
    }

    pub(crate) fn first_key(&self, action: Action) -> String {
        self.keys(action).next().map(|key| key.to_string()).unwrap_or_default()
    }

    pub(crate) fn bind(&mut self, action: Action, keys: &[Key]) {
        self.bindings.retain(|(_, bound)| *bound != action);
        self.bindings.splice(..0, keys.iter().map(|&key| (key, action)));
    }
}
