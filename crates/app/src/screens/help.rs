//! The keys, as the player has them.

use tilefall_draw::{Align, Rect};

use super::{Go, Screen};
use crate::context::Context;
use crate::settings::Action;
use crate::ui::{Font, Nav, Page, Painter};
use crate::{KeyState, Message};

pub(super) struct Help;

/// A heading, and under it what to do and how.
type Section = (String, Vec<(String, String)>);

fn sections(cx: &Context) -> [Section; 3] {
    let text = &cx.look.text;
    let bound = |steers: bool| -> Vec<_> {
        let keys = |action| text.list(cx.settings.keys.keys(action).map(|key| key.to_string()));
        let actions = Action::all().filter(|action| action.steers() == steers);
        actions
            .map(|action| (text.get(&format!("action-{}", action.name())), keys(action)))
            .collect()
    };
    let lines = [("help-cursor", "help-arrows"), ("help-choose", "help-choose-keys")];
    let mut everywhere = bound(false);
    everywhere.extend(cx.host.can_quit.then(|| (text.get("help-quit"), "Ctrl-C".into())));
    [
        (text.get("help-falling"), bound(true)),
        (text.get("game-lines"), lines.map(|(what, how)| (text.get(what), text.get(how))).into()),
        (text.get("help-everywhere"), everywhere),
    ]
}

impl Screen for Help {
    fn update(&mut self, message: &Message, cx: &mut Context) -> Go {
        let again = matches!(*message, Message::Key(key, KeyState::Press | KeyState::Tap)
            if cx.settings.keys.action(key) == Some(Action::Help));
        let done = again || Nav::of(message) == Some(Nav::Select);
        if done || Page::new(&cx.look).goes_back(message) { Go::Back } else { Go::Stay }
    }

    fn view(&self, cx: &Context, p: &mut Painter<'_>) {
        let mut page = Page::new(p);
        page.view(&p.text.get("help"), "", p.theme.accent, p);
        if cx.taps_only {
            let note = page.body.take_bottom(p.space(1.6, 2.0));
            p.paragraph(&p.text.get("help-taps"), note, Font::SMALL, p.theme.muted, Align::Left);
        }
        let [falling, lines, everywhere] = sections(cx);
        let gap = p.space(0.6, 1.5);
        let (mut left, mut right) = (page.body.column(0, 2, gap), page.body.column(1, 2, gap));
        view_section(&falling, if p.scene.is_portrait() { &mut page.body } else { &mut left }, p);
        let rest = if p.scene.is_portrait() { &mut page.body } else { &mut right };
        view_section(&lines, rest, p);
        view_section(&everywhere, rest, p);
    }
}

fn view_section((heading, rows): &Section, area: &mut Rect, p: &mut Painter<'_>) {
    let (line, margin) =
        (p.space(if p.scene.is_portrait() { 0.95 } else { 1.3 }, 1.0), p.space(0.5, 0.0));
    let card = area.take_top((rows.len() + 1) as f32 * line + margin);
    area.take_top(p.space(0.4, 1.0));
    if !p.scene.is_coarse() {
        p.panel(card, p.theme.panel.faded(0.75));
    }
    let mut inside = p.scene.snap(card.inset(margin, margin / 2.0));
    p.write(heading, inside.take_top(line), Font::STRONG, p.theme.accent, Align::Left);
    for (what, how) in rows {
        let mut row = inside.take_top(line);
        let keys = row.take_right(
            (p.text_width(how, Font::bold(0.54)) + p.space(0.3, 0.5)).min(row.w * 0.55),
        );
        p.write(what, row, Font { size: 0.54, bold: false }, p.theme.muted, Align::Left);
        p.write(how, keys, Font::bold(0.54), p.theme.text, Align::Right);
    }
}
