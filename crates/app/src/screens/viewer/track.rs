//! The picture of the seek bar, with a mark at each clear.

use tilefall_draw::{Align, Rect};
use tilefall_rules::Millis;
use tilefall_ui::{Font, Length, Painter};

use super::playhead::Playhead;

pub(super) fn paint_track(playhead: &Playhead, area: Rect, painter: &mut Painter<'_>) {
    let style = painter.style;
    let theme = &style.theme;
    let track = style
        .scene
        .snap(area.centred(area.w, style.height(Length::new(0.22, 1))));
    let tick = style.width(Length::new(0.12, 1));
    let length = playhead.player.length().0.max(1) as f32;
    let x_of = |time: Millis| {
        let share = (time.0 as f32 / length).min(1.0);
        track.x + (share * (track.w / tick - 1.0)).round() * tick
    };

    let played = Rect {
        w: x_of(playhead.time()) - track.x,
        ..track
    };
    painter.fill(track, theme.panel.mix(theme.line, 0.3));
    painter.fill(
        played,
        playhead.player.stage().accent().mix(theme.background, 0.45),
    );

    for near in playhead
        .player
        .highlights()
        .chunk_by(|a, b| x_of(a.at) == x_of(b.at))
    {
        let weight = near
            .iter()
            .map(|highlight| highlight.weight)
            .max()
            .unwrap_or(1);
        let (colour, sign) = match weight {
            ..=1 => (theme.muted, "·"),
            2 => (theme.warning, "+"),
            _ => (theme.good, "*"),
        };
        let mark = Rect {
            x: x_of(near[0].at),
            w: tick,
            ..track
        };
        if style.scene.is_coarse() {
            painter.write(sign, mark, Font::STRONG, colour, Align::Left);
        } else {
            let height = style.height(Length::new(0.3 + 0.2 * f32::from(weight), 1));
            painter.fill(mark.centred(tick, height), theme.readable(colour));
        }
    }

    let side = Length::new(0.64, 1);
    let knob = Rect {
        x: played.right(),
        w: tick,
        ..track
    };
    painter.panel(
        knob.centred(style.width(side), style.height(side)),
        theme.text,
    );
}
