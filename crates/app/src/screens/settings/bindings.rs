//! Rebinding keys, or gamepad buttons.

use toml_edit::Array;

use super::{Go, Screen};
use crate::context::Context;
use crate::settings::{Action, Keymap, SettingsEdit};
use crate::ui::{List, Page, Painter, Picked, Row};
use crate::{Key, KeyState, Message, Touch};

pub(super) struct Bindings {
    for_pad: bool,
    list: List,
    /// The action that the next key is for.
    listening: Option<Action>,
}

impl Bindings {
    pub(super) fn new(for_pad: bool) -> Self {
        Self { for_pad, list: List::new(false), listening: None }
    }

    /// A row for each action, and one to restore the defaults.
    fn count() -> usize {
        Action::all().count() + 1
    }

    fn bind(&self, action: Action, keys: impl Iterator<Item = Key>, cx: &mut Context) {
        let names: Array = keys.map(|key| key.to_string()).collect();
        cx.change(SettingsEdit::new(
            if self.for_pad { "buttons" } else { "keys" },
            action.name(),
            names,
        ));
    }

    fn row(&self, index: usize, cx: &Context) -> Row {
        let (text, map) = (&cx.look.text, &cx.settings.keys);
        let Some(action) = Action::all().nth(index) else {
            return Row { label: text.get("bind-defaults"), ..Row::default() };
        };
        let name = |action: Action| text.get(&format!("action-{}", action.name()));
        let mut row = Row { label: name(action), ..Row::default() };
        row.value = text.list(map.bound(action, self.for_pad).map(|key| key.to_string()));
        if let Some((key, other)) = map.conflict(action, self.for_pad) {
            let args = [
                ("action", name(action).into()),
                ("key", key.to_string().into()),
                ("other", name(other).into()),
            ];
            (row.label, row.alarming) = (text.with("bind-conflict", args), true);
        }
        if self.listening == Some(action) {
            row.value = text.get("bind-press");
        }
        row
    }
}

impl Screen for Bindings {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        if let Some(action) = self.listening {
            match *message {
                // A key that the action already has is taken away; any other is added.
                Message::Key(key, KeyState::Press | KeyState::Tap)
                    if key.is_pad() == self.for_pad =>
                {
                    let mut keys: Vec<Key> = cx.settings.keys.bound(action, self.for_pad).collect();
                    match keys.iter().position(|&bound| bound == key) {
                        Some(index) => _ = keys.remove(index),
                        None if key == Key::ESC && action != Action::Pause => {}
                        None => keys.push(key),
                    }
                    self.bind(action, keys.into_iter(), cx);
                }
                Message::Key(_, KeyState::Press | KeyState::Tap) | Message::FocusLost => {}
                Message::Pointer(pointer) if pointer.touch == Touch::Down => {}
                _ => return Go::Stay,
            }
            self.listening = None;
            return Go::Stay;
        }
        let page = Page::new(&cx.look);
        if let Some(Picked::Select(index)) =
            self.list.update(message, (page.body, Self::count()), |_| false, cx)
        {
            self.listening = Action::all().nth(index);
            let defaults = Keymap::default();
            for action in Action::all().filter(|_| self.listening.is_none()) {
                self.bind(action, defaults.bound(action, self.for_pad), cx);
            }
        }
        if page.goes_back(message) { Go::Back } else { Go::Stay }
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let (page, title) =
            (Page::new(p), if self.for_pad { "setting-buttons" } else { "setting-keys" });
        page.view(&p.text.get(title), &p.text.get("hint-bind"), p.theme.accent, p);
        self.list.view((page.body, Self::count()), |index| self.row(index, cx), p.theme.accent, p);
    }

    fn announcement(&self, cx: &Context) -> String {
        self.row(self.list.index, cx).spoken()
    }
}
