//! Turns what a terminal sends into the app's messages.

use termina::Event;
use termina::event::{
    KeyCode, KeyEvent, KeyEventKind, KeyEventState, Modifiers, MouseButton, MouseEvent,
    MouseEventKind,
};
use tilefall_app::{Input, Key, KeyState, Message, Phase, Pointer};
use tilefall_draw::Point;

use super::cells::CELL_SIZE;
use super::framer::Frame;
use super::keys::{key_for, keypad_key};
use super::kitty::{KittyKey, reports_releases};
use crate::modifiers::{Captures, HeldCtrl, shift_tab};

/// Some terminals send Ctrl-H for Backspace, and the others DEL.
const CTRL_H: &[u8] = b"\x08";
const DEL: &[u8] = b"\x7f";

/// What the host should do about some input.
pub(super) enum Action {
    Send(Message),
    /// The terminal has got the focus, or lost it.
    Focus(bool),
    Suspend,
    Redraw,
}

fn send(message: impl Into<Message>) -> Action {
    Action::Send(message.into())
}

#[derive(Default)]
pub(super) struct InputDecoder {
    /// This is false until the terminal says that it reports releases, or reports one.
    reports_releases: bool,
    held_ctrl: HeldCtrl,
}

impl InputDecoder {
    pub(super) fn decode(&mut self, frame: Frame, captures: Captures) -> Vec<Action> {
        let bytes = match frame {
            Frame::Paste(text) => return vec![send(Input::Pasted(text))],
            Frame::Sequence(bytes) => bytes,
        };
        if let Some(promise) = reports_releases(&bytes) {
            self.reports_releases = promise;
            return Vec::new();
        }
        let kitty_key = KittyKey::parse(&bytes);
        match parse(&bytes, kitty_key.as_ref()) {
            Some(Event::Key(event)) => self.key_actions(event, kitty_key.as_ref(), captures),
            Some(Event::FocusOut) => {
                self.forget_held_keys();
                vec![Action::Focus(false)]
            }
            Some(Event::FocusIn) => vec![Action::Focus(true)],
            Some(Event::Mouse(mouse)) => mouse_input(mouse).map(send).into_iter().collect(),
            _ => Vec::new(),
        }
    }

    /// Keys that come up while another program has the keyboard are not reported.
    pub(super) fn forget_held_keys(&mut self) {
        self.held_ctrl.clear();
    }

    fn key_actions(
        &mut self,
        event: KeyEvent,
        kitty_key: Option<&KittyKey>,
        captures: Captures,
    ) -> Vec<Action> {
        if event.kind != KeyEventKind::Press {
            self.reports_releases = true;
        }
        let state = match event.kind {
            KeyEventKind::Press if self.reports_releases => KeyState::Press,
            KeyEventKind::Press => KeyState::Tap,
            KeyEventKind::Repeat => KeyState::Repeat,
            KeyEventKind::Release => KeyState::Release,
        };
        let mut actions = Vec::new();
        if let Some(key) = self.key_of(event, captures) {
            // Where releases are not reported, a key that went down may have come up since.
            if self.reports_releases {
                self.held_ctrl.on_key(key, state);
            }
            let is_shortcut = state.is_press()
                && event.modifiers.contains(Modifiers::CONTROL)
                && !self.held_ctrl.is_game_control(captures);
            // A shortcut goes by its letter, wherever a Latin layout has that.
            let letter = kitty_key.and_then(KittyKey::ascii_capital);
            actions.push(match letter.or(key.character()) {
                Some('C') if is_shortcut => send(Message::Closing),
                Some('Z') if is_shortcut => Action::Suspend,
                Some('L') if is_shortcut => Action::Redraw,
                // Ctrl-J is a line feed, which some terminals send for Enter.
                Some('J') if is_shortcut => send(Input::Key(Key::ENTER, state)),
                _ => send(Input::Key(key, state)),
            });
        }
        if let Some(character) = typed_character(event, kitty_key) {
            actions.push(send(Input::Typed(character.into())));
        }
        actions
    }

