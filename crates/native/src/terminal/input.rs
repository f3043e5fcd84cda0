//! Turns what a terminal sends into the app's messages.

use termina::Event;
use termina::event::{
    KeyCode, KeyEvent, KeyEventKind, ModifierKeyCode, Modifiers, MouseButton, MouseEvent,
    MouseEventKind,
};
use tilefall_app::{Key, KeyState, Message, Pointer, Touch};
use tilefall_draw::Point;

use super::cells::CELL_SIZE;

const ESC: u8 = 0x1b;
/// The Control Sequence Introducer, which begins most of what a terminal reports.
const CSI: &str = "\x1b[";
/// The flag of the kitty keyboard protocol by which a terminal reports repeats and releases.
const KITTY_REPORTS_RELEASES: u32 = 2;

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

/// What the host should do about some input.
pub(super) enum Action {
    Send(Message),
    Suspend,
    Redraw,
}

#[derive(Default)]
pub(super) struct InputDecoder {
    parser: termina::Parser,
    /// This is false until the terminal says that it reports releases, or reports one.
    reports_releases: bool,
}

impl InputDecoder {
    /// `may_continue` says that the bytes filled the buffer, so a last Esc may begin a sequence.
    pub(super) fn decode(&mut self, bytes: &[u8], may_continue: bool) -> Vec<Action> {
        let mut actions = Vec::new();
        let mut sequences = bytes.chunk_by(|_, &next| next != ESC).peekable();
        while let Some(sequence) = sequences.next() {
            let is_last = sequences.peek().is_none();
            let kitty_key = KittyKey::parse(sequence);
            self.feed_parser(sequence, kitty_key.as_ref(), may_continue && is_last);
            while let Some(event) = self.parser.pop() {
                let typed = typed_character(&event, kitty_key.as_ref());
                if let Some(action) = self.action_for(event) {
                    actions.push(action);
                }
                if let Some(character) = typed {
                    actions.push(Action::Send(Message::Typed(character)));
                }
            }
        }
        actions
    }

    /// Handles the two parts of the kitty protocol that the parser lacks: flags of two digits, and
    /// the key's place on a US keyboard.
    fn feed_parser(&mut self, sequence: &[u8], kitty_key: Option<&KittyKey>, may_continue: bool) {
        if let Some(report) = KittyFlags::parse(sequence) {
            self.reports_releases = report.flags & KITTY_REPORTS_RELEASES != 0;
            self.parser.parse(report.rest.as_bytes(), may_continue);
        } else if let Some(key) = kitty_key
            // Help stays on the question mark, wherever a layout has it.
            && key.shifted != Some('?')
        {
            let by_place = format!("{CSI}{}{}", key.us_code, key.rest);
            self.parser.parse(by_place.as_bytes(), may_continue);
        } else {
            self.parser.parse(sequence, may_continue);
        }
    }

    fn action_for(&mut self, event: Event) -> Option<Action> {
        match event {
            Event::Key(key) => self.key_action(key),
            Event::FocusOut => Some(Action::Send(Message::FocusLost)),
            Event::Paste(text) => Some(Action::Send(Message::Pasted(text))),
            Event::Mouse(mouse) => mouse_message(mouse).map(Action::Send),
            _ => None,
        }
    }

    fn key_action(&mut self, event: KeyEvent) -> Option<Action> {
        if event.kind != KeyEventKind::Press {
            self.reports_releases = true;
        }
        let state = match event.kind {
            KeyEventKind::Press if self.reports_releases => KeyState::Press,
            KeyEventKind::Press => KeyState::Tap,
            KeyEventKind::Repeat => KeyState::Repeat,
            KeyEventKind::Release => KeyState::Release,
        };
        let key = key_for(event.code)?;
        if event.kind == KeyEventKind::Press && event.modifiers.contains(Modifiers::CONTROL) {
            match key.to_string().as_str() {
                "C" => return Some(Action::Send(Message::Closing)),
                "Z" => return Some(Action::Suspend),
                "L" => return Some(Action::Redraw),
                // Ctrl-J is a line feed, which some terminals send for Enter.
                "J" => return Some(Action::Send(Message::Key(Key::ENTER, state))),
                _ => {}
            }
        }
        Some(Action::Send(Message::Key(key, state)))
    }
}

/// A terminal's answer about the kitty keyboard protocol: `CSI ? flags u`.
struct KittyFlags<'a> {
    flags: u32,
    /// The input that follows the answer.
    rest: &'a str,
}

impl<'a> KittyFlags<'a> {
    fn parse(sequence: &'a [u8]) -> Option<Self> {
        let body = csi_body(sequence)?.strip_prefix('?')?;
        let (flags, rest) = body.split_once('u')?;
        Some(Self {
            flags: flags.parse().ok()?,
            rest,
        })
    }
}

/// A kitty key report that has the key's place: `CSI plain:shifted:us ; modifiers u`.
struct KittyKey<'a> {
    /// What the key types in the player's layout.
    plain: Option<char>,
    /// What it types with Shift, which is reported only while Shift is down.
    shifted: Option<char>,
    /// The code of the key in the same place on a US keyboard.
    us_code: &'a str,
    /// Everything after the three codes.
    rest: &'a str,
}

