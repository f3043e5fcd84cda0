//! Rebinding keys, or a gamepad's buttons.

use tilefall_client::{Action, Binding, Intent, KeyTable};
use tilefall_draw::Icon;
use tilefall_ui::{
    Element, Gap, Input, Key, button, column, icon_button, item, layers, row, scroll,
};

use crate::env::Env;
use crate::location::{HelpTopic, Location};
use crate::outbox::Outbox;
use crate::parts::{Page, menu_dialog};
use crate::screen::{Screen, ScreenBase};

pub(crate) struct Bindings {
    table: KeyTable,
    listening: Option<Listening>,
}

/// What the next key is for.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Listening {
    action: Action,
    /// Whether it joins the action's keys, or else replaces them.
    adds: bool,
}

#[derive(Clone, Hash)]
pub(crate) enum Message {
    Listen(Listening),
    Cancel,
    Clear(Action),
    Restore,
}

impl Bindings {
    pub(crate) fn new(table: KeyTable) -> Self {
        Self {
            table,
            listening: None,
        }
    }

    fn row<'a>(&self, action: Action, env: Env<'_>) -> Element<'a, Message> {
        let keys = env.client.settings().keymap(self.table).keys(action);
        let keys = if keys.is_empty() {
            "-".into()
        } else {
            env.text.list(keys.iter().map(Key::to_string))
        };
        let name = env.action_name(action);
        let add_label = env
            .text
            .with("bind-add", [("action", name.as_str().into())]);
        let replace = item(
            name,
            String::new(),
            keys,
            Message::Listen(Listening {
                action,
                adds: false,
            }),
        );
        let add = icon_button(
            Icon::Plus,
            add_label,
            Message::Listen(Listening { action, adds: true }),
        );
        row()
            .gap(Gap::Small)
            .push(replace.shortcut(Key::DELETE, Message::Clear(action)).fill())
            .push(add)
    }
}

impl ScreenBase for Bindings {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Bindings(self.table)
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get(&format!("setting-{}", self.table.name()))
    }

    fn intercept(&mut self, input: &Input, _: Env<'_>, out: &mut Outbox) -> bool {
        let Some(Listening { action, adds }) = self.listening else {
            return false;
        };
        let Input::Key(key, state) = *input else {
            return false;
        };
        if !state.is_press() {
            return true;
        }
        self.listening = None;
        let cancels = (key == Key::ESC && action != Action::Pause) || key == Key::BACK_TAB;
        if self.table.takes(key) && !cancels {
            let binding = if adds {
                Binding::Add(key)
            } else {
                Binding::Replace(key)
            };
            out.send(Intent::Bind(self.table, action, binding));
        }
        true
    }

    fn captures(&self, _: Key, _: Env<'_>) -> bool {
        self.listening.is_some()
    }

    fn on_hide(&mut self, _: &mut Outbox) {
        self.listening = None;
    }

    fn help(&self, _: Env<'_>) -> Option<HelpTopic> {
        None
    }
}

impl Screen for Bindings {
    type Message = Message;

    fn update(&mut self, message: Message, _: Env<'_>, out: &mut Outbox) {
        self.listening = None;
        match message {
            Message::Listen(listening) => self.listening = Some(listening),
            Message::Cancel => {}
            Message::Clear(action) => out.send(Intent::Bind(self.table, action, Binding::Clear)),
            Message::Restore => out.send(Intent::RestoreKeys(self.table)),
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let text = env.text;
        let rows = column()
            .gap(Gap::Small)
            .extend(self.table.actions().map(|action| self.row(action, env)))
            .push(button(text.get("bind-defaults"), Message::Restore));
        let page = Page::new(self.title(env), env)
            .hint("hint-bind")
            .body(scroll(rows));
        let card = self.listening.map(|Listening { action, .. }| {
            let title = text.with("bind-press", [("action", env.action_name(action).into())]);
            let buttons = vec![
                button(text.get("cancel"), Message::Cancel),
                button(text.get("bind-none"), Message::Clear(action)),
            ];
            menu_dialog(title, buttons, Some(Message::Cancel), env)
        });
        layers([page].into_iter().chain(card))
    }
}
