//! Keys, named by their place on a US keyboard, so that every layout plays the same.

use std::fmt;

/// A key or a gamepad button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(&'static str);

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KeyState {
    /// It went down, and its release will be reported.
    Press,
    /// The system repeated it while it was down.
    Repeat,
    /// It came up.
    Release,
    /// It was pressed or repeated where releases are not reported.
    Tap,
}

impl KeyState {
    /// Whether this is a fresh press, as far as the host can tell.
    pub fn is_press(self) -> bool {
        matches!(self, Self::Press | Self::Tap)
    }
}

/// The keys that are named by the character on them.
const CHARACTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789`-=[]\\;',./";
/// What the keys of [`UNSHIFTED`] type with Shift, in the same order.
const SHIFTED: &str = "!@#$%^&*()~_+{}|:\"<>?";
const UNSHIFTED: &str = "1234567890`-=[]\\;',./";
const WORDS: &str = "Left Right Up Down Space Enter Esc Tab Backspace Insert Delete Home End \
    PageUp PageDown LeftShift RightShift LeftCtrl RightCtrl F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F12 \
    Num0 Num1 Num2 Num3 Num4 Num5 Num6 Num7 Num8 Num9";

#[expect(missing_docs)]
impl Key {
    pub const LEFT: Self = Self("Left");
    pub const RIGHT: Self = Self("Right");
    pub const UP: Self = Self("Up");
    pub const DOWN: Self = Self("Down");
    pub const N: Self = Self("N");
    pub const SPACE: Self = Self("Space");
    pub const ENTER: Self = Self("Enter");
    pub const ESC: Self = Self("Esc");
    pub const TAB: Self = Self("Tab");
    /// Shift and Tab together. It moves the focus back, and cannot be bound.
    pub const BACK_TAB: Self = Self("BackTab");
    pub const BACKSPACE: Self = Self("Backspace");
    pub const DELETE: Self = Self("Delete");
    pub const HOME: Self = Self("Home");
    pub const END: Self = Self("End");
    pub const PAGE_UP: Self = Self("PageUp");
    pub const PAGE_DOWN: Self = Self("PageDown");
    pub const LEFT_CTRL: Self = Self("LeftCtrl");
    pub const RIGHT_CTRL: Self = Self("RightCtrl");

    /// A gamepad's buttons, by their index in the W3C's standard mapping.
    pub const PAD_BUTTONS: [Self; 16] = [
        Self("PadA"),
        Self("PadB"),
        Self("PadX"),
        Self("PadY"),
        Self("PadL"),
        Self("PadR"),
        Self("PadL2"),
        Self("PadR2"),
        Self("PadSelect"),
        Self("PadStart"),
        Self("PadL3"),
        Self("PadR3"),
        Self("PadUp"),
        Self("PadDown"),
        Self("PadLeft"),
        Self("PadRight"),
    ];
}

impl Key {
    /// The key that types a character on a US keyboard, with or without Shift.
    pub fn typing(character: char) -> Option<Self> {
        if character == ' ' {
            return Some(Self::SPACE);
        }
        let unshifted = match SHIFTED.find(character) {
            Some(index) => UNSHIFTED.chars().nth(index)?,
            None => character.to_ascii_uppercase(),
        };
        let index = CHARACTERS.find(unshifted)?;
        Some(Self(&CHARACTERS[index..=index]))
    }

    /// The key that the settings file calls `name`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        if name.eq_ignore_ascii_case("escape") {
            return Some(Self::ESC);
        }
        match Self::words().find(|word| word.eq_ignore_ascii_case(name)) {
            Some(word) => Some(Self(word)),
            None => Self::typing(name.parse().ok()?),
        }
    }

    /// The key at a place that the W3C's `KeyboardEvent.code` names, as browsers and winit do.
    pub fn at_code(code: &str) -> Option<Self> {
        if let Some(digit) = code.strip_prefix("Numpad")
            && digit != "Enter"
        {
            return Self::named(&format!("Num{digit}"));
        }
        let name = match code {
            "Backquote" => "`",
            "Minus" => "-",
            "Equal" => "=",
            "BracketLeft" => "[",
            "BracketRight" => "]",
            "Backslash" => "\\",
            "Semicolon" => ";",
            "Quote" => "'",
            "Comma" => ",",
            "Period" => ".",
            "Slash" => "/",
            "NumpadEnter" => "Enter",
            "ShiftLeft" => "LeftShift",
            "ShiftRight" => "RightShift",
            "ControlLeft" => "LeftCtrl",
            "ControlRight" => "RightCtrl",
            _ => ["Key", "Digit", "Arrow"]
                .iter()
                .find_map(|prefix| code.strip_prefix(prefix))
                .unwrap_or(code),
        };
        Self::named(name)
    }

    /// The character on the key, if it is named by one.
    pub fn character(self) -> Option<char> {
        self.0.parse().ok()
    }

    /// Whether it is a gamepad's button.
    pub fn is_pad(self) -> bool {
        self.0.starts_with("Pad")
    }

    /// The key that a gamepad's button stands for in menus. Any other key stands for itself.
    pub fn in_menus(self) -> Self {
        match self.0 {
            "PadA" => Self::ENTER,
            "PadB" => Self::ESC,
            "PadL" => Self::PAGE_UP,
            "PadR" => Self::PAGE_DOWN,
            "PadX" => Self::TAB,
            "PadLeft" => Self::LEFT,
            "PadRight" => Self::RIGHT,
            "PadUp" => Self::UP,
            "PadDown" => Self::DOWN,
            _ => self,
        }
    }

    /// The names that are not a single character.
    pub fn words() -> impl Iterator<Item = &'static str> {
        let buttons = Self::PAD_BUTTONS.into_iter().map(|button| button.0);
        WORDS.split_whitespace().chain(buttons)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Players know this key as the one that opens Help.
        f.write_str(if self.0 == "/" { "?" } else { self.0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_name_the_same_keys_as_the_settings_do() {
        let codes =
            "KeyZ Digit1 ArrowLeft Numpad4 Slash Backquote Escape ShiftLeft ControlRight Space";
        let names: Vec<_> = codes
            .split(' ')
            .map(|code| Key::at_code(code).unwrap().to_string())
            .collect();
        assert_eq!(
            names.join(" "),
            "Z 1 Left Num4 ? ` Esc LeftShift RightCtrl Space"
        );
    }
}
