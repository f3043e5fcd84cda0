//! Elements that hold others.

use tilefall_draw::Align;

use super::text::heading;
use crate::element::Element;
use crate::semantics::Role;
use crate::style::{Font, Gap, Length};
use crate::widget::{
    Alignment, AnyMessage, Behaviour, Content, Message, Rows, Skin, Widget, hash_of,
};

/// Children one under another.
pub fn column<'a, M>() -> Element<'a, M> {
    Element::new(Widget::default())
}

/// Children side by side.
pub fn row<'a, M>() -> Element<'a, M> {
    let mut row = column();
    row.widget.flex.is_row = true;
    row
}

/// Nothing, which takes the room that is left.
pub fn space<'a, M>() -> Element<'a, M> {
    column().fill()
}

/// Children that each cover all of it, the last on top.
pub fn layers<'a, M>(children: impl IntoIterator<Item = Element<'a, M>>) -> Element<'a, M> {
    let mut stack = column().fill();
    for mut child in children {
        child.widget.flex.is_layer = true;
        stack = stack.push(child);
    }
    stack
}

/// The root of a tree, named by the screen's title.
pub fn screen<'a, M>(title: impl Into<String>, body: Element<'a, M>) -> Element<'a, M> {
    let mut root = layers([body]);
    root.widget.role = Some(Role::Screen);
    root.widget.name = title.into();
    root
}

/// Shows as much of its content as fits, and scrolls to the rest.
pub fn scroll<M>(content: Element<'_, M>) -> Element<'_, M> {
    let mut area = column().push(content.rigid()).fill();
    area.widget.behaviour = Behaviour::Scroll;
    area
}

/// Rows of one height, of which only those in sight are built, so there may be any number. The
/// list is scrolled back to its top when its `name` changes.
pub fn list<'a, M>(
    name: impl Into<String>,
    count: usize,
    row_height: Length,
    build_row: impl Fn(usize) -> Element<'a, M> + 'a,
) -> Element<'a, M> {
    let name = name.into();
    let rows = Rows {
        count,
        height: row_height,
        build: Box::new(move |index| *build_row(index).widget),
    };
    let widget = Widget {
        content: Content::Rows(rows),
        behaviour: Behaviour::Scroll,
        role: Some(Role::List),
        key: Some(hash_of(&name)),
        name,
        ..Widget::default()
    };
    Element::new(widget).fill()
}

/// A card over a dimmed screen, as the top one of some [`layers`]. It takes all input. Esc, or a
/// press beside it, sends `on_dismiss`. Without that, Esc is left to the screen.
pub fn dialog<'a, M: Message>(
    title: impl Into<String>,
    width: Length,
    body: Element<'a, M>,
    on_dismiss: Option<M>,
) -> Element<'a, M> {
    let title = title.into();
    let is_short = title.chars().count() <= 14;
    let font = if is_short { Font::TITLE } else { Font::STRONG };
    let mut card = column()
        .gap(Gap::Small)
        .width_up_to(width)
        .yielding()
        .push(heading(&title).font(font).text_align(Align::Centre).rigid())
        .push(body.yielding());
    card.widget.flex.padding_across = Some(Length::new(0.7, 2));
    card.widget.flex.padding_down = Some(Length::new(0.5, 1));
    card.widget.skin = Skin::Dialog;

    let mut backdrop = column()
        .padding(Gap::Medium, Gap::Small)
        .justify(Alignment::Centre)
        .align_items(Alignment::Centre)
        .push(card);
    backdrop.widget.skin = Skin::Backdrop;
    backdrop.widget.behaviour = Behaviour::Modal(on_dismiss.map(AnyMessage::new));
    backdrop.widget.role = Some(Role::Dialog);
    backdrop.widget.key = Some(hash_of(&title));
    backdrop.widget.name = title;
    backdrop
}
