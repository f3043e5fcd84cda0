//! A column of rows that scrolls. Only the rows in sight are ever built.

use tilefall_draw::{Align, Colour, Icon, Point, Rect};

use super::{Font, Look, Nav, Painter};
use crate::context::Context;
use crate::{Message, Pointer, Touch};

#[derive(Default)]
pub(crate) struct Row {
    pub(crate) label: String,
    /// A second line, shown where rows are tall.
    pub(crate) detail: String,
    pub(crate) value: String,
    /// Whether Left and Right change the value.
    pub(crate) adjustable: bool,
    /// Whether something about it is wrong.
    pub(crate) alarming: bool,
}

impl Row {
    /// For a screen reader.
    pub(crate) fn spoken(self) -> String {
        [self.label, self.value, self.detail]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(". ")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Picked {
    Select(usize),
    /// A row, and -1 or 1.
    Adjust(usize, i32),
}

/// The next of `count` things one way, round from the last to the first.
pub(crate) fn cycled(index: usize, count: usize, way: i32) -> usize {
    (index as i64 + i64::from(way)).rem_euclid(count as i64) as usize
}

pub(crate) struct List {
    pub(crate) index: usize,
    top: usize,
    tall: bool,
    /// Where a press began, and whether it has since dragged the list.
    press: Option<(Point, bool)>,
}

impl List {
    /// `tall` rows have room for a detail line.
    pub(crate) fn new(tall: bool) -> Self {
        Self {
            index: 0,
            top: 0,
            tall,
            press: None,
        }
    }

    fn pitch(&self, look: &Look) -> f32 {
        let roomy = if look.scene.is_portrait() { 0.35 } else { 0.0 };
        if self.tall {
            look.space(2.18 + roomy, 2.0)
        } else {
            look.space(1.42 + roomy, 1.0)
        }
    }

    fn in_sight(&self, area: Rect, look: &Look) -> usize {
        ((area.h / self.pitch(look)) as usize).max(1)
    }

    /// The rows in sight, which always include the focused one.
    fn rows(
        &self,
        area: Rect,
        count: usize,
        look: &Look,
    ) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let (pitch, shown) = (self.pitch(look), self.in_sight(area, look));
        let top = self.top.min(count.saturating_sub(shown));
        let top = top.clamp((self.index + 1).saturating_sub(shown), self.index);
        let bar = if count > shown {
            look.space(0.4, 1.0)
        } else {
            0.0
        };
        let row = Rect {
            w: area.w - bar,
            h: pitch - look.space(0.16, 0.0),
            ..area
        };
        (top..count.min(top + shown)).map(move |i| (i, row.shifted(0.0, (i - top) as f32 * pitch)))
    }

    /// `adjustable` says which rows have a value that Left and Right change.
    pub(crate) fn update(
        &mut self,
        message: &Message,
        (area, count): (Rect, usize),
        adjustable: impl Fn(usize) -> bool,
        cx: &mut Context,
    ) -> Option<Picked> {
        let (last, shown) = (count.checked_sub(1)?, self.in_sight(area, &cx.look));
        self.index = self.index.min(last);
        self.top = self.rows(area, count, &cx.look).next()?.0;
        match (message, Nav::of(message)) {
            (&Message::Pointer(pointer), _) => {
                return self.point(pointer, (area, count), adjustable, cx);
            }
            (&Message::Scroll(lines), _) => self.scroll(lines as isize, count, shown),
            (_, Some(Nav::Select)) => return Some(Picked::Select(self.index)),
            (_, Some(Nav::Step(0, -1))) => self.index = self.index.checked_sub(1).unwrap_or(last),
            (_, Some(Nav::Step(0, _) | Nav::Next)) => self.index = (self.index + 1) % count,
            (_, Some(Nav::Step(way, _))) if adjustable(self.index) => {
                return Some(Picked::Adjust(self.index, way));
            }
            (_, Some(Nav::Page(way))) => {
                self.index = self
                    .index
                    .saturating_add_signed(way as isize * shown as isize)
                    .min(last);
            }
            (_, Some(Nav::First)) => self.index = 0,
            (_, Some(Nav::Last)) => self.index = last,
            _ => {}
        }
        None
    }

    fn scroll(&mut self, rows: isize, count: usize, shown: usize) {
        self.top = self
            .top
            .saturating_add_signed(rows)
            .min(count.saturating_sub(shown));
        self.index = self.index.clamp(self.top, self.top + shown - 1);
    }

    fn point(
        &mut self,
        pointer: Pointer,
        (area, count): (Rect, usize),
        adjustable: impl Fn(usize) -> bool,
        cx: &mut Context,
    ) -> Option<Picked> {
        let (look, before) = (&cx.look, (self.index, self.top));
        let under = self
            .rows(area, count, look)
            .find(|(_, rect)| rect.contains(pointer.at));
        match (pointer.touch, self.press) {
            (Touch::Move, Some((from, _))) => {
                let rows = ((from.y - pointer.at.y) / self.pitch(look)).trunc();
                if rows != 0.0 {
                    self.scroll(rows as isize, count, self.in_sight(area, look));
                    self.press = Some((
                        Point {
                            y: from.y - rows * self.pitch(look),
                            ..from
                        },
                        true,
                    ));
                }
            }
            (Touch::Move, None) => self.index = under.map_or(self.index, |(index, _)| index),
            (Touch::Down, _) => {
                self.press = area.contains(pointer.at).then_some((pointer.at, false));
                self.index = under.map_or(self.index, |(index, _)| index);
            }
            (Touch::Up | Touch::Cancel, press) => {
                self.press = None;
                let clicked = pointer.touch == Touch::Up && matches!(press, Some((_, false)));
                let (index, rect) = under.filter(|&(index, _)| clicked && index == self.index)?;
                let value = self.value_rect(rect, look);
                let way = if pointer.at.x < value.centre().x {
                    -1
                } else {
                    1
                };
                let adjusts = adjustable(index) && value.contains(pointer.at);
                return Some(if adjusts {
                    Picked::Adjust(index, way)
                } else {
                    Picked::Select(index)
                });
            }
        }
        cx.redraw |= before != (self.index, self.top);
        None
    }

    fn value_rect(&self, row: Rect, look: &Look) -> Rect {
        let mut line = row.inset(look.space(0.3, 0.5), 0.0);
        let line_height = if self.tall {
            look.space(1.3, 1.0)
        } else {
            line.h
        };
        let share = if self.tall { 0.42 } else { 0.46 };
        look.scene.snap(
            line.take_right((line.w * share).min(look.space(7.5, 12.0)))
                .take_top(line_height),
        )
    }

    pub(crate) fn view(
        &self,
        (area, count): (Rect, usize),
        row: impl Fn(usize) -> Row,
        accent: Colour,
        p: &mut Painter<'_>,
    ) {
        let mut top = None;
        for (index, rect) in self.rows(area, count, p) {
            top.get_or_insert(index);
            self.view_row(
                &row(index),
                rect,
                (index == self.index).then_some(accent),
                p,
            );
        }
        let shown = self.in_sight(area, p);
        if let Some(top) = top.filter(|_| count > shown) {
            let track = Rect {
                h: shown as f32 * self.pitch(p),
                ..area
            }
            .take_right(p.space(0.14, 0.5));
            let length = (track.h * shown as f32 / count as f32).max(p.scene.unit);
            let y = track.y + (track.h - length) * top as f32 / (count - shown) as f32;
            p.fill(track, p.theme.panel);
            p.fill(
                Rect {
                    y,
                    h: length,
                    ..track
                },
                p.theme.line,
            );
        }
    }

    fn view_row(&self, row: &Row, rect: Rect, focus: Option<Colour>, p: &mut Painter<'_>) {
        let theme = p.theme;
        let (ink, muted) = focus.map_or(
            (
                if row.alarming { theme.bad } else { theme.text },
                theme.muted,
            ),
            |fill| (fill.ink(), fill.ink()),
        );
        if focus.is_some() || !p.scene.is_coarse() {
            p.panel(rect, focus.unwrap_or(theme.panel.faded(0.75)));
        }
        let mut value = self.value_rect(rect, p);
        let mut inside = rect.inset(0.0, if self.tall { p.space(0.14, 0.0) } else { 0.0 });
        let gutter = inside.take_left(p.space(0.7, 1.5));
        inside.take_right(p.space(0.3, 0.5));
        let mut line = inside.take_top(if self.tall {
            p.space(1.02, 1.0)
        } else {
            inside.h
        });
        if focus.is_some() {
            p.icon(
                Icon::Play,
                Rect {
                    h: line.h,
                    ..gutter
                }
                .centre(),
                0.4,
                ink,
            );
        }
        if !row.value.is_empty() {
            line.w = value.x - line.x;
        }
        p.write(
            &row.label,
            line,
            if self.tall {
                Font::bold(0.68)
            } else {
                Font::BODY
            },
            ink,
            Align::Left,
        );
        if self.tall {
            p.write(
                &row.detail,
                inside.take_top(p.space(0.75, 1.0)),
                Font::SMALL,
                muted,
                Align::Left,
            );
        }
        if row.adjustable {
            p.icon(
                Icon::Left,
                value.take_left(p.space(0.8, 1.0)).centre(),
                0.6,
                muted,
            );
            p.icon(
                Icon::Right,
                value.take_right(p.space(0.8, 1.0)).centre(),
                0.6,
                muted,
            );
            p.write(&row.value, value, Font::bold(0.54), ink, Align::Centre);
        } else {
            p.write(
                &row.value,
                value.shifted(-p.space(0.25, 0.0), 0.0),
                Font::bold(0.54),
                ink,
                Align::Right,
            );
        }
    }
}
