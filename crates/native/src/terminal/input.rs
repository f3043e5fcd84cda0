//! Turns what a terminal sends into the app's messages.

use termina::Event;
use termina::event::{
    KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEvent, MouseEventKind,
};
use tilefall_app::{HostEvent, Input, Key, KeyState, Message, Phase, Pointer};
use tilefall_draw::Point;

use super::cells::CELL_SIZE;
use super::keys::key_for;
use super::kitty::{KittyFlags, KittyKey};
use crate::modifiers::{Captures, HeldCtrl, shift_tab};

const ESC: u8 = 0x1b;

/// What the host should do about some input.
pub(super) enum Action {
    Send(Message),
    Suspend,
    Redraw,
}

fn send(message: impl Into<Message>) -> Action {
    Action::Send(message.into())
}

/// At most one escape sequence, and the plain bytes that follow it.
#[derive(Clone, Copy)]
pub(super) struct Sequence<'a> {
    bytes: &'a [u8],
    /// Whether the next read may bring the rest, so that a last Esc is not yet a key.
    may_continue: bool,
}

/// Splits input before each Esc. `may_continue` says that the bytes filled the read's buffer.
pub(super) fn sequences(bytes: &[u8], may_continue: bool) -> Vec<Sequence<'_>> {
    let mut sequences = Vec::new();
    for bytes in bytes.chunk_by(|_, &next| next != ESC) {
        sequences.push(Sequence {
            bytes,
            may_continue: false,
        });
    }
    if let Some(last) = sequences.last_mut() {
        last.may_continue = may_continue;
    }
    sequences
}

#[derive(Default)]
pub(super) struct InputDecoder {
    parser: termina::Parser,
    /// This is false until the terminal says that it reports releases, or reports one.
    reports_releases: bool,
    held_ctrl: HeldCtrl,
}

impl InputDecoder {
    pub(super) fn decode(&mut self, sequence: Sequence, captures: Captures) -> Vec<Action> {
        let kitty_key = KittyKey::parse(sequence.bytes);
        self.feed_parser(sequence, kitty_key.as_ref());
        let mut actions = Vec::new();
        while let Some(event) = self.parser.pop() {
            let typed = typed_character(&event, kitty_key.as_ref());
            if let Some(action) = self.action_for(event, captures) {
                actions.push(action);
            }
            if let Some(character) = typed {
                actions.push(send(Input::Typed(character.into())));
            }
        }
        actions
    }

    /// Keys that come up while another program has the keyboard are not reported.
    pub(super) fn forget_held_keys(&mut self) {
        self.held_ctrl.clear();
    }

    fn feed_parser(&mut self, sequence: Sequence, kitty_key: Option<&KittyKey>) {
        let Sequence {
            bytes,
            may_continue,
        } = sequence;
        if let Some(flags) = KittyFlags::parse(bytes) {
            self.reports_releases = flags.reports_releases;
            self.parser.parse(flags.rest.as_bytes(), may_continue);
        } else if let Some(key) = kitty_key
            // Help stays on the question mark, wherever a layout has it.
            && key.shifted != Some('?')
        {
            self.parser.parse(key.as_us_key().as_bytes(), may_continue);
        } else {
            self.parser.parse(bytes, may_continue);
        }
    }

    fn action_for(&mut self, event: Event, captures: Captures) -> Option<Action> {
        match event {
            Event::Key(key) => self.key_action(key, captures),
            Event::FocusOut => {
                self.forget_held_keys();
                Some(send(Message::FocusLost))
            }
            // The player may have been playing in another copy.
            Event::FocusIn => Some(send(HostEvent::StorageChanged)),
            Event::Paste(text) => Some(send(Input::Pasted(text))),
            Event::Mouse(mouse) => mouse_input(mouse).map(send),
            _ => None,
        }
    }

    fn key_action(&mut self, event: KeyEvent, captures: Captures) -> Option<Action> {
        if event.kind != KeyEventKind::Press {
            self.reports_releases = true;
        }
        let state = match event.kind {
            KeyEventKind::Press if self.reports_releases => KeyState::Press,
            KeyEventKind::Press => KeyState::Tap,
            KeyEventKind::Repeat => KeyState::Repeat,
            KeyEventKind::Release => KeyState::Release,
        };
        let mut key = key_for(event.code)?;
        if key == Key::BACK_TAB {
            key = shift_tab(captures);
        }

        // Where releases are not reported, a key that went down may have come up since.
        if self.reports_releases {
            self.held_ctrl.on_key(key, state);
        }
        let is_shortcut = state.is_press()
            && event.modifiers.contains(Modifiers::CONTROL)
            && !self.held_ctrl.is_game_control(captures);
        if is_shortcut {
            match key.character() {
                Some('C') => return Some(send(Message::Closing)),
                Some('Z') => return Some(Action::Suspend),
                Some('L') => return Some(Action::Redraw),
                // Ctrl-J is a line feed, which some terminals send for Enter.
                Some('J') => key = Key::ENTER,
                _ => {}
            }
        }
        Some(send(Input::Key(key, state)))
    }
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
    let in_layout = kitty_key.and_then(KittyKey::character);
    Some(in_layout.unwrap_or(parsed))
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
    use super::*;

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
        let mut actions = Vec::new();
        for sequence in sequences(input.as_bytes(), false) {
            actions.extend(decoder.decode(sequence, &|key| bound.contains(&key)));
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
                Action::Send(Message::Host(HostEvent::StorageChanged)) => {
                    words.push("refresh".into());
                }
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
    fn regaining_the_focus_refreshes_the_library() {
        assert_eq!(outcome(&[FOCUS_OUT, FOCUS_IN], &[]), ["refresh"]);
    }
}
