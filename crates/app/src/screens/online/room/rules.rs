//! A room's settings, which its host can change and the others can read.

use tilefall_locale::Text;
use tilefall_protocol::v2::{Format, RoomSettings};
use tilefall_rules::GameKind;
use tilefall_ui::{Element, Gap, TableRow, choice, column, scroll, switch, table};

use super::message::{Change, Message};
use crate::env::Env;
use crate::parts::{Contest, note, pick, room_game};

const FORMATS: [Format; 3] = [Format::Everyone, Format::Teams, Format::WinnerStays];
const SETS: [Option<u32>; 7] = [None, Some(1), Some(2), Some(3), Some(5), Some(7), Some(10)];
const SIZES: [usize; 10] = [2, 3, 4, 6, 8, 12, 16, 24, 32, 64];

/// The settings with each game that the host can choose: the standard ones, and their own rule files.
fn with_each_game(settings: &RoomSettings, env: Env<'_>) -> Vec<RoomSettings> {
    let each_chooses = RoomSettings {
        game: None,
        mode: RoomSettings::default().mode,
        rules: None,
        ..settings.clone()
    };
    let mut options = vec![each_chooses.clone()];
    for contest in Contest::all() {
        options.push(RoomSettings {
            game: Some(contest.game),
            mode: contest.mode.into(),
            ..each_chooses.clone()
        });
    }
    for &game in GameKind::ALL {
        for (_, rules) in env.client.custom_modes().of(game) {
            options.push(RoomSettings {
                rules: Some(rules.clone().into()),
                ..each_chooses.clone()
            });
        }
    }
    options
}

impl Change {
    pub(super) fn applied_to(self, settings: &RoomSettings, env: Env<'_>) -> RoomSettings {
        let mut changed = settings.clone();
        match self {
            Self::Game(index) => {
                changed = with_each_game(settings, env)
                    .into_iter()
                    .nth(index)
                    .unwrap_or(changed);
            }
            Self::Format(format) => changed.format = format,
            Self::FirstTo(first_to) => changed.first_to = first_to,
            Self::Size(size) => changed.size = size,
            Self::Locked(is_locked) => changed.is_locked = is_locked,
            Self::Chat(has_chat) => changed.has_chat = has_chat,
        }
        if changed.format == Format::Teams && changed.is_race() {
            changed.format = Format::Everyone;
        }
        changed
    }
}

fn format_id(format: Format) -> &'static str {
    match format {
        Format::Everyone => "format-everyone",
        Format::Teams => "format-teams",
        Format::WinnerStays => "format-winner-stays",
    }
}

fn set_name(first_to: Option<u32>, text: &Text) -> String {
    match first_to {
        Some(wins) => text.count("first-to", wins),
        None => text.get("no-end"),
    }
}

/// What is out of the ordinary in them, after the game, on one line.
pub(super) fn summary(settings: &RoomSettings, text: &Text) -> String {
    let mut parts = vec![room_game(settings, text)];
    if settings.format != Format::Everyone {
        parts.push(text.get(format_id(settings.format)));
    }
    if settings.is_locked {
        parts.push(text.get("locked"));
    }
    parts.join(" · ")
}

fn game_choice<'a>(settings: &RoomSettings, env: Env<'_>) -> Element<'a, Message> {
    let options = with_each_game(settings, env);
    let mut names: Vec<String> = options
        .iter()
        .map(|option| room_game(option, env.text))
        .collect();
    // The server adapts a rule file to matches, so it is known by its name. It may be another host's.
    let current = room_game(settings, env.text);
    if !names.contains(&current) {
        names.push(current.clone());
    }
    let index = names.iter().position(|name| *name == current).unwrap_or(0);
    choice(env.text.get("room-game"), names, index, |index| {
        Message::Change(Change::Game(index))
    })
}

fn controls<'a>(settings: &RoomSettings, env: Env<'_>) -> Vec<Element<'a, Message>> {
    let text = env.text;
    let states = || [text.get("off"), text.get("on")];
    let mut formats = FORMATS.to_vec();
    formats.retain(|&format| format != Format::Teams || !settings.is_race());
    vec![
        game_choice(settings, env),
        pick(
            text.get("format"),
            &formats,
            settings.format,
            |format| text.get(format_id(format)),
            |format| Message::Change(Change::Format(format)),
        ),
        note(text.get(&format!("about-{}", format_id(settings.format)))),
        pick(
            text.get("set-length"),
            &SETS,
            settings.first_to,
            |wins| set_name(wins, text),
            |wins| Message::Change(Change::FirstTo(wins)),
        ),
        pick(
            text.get("seats"),
            &SIZES,
            settings.size,
            |size| size.to_string(),
            |size| Message::Change(Change::Size(size)),
        ),
        switch(text.get("locked"), states(), settings.is_locked, |is_on| {
            Message::Change(Change::Locked(is_on))
        }),
        switch(
            text.get("allow-chat"),
            states(),
            settings.has_chat,
            |is_on| Message::Change(Change::Chat(is_on)),
        ),
        note(text.get("about-room-rule-files")),
    ]
}

fn figures<'a>(settings: &RoomSettings, text: &Text) -> Vec<Element<'a, Message>> {
    let state = |is_on| text.get(if is_on { "on" } else { "off" });
    let line = |label, value| TableRow {
        label: text.get(label),
        values: vec![value],
    };
    let rows = vec![
        line("room-game", room_game(settings, text)),
        line("format", text.get(format_id(settings.format))),
        line("set-length", set_name(settings.first_to, text)),
        line("seats", settings.size.to_string()),
        line("locked", state(settings.is_locked)),
        line("allow-chat", state(settings.has_chat)),
    ];
    let panel = column().padding(Gap::Large, Gap::Medium).on_panel();
    vec![
        panel.push(table(text.get("room-rules"), None, rows)),
        note(text.get(&format!("about-{}", format_id(settings.format)))),
    ]
}

pub(super) fn view<'a>(
    settings: &RoomSettings,
    is_host: bool,
    env: Env<'_>,
) -> Element<'a, Message> {
    let rows = if is_host {
        controls(settings, env)
    } else {
        figures(settings, env.text)
    };
    scroll(column().gap(Gap::Small).extend(rows))
}
