//! Finds the key, by its place on a US keyboard, behind what a terminal reports.

use termina::event::{KeyCode, ModifierKeyCode};
use tilefall_app::Key;

/// The keys of a US keyboard that other layouts put their letters on.
const US_LAYOUT: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.";
/// A terminal sends characters, not keys. These are what other layouts type on the keys of
/// [`US_LAYOUT`]: Russian, Ukrainian, Greek, Hebrew, Arabic, Thai and Korean.
const OTHER_LAYOUTS: [&str; 7] = [
    "йцукенгшщзхъфывапролджэячсмитьбю",
    "           ї і        є         ",
    " ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ  ",
    "  קראטוןםפ  שדגכעיחלךף זסבהנמצתץ",
    "ضصثقفغعهخحجدشسيبلاتنمكطئءؤر ىةوز",
    "ๆไำพะัีรนยบลฟหกดเ้่าสวงผปแอิืทมใ",
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ  ㅁㄴㅇㄹㅎㅗㅓㅏㅣ  ㅋㅌㅊㅍㅠㅜㅡ  ",
];

pub(super) fn key_for(code: KeyCode) -> Option<Key> {
    match code {
        KeyCode::Char(character) => {
            Key::typing(character).or_else(|| key_in_other_layout(character))
        }
        KeyCode::BackTab => Some(Key::BACK_TAB),
        KeyCode::Function(number) => Key::named(&format!("F{number}")),
        KeyCode::Modifier(ModifierKeyCode::LeftControl) => Some(Key::LEFT_CTRL),
        KeyCode::Modifier(ModifierKeyCode::RightControl) => Some(Key::RIGHT_CTRL),
        // The parser's names for the other keys are the same as the app's.
        KeyCode::Modifier(modifier) => Key::named(&format!("{modifier:?}")),
        named => Key::named(&format!("{named:?}")),
    }
}

/// The key of the numeric keypad that sends this, with Num Lock or without.
pub(super) fn keypad_key(code: KeyCode) -> Option<Key> {
    let digit = match code {
        KeyCode::Char(digit) => digit,
        KeyCode::Insert => '0',
        KeyCode::End => '1',
        KeyCode::Down => '2',
        KeyCode::PageDown => '3',
        KeyCode::Left => '4',
        KeyCode::KeypadBegin => '5',
        KeyCode::Right => '6',
        KeyCode::Home => '7',
        KeyCode::Up => '8',
        KeyCode::PageUp => '9',
        _ => return None,
    };
    Key::named(&format!("Num{digit}"))
}

fn key_in_other_layout(character: char) -> Option<Key> {
    let lower_case = character.to_lowercase().next()?;
    let place_in = |layout: &&str| layout.chars().position(|letter| letter == lower_case);
    let place = OTHER_LAYOUTS.iter().find_map(place_in)?;
    Key::typing(US_LAYOUT.chars().nth(place)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_has_one_character_for_each_us_key() {
        for layout in OTHER_LAYOUTS {
            assert_eq!(layout.chars().count(), US_LAYOUT.len(), "{layout}");
        }
    }
}
