//! The keys, as the player has them.

use tilefall_client::{Action, KeyTable};
use tilefall_ui::{
    Element, Font, Gap, Input, Key, TableRow, Tone, column, heading, hint, row, scroll, table,
};

use crate::env::{Device, Env};
use crate::location::{HelpTopic, Location};
use crate::outbox::Outbox;
use crate::parts::Page;
use crate::screen::{Screen, ScreenBase};

pub(crate) struct Help(pub(crate) HelpTopic);

/// A heading, and under it what to do and how.
struct Section {
    heading: &'static str,
    rows: Vec<TableRow>,
}

/// A section of keys that cannot be rebound. The message `ID-how` names each.
fn fixed(heading: &'static str, ids: &[&str], env: Env<'_>) -> Section {
    let row = |id: &&str| TableRow {
        label: env.text.get(id),
        values: vec![env.text.get(&format!("{id}-how"))],
    };
    Section {
        heading,
        rows: ids.iter().map(row).collect(),
    }
}

/// A section of those actions that have keys in a table.
fn bound(heading: &'static str, table: KeyTable, steers: bool, env: Env<'_>) -> Section {
    let mut rows = Vec::new();
    for action in Action::all().filter(|action| action.steers() == steers) {
        let keys = env.client.settings().keymap(table).keys(action);
        if !keys.is_empty() {
            rows.push(TableRow {
                label: env.action_name(action),
                values: vec![env.text.list(keys.iter().map(Key::to_string))],
            });
        }
    }
    Section { heading, rows }
}

fn game_sections(env: Env<'_>) -> Vec<Section> {
    if env.device == Device::Touch {
        let gestures = [
            "touch-shift",
            "touch-soft",
            "touch-hard",
            "touch-turn",
            "touch-hold",
        ];
        return vec![
            fixed("help-falling", &gestures, env),
            fixed("game-lines", &["touch-ball"], env),
        ];
    }
    let table = if env.device == Device::Pad {
        KeyTable::Buttons
    } else {
        KeyTable::Keys
    };
    let mut everywhere = bound("help-everywhere", table, false, env);
    if env.client.settings().host().can_quit {
        everywhere.rows.push(TableRow {
            label: env.text.get("help-quit"),
            values: vec!["Ctrl-C".into()],
        });
    }
    let lines = fixed("game-lines", &["help-cursor", "help-choose"], env);
    vec![bound("help-falling", table, true, env), lines, everywhere]
}

impl Help {
    fn sections(&self, env: Env<'_>) -> Vec<Section> {
        match self.0 {
            HelpTopic::Games => game_sections(env),
            HelpTopic::Friends => vec![
                bound("left-player", KeyTable::LeftKeys, true, env),
                bound("right-player", KeyTable::RightKeys, true, env),
            ],
            HelpTopic::Viewer => {
                let ids = [
                    "viewer-pause",
                    "viewer-step",
                    "viewer-speed",
                    "viewer-leap",
                    "viewer-ends",
                    "help-controls",
                ];
                vec![fixed("replay", &ids, env)]
            }
            HelpTopic::Review => {
                let ids = [
                    "viewer-step",
                    "review-leap",
                    "review-costliest",
                    "review-line",
                    "review-lesson",
                    "viewer-ends",
                    "help-controls",
                ];
                vec![fixed("review", &ids, env)]
            }
            HelpTopic::Editor => {
                let ids = [
                    "editor-place",
                    "editor-paint",
                    "editor-erase",
                    "editor-part",
                    "editor-undo",
                    "editor-page",
                    "help-controls",
                ];
                let mut section = fixed("editor", &ids, env);
                section.rows.push(TableRow {
                    label: env.action_name(Action::Solve),
                    values: vec![env.key_of(Action::Solve)],
                });
                vec![section]
            }
        }
    }
}

fn section_card<'a>(section: Section, env: Env<'_>) -> Element<'a, ()> {
    let name = env.text.get(section.heading);
    let padding = if env.scene().is_coarse() {
        Gap::None
    } else {
        Gap::Medium
    };
    column()
        .gap(Gap::Small)
        .padding(padding, padding)
        .on_panel()
        .push(heading(&name).font(Font::STRONG).tone(Tone::Accent))
        .push(table(name, None, section.rows))
}

impl ScreenBase for Help {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Help(self.0)
    }

    fn title(&self, env: Env<'_>) -> String {
        env.text.get("help")
    }

    fn intercept(&mut self, input: &Input, env: Env<'_>, out: &mut Outbox) -> bool {
        let is_help_again = env.action(input) == Some(Action::Help);
        if is_help_again {
            out.back();
        }
        is_help_again
    }
}

impl Screen for Help {
    type Message = ();

    fn update(&mut self, (): (), _: Env<'_>, _: &mut Outbox) {}

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, ()> {
        let mut cards: Vec<_> = self
            .sections(env)
            .into_iter()
            .map(|section| section_card(section, env))
            .collect();
        let mut body = column().gap(Gap::Medium);
        if env.scene().is_portrait() || cards.len() == 1 {
            body = body.extend(cards);
        } else {
            let first = column().fill().push(cards.remove(0));
            let rest = column().gap(Gap::Medium).fill().extend(cards);
            body = body.push(row().gap(Gap::Large).push(first).push(rest));
        }
        if env.device == Device::Taps && self.0 == HelpTopic::Games {
            body = body.push(hint(env.text.get("help-taps")));
        }
        Page::new(self.title(env), env).body(scroll(body))
    }
}
