//! Elements that are drawn in immediate mode.

use std::marker::PhantomData;

use tilefall_draw::Rect;

use crate::element::Element;
use crate::input::Pointer;
use crate::key::Key;
use crate::painter::Painter;
use crate::semantics::Role;
use crate::widget::{
    AnyMessage, Behaviour, BoardInput, Content, GridCell, Message, Widget, hash_of,
};

/// Ornament, of which a screen reader need not know.
pub fn decoration<'a, M>(paint: impl Fn(Rect, &mut Painter<'_>) + 'a) -> Element<'a, M> {
    let widget = Widget {
        content: Content::Paint(Box::new(paint)),
        ..Widget::default()
    };
    Element::new(widget)
}

/// A chart, or a board that is only looked at.
pub fn picture<'a, M>(
    name: impl Into<String>,
    paint: impl Fn(Rect, &mut Painter<'_>) + 'a,
) -> Element<'a, M> {
    let mut picture = decoration(paint);
    picture.widget.role = Some(Role::Image);
    picture.widget.name = name.into();
    picture
}

/// A board that takes input. `id` tells it from the other boards of its screen.
pub fn board<'a, M>(
    id: &str,
    name: impl Into<String>,
    paint: impl Fn(Rect, &mut Painter<'_>) + 'a,
) -> Board<'a, M> {
    let mut widget = *picture::<M>(name, paint).widget;
    widget.role = Some(Role::Board);
    widget.key = Some(hash_of(id));
    Board {
        widget,
        input: BoardInput::default(),
        message: PhantomData,
    }
}

/// A [`board`] that is being told what to do with input.
#[must_use]
pub struct Board<'a, M> {
    widget: Widget<'a>,
    input: BoardInput<'a>,
    message: PhantomData<M>,
}

impl<'a, M: Message> Board<'a, M> {
    /// Takes a pointer that is over the board, or whose press began there, with the board's place.
    pub fn on_pointer(mut self, handle: impl Fn(Pointer, Rect) -> Option<M> + 'a) -> Self {
        let erased = move |pointer, rect| handle(pointer, rect).map(AnyMessage::new);
        self.input.on_pointer = Some(Box::new(erased));
        self
    }

    /// Takes keys while the board has the focus. One that makes no message does what it usually
    /// does. A gamepad's button comes as the key that it stands for in menus.
    pub fn on_key(mut self, handle: impl Fn(Key) -> Option<M> + 'a) -> Self {
        self.input.on_key = Some(Box::new(move |key| handle(key).map(AnyMessage::new)));
        self
    }

    /// Tells screen readers of the board's cells, row by row from the top, given its place.
    pub fn cells(mut self, list: impl Fn(Rect) -> Vec<Vec<GridCell<M>>> + 'a) -> Self {
        let erase_cell = |cell: GridCell<M>| GridCell {
            name: cell.name,
            rect: cell.rect,
            is_cursor: cell.is_cursor,
            is_selected: cell.is_selected,
            on_focus: AnyMessage::new(cell.on_focus),
            on_press: AnyMessage::new(cell.on_press),
        };
        let erase_row = move |row: Vec<_>| row.into_iter().map(erase_cell).collect();
        self.input.cells = Some(Box::new(move |rect| {
            list(rect).into_iter().map(erase_row).collect()
        }));
        self.widget.role = Some(Role::Grid);
        self
    }

    /// The finished element.
    pub fn build(mut self) -> Element<'a, M> {
        self.widget.behaviour = Behaviour::Board(self.input);
        Element::new(self.widget)
    }
}
