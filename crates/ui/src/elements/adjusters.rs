//! Elements that hold a value: switches, choices and sliders.

use std::rc::Rc;

use tilefall_draw::{Align, Icon, Rect};

use super::buttons::row_flex;
use super::containers::row;
use super::text::{as_wide_as, label};
use crate::element::Element;
use crate::painter::Painter;
use crate::semantics::{Range, Role};
use crate::style::{Font, Gap, Length};
use crate::widget::{
    Adjust, Alignment, AnyMessage, Behaviour, Content, Flex, Growth, Message, Skin, Tone, Widget,
    hash_of,
};

const TRACK_WIDTH: Length = Length::new(5.5, 16);

/// A row that is stepped through, with no parts yet.
fn adjuster<'a, M: Message>(
    name: String,
    range: Range,
    cycles: bool,
    on_change: impl Fn(usize) -> M + 'a,
) -> Widget<'a> {
    let key = hash_of(&on_change(0));
    let adjust = Adjust {
        range,
        cycles,
        on_change: Box::new(move |step| AnyMessage::new(on_change(step))),
    };
    Widget {
        skin: Skin::Row,
        flex: row_flex(),
        behaviour: Behaviour::Adjust(adjust),
        name,
        key: Some(key),
        ..Widget::default()
    }
}

fn range_of(options: &[String], selected: usize) -> Range {
    Range {
        step: selected,
        last: options.len().saturating_sub(1),
        text: options.get(selected).cloned().unwrap_or_default(),
    }
}

fn name_label<'a>(name: &str) -> Widget<'a> {
    let mut widget = label(name.into(), Font::BODY, Align::Left);
    widget.flex.growth = Growth::Spread;
    widget
}

fn arrow<'a>(steps: i32) -> Widget<'a> {
    let icon = if steps < 0 { Icon::Left } else { Icon::Right };
    Widget {
        content: Content::Icon(icon),
        behaviour: Behaviour::Nudge(steps),
        tone: Tone::Muted,
        flex: Flex {
            is_target: true,
            width: Some(Length::new(1.55, 2)),
            growth: Growth::Rigid,
            ..Flex::default()
        },
        ..Widget::default()
    }
}

/// Some parts between two arrows.
fn between_arrows(parts: Vec<Widget<'_>>) -> Widget<'_> {
    let mut children = vec![arrow(-1)];
    children.extend(parts);
    children.push(arrow(1));
    Widget {
        flex: Flex {
            is_row: true,
            growth: Growth::Rigid,
            ..Flex::default()
        },
        children,
        ..Widget::default()
    }
}

fn value_label<'a>(value: &str, options: Rc<[String]>) -> Widget<'a> {
    as_wide_as(label(value.into(), Font::LABEL, Align::Centre), options)
}

/// Puts the name at the left of a row, and the parts at its right or, where it is narrow, under it.
fn arrange<'a>(widget: &mut Widget<'a>, parts: Widget<'a>) {
    widget.flex.wraps = true;
    widget.flex.justify = Alignment::End;
    let name = row::<()>()
        .padding(Gap::None, Gap::Small)
        .align_items(Alignment::Centre)
        .spread()
        .push(Element::new(name_label(&widget.name)));
    widget.children = vec![*name.widget, parts];
}

/// One of some options, with its name at the left.
pub fn choice<'a, M: Message>(
    name: impl Into<String>,
    options: Vec<String>,
    selected: usize,
    on_change: impl Fn(usize) -> M + 'a,
) -> Element<'a, M> {
    let range = range_of(&options, selected);
    let parts = between_arrows(vec![value_label(&range.text, options.into())]);
    let mut widget = adjuster(name.into(), range.clone(), true, on_change);
    widget.role = Some(Role::Choice(range));
    arrange(&mut widget, parts);
    Element::new(widget)
}

/// A [`choice`] whose options speak for themselves, so that only a screen reader needs its name.
pub fn compact_choice<'a, M: Message>(
    name: impl Into<String>,
    options: Vec<String>,
    selected: usize,
    on_change: impl Fn(usize) -> M + 'a,
) -> Element<'a, M> {
    let mut element = choice(name, options, selected, on_change).justify(Alignment::Centre);
    element.widget.children.remove(0);
    element.widget.skin = Skin::Button;
    element.widget.flex.wraps = false;
    element.widget.flex.padding_across = Some(Length::new(0.0, 1));
    element.rigid()
}

/// A setting that is on or off. `states` are the words for off and for on.
pub fn switch<'a, M: Message>(
    name: impl Into<String>,
    states: [String; 2],
    is_on: bool,
    on_change: impl Fn(bool) -> M + 'a,
) -> Element<'a, M> {
    let on_step = move |step| on_change(step == 1);
    let mut element = choice(name, states.into(), usize::from(is_on), on_step);
    element.widget.role = Some(Role::Switch { is_on });
    element
}

/// A number, by a track that can be dragged and arrows for single steps. Its value's label is as
/// wide as the widest text in `widest`.
pub fn slider<'a, M: Message>(
    name: impl Into<String>,
    range: Range,
    widest: Vec<String>,
    on_change: impl Fn(usize) -> M + 'a,
) -> Element<'a, M> {
    let track = Widget {
        content: Content::Track(range.step as f32 / range.last.max(1) as f32),
        behaviour: Behaviour::Drag,
        flex: Flex {
            width: Some(TRACK_WIDTH),
            ..Flex::default()
        },
        ..Widget::default()
    };
    let mut parts = between_arrows(vec![value_label(&range.text, widest.into())]);
    parts.children.insert(0, track);
    let mut widget = adjuster(name.into(), range.clone(), false, on_change);
    widget.role = Some(Role::Slider(range));
    arrange(&mut widget, parts);
    Element::new(widget)
}

/// A slider that is all track, and paints that itself.
pub fn seek_bar<'a, M: Message>(
    name: impl Into<String>,
    range: Range,
    on_change: impl Fn(usize) -> M + 'a,
    paint: impl Fn(Rect, &mut Painter<'_>) + 'a,
) -> Element<'a, M> {
    let mut track = Widget {
        content: Content::Paint(Box::new(paint)),
        behaviour: Behaviour::Drag,
        ..Widget::default()
    };
    track.flex.growth = Growth::Fill(1.0);
    let mut widget = adjuster(name.into(), range.clone(), false, on_change);
    widget.role = Some(Role::Slider(range));
    widget.skin = Skin::Outline;
    widget.flex.align = None;
    widget.flex.padding_across = Some(Length::new(0.45, 1));
    widget.children.push(track);
    Element::new(widget)
}
