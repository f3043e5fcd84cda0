//! Keys, named by their place on a US keyboard, so that every layout plays the same.

use std::fmt;

/// A key or a gamepad button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(&'static str);

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

const CHARACTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789`-=[]\\;',./";
const SHIFTED: (&str, &str) = ("!@#$%^&*()~_+{}|:\"<>?", "1234567890`-=[]\\;',./");
const WORDS: &str = "Left Right Up Down Space Enter Esc Tab Backspace Insert Delete Home End \
    PageUp PageDown LeftShift RightShift LeftCtrl RightCtrl F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F12 \
    Num0 Num1 Num2 Num3 Num4 Num5 Num6 Num7 Num8 Num9";

#[expect(missing_docs)]
impl Key {
    pub const LEFT: Self = Self("Left");
    pub const RIGHT: Self = Self("Right");
    pub const UP: Self = Self("Up");
    pub const DOWN: Self = Self("Down");
    pub(crate) const SPACE: Self = Self("Space");
    pub const ENTER: Self = Self("Enter");
    pub const ESC: Self = Self("Esc");
    pub(crate) const TAB: Self = Self("Tab");
    pub(crate) const BACKSPACE: Self = Self("Backspace");
    pub const HOME: Self = Self("Home");
    pub const DELETE: Self = Self("Delete");
    pub const END: Self = Self("End");
    pub(crate) const PAGE_UP: Self = Self("PageUp");
    pub(crate) const PAGE_DOWN: Self = Self("PageDown");
}

impl Key {
    /// The key that types a character on a US keyboard, with or without Shift.
    pub fn typing(character: char) -> Option<Self> {
        let unshifted = SHIFTED
            .0
            .find(character)
            .and_then(|at| SHIFTED.1.chars().nth(at));
        match CHARACTERS.find(unshifted.unwrap_or(character.to_ascii_uppercase())) {
            Some(at) => Some(Self(&CHARACTERS[at..=at])),
            None => (character == ' ').then_some(Self::SPACE),
        }
    }

    /// The key that the settings file calls `name`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let name = if name.eq_ignore_ascii_case("escape") {
            "Esc"
        } else {
            name
        };
        let word = Self::words().find(|word| word.eq_ignore_ascii_case(name));
        word.map(Self).or_else(|| Self::typing(name.parse().ok()?))
    }

    /// The key at a place that the W3C's `KeyboardEvent.code` names, as browsers and winit do.
    pub fn at_code(code: &str) -> Option<Self> {
        const SIGNS: &str = "Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash";
        if let Some(index) = SIGNS.split(' ').position(|sign| sign == code) {
            return Self::typing(CHARACTERS.chars().nth(36 + index)?);
        }
        Self::named(&match code {
            "NumpadEnter" => "Enter".into(),
            "ShiftLeft" | "ShiftRight" => format!("{}Shift", &code[5..]),
            "ControlLeft" | "ControlRight" => format!("{}Ctrl", &code[7..]),
            _ => ["Key", "Digit", "Arrow", "pad"]
                .iter()
                .fold(code.to_owned(), |name, word| name.replace(word, "")),
        })
    }

    pub(crate) fn is_pad(self) -> bool {
        self.0.starts_with("Pad")
    }

    /// The key that a gamepad's button stands for in menus.
    pub(crate) fn in_menus(self) -> Self {
        match self.0 {
            "PadA" => Self::ENTER,
            "PadB" => Self::ESC,
            "PadL" => Self::PAGE_UP,
            "PadR" => Self::PAGE_DOWN,
            "PadLeft" | "PadRight" | "PadUp" | "PadDown" => Self(&self.0[3..]),
            _ => self,
        }
    }

    /// The names that are not a single character.
    pub(crate) fn words() -> impl Iterator<Item = &'static str> {
        WORDS.split_whitespace().chain(crate::Gamepad::names())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
