//! The keys, as the player has them.

use tilefall_draw::{Align, Rect};

use super::{Go, Screen};
use crate::Message;
use crate::context::{Context, Device};
use crate::settings::{Action, Keymap};
use crate::ui::{Font, Nav, Page, Painter};

pub(super) enum Help {
    Games,
    Friends,
    Viewer,
    Editor,
}

/// A heading, and under it what to do and how.
type Section = (String, Vec<(String, String)>);

fn sections(help: &Help, cx: &Context) -> Vec<Section> {
    let text = &cx.look.text;
    let bound = |steers: bool| -> Vec<_> {
        let keys = |action| {
            text.list(
                cx.settings
                    .keys
                    .keys(action, cx.device == Device::Pad)
                    .map(|key| key.to_string()),
            )
        };
        let actions = Action::all().filter(|action| action.steers() == steers);
        actions
            .map(|action| (text.get(&format!("action-{}", action.name())), keys(action)))
            .collect()
    };
    let fixed = |ids: &[&str]| {
        ids.iter()
            .map(|id| (text.get(id), text.get(&format!("{id}-how"))))
            .collect()
    };
    match help {
        Help::Games => {}
        Help::Friends => {
            let half = |(id, keys): (&str, &Keymap)| {
                let row = |action: Action| {
                    (
                        text.get(&format!("action-{}", action.name())),
                        text.list(keys.keys(action, false).map(|key| key.to_string())),
                    )
                };
                (
                    text.get(id),
                    Action::all()
                        .map(row)
                        .filter(|row| !row.1.is_empty())
                        .collect(),
                )
            };
            return ["left-player", "right-player"]
                .into_iter()
                .zip(&cx.settings.shared_keys)
                .map(half)
                .collect();
        }
        Help::Viewer => {
            let keys = [
                "viewer-pause",
                "viewer-step",
                "viewer-speed",
                "viewer-leap",
                "viewer-ends",
            ];
            return vec![(text.get("replay"), fixed(&keys))];
        }
        Help::Editor => {
            let keys = [
                "editor-place",
                "editor-paint",
                "editor-erase",
                "editor-part",
                "editor-page",
            ];
            return vec![(text.get("editor"), fixed(&keys))];
        }
    }
    if cx.device == Device::Touch {
        let gestures = fixed(&[
            "touch-shift",
            "touch-soft",
            "touch-hard",
            "touch-turn",
            "touch-hold",
        ]);
        return vec![
            (text.get("help-falling"), gestures),
            (text.get("game-lines"), fixed(&["touch-ball"])),
        ];
    }
    let mut everywhere = bound(false);
    everywhere.extend(
        cx.host
            .can_quit
            .then(|| (text.get("help-quit"), "Ctrl-C".into())),
    );
    vec![
        (text.get("help-falling"), bound(true)),
        (
            text.get("game-lines"),
            fixed(&["help-cursor", "help-choose"]),
        ),
        (text.get("help-everywhere"), everywhere),
    ]
}

impl Screen for Help {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        let again = cx.action(message) == Some(Action::Help);
        let done = again || Nav::of(message) == Some(Nav::Select);
        if done || Page::new(&cx.look).goes_back(message) {
            Go::Back
        } else {
            Go::Stay
        }
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let mut page = Page::new(p);
        page.view(&p.text.get("help"), "", p.theme.accent, p);
        if cx.device == Device::Taps && matches!(self, Self::Games) {
            let note = page.body.take_bottom(p.space(1.6, 2.0));
            p.paragraph(
                &p.text.get("help-taps"),
                note,
                Font::SMALL,
                p.theme.muted,
                Align::Left,
            );
        }
        let sections = sections(self, cx);
        let count = if p.scene.is_portrait() || sections.len() == 1 {
            1
        } else {
            2
        };
        let mut columns =
            [0, count - 1].map(|index| page.body.column(index, count, p.space(0.6, 1.5)));
        for (index, section) in sections.iter().enumerate() {
            view_section(section, &mut columns[index.min(count - 1)], p);
        }
    }

    fn announcement(&self, cx: &Context) -> String {
        let rows = sections(self, cx).into_iter().flat_map(|(_, rows)| rows);
        rows.map(|(what, how)| format!("{what}: {how}. ")).collect()
    }
}

fn view_section((heading, rows): &Section, area: &mut Rect, p: &mut Painter<'_>) {
    let (line, margin) = (
        p.space(if p.scene.is_portrait() { 0.95 } else { 1.3 }, 1.0),
        p.space(0.5, 0.0),
    );
    let card = area.take_top((rows.len() + 1) as f32 * line + margin);
    area.take_top(p.space(0.4, 1.0));
    if !p.scene.is_coarse() {
        p.panel(card, p.theme.panel.faded(0.75));
    }
    let mut inside = p.scene.snap(card.inset(margin, margin / 2.0));
    p.write(
        heading,
        inside.take_top(line),
        Font::STRONG,
        p.theme.readable(p.theme.accent),
        Align::Left,
    );
    for (what, how) in rows {
        let mut row = inside.take_top(line);
        let keys = row.take_right(
            (p.text_width(how, Font::bold(0.54)) + p.space(0.3, 0.5)).min(row.w * 0.55),
        );
        p.write(
            what,
            row,
            Font {
                size: 0.54,
                bold: false,
            },
            p.theme.muted,
            Align::Left,
        );
        p.write(how, keys, Font::bold(0.54), p.theme.text, Align::Right);
    }
}
