//! Which keys do what.

use tilefall_ui::Key;

/// Something that a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs)]
pub enum Action {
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
    Solve,
    Aim,
    Review,
    Help,
}

struct ActionInfo {
    action: Action,
    /// Its key in the settings file.
    name: &'static str,
    /// Its default keys and buttons, for one player and for each half of a shared keyboard.
    alone: &'static str,
    left: &'static str,
    right: &'static str,
}

const fn info(
    action: Action,
    name: &'static str,
    alone: &'static str,
    left: &'static str,
    right: &'static str,
) -> ActionInfo {
    ActionInfo {
        action,
        name,
        alone,
        left,
        right,
    }
}

/// In the order of [`Action`].
const ACTIONS: [ActionInfo; 19] = [
    info(Action::Left, "left", "Left PadLeft", "A", "Left"),
    info(Action::Right, "right", "Right PadRight", "D", "Right"),
    info(Action::Soft, "soft", "Down PadDown", "S", "Down"),
    info(Action::Hard, "hard", "Space PadUp", "W", "Up"),
    info(Action::Cw, "cw", "Up X PadB", "V", "."),
    info(Action::Ccw, "ccw", "Z PadA", "C", ","),
    info(Action::Flip, "flip", "A PadY", "B", "L"),
    info(Action::Hold, "hold", "C PadL PadR", "X", "M"),
    info(Action::WallLeft, "wall-left", "Home", "", ""),
    info(Action::WallRight, "wall-right", "End", "", ""),
    info(Action::Pause, "pause", "Esc P PadStart", "", ""),
    info(Action::Restart, "restart", "R", "", ""),
    info(Action::Undo, "undo", "U PadSelect", "", ""),
    info(Action::Redo, "redo", "Y", "", ""),
    info(Action::Hint, "hint", "H", "", ""),
    info(Action::Solve, "solve", "F", "", ""),
    info(Action::Aim, "aim", "T PadX", "", ""),
    info(Action::Review, "review", "V", "", ""),
    info(Action::Help, "help", "? F1", "", ""),
];

impl Action {
    /// All of them, those that steer first.
    pub fn all() -> impl Iterator<Item = Self> {
        ACTIONS.iter().map(|info| info.action)
    }

    /// Its key in the settings file.
    pub fn name(self) -> &'static str {
        ACTIONS[self as usize].name
    }

    /// Whether it moves the falling piece. The others work in every game.
    pub fn steers(self) -> bool {
        (self as usize) < Self::Pause as usize
    }
}

/// One of the settings file's tables of bindings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KeyTable {
    /// The keyboard of one player.
    Keys,
    /// A gamepad.
    Buttons,
    /// The left half of a shared keyboard.
    LeftKeys,
    /// Its right half.
    RightKeys,
}

impl KeyTable {
    /// All of them.
    pub const ALL: [Self; 4] = [Self::Keys, Self::Buttons, Self::LeftKeys, Self::RightKeys];

    /// Its name in the file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Keys => "keys",
            Self::Buttons => "buttons",
            Self::LeftKeys => "left_keys",
            Self::RightKeys => "right_keys",
        }
    }

    /// The actions that it is for. Two players at one keyboard only steer.
    pub fn actions(self) -> impl Iterator<Item = Action> {
        let is_shared = matches!(self, Self::LeftKeys | Self::RightKeys);
        Action::all().filter(move |action| action.steers() || !is_shared)
    }

    /// Whether a key is of its kind: a gamepad's button, or not.
    pub fn takes(self, key: Key) -> bool {
        key.is_pad() == (self == Self::Buttons)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct BoundKey {
    key: Key,
    action: Action,
}

/// The bindings of one [`KeyTable`].
#[derive(Clone, Debug, PartialEq)]
pub struct Keymap {
    /// What the file says last comes first, and so beats a default or an earlier line on its key.
    bindings: Vec<BoundKey>,
}

impl Keymap {
    pub(super) fn default_for(table: KeyTable) -> Self {
        let mut bindings = Vec::new();
        for info in &ACTIONS {
            let names = match table {
                KeyTable::Keys | KeyTable::Buttons => info.alone,
                KeyTable::LeftKeys => info.left,
                KeyTable::RightKeys => info.right,
            };
            let keys = names.split(' ').filter_map(Key::named);
            for key in keys.filter(|&key| table.takes(key)) {
                bindings.push(BoundKey {
                    key,
                    action: info.action,
                });
            }
        }
        Self { bindings }
    }

    /// What a key does.
    pub fn action(&self, key: Key) -> Option<Action> {
        let binding = self.bindings.iter().find(|binding| binding.key == key)?;
        Some(binding.action)
    }

    /// The keys that do an action. One that another action has taken is not among them.
    pub fn keys(&self, action: Action) -> Vec<Key> {
        let listed = self
            .bindings
            .iter()
            .filter(|binding| binding.action == action);
        let keys = listed.map(|binding| binding.key);
        keys.filter(|&key| self.action(key) == Some(action))
            .collect()
    }

    /// The actions that list a key, whether or not they get it.
    pub(super) fn claimants(&self, key: Key) -> Vec<Action> {
        let claims = self.bindings.iter().filter(|binding| binding.key == key);
        claims.map(|binding| binding.action).collect()
    }

    pub(super) fn bind(&mut self, action: Action, keys: &[Key]) {
        self.bindings.retain(|binding| binding.action != action);
        self.bindings
            .splice(..0, keys.iter().map(|&key| BoundKey { key, action }));
    }
}
