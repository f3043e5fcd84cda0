//! Elements that are pressed.

use tilefall_draw::{Align, Icon, Rect};

use super::containers::{column, row};
use super::text::{icon, label};
use crate::element::Element;
use crate::painter::Painter;
use crate::semantics::Role;
use crate::style::{Font, Gap, Length};
use crate::widget::{
    Alignment, AnyMessage, Behaviour, Content, Flex, Growth, Hold, Message, Priority, Skin, Tone,
    Widget, hash_of,
};

/// A message with its type erased, and the key of the control that sends it.
pub(super) struct Sent {
    pub(super) message: AnyMessage,
    pub(super) key: u64,
}

impl Sent {
    pub(super) fn new(message: impl Message) -> Self {
        Self {
            key: hash_of(&message),
            message: AnyMessage::new(message),
        }
    }
}

fn pressable<'a>(name: String, skin: Skin, sent: Sent) -> Widget<'a> {
    Widget {
        skin,
        behaviour: Behaviour::Press(sent.message),
        role: Some(Role::Button),
        name,
        key: Some(sent.key),
        flex: Flex {
            is_target: true,
            justify: Alignment::Centre,
            ..Flex::default()
        },
        ..Widget::default()
    }
}

fn labelled<'a>(words: String, skin: Skin, sent: Sent) -> Widget<'a> {
    let mut widget = pressable(words.clone(), skin, sent);
    widget.flex.padding_across = Some(Length::new(0.45, 1));
    widget
        .children
        .push(label(words, Font::LABEL, Align::Centre));
    widget
}

/// A button with words on it.
pub fn button<'a, M: Message>(words: impl Into<String>, message: M) -> Element<'a, M> {
    Element::new(labelled(words.into(), Skin::Button, Sent::new(message)))
}

/// A button that a terminal shows as bare words. Filled ones in lines that touch would run together there.
pub fn quiet_button<'a, M: Message>(words: impl Into<String>, message: M) -> Element<'a, M> {
    Element::new(labelled(
        words.into(),
        Skin::QuietButton,
        Sent::new(message),
    ))
}

/// Where the symbol of an [`illustrated_button`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IconPlace {
    /// At the left of the words.
    Beside,
    /// Over the words, which are then smaller.
    Above,
}

/// A button with words, and a symbol in the accent's colour.
pub fn illustrated_button<'a, M: Message>(
    symbol: Icon,
    place: IconPlace,
    words: impl Into<String>,
    message: M,
) -> Element<'a, M> {
    let words = words.into();
    let mut widget = pressable(words.clone(), Skin::Button, Sent::new(message));
    widget.flex.is_row = place == IconPlace::Beside;
    widget.flex.align = Some(Alignment::Centre);
    let font = match place {
        IconPlace::Beside => Font::LABEL,
        IconPlace::Above => Font::bold(0.47),
    };
    let symbol = icon::<M>(symbol).height(Length::new(0.85, 1));
    widget.children.push(*symbol.tone(Tone::Accent).widget);
    widget.children.push(label(words, font, Align::Centre));
    match place {
        IconPlace::Beside => Element::new(widget)
            .gap(Gap::Small)
            .padding(Gap::Medium, Gap::Small),
        IconPlace::Above => Element::new(widget).padding(Gap::Small, Gap::Small),
    }
}

/// A button with a symbol on it, which a screen reader knows by `name`.
pub fn icon_button<'a, M: Message>(
    icon: Icon,
    name: impl Into<String>,
    message: M,
) -> Element<'a, M> {
    let mut widget = pressable(name.into(), Skin::Button, Sent::new(message));
    widget.content = Content::Icon(icon);
    Element::new(widget).width(Length::new(1.55, 4)).rigid()
}

/// Buttons side by side, which run on to more lines before any is cut short.
pub fn button_row<'a, M>(buttons: impl IntoIterator<Item = Element<'a, M>>) -> Element<'a, M> {
    let buttons = buttons.into_iter().map(Element::spread);
    row().gap(Gap::Small).wrapping().rigid().extend(buttons)
}

/// The shape of a row of a list or of settings.
pub(super) fn row_flex() -> Flex {
    Flex {
        is_row: true,
        is_target: true,
        gap: Gap::Small,
        align: Some(Alignment::Centre),
        padding_across: Some(Length::new(0.55, 2)),
        ..Flex::default()
    }
}

