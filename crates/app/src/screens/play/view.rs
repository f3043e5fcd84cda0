//! The picture of a game being played.

use tilefall_draw::{Align, Icon, Rect};

use super::{Controls, Phase, Play, beats_left};
use crate::Player;
use crate::context::{Context, Device};
use crate::net::Status;
use crate::settings::Action;
use crate::stage::StageLayout;
use crate::ui::{Font, Painter};

pub(super) struct Layout {
    pub(super) stages: Vec<StageLayout>,
    pub(super) pause: Rect,
    footer: Rect,
}

impl Layout {
    pub(super) fn new(play: &Play, cx: &Context) -> Self {
        let (look, rules) = (
            &cx.look,
            play.seats.iter().map(|seat| &seat.session.stage.rules),
        );
        let mut area = look.scene.content.inset(0.0, look.space(0.3, 0.0));
        let side = look.space(1.6, 1.0);
        let pause = area
            .inset(look.space(0.3, 0.5), 0.0)
            .take_top(side)
            .take_right(look.space(1.6, 2.0));
        if has_touch_pad(play) {
            area = Controls::room(area, cx);
        }
        // The footer is the first thing to go in a short terminal.
        let spare = area.h > (StageLayout::needs(rules.clone()).1 + 1) as f32 * look.scene.unit;
        let footer = area.take_bottom(look.space(1.0, if spare { 1.0 } else { 0.0 }));
        Self {
            stages: StageLayout::all(rules, area, look),
            pause,
            footer,
        }
    }
}

fn has_touch_pad(play: &Play) -> bool {
    play.seats[0].player == Player::Person && play.session().stage.rules.game().is_real_time()
}

fn footer(play: &Play, cx: &Context) -> String {
    let (session, text) = (play.session(), &cx.look.text);
    let key = |action| {
        cx.settings
            .keys
            .keys(action, false)
            .next()
            .map(|key| key.to_string())
    };
    let [pause, help, hint] =
        [Action::Pause, Action::Help, Action::Hint].map(|a| key(a).unwrap_or_default());
    let (has_keys, is_free) = (
        matches!(cx.device, Device::Keys | Device::Taps),
        play.is_solo() && !session.is_ranked(),
    );
    let parts = [
        Some(session.stage.title(text)),
        (play.is_online() && cx.net.status != Status::Up).then(|| text.get("connecting")),
        is_free.then(|| text.get("unranked")),
        (is_free && has_keys).then(|| format!("{hint} {}", text.get("hint").to_lowercase())),
        has_keys.then(|| {
            text.with(
                "hint-game",
                [("pause", pause.into()), ("help", help.into())],
            )
        }),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

pub(super) fn view(play: &Play, cx: &Context, p: &mut Painter<'_>) {
    let (stage, layout) = (&play.session().stage, Layout::new(play, cx));
    for (seat, layout) in play.seats.iter().zip(&layout.stages) {
        seat.session.stage.view(layout, p);
        layout.view_name(&seat.session.name(seat.player, &p.text), p);
    }
    let own = &layout.stages[0];
    if let Some(behind) = play.pace.as_ref().and_then(|pace| pace.behind) {
        let (sign, colour) = if behind > 0 {
            ('+', p.theme.bad)
        } else {
            ('-', p.theme.good)
        };
        let gap = format!("{sign}{}", p.text.decimal(behind.abs() as f64 / 1000.0, 2));
        let mut room = { own.next }.take_bottom(p.space(1.7, 2.0));
        p.label("pace", room.take_top(p.space(0.6, 1.0)), Align::Centre);
        p.write(&gap, room, Font::HEADING, colour, Align::Centre);
    }
    let hint = play
        .hint
        .as_ref()
        .filter(|hint| hint.moves == stage.visible.progress.moves);
    if let Some(choice) = hint.and_then(|hint| hint.choice.as_ref()) {
        stage.view_move(choice, p.theme.good, own, p);
    }
    if has_touch_pad(play) {
        play.seats[0].controls.view(&stage.rules, cx, p);
    }
    p.panel(layout.pause, p.theme.panel);
    p.icon(Icon::Pause, layout.pause.centre(), 0.75, p.theme.muted);
    p.write(
        &footer(play, cx),
        layout.footer,
        Font::SMALL,
        p.theme.muted,
        Align::Centre,
    );
    match &play.phase {
        Phase::Countdown(end) => {
            for layout in layout.stages.iter().filter(|layout| layout.next.w > 0.0) {
                let badge = p.scene.snap(
                    layout
                        .grid
                        .rect
                        .centred(p.space(3.6, 3.5), p.space(3.6, 3.0)),
                );
                p.halo(badge, stage.accent().faded(0.5));
                p.panel(badge, stage.accent());
                let beat = beats_left(*end, p.now).to_string();
                p.write(
                    &beat,
                    badge,
                    Font::bold(2.4),
                    stage.accent().ink(),
                    Align::Centre,
                );
            }
        }
        Phase::Running if !stage.rules.game().is_real_time() && play.seats[0].player.is_here() => {
            play.seats[0].cursor.view(stage, &own.grid, p);
        }
        Phase::Paused(card) => card.view(stage.accent(), p),
        Phase::Over(outcome) if p.now >= outcome.shown_from => outcome.view(play, p),
        Phase::Running | Phase::Over(_) => {}
    }
}
