//! Typing in a text input.

use std::ops::Range;

use super::handler::Handler;
use crate::key::Key;
use crate::widget::{Behaviour, Edit};

impl<'h, 'a> Handler<'h, 'a> {
    fn focused_edit(&self) -> Option<&'h Edit<'a>> {
        match self.behaviour(self.layout.focus?) {
            Behaviour::Edit(edit) => Some(edit),
            _ => None,
        }
    }

    /// Returns whether the key is the input's. Letters are, although they act only once typed.
    pub(super) fn edit_by_key(&mut self, edit: &Edit<'_>, key: Key) -> bool {
        // While an IME is composing, every key is its own.
        if !self.state.caret.composing.is_empty() {
            return true;
        }
        let text = edit.text;
        let caret = self.state.caret.offset(text);
        let previous = text.floor_char_boundary(caret.saturating_sub(1));
        let next = text.ceil_char_boundary(caret + 1);
        match key {
            Key::ENTER | Key::ESC | Key::TAB | Key::BACK_TAB | Key::UP | Key::DOWN => return false,
            Key::LEFT => self.state.caret.from_end = text.len() - previous,
            Key::RIGHT => self.state.caret.from_end = text.len() - next,
            Key::HOME => self.state.caret.from_end = text.len(),
            Key::END => self.state.caret.from_end = 0,
            Key::BACKSPACE => self.replace(edit, previous..caret, ""),
            Key::DELETE => self.replace(edit, caret..next, ""),
            _ => {}
        }
        true
    }

    pub(super) fn insert(&mut self, inserted: &str) {
        let Some(edit) = self.focused_edit() else {
            return;
        };
        let caret = self.state.caret.offset(edit.text);
        self.state.caret.composing.clear();
        self.replace(edit, caret..caret, inserted);
    }

    pub(super) fn compose(&mut self, composing: &str) {
        if self.focused_edit().is_some() || composing.is_empty() {
            self.state.caret.composing = composing.into();
            self.response.is_handled = true;
        }
    }

    /// Replaces a part of the text, and leaves the caret after what is new.
    pub(super) fn replace(&mut self, edit: &Edit<'_>, range: Range<usize>, new: &str) {
        let Some(on_input) = &edit.on_input else {
            return;
        };
        let mut new = new.replace("\r\n", "\n").replace('\r', "\n");
        if !edit.is_multiline {
            new = new.trim_matches('\n').replace('\n', " ");
        }
        self.state.caret.from_end = edit.text.len() - range.end;
        let mut text = edit.text.to_owned();
        text.replace_range(range, &new);
        self.send(Some(on_input(text)));
    }
}