fn item_widget<'a>(title: String, detail: String, value: String, sent: Sent) -> Widget<'a> {
    let mut widget = pressable(title.clone(), Skin::Row, sent);
    widget.flex = row_flex();

    let mut words = column::<()>().fill().padding(Gap::None, Gap::Small).widget;
    let font = if detail.is_empty() {
        Font::BODY
    } else {
        Font::STRONG
    };
    words.children.push(label(title, font, Align::Left));
    if !detail.is_empty() {
        let mut line = label(detail.clone(), Font::SMALL, Align::Left);
        line.tone = Tone::Muted;
        words.children.push(line);
    }
    widget.children.push(*words);

    widget.description = format!("{value} {detail}").trim().to_owned();
    if !value.is_empty() {
        widget
            .children
            .push(label(value, Font::LABEL, Align::Right));
    }
    widget
}

/// A row that can be pressed: a title, a line of detail under it, and a value at the right. The
/// detail and the value may be empty.
pub fn item<'a, M: Message>(
    title: String,
    detail: String,
    value: String,
    message: M,
) -> Element<'a, M> {
    Element::new(item_widget(title, detail, value, Sent::new(message)))
}

/// A large framed button that shows any content.
pub fn card<'a, M: Message>(
    name: impl Into<String>,
    content: Element<'a, M>,
    message: M,
) -> Element<'a, M> {
    let widget = pressable(name.into(), Skin::Card, Sent::new(message));
    Element::new(widget)
        .padding(Gap::Medium, Gap::Medium)
        .push(content.fill())
}

/// A small button that paints itself, and can be the one that is picked: a colour of a palette.
pub fn swatch<'a, M: Message>(
    name: impl Into<String>,
    is_picked: bool,
    message: M,
    paint: impl Fn(Rect, &mut Painter<'_>) + 'a,
) -> Element<'a, M> {
    let skin = Skin::Tab {
        is_selected: is_picked,
    };
    let mut widget = pressable(name.into(), skin, Sent::new(message));
    widget.role = Some(Role::Switch { is_on: is_picked });
    widget.content = Content::Paint(Box::new(paint));
    Element::new(widget)
        .width(Length::new(1.55, 4))
        .height(Length::new(1.7, 2))
}

/// One of some [`tabs`].
pub struct TabItem<M> {
    /// The words on it.
    pub label: String,
    /// Whether it is the one that is shown.
    pub is_selected: bool,
    /// Sent when it is pressed.
    pub message: M,
}

/// A row of tabs.
pub fn tabs<'a, M: Message>(
    name: impl Into<String>,
    tabs: impl IntoIterator<Item = TabItem<M>>,
) -> Element<'a, M> {
    let mut bar = row().gap(Gap::Small).wrapping().rigid();
    bar.widget.role = Some(Role::TabList);
    bar.widget.name = name.into();
    for tab in tabs {
        let is_selected = tab.is_selected;
        let mut widget = labelled(tab.label, Skin::Tab { is_selected }, Sent::new(tab.message));
        widget.role = Some(Role::Tab { is_selected });
        widget.flex.growth = Growth::Spread;
        if !is_selected {
            widget.focus.priority = Priority::Last;
        }
        bar.widget.children.push(widget);
    }
    bar
}

/// What a [`hold_button`] shows and sends.
pub struct HoldButton<M> {
    /// Its symbol.
    pub icon: Icon,
    /// Its name, for a screen reader.
    pub name: String,
    /// Sent as a finger comes down on it.
    pub on_down: M,
    /// Sent as that finger lifts.
    pub on_up: M,
    /// Whether a finger can slide between it and others that slide.
    pub slides: bool,
}

/// A button for a thumb, which acts for as long as it is held. Several can be held at once.
pub fn hold_button<'a, M: Message>(button: HoldButton<M>) -> Element<'a, M> {
    let sent = Sent::new(button.on_down);
    let hold = Hold {
        on_down: sent.message.clone(),
        on_up: AnyMessage::new(button.on_up),
        slides: button.slides,
    };
    let mut widget = pressable(button.name, Skin::Button, sent);
    widget.content = Content::Icon(button.icon);
    widget.behaviour = Behaviour::Hold(hold);
    Element::new(widget).fill().focus_last()
}