    fn key_of(&self, event: KeyEvent, captures: Captures) -> Option<Key> {
        let key = key_for(event.code);
        if key == Some(Key::BACK_TAB) {
            return Some(shift_tab(captures));
        }
        // Only the kitty protocol tells the keypad from the other digits. Without it, a digit is
        // the keypad's if only that one is bound.
        let is_keypad = event.state.contains(KeyEventState::KEYPAD);
        let may_be_keypad = !self.reports_releases
            && matches!(event.code, KeyCode::Char(_))
            && !key.is_some_and(captures);
        if (is_keypad || may_be_keypad)
            && let Some(on_keypad) = keypad_key(event.code)
            && captures(on_keypad)
        {
            return Some(on_keypad);
        }
        key
    }
}

/// Each sequence has a parser of its own, so that none can leave one waiting for more.
fn parse(bytes: &[u8], kitty_key: Option<&KittyKey>) -> Option<Event> {
    let mut parser = termina::Parser::default();
    let may_go_on = false;
    match kitty_key.and_then(KittyKey::as_us_key) {
        Some(report) => parser.parse(report.as_bytes(), may_go_on),
        None if bytes == CTRL_H => parser.parse(DEL, may_go_on),
        None => parser.parse(bytes, may_go_on),
    }
    parser.pop()
}

/// The character that a key types, in the player's layout.
fn typed_character(event: KeyEvent, kitty_key: Option<&KittyKey>) -> Option<char> {
    let KeyCode::Char(parsed) = event.code else {
        return None;
    };
    let is_shortcut = event
        .modifiers
        .intersects(Modifiers::CONTROL | Modifiers::ALT);
    if event.kind == KeyEventKind::Release || is_shortcut {
        return None;
    }
    // Of a kitty report, the parser has seen only the US key.
    let character = kitty_key.and_then(KittyKey::character).unwrap_or(parsed);
    // The protocol leaves Caps Lock to the program.
    if !event.state.contains(KeyEventState::CAPS_LOCK) {
        Some(character)
    } else if character.is_uppercase() || event.modifiers.contains(Modifiers::SHIFT) {
        character.to_lowercase().next()
    } else {
        character.to_uppercase().next()
    }
}

