//! Rebinding keys, or gamepad buttons.

use toml_edit::Array;

use super::{Go, Screen};
use crate::context::Context;
use crate::settings::{Action, KEY_TABLES, Settings, SettingsEdit};
use crate::ui::{List, Page, Painter, Picked, Row};
use crate::{Key, KeyState, Message, Touch};

pub(super) struct Bindings {
    /// An index into [`KEY_TABLES`].
    table: usize,
    for_pad: bool,
    list: List,
    /// The action that the next key is for.
    listening: Option<Action>,
}

impl Bindings {
    pub(super) fn new(table: usize) -> Self {
        Self {
            table,
            for_pad: table == 1,
            list: List::new(false),
            listening: None,
        }
    }

    /// A row for each action, and one to restore the defaults.
    fn count(&self) -> usize {
        self.actions().count() + 1
    }

    fn actions(&self) -> impl Iterator<Item = Action> + use<> {
        let is_shared = self.table > 1;
        Action::all().filter(move |action| action.steers() || !is_shared)
    }

    fn bind(&self, action: Action, keys: impl Iterator<Item = Key>, cx: &mut Context) {
        let names: Array = keys.map(|key| key.to_string()).collect();
        cx.change(SettingsEdit::new(
            KEY_TABLES[self.table],
            action.name(),
            names,
        ));
    }

    fn row(&self, index: usize, cx: &Context) -> Row {
        let (text, map) = (&cx.look.text, cx.settings.keymap(self.table));
        let Some(action) = self.actions().nth(index) else {
            return Row {
                label: text.get("bind-defaults"),
                ..Row::default()
            };
        };
        let name = |action: Action| text.get(&format!("action-{}", action.name()));
        let mut row = Row {
            label: name(action),
            ..Row::default()
        };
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
                    let mut keys: Vec<Key> = cx
                        .settings
                        .keymap(self.table)
                        .bound(action, self.for_pad)
                        .collect();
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
            self.list
                .update(message, (page.body, self.count()), |_| false, cx)
        {
            self.listening = self.actions().nth(index);
            let defaults = Settings::default();
            for action in self.actions().filter(|_| self.listening.is_none()) {
                self.bind(
                    action,
                    defaults.keymap(self.table).bound(action, self.for_pad),
                    cx,
                );
            }
        }
        if page.goes_back(message) {
            Go::Back
        } else {
            Go::Stay
        }
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let (page, title) = (Page::new(p), format!("setting-{}", KEY_TABLES[self.table]));
        page.view(
            &p.text.get(&title),
            &p.text.get("hint-bind"),
            p.theme.accent,
            p,
        );
        self.list.view(
            (page.body, self.count()),
            |index| self.row(index, cx),
            p.theme.accent,
            p,
        );
    }

    fn announcement(&self, cx: &Context) -> String {
        self.row(self.list.index, cx).spoken()
    }
}