impl<'a> KittyKey<'a> {
    fn parse(sequence: &'a [u8]) -> Option<Self> {
        let body = csi_body(sequence)?;
        let (codes, rest) = body.split_at(body.find([';', 'u'])?);
        let codes: Vec<_> = codes.split(':').collect();
        let [plain, shifted, us_code] = codes[..] else {
            return None;
        };
        let character = |code: &str| char::from_u32(code.parse().ok()?);
        Some(Self {
            plain: character(plain),
            shifted: character(shifted),
            us_code,
            rest,
        })
    }
}

fn csi_body(sequence: &[u8]) -> Option<&str> {
    str::from_utf8(sequence).ok()?.strip_prefix(CSI)
}

/// The character that an event types, in the player's layout.
fn typed_character(event: &Event, kitty_key: Option<&KittyKey>) -> Option<char> {
    let Event::Key(key) = event else {
        return None;
    };
    let KeyCode::Char(parsed) = key.code else {
        return None;
    };
    let is_shortcut = key
        .modifiers
        .intersects(Modifiers::CONTROL | Modifiers::ALT);
    if key.kind == KeyEventKind::Release || is_shortcut {
        return None;
    }
    // Of a kitty report, the parser has seen only the US key.
    let in_layout = kitty_key.and_then(|key| key.shifted.or(key.plain));
    Some(in_layout.unwrap_or(parsed))
}

fn mouse_message(mouse: MouseEvent) -> Option<Message> {
    let touch = match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => Touch::Down,
        MouseEventKind::Up(MouseButton::Left) => Touch::Up,
        MouseEventKind::Drag(_) | MouseEventKind::Moved => Touch::Move,
        MouseEventKind::ScrollUp => return Some(Message::Scroll(-1)),
        MouseEventKind::ScrollDown => return Some(Message::Scroll(1)),
        _ => return None,
    };
    let cell_centre = Point {
        x: (f32::from(mouse.column) + 0.5) * CELL_SIZE.w,
        y: (f32::from(mouse.row) + 0.5) * CELL_SIZE.h,
    };
    Some(Message::Pointer(Pointer {
        finger: None,
        touch,
        at: cell_centre,
    }))
}

fn key_for(code: KeyCode) -> Option<Key> {
    match code {
        KeyCode::Char(character) => {
            Key::typing(character).or_else(|| key_in_other_layout(character))
        }
        KeyCode::Function(number) => Key::named(&format!("F{number}")),
        KeyCode::Modifier(ModifierKeyCode::LeftControl) => Key::named("LeftCtrl"),
        KeyCode::Modifier(ModifierKeyCode::RightControl) => Key::named("RightCtrl"),
        // The parser's names for the other keys are the same as the app's.
        KeyCode::Modifier(modifier) => Key::named(&format!("{modifier:?}")),
        named => Key::named(&format!("{named:?}")),
    }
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

    struct KeyReport {
        key: Key,
        state: KeyState,
    }

    fn key_reports(input: &str) -> Vec<KeyReport> {
        let mut reports = Vec::new();
        for action in InputDecoder::default().decode(input.as_bytes(), false) {
            if let Action::Send(Message::Key(key, state)) = action {
                reports.push(KeyReport { key, state });
            }
        }
        reports
    }

    fn key_names(input: &str) -> Vec<String> {
        let reports = key_reports(input);
        reports
            .iter()
            .map(|report| report.key.to_string())
            .collect()
    }

    fn key_states(input: &str) -> Vec<KeyState> {
        let reports = key_reports(input);
        reports.iter().map(|report| report.state).collect()
    }

    #[test]
    fn every_layout_has_one_character_for_each_us_key() {
        for layout in OTHER_LAYOUTS {
            assert_eq!(layout.chars().count(), US_LAYOUT.len(), "{layout}");
        }
    }

    #[test]
    fn caps_lock_and_other_alphabets_press_the_same_keys() {
        assert_eq!(key_names("zZяЯζΖזئผㅋ"), ["Z"; 10]);
    }

    #[test]
    fn a_key_is_known_by_its_place_where_the_terminal_tells_it() {
        // The key that types W on a French keyboard is Z on a US one.
        let release_of_french_w = "\x1b[119::122;1:3u";
        assert_eq!(key_names(release_of_french_w), ["Z"]);
        assert_eq!(key_states(release_of_french_w), [KeyState::Release]);
    }

    #[test]
    fn named_keys_are_known() {
        let input = "\x1b[A\x1b[B\x1b[C\x1b[D\x1b[H\x1b[F\x1b[5~\r\t \x7f?\x1bOP\x1b";
        assert_eq!(
            key_names(input).join(" "),
            "Up Down Right Left Home End PageUp Enter Tab Space Backspace ? F1 Esc"
        );
    }

    #[test]
    fn a_press_is_a_tap_until_the_terminal_promises_releases() {
        use KeyState::{Press, Release, Repeat, Tap};

        let left = "\x1b[D";
        let promise = "\x1b[?15u";
        let left_repeats = "\x1b[1;1:2D";
        let left_is_released = "\x1b[1;1:3D";
        let input = [left, promise, left, left_repeats, left_is_released].concat();
        assert_eq!(key_states(&input), [Tap, Press, Repeat, Release]);
    }
}
