//! The seek bar and the buttons under a replay.

use tilefall_draw::{Align, Colour, Icon, Point, Rect};
use tilefall_rules::Millis;

use super::{SPEEDS, Viewer};
use crate::context::Context;
use crate::text::Text;
use crate::ui::{Button, Font, Look, Painter};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Control {
    Back,
    Pause,
    Forward,
    Speed,
    PlayOn,
    Review,
    More,
}

/// Each with its share of the row.
const CONTROLS: [(Control, f32); 7] = [
    (Control::Back, 0.07),
    (Control::Pause, 0.07),
    (Control::Forward, 0.07),
    (Control::Speed, 0.1),
    (Control::PlayOn, 0.34),
    (Control::Review, 0.19),
    (Control::More, 0.16),
];

pub(super) struct Bar {
    /// What is left for the game.
    pub(super) above: Rect,
    pub(super) leave: Rect,
    pub(super) track: Rect,
    place: Rect,
    controls: [(Control, Rect); 7],
}

/// The move and the time, in words.
pub(super) fn place(viewer: &Viewer, text: &Text) -> String {
    let (length, moves) = (viewer.length(), viewer.reel.timeline.moves());
    let (time, made) = (
        viewer.time.min(length),
        viewer.reel.stage.visible.progress.moves,
    );
    format!(
        "#{made}/{moves} · {}/{}",
        text.time(time, 0),
        text.time(length, 0)
    )
}

impl Bar {
    pub(super) fn new(look: &Look) -> Self {
        let mut above = look.scene.content.inset(0.0, look.space(0.3, 0.0));
        let margin = look.space(0.3, 0.5);
        let leave = above.inset(margin, 0.0).take_top(look.space(1.6, 1.0));
        let width = (above.w - 2.0 * margin).min(look.space(30.0, 60.0));
        let mut strip = |height| {
            let strip = above.take_bottom(height);
            look.scene.snap(strip.centred(width, strip.h))
        };
        let (mut row, mut track) = (strip(look.space(1.6, 1.0)), strip(look.space(1.3, 1.0)));
        let place = match look.scene.is_portrait() {
            true => strip(look.space(0.8, 1.0)),
            false => track.take_right(look.space(8.0, 13.5)),
        };
        let gap = look.space(0.1, 0.25);
        let controls = CONTROLS.map(|(control, share)| {
            (
                control,
                look.scene
                    .snap(row.take_left(share * width).inset(gap, 0.0)),
            )
        });
        let leave = { leave }.take_right(look.space(1.6, 2.0));
        Self {
            above,
            leave,
            track: track.inset(look.space(0.3, 0.0), 0.0),
            place,
            controls,
        }
    }

    pub(super) fn control_at(&self, point: Point) -> Option<Control> {
        self.controls
            .iter()
            .find(|(_, rect)| rect.contains(point))
            .map(|&(control, _)| control)
    }

    pub(super) fn time_at(&self, point: Point, length: Millis) -> Millis {
        Millis((f64::from((point.x - self.track.x) / self.track.w) * length.0 as f64) as u64)
    }

    pub(super) fn view(&self, viewer: &Viewer, cx: &Context, p: &mut Painter<'_>) {
        let accent = viewer.reel.stage.accent();
        p.panel(self.leave, p.theme.panel);
        p.icon(Icon::Left, self.leave.centre(), 0.8, p.theme.text);
        self.view_track(viewer, accent, p);
        p.write(
            &place(viewer, &p.text),
            self.place,
            Font::SMALL,
            p.theme.muted,
            Align::Right,
        );
        for (choice, rect) in self.controls {
            let (label, icon) = match choice {
                Control::Back => (String::new(), Some(Icon::Left)),
                Control::Forward => (String::new(), Some(Icon::Right)),
                Control::Pause if viewer.since.is_some() => (String::new(), Some(Icon::Pause)),
                Control::Pause => (String::new(), Some(Icon::Play)),
                Control::Speed => (format!("{}x", SPEEDS[viewer.speed] as f32 / 4.0), None),
                Control::PlayOn => (cx.keyed("Enter", "play-from-here"), None),
                Control::Review => (cx.keyed("V", "review"), None),
                Control::More => (cx.keyed("Tab", "more"), None),
            };
            Button {
                choice,
                label,
                rect,
            }
            .view(false, accent, p);
            icon.into_iter()
                .for_each(|icon| p.icon(icon, rect.centre(), 0.75, p.theme.text));
        }
    }

    fn view_track(&self, viewer: &Viewer, accent: Colour, p: &mut Painter<'_>) {
        let track = p
            .scene
            .snap(self.track.centred(self.track.w, p.space(0.22, 1.0)));
        let tick = p.space(0.1, 0.5).ceil();
        let length = viewer.length().0.max(1) as f32;
        let x = |time: Millis| {
            track.x + ((time.0 as f32 / length).min(1.0) * (track.w / tick - 1.0)).round() * tick
        };
        p.fill(track, p.theme.panel.mix(p.theme.line, 0.3));
        p.fill(
            Rect {
                w: x(viewer.time) - track.x,
                ..track
            },
            accent.mix(p.theme.background, 0.45),
        );
        for near in viewer.reel.marks.chunk_by(|a, b| x(a.0) == x(b.0)) {
            let weight = near.iter().map(|&(_, weight)| weight).max().unwrap_or(1);
            let colour = [p.theme.muted, p.theme.warning, p.theme.good][usize::from(weight) - 1];
            let mark = Rect {
                x: x(near[0].0),
                w: tick,
                ..track
            };
            if p.scene.is_coarse() {
                p.write(
                    ["·", "+", "*"][usize::from(weight) - 1],
                    mark,
                    Font::STRONG,
                    colour,
                    Align::Left,
                );
            } else {
                let height = p.space(0.3 + 0.2 * f32::from(weight), 1.0);
                p.fill(mark.centred(tick, height), p.theme.readable(colour));
            }
        }
        let knob = Rect {
            x: x(viewer.time),
            w: tick,
            ..track
        };
        p.panel(
            knob.centred(p.space(0.64, 0.5), p.space(0.64, 1.0)),
            p.theme.text,
        );
    }
}
