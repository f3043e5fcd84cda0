//! The settings screen. Each change takes effect, and is saved, at once.

mod bindings;
mod try_out;

use tilefall_rules::{GameKind, Knob};

use self::bindings::Bindings;
use self::try_out::TryOut;
use super::{Go, Screen};
use crate::context::Context;
use crate::settings::{KEY_TABLES, SettingsEdit};
use crate::sound::Cue;
use crate::theme::Theme;
use crate::ui::{List, Page, Painter, Picked, Row, cycled};
use crate::{Command, Language, Message};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Language,
    Theme,
    Marks,
    Motion,
    Sound,
    Volume,
    FullScreen,
    Knob(Knob),
    TryOut,
    /// By its index in [`KEY_TABLES`].
    Keys(usize),
}

/// A knob's key in the file, and the values that Left and Right step through.
fn knob_steps(knob: Knob) -> (&'static str, Vec<u16>) {
    match knob {
        Knob::Das => ("das_ms", (0..=300).step_by(5).chain([167]).collect()),
        Knob::Arr => ("arr_ms", (0..=40).chain((45..=100).step_by(5)).collect()),
        Knob::Dcd => ("dcd_ms", (0..=200).step_by(5).collect()),
        _ => ("sdf", (0..=20).chain((25..=60).step_by(5)).collect()),
    }
}

/// The next of some values one way, or the same at either end.
fn stepped(value: u16, values: impl IntoIterator<Item = u16>, way: i32) -> i64 {
    let further = values
        .into_iter()
        .filter(|&other| (i32::from(other) - i32::from(value)) * way > 0);
    further
        .min_by_key(|&other| other.abs_diff(value))
        .unwrap_or(value)
        .into()
}

impl Item {
    fn all(cx: &Context) -> Vec<Self> {
        let mut all = vec![
            Self::Language,
            Self::Theme,
            Self::Marks,
            Self::Motion,
            Self::Sound,
            Self::Volume,
        ];
        all.extend(cx.host.has_full_screen.then_some(Self::FullScreen));
        all.extend(
            Knob::ALL
                .iter()
                .copied()
                .map(Self::Knob)
                .chain([Self::TryOut, Self::Keys(0)]),
        );
        all.extend(cx.host.has_gamepads.then_some(Self::Keys(1)));
        all.extend([Self::Keys(2), Self::Keys(3)]);
        all
    }

    fn row(self, cx: &Context) -> Row {
        let (text, settings) = (&cx.look.text, &cx.settings);
        let switch = |on| text.get(if on { "on" } else { "off" });
        let (id, value) = match self {
            Self::Language => ("language", cx.language_name()),
            Self::Theme => (
                "theme",
                text.get(&format!("theme-{}", Theme::ALL[settings.theme].0)),
            ),
            Self::Marks => ("marks", switch(cx.look.marks)),
            Self::Motion => ("motion", switch(cx.look.calm)),
            Self::Sound => ("sound", switch(cx.is_audible())),
            Self::Volume => ("volume", format!("{}%", settings.volume)),
            Self::Knob(knob) => (
                knob.name(),
                match (knob, settings.handling.get(knob, GameKind::Blocks)) {
                    (Knob::Arr | Knob::Sdf, 0) => text.get("instant"),
                    (Knob::Sdf, factor) => format!("{factor}x"),
                    (_, ms) => text.count("milliseconds", ms),
                },
            ),
            Self::FullScreen => ("full-screen", String::new()),
            Self::TryOut => ("try-out", String::new()),
            Self::Keys(table) => (KEY_TABLES[table], String::new()),
        };
        Row {
            label: text.get(&format!("setting-{id}")),
            adjustable: !value.is_empty(),
            value,
            ..Row::default()
        }
    }

    fn edit(self, way: i32, cx: &Context) -> Option<SettingsEdit> {
        let settings = &cx.settings;
        Some(match self {
            Self::Language => {
                let index = Language::ALL
                    .iter()
                    .position(|&language| language == cx.wanted_language())?;
                SettingsEdit::new(
                    "",
                    "language",
                    Language::ALL[cycled(index, Language::ALL.len(), way)].code(),
                )
            }
            Self::Theme => SettingsEdit::new(
                "",
                "theme",
                Theme::ALL[cycled(settings.theme, Theme::ALL.len(), way)].0,
            ),
            Self::Marks => SettingsEdit::new("", "marks", !cx.look.marks),
            Self::Motion => SettingsEdit::new("", "reduced_motion", !cx.look.calm),
            Self::Sound => SettingsEdit::new(
                "",
                if cx.host.quiet {
                    "terminal_sound"
                } else {
                    "sound"
                },
                !cx.is_audible(),
            ),
            Self::Volume => SettingsEdit::new(
                "",
                "volume",
                stepped(settings.volume.into(), (0..=100).step_by(10), way),
            ),
            Self::Knob(knob) => {
                let (key, values) = knob_steps(knob);
                SettingsEdit::new(
                    "handling",
                    key,
                    stepped(settings.handling.get(knob, GameKind::Blocks), values, way),
                )
            }
            Self::FullScreen | Self::TryOut | Self::Keys(_) => return None,
        })
    }
}

pub(super) struct SettingsScreen {
    list: List,
}

impl SettingsScreen {
    pub(super) fn new() -> Self {
        Self {
            list: List::new(false),
        }
    }
}

impl Screen for SettingsScreen {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        let (page, items) = (Page::new(&cx.look), Item::all(cx));
        let adjustable: Vec<bool> = items
            .iter()
            .map(|item| item.edit(1, cx).is_some())
            .collect();
        let (item, way) =
            match self
                .list
                .update(message, (page.body, items.len()), |i| adjustable[i], cx)
            {
                Some(Picked::Select(index)) => (items[index], 1),
                Some(Picked::Adjust(index, way)) => (items[index], way),
                None => {
                    return if page.goes_back(message) {
                        Go::Back
                    } else {
                        Go::Stay
                    };
                }
            };
        match item {
            Item::FullScreen => cx.commands.push(Command::ToggleFullScreen),
            Item::TryOut => {
                return TryOut::new(cx).map_or(Go::Stay, |screen| Go::Push(Box::new(screen)));
            }
            Item::Keys(table) => {
                return Go::Push(Box::new(Bindings::new(table)));
            }
            _ => {}
        }
        if let Some(edit) = item.edit(way, cx) {
            // A choice made here beats the one that the program was started with.
            cx.host.language.take_if(|_| item == Item::Language);
            cx.change(edit);
            cx.sound(Cue::Turn);
        }
        Go::Stay
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let (page, items) = (Page::new(p), Item::all(cx));
        page.view(
            &p.text.get("settings"),
            &cx.hint("hint-list"),
            p.theme.accent,
            p,
        );
        self.list.view(
            (page.body, items.len()),
            |index| items[index].row(cx),
            p.theme.accent,
            p,
        );
    }

    fn announcement(&self, cx: &Context) -> String {
        Item::all(cx)
            .get(self.list.index)
            .map(|item| item.row(cx).spoken())
            .unwrap_or_default()
    }
}
