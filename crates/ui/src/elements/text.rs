//! Words and symbols.

use std::rc::Rc;

use tilefall_draw::{Align, Icon, Size};

use crate::element::Element;
use crate::semantics::Role;
use crate::style::{Font, Length};
use crate::widget::{Content, Text, Tone, Widget};

/// Words with no role, inside a control that is named by them.
pub(super) fn label<'a>(words: String, font: Font, align: Align) -> Widget<'a> {
    let text = Text {
        words,
        font,
        align,
        wraps: true,
        siblings: Rc::default(),
    };
    Widget {
        content: Content::Text(text),
        ..Widget::default()
    }
}

pub(super) fn with_role<'a>(words: String, font: Font, role: Role) -> Widget<'a> {
    Widget {
        role: Some(role),
        name: words.clone(),
        ..label(words, font, Align::Left)
    }
}

/// Makes a label as wide as the widest of some others.
pub(super) fn as_wide_as(mut label: Widget<'_>, siblings: Rc<[String]>) -> Widget<'_> {
    if let Content::Text(text) = &mut label.content {
        text.siblings = siblings;
    }
    label
}

/// Words, wrapped to the room that they have.
pub fn text<'a, M>(words: impl Into<String>) -> Element<'a, M> {
    Element::new(with_role(words.into(), Font::BODY, Role::Text))
}

/// Small, muted words.
pub fn hint<'a, M>(words: impl Into<String>) -> Element<'a, M> {
    text(words).font(Font::SMALL).tone(Tone::Muted)
}

/// The title of a screen or of a part of it.
pub fn heading<'a, M>(words: impl Into<String>) -> Element<'a, M> {
    Element::new(with_role(words.into(), Font::HEADING, Role::Heading))
}

/// Words that a screen reader says when they appear or change.
pub fn status<'a, M>(words: impl Into<String>) -> Element<'a, M> {
    Element::new(with_role(words.into(), Font::BODY, Role::Status))
}

/// Words that a screen reader says, and that are not shown, as the picture tells the same.
pub fn announcement<'a, M>(words: impl Into<String>) -> Element<'a, M> {
    let mut widget = Widget {
        role: Some(Role::Status),
        name: words.into(),
        ..Widget::default()
    };
    widget.flex.is_layer = true;
    widget.flex.exact = Some(Size::default());
    Element::new(widget)
}

/// A symbol, which says nothing to a screen reader.
pub fn icon<'a, M>(icon: Icon) -> Element<'a, M> {
    let widget = Widget {
        content: Content::Icon(icon),
        ..Widget::default()
    };
    Element::new(widget).width(Length::new(0.9, 2)).rigid()
}
