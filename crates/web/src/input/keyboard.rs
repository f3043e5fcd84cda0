//! Shares the keys out among the app, the browser and the text inputs.

use std::cell::RefCell;
use std::rc::Rc;

use tilefall_app::{ControlAction, Input, Key, KeyState};
use web_sys::{Event, KeyboardEvent};

use super::controls;
use crate::dom::{on, window};
use crate::mirror::TextInput;
use crate::page::{self, Page};

/// Reload, the address bar and the developer tools.
const BROWSER_KEYS: [&str; 3] = ["F5", "F6", "F12"];
/// The `keyCode` of a key that an IME has taken. Safari ends a composition before the Enter that
/// ends it arrives, so `isComposing` alone is not enough.
const IME_KEY_CODE: u32 = 229;

#[derive(Default)]
struct Keyboard {
    /// The Ctrl keys that are down.
    held_ctrls: Vec<Key>,
}

pub(super) fn listen() {
    let window = window();
    let keyboard = Rc::new(RefCell::new(Keyboard::default()));

    let shared = keyboard.clone();
    on(
        &window,
        "keydown",
        move |event: KeyboardEvent| match TextInput::target_of(&event) {
            Some(input) => key_down_in_text(&event, &input),
            None => page::with(|page| shared.borrow_mut().key_down(&event, page)),
        },
    );
    let shared = keyboard.clone();
    on(&window, "keyup", move |event: KeyboardEvent| {
        page::with(|page| shared.borrow_mut().key_up(&event, page));
    });
    on(&window, "blur", move |_: Event| {
        // If the keyboard is in use, this is an echo of the page's own work, and no key is lost.
        if let Ok(mut keyboard) = keyboard.try_borrow_mut() {
            keyboard.held_ctrls.clear();
        }
    });
}

fn key_of(event: &KeyboardEvent) -> Option<Key> {
    // Help stays on the question mark, wherever a layout has it.
    if event.key() == "?" {
        Key::typing('?')
    } else {
        Key::at_code(&event.code())
    }
}

fn is_ctrl(key: Key) -> bool {
    key == Key::LEFT_CTRL || key == Key::RIGHT_CTRL
}

/// In a text input, only Enter and Esc are the app's.
fn key_down_in_text(event: &KeyboardEvent, input: &TextInput) {
    if event.is_composing() || event.key_code() == IME_KEY_CODE {
        return;
    }
    let is_line_break = event.shift_key() && input.is_multiline();
    // A phone's keyboard gives no `code`, so these go by `key`.
    match event.key().as_str() {
        "Enter" if !is_line_break => {
            event.prevent_default();
            if !event.repeat() {
                controls::send(event, ControlAction::Activate);
            }
        }
        "Escape" if !event.repeat() => {
            event.prevent_default();
            let escape = Input::Key(Key::ESC, KeyState::Press);
            page::with(|page| page.input(event.time_stamp(), escape));
        }
        _ => return,
    }
    page::with(Page::refresh_mirror);
}

impl Keyboard {
    fn key_down(&mut self, event: &KeyboardEvent, page: &mut Page) {
        let key = key_of(event);
        if !event.ctrl_key() {
            self.held_ctrls.clear();
        }
        if let Some(key) = key
            && is_ctrl(key)
            && !self.held_ctrls.contains(&key)
        {
            self.held_ctrls.push(key);
        }
        if key == Some(Key::TAB) && !page.captures(Key::TAB) {
            // The browser is about to move the focus, and must do so on the newest screen.
            page.refresh_mirror();
            return;
        }
        if key != Some(Key::ESC) {
            page.speaker.allow();
        }
        let is_shortcut = self.is_shortcut(event, page);
        if let Some(key) = key
            && !is_shortcut
            && !BROWSER_KEYS.contains(&event.code().as_str())
        {
            event.prevent_default();
            let state = if event.repeat() {
                KeyState::Repeat
            } else {
                KeyState::Press
            };
            page.input(event.time_stamp(), Input::Key(key, state));
        }
        let text = event.key();
        let is_character = text.chars().count() == 1;
        if is_character && (!is_shortcut || event.get_modifier_state("AltGraph")) {
            page.input(event.time_stamp(), Input::Typed(text));
        }
    }

    /// Whether a modifier makes this key the browser's. A Ctrl that the player has bound is none.
    fn is_shortcut(&self, event: &KeyboardEvent, page: &Page) -> bool {
        if event.meta_key() || event.alt_key() {
            return true;
        }
        let is_ctrl_itself = key_of(event).is_some_and(is_ctrl);
        let is_bound_ctrl_down = self.held_ctrls.iter().any(|&ctrl| page.captures(ctrl));
        event.ctrl_key() && !is_ctrl_itself && !is_bound_ctrl_down
    }

    /// Every release is the app's, wherever the focus has gone since the press: no key may stick.
    fn key_up(&mut self, event: &KeyboardEvent, page: &mut Page) {
        if let Some(key) = key_of(event) {
            self.held_ctrls.retain(|&ctrl| ctrl != key);
            page.input(event.time_stamp(), Input::Key(key, KeyState::Release));
        }
    }
}
