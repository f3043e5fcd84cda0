//! The picture of a game being played.

use tilefall_draw::{Align, Icon, Rect};
use tilefall_rules::Rules;

use super::{Controls, Phase, Play, beats_left};
use crate::context::{Context, Device};
use crate::settings::Action;
use crate::stage::StageLayout;
use crate::ui::{Font, Painter};

pub(super) struct Layout {
    pub(super) stage: StageLayout,
    pub(super) pause: Rect,
    footer: Rect,
}

impl Layout {
    pub(super) fn new(rules: &Rules, cx: &Context) -> Self {
        let look = &cx.look;
        let mut area = look.scene.content.inset(0.0, look.space(0.3, 0.0));
        let side = look.space(1.6, 1.0);
        let pause =
            area.inset(look.space(0.3, 0.5), 0.0).take_top(side).take_right(look.space(1.6, 2.0));
        if rules.game().is_real_time() {
            area = Controls::room(area, cx);
        }
        // The footer is the first thing to go in a short terminal.
        let spare = area.h > (StageLayout::needs(rules).1 + 1) as f32 * look.scene.unit;
        let footer = area.take_bottom(look.space(1.0, if spare { 1.0 } else { 0.0 }));
        Self { stage: StageLayout::new(rules, area, look), pause, footer }
    }
}

pub(super) fn view(play: &Play, cx: &Context, p: &mut Painter<'_>) {
    let (session, stage) = (&play.session, &play.session.stage);
    let layout = Layout::new(&stage.rules, cx);
    stage.view(&layout.stage, p);
    if let Some(behind) = play.pace.as_ref().and_then(|pace| pace.behind) {
        let (sign, colour) = if behind > 0 { ('+', p.theme.bad) } else { ('-', p.theme.good) };
        let gap = format!("{sign}{}", p.text.decimal(behind.abs() as f64 / 1000.0, 2));
        let mut room = { layout.stage.next }.take_bottom(p.space(1.7, 2.0));
        p.label("pace", room.take_top(p.space(0.6, 1.0)), Align::Centre);
        p.write(&gap, room, Font::HEADING, colour, Align::Centre);
    }
    if stage.rules.game().is_real_time() {
        play.controls.view(&stage.rules, cx, p);
    }
    p.panel(layout.pause, p.theme.panel);
    p.icon(Icon::Pause, layout.pause.centre(), 0.75, p.theme.muted);

    let key = |action| {
        cx.settings
            .keys
            .keys(action, false)
            .next()
            .map(|key| key.to_string())
            .unwrap_or_default()
            .into()
    };
    let hint =
        p.text.with("hint-game", [("pause", key(Action::Pause)), ("help", key(Action::Help))]);
    let unranked = (!session.is_ranked()).then(|| p.text.get("unranked"));
    let parts = [
        Some(stage.title(&p.text)),
        unranked,
        matches!(cx.device, Device::Keys | Device::Taps).then_some(hint),
    ];
    let footer = parts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    p.write(&footer, layout.footer, Font::SMALL, p.theme.muted, Align::Centre);

    match &play.phase {
        Phase::Countdown(end) => {
            let beat = beats_left(*end, p.now).to_string();
            let badge =
                p.scene.snap(layout.stage.grid.rect.centred(p.space(3.6, 3.5), p.space(3.6, 3.0)));
            p.halo(badge, stage.accent().faded(0.5));
            p.panel(badge, stage.accent());
            p.write(&beat, badge, Font::bold(2.4), stage.accent().ink(), Align::Centre);
        }
        Phase::Running if !stage.rules.game().is_real_time() => {
            play.cursor.view(stage, &layout.stage.grid, p)
        }
        Phase::Paused(card) => card.view(stage.accent(), p),
        Phase::Over(outcome) if p.now >= outcome.shown_from => outcome.view(session, p),
        Phase::Running | Phase::Over(_) => {}
    }
}
