//! Buttons anywhere on a screen, and which of them has the focus.

use tilefall_draw::{Align, Colour, Icon, Point, Rect};

use super::{Font, Look, Nav, Painter};
use crate::context::Context;
use crate::sound::Cue;
use crate::{Message, Touch};

/// One function lays buttons out for both update and view, so a click lands on what was drawn.
pub(crate) struct Button<T> {
    pub(crate) choice: T,
    pub(crate) label: String,
    pub(crate) rect: Rect,
}

impl<T> Button<T> {
    /// Buttons that fill an area, so many to a row. A shorter last row has wider ones.
    pub(crate) fn grid(
        choices: Vec<(T, String)>,
        area: Rect,
        across: usize,
        look: &Look,
    ) -> Vec<Self> {
        let (count, rows) = (choices.len(), choices.len().div_ceil(across));
        let gap = look.space(
            0.3,
            if area.h >= look.space(0.0, 2.0 * rows as f32 - 1.0) {
                1.0
            } else {
                0.0
            },
        );
        let button = |(index, (choice, label)): (usize, _)| {
            let (row, in_row) = (
                area.row(index / across, rows, gap),
                across.min(count - index / across * across),
            );
            let rect = look
                .scene
                .snap(row.column(index % across, in_row, look.space(0.3, 0.5)));
            Self {
                choice,
                label,
                rect,
            }
        };
        choices.into_iter().enumerate().map(button).collect()
    }

    pub(crate) fn view(&self, focused: bool, accent: Colour, p: &mut Painter<'_>) {
        let fill = if focused { accent } else { p.theme.panel };
        let ink = if focused { accent.ink() } else { p.theme.text };
        p.panel(self.rect, fill);
        let mut inside = self.rect.inset(p.space(0.25, 0.5), 0.0);
        if focused && p.marks {
            p.icon(
                Icon::Play,
                inside.take_left(p.space(0.6, 1.0)).centre(),
                0.5,
                ink,
            );
        }
        p.write(&self.label, inside, Font::bold(0.56), ink, Align::Centre);
    }
}

/// The focus follows a choice, not a place, so it stays put when buttons come and go.
pub(crate) struct Focus<T> {
    chosen: Option<T>,
    /// A click is a press and a release on the same button.
    pressed: Option<T>,
}

impl<T> Default for Focus<T> {
    fn default() -> Self {
        Self {
            chosen: None,
            pressed: None,
        }
    }
}

impl<T: Copy + PartialEq> Focus<T> {
    /// Until the player moves it, the focus is on the first button.
    pub(crate) fn index(&self, buttons: &[Button<T>]) -> usize {
        buttons
            .iter()
            .position(|button| Some(button.choice) == self.chosen)
            .unwrap_or(0)
    }

    pub(crate) fn label(&self, buttons: &[Button<T>]) -> String {
        buttons
            .get(self.index(buttons))
            .map(|button| button.label.clone())
            .unwrap_or_default()
    }

    /// Returns the choice that the message makes, if any.
    pub(crate) fn update(
        &mut self,
        message: &Message,
        buttons: &[Button<T>],
        cx: &mut Context,
    ) -> Option<T> {
        if let Message::Pointer(pointer) = message {
            let under = buttons
                .iter()
                .find(|b| b.rect.contains(pointer.at))
                .map(|b| b.choice);
            if under.is_some() && under != self.chosen {
                (self.chosen, cx.redraw) = (under, true);
            }
            match pointer.touch {
                Touch::Down => self.pressed = under,
                Touch::Up => {
                    return self
                        .pressed
                        .take()
                        .filter(|&pressed| Some(pressed) == under);
                }
                Touch::Move | Touch::Cancel => {}
            }
        }
        let (here, count) = (self.index(buttons), buttons.len().max(1));
        let there = match Nav::of(message)? {
            Nav::Select => return buttons.get(here).map(|button| button.choice),
            Nav::Step(dx, dy) => {
                let way = Point {
                    x: dx as f32,
                    y: dy as f32,
                };
                neighbour(buttons, here, way)
                    .unwrap_or((here + count).wrapping_add_signed((dx + dy) as isize) % count)
            }
            Nav::Next => (here + 1) % count,
            Nav::First => 0,
            Nav::Last => count - 1,
            Nav::Page(_) | Nav::Back => return None,
        };
        cx.sound(Cue::Tick);
        self.chosen = buttons.get(there).map(|button| button.choice);
        None
    }

    pub(crate) fn view(&self, buttons: &[Button<T>], accent: Colour, p: &mut Painter<'_>) {
        let focused = self.index(buttons);
        for (index, button) in buttons.iter().enumerate() {
            button.view(index == focused, accent, p);
        }
    }
}

/// The nearest button that lies a given way, or else the farthest that lies the other way.
fn neighbour<T>(buttons: &[Button<T>], here: usize, way: Point) -> Option<usize> {
    let from = buttons.get(here)?.rect;
    let scored = buttons
        .iter()
        .enumerate()
        .filter_map(|(index, Button { rect, .. })| {
            let (dx, dy) = (
                rect.centre().x - from.centre().x,
                rect.centre().y - from.centre().y,
            );
            let (along, across) = (dx * way.x + dy * way.y, (dx * way.y + dy * way.x).abs());
            let reach = |size: Rect| (size.w * way.x + size.h * way.y).abs() / 2.0;
            let breadth = |size: Rect| (size.w * way.y + size.h * way.x).abs() / 2.0;
            let apart = along.abs() >= reach(from).max(reach(*rect));
            let in_line = across < breadth(from) + breadth(*rect);
            // Sideways, the focus keeps to its row.
            let wraps = if along < 0.0 { 1e6 } else { 0.0 };
            (apart && (in_line || way.x == 0.0)).then_some((wraps + along + 0.9 * across, index))
        });
    scored
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, index)| index)
}
