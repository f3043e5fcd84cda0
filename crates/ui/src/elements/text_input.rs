//! Boxes of text.

use crate::element::Element;
use crate::style::Length;
use crate::widget::{AnyMessage, Behaviour, Edit, Message, Skin, Widget, hash_of};

fn field(name: String, edit: Edit<'_>) -> Widget<'_> {
    // In a terminal the frame takes a line above and a line below.
    let height = if edit.is_multiline {
        Length::new(3.2, 6)
    } else {
        Length::new(1.7, 3)
    };
    let mut widget = Widget {
        skin: Skin::Field,
        behaviour: Behaviour::Edit(edit),
        key: Some(hash_of(&name)),
        name,
        ..Widget::default()
    };
    widget.flex.height = Some(height);
    widget.flex.is_target = true;
    widget
}

/// A line that can be typed or pasted. The screen holds the text, and gets each new one through
/// `on_input`. Enter sends `on_submit`.
pub fn text_input<'a, M: Message>(
    name: impl Into<String>,
    text: &'a str,
    on_input: impl Fn(String) -> M + 'a,
    on_submit: M,
) -> Element<'a, M> {
    let edit = Edit {
        text,
        is_multiline: false,
        on_input: Some(Box::new(move |text| AnyMessage::new(on_input(text)))),
        on_submit: AnyMessage::new(on_submit),
    };
    Element::new(field(name.into(), edit)).rigid()
}

/// A [`text_input`] that keeps the line breaks of what is pasted.
pub fn text_area<'a, M: Message>(
    name: impl Into<String>,
    text: &'a str,
    on_input: impl Fn(String) -> M + 'a,
    on_submit: M,
) -> Element<'a, M> {
    let edit = Edit {
        text,
        is_multiline: true,
        on_input: Some(Box::new(move |text| AnyMessage::new(on_input(text)))),
        on_submit: AnyMessage::new(on_submit),
    };
    Element::new(field(name.into(), edit)).rigid()
}

/// Text for the player to select and copy, where the host cannot reach the clipboard.
pub fn copyable_text<'a, M: Message>(
    name: impl Into<String>,
    text: &'a str,
    on_submit: M,
) -> Element<'a, M> {
    let edit = Edit {
        text,
        is_multiline: true,
        on_input: None,
        on_submit: AnyMessage::new(on_submit),
    };
    Element::new(field(name.into(), edit)).rigid()
}
