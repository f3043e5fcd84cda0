//! Turns what a terminal sends into the app's messages.

use termina::Event;
use termina::event::{
    KeyCode, KeyEvent, KeyEventKind, ModifierKeyCode, Modifiers, MouseButton, MouseEventKind,
};
use tilefall_app::{Key, KeyState, Message, Pointer, Touch};
use tilefall_draw::Point;

/// A terminal sends characters, not keys. These are other alphabets on the keys of the first row.
const LAYOUTS: [&str; 8] = [
    "qwertyuiop[]asdfghjkl;'zxcvbnm,.",
    "йцукенгшщзхъфывапролджэячсмитьбю",
    "           ї і        є         ",
    " ςερτυθιοπ  ασδφγηξκλ  ζχψωβνμ  ",
    "  קראטוןםפ  שדגכעיחלךף זסבהנמצתץ",
    "ضصثقفغعهخحجدشسيبلاتنمكطئءؤر ىةوز",
    "ๆไำพะัีรนยบลฟหกดเ้่าสวงผปแอิืทมใ",
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ  ㅁㄴㅇㄹㅎㅗㅓㅏㅣ  ㅋㅌㅊㅍㅠㅜㅡ  ",
];

pub(super) enum Heard {
    Message(Message),
    Suspend,
    Redraw,
}

#[derive(Default)]
pub(super) struct Input {
    parser: termina::Parser,
    /// Unknown until the terminal says so, or shows it. Nothing waits for that.
    reports_releases: bool,
}

impl Input {
    /// `more` says that the bytes were cut off by the buffer, so a last Esc may begin a sequence.
    pub(super) fn read(&mut self, bytes: &[u8], more: bool) -> Vec<Heard> {
        let mut heard = Vec::new();
        let mut sequences = bytes.chunk_by(|_, &next| next != 0x1b).peekable();
        while let Some(sequence) = sequences.next() {
            let more = more && sequences.peek().is_none();
            match self.mend_kitty(sequence) {
                Some(mended) => self.parser.parse(mended.as_bytes(), more),
                None => self.parser.parse(sequence, more),
            }
            while let Some(event) = self.parser.pop() {
                let typed = typed(sequence, &event).map(|c| Heard::Message(Message::Typed(c)));
                heard.extend(self.hear(event).into_iter().chain(typed));
            }
        }
        heard
    }

    /// Does the two parts of the kitty protocol that the parser lacks: flags of two digits, and
    /// the key's place on a US keyboard. Returns the sequence that the parser should see.
    fn mend_kitty(&mut self, sequence: &[u8]) -> Option<String> {
        const REPORTS_RELEASES: u32 = 2;
        let body = str::from_utf8(sequence).ok()?.strip_prefix("\x1b[")?;
        let (codes, rest) = body.split_at(body.find([';', 'u'])?);
        if let Some(flags) = codes.strip_prefix('?').filter(|_| rest.starts_with('u')) {
            self.reports_releases = flags.parse::<u32>().ok()? & REPORTS_RELEASES != 0;
            return Some(rest[1..].into());
        }
        let [_, shifted, place] = codes.split(':').collect::<Vec<_>>()[..] else {
            return None;
        };
        // Help stays on the question mark, wherever a layout has it.
        (shifted != "63").then(|| format!("\x1b[{place}{rest}"))
    }

    fn hear(&mut self, event: Event) -> Option<Heard> {
        let message = match event {
            Event::Key(key) => return self.key(key),
            Event::FocusOut => Message::FocusLost,
            Event::Paste(text) => Message::Pasted(text),
            Event::Mouse(mouse) => {
                let touch = match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => Touch::Down,
                    MouseEventKind::Up(MouseButton::Left) => Touch::Up,
                    MouseEventKind::Drag(_) | MouseEventKind::Moved => Touch::Move,
                    MouseEventKind::ScrollUp => return Some(Heard::Message(Message::Scroll(-1))),
                    MouseEventKind::ScrollDown => return Some(Heard::Message(Message::Scroll(1))),
                    _ => return None,
                };
                let at = Point {
                    x: f32::from(mouse.column) + 0.5,
                    y: 2.0 * f32::from(mouse.row) + 1.0,
                };
                Message::Pointer(Pointer {
                    finger: None,
                    touch,
                    at,
                })
            }
            _ => return None,
        };
        Some(Heard::Message(message))
    }

    fn key(&mut self, event: KeyEvent) -> Option<Heard> {
        self.reports_releases |= event.kind != KeyEventKind::Press;
        let state = match event.kind {
            KeyEventKind::Press if self.reports_releases => KeyState::Press,
            KeyEventKind::Press => KeyState::Tap,
            KeyEventKind::Repeat => KeyState::Repeat,
            KeyEventKind::Release => KeyState::Release,
        };
        let key = key(event.code)?;
        let with_control =
            event.kind == KeyEventKind::Press && event.modifiers.contains(Modifiers::CONTROL);
        Some(match key.to_string().as_str() {
            "C" if with_control => Heard::Message(Message::Closing),
            "Z" if with_control => Heard::Suspend,
            "L" if with_control => Heard::Redraw,
            // A line feed is what some terminals send for Enter.
            "J" if with_control => Heard::Message(Message::Key(Key::ENTER, state)),
            _ => Heard::Message(Message::Key(key, state)),
        })
    }
}