fn mouse_input(mouse: MouseEvent) -> Option<Input> {
    let phase = match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => Phase::Down,
        MouseEventKind::Up(MouseButton::Left) => Phase::Up,
        MouseEventKind::Drag(_) | MouseEventKind::Moved => Phase::Move,
        MouseEventKind::ScrollUp => return Some(Input::Scroll(-1)),
        MouseEventKind::ScrollDown => return Some(Input::Scroll(1)),
        _ => return None,
    };
    let cell_centre = Point {
        x: (f32::from(mouse.column) + 0.5) * CELL_SIZE.w,
        y: (f32::from(mouse.row) + 0.5) * CELL_SIZE.h,
    };
    Some(Input::Pointer(Pointer {
        finger: None,
        phase,
        at: cell_centre,
    }))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::terminal::framer::Framer;

    const KITTY_IS_ON: &str = "\x1b[?15u";
    const LEFT_CTRL_DOWN: &str = "\x1b[57442;5u";
    const LEFT_CTRL_UP: &str = "\x1b[57442;1:3u";
    const RIGHT_CTRL_DOWN: &str = "\x1b[57448;5u";
    const C_WITH_CTRL: &str = "\x1b[99;5u";
    const Z_WITH_CTRL: &str = "\x1b[122;5u";
    const FOCUS_IN: &str = "\x1b[I";
    const FOCUS_OUT: &str = "\x1b[O";

    /// What some input does while the game's controls are the `bound` keys.
    fn decode(input: &str, bound: &[Key]) -> Vec<Action> {
        let mut decoder = InputDecoder::default();
        let mut framer = Framer::default();
        let mut frames = framer.feed(input.as_bytes(), Duration::ZERO);
        frames.extend(framer.expire(Duration::from_secs(1)));
        let mut actions = Vec::new();
        for frame in frames {
            actions.extend(decoder.decode(frame, &|key| bound.contains(&key)));
        }
        actions
    }

    /// The keys and shortcuts that some input makes, in words.
    fn outcome(input: &[&str], bound: &[Key]) -> Vec<String> {
        let mut words = Vec::new();
        for action in decode(&input.concat(), bound) {
            match action {
                Action::Send(Message::Input(Input::Key(key, _))) => words.push(key.to_string()),
                Action::Send(Message::Closing) => words.push("quit".into()),
                Action::Focus(true) => words.push("refresh".into()),
                Action::Suspend => words.push("suspend".into()),
                _ => {}
            }
        }
        words
    }

    fn key_names(input: &str) -> Vec<String> {
        outcome(&[input], &[])
    }

    fn key_states(input: &str) -> Vec<KeyState> {
        let mut states = Vec::new();
        for action in decode(input, &[]) {
            if let Action::Send(Message::Input(Input::Key(_, state))) = action {
                states.push(state);
            }
        }
        states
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

    #[test]
    fn shift_and_tab_go_back_unless_tab_is_a_control_of_the_game() {
        let plain_and_kitty = ["\x1b[Z", "\x1b[9;2u"];
        assert_eq!(outcome(&plain_and_kitty, &[]), ["BackTab", "BackTab"]);
        assert_eq!(outcome(&plain_and_kitty, &[Key::TAB]), ["Tab", "Tab"]);
    }

    #[test]
    fn a_bound_ctrl_leaves_other_keys_plain() {
        let input = [KITTY_IS_ON, LEFT_CTRL_DOWN, C_WITH_CTRL, Z_WITH_CTRL];
        assert_eq!(outcome(&input, &[Key::LEFT_CTRL]), ["LeftCtrl", "C", "Z"]);
    }

    #[test]
    fn a_ctrl_that_is_not_bound_still_quits_and_suspends() {
        let input = [
            KITTY_IS_ON,
            LEFT_CTRL_DOWN,
            LEFT_CTRL_UP,
            RIGHT_CTRL_DOWN,
            Z_WITH_CTRL,
            C_WITH_CTRL,
        ];
        assert_eq!(
            outcome(&input, &[Key::LEFT_CTRL]),
            ["LeftCtrl", "LeftCtrl", "RightCtrl", "suspend", "quit"]
        );
    }

    #[test]
    fn a_terminal_that_reports_no_ctrl_key_keeps_ctrl_c() {
        assert_eq!(
            outcome(&["\x03"], &[Key::LEFT_CTRL, Key::RIGHT_CTRL]),
            ["quit"]
        );
    }

    #[test]
    fn a_ctrl_that_was_down_when_the_focus_left_is_forgotten() {
        let input = [KITTY_IS_ON, LEFT_CTRL_DOWN, FOCUS_OUT, C_WITH_CTRL];
        assert_eq!(outcome(&input, &[Key::LEFT_CTRL]), ["LeftCtrl", "quit"]);
    }

    #[test]
    fn backspace_may_come_as_ctrl_h() {
        assert_eq!(key_names("\x08"), ["Backspace"]);
    }

    #[test]
    fn a_bound_key_of_the_keypad_is_known() {
        let bound = [Key::named("Num4").unwrap()];
        let with_num_lock = "\x1b[57403u";
        let without_num_lock = "\x1b[57417u";
        let keypad = [KITTY_IS_ON, with_num_lock, without_num_lock, "\x1b[52u"];
        assert_eq!(outcome(&keypad, &bound), ["Num4", "Num4", "4"]);
        assert_eq!(outcome(&keypad, &[]), ["4", "Left", "4"]);
        assert_eq!(outcome(&["4"], &bound), ["Num4"]);
    }

    #[test]
    fn ctrl_c_goes_by_the_letter_in_a_latin_layout_and_by_the_place_in_another() {
        let dvorak_c = "\x1b[99::105;5u";
        let dvorak_x = "\x1b[120::98;5u";
        let dvorak_k_where_us_has_v = "\x1b[107::118;5u";
        let dvorak_semicolon_where_us_has_z = "\x1b[59::122;5u";
        let russian_es = "\x1b[1089::99;5u";
        assert_eq!(key_names(dvorak_c), ["quit"]);
        assert_eq!(key_names(dvorak_x), ["B"]);
        assert_eq!(key_names(dvorak_k_where_us_has_v), ["V"]);
        assert_eq!(key_names(dvorak_semicolon_where_us_has_z), ["Z"]);
        assert_eq!(key_names(russian_es), ["quit"]);
    }

    #[test]
    fn caps_lock_types_capitals() {
        let mut typed = String::new();
        for action in decode("\x1b[97;65u\x1b[97:65;66u\x1b[49;65u", &[]) {
            if let Action::Send(Message::Input(Input::Typed(text))) = action {
                typed.push_str(&text);
            }
        }
        assert_eq!(typed, "Aa1");
    }

    #[test]
    fn regaining_the_focus_refreshes_the_library() {
        assert_eq!(outcome(&[FOCUS_OUT, FOCUS_IN], &[]), ["refresh"]);
    }
}