/// The character that a key types. A kitty sequence has it before the key's place.
fn typed(sequence: &[u8], event: &Event) -> Option<char> {
    let Event::Key(KeyEvent {
        code: KeyCode::Char(typed),
        kind,
        modifiers,
        ..
    }) = *event
    else {
        return None;
    };
    let own = || {
        let codes = str::from_utf8(sequence)
            .ok()?
            .strip_prefix("\x1b[")?
            .split([';', 'u'])
            .next()?;
        let [plain, shifted, _] = codes.split(':').collect::<Vec<_>>()[..] else {
            return None;
        };
        char::from_u32(shifted.parse().or(plain.parse()).ok()?)
    };
    let types =
        kind != KeyEventKind::Release && !modifiers.intersects(Modifiers::CONTROL | Modifiers::ALT);
    types.then(|| own().unwrap_or(typed))
}

fn key(code: KeyCode) -> Option<Key> {
    match code {
        KeyCode::Char(typed) => Key::typing(typed).or_else(|| {
            let lower = typed.to_lowercase().next()?;
            let place = LAYOUTS
                .iter()
                .find_map(|layout| layout.chars().position(|c| c == lower))?;
            Key::typing(LAYOUTS[0].chars().nth(place)?)
        }),
        KeyCode::Function(number) => Key::named(&format!("F{number}")),
        KeyCode::Modifier(ModifierKeyCode::LeftControl) => Key::named("LeftCtrl"),
        KeyCode::Modifier(ModifierKeyCode::RightControl) => Key::named("RightCtrl"),
        // The rest go by the same names here as there.
        KeyCode::Modifier(modifier) => Key::named(&format!("{modifier:?}")),
        named => Key::named(&format!("{named:?}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(bytes: &str) -> Vec<(String, KeyState)> {
        let heard = Input::default().read(bytes.as_bytes(), false).into_iter();
        let key = |heard| match heard {
            Heard::Message(Message::Key(key, state)) => Some((key.to_string(), state)),
            _ => None,
        };
        heard.filter_map(key).collect()
    }

    #[test]
    fn caps_lock_and_other_alphabets_press_the_same_keys() {
        assert!(LAYOUTS.iter().all(|layout| layout.chars().count() == 32));
        assert_eq!(
            keys("zZяЯζΖזئผㅋ"),
            vec![("Z".to_owned(), KeyState::Tap); 10]
        );
    }

    #[test]
    fn a_key_is_known_by_its_place_where_the_terminal_tells_it() {
        // The key that types W on a French keyboard is Z on a US one.
        assert_eq!(
            keys("\x1b[119::122;1:3u"),
            [("Z".to_owned(), KeyState::Release)]
        );
    }

    #[test]
    fn named_keys_are_known() {
        let names: Vec<_> = keys("\x1b[A\x1b[B\x1b[C\x1b[D\x1b[H\x1b[F\x1b[5~\r\t \x7f?\x1bOP\x1b")
            .into_iter()
            .map(|k| k.0)
            .collect();
        assert_eq!(
            names.join(" "),
            "Up Down Right Left Home End PageUp Enter Tab Space Backspace ? F1 Esc"
        );
    }

    #[test]
    fn a_press_is_a_tap_until_the_terminal_promises_releases() {
        let states: Vec<_> = keys("\x1b[D\x1b[?15u\x1b[D\x1b[1;1:2D\x1b[1;1:3D")
            .into_iter()
            .map(|k| k.1)
            .collect();
        assert_eq!(
            states,
            [
                KeyState::Tap,
                KeyState::Press,
                KeyState::Repeat,
                KeyState::Release
            ]
        );
    }
}
