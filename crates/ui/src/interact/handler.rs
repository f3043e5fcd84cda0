//! What every kind of input can do to a layout: focus a control, press it, or scroll.

use crate::layout::Layout;
use crate::state::{Caret, Focus, UiState};
use crate::widget::{AnyMessage, Behaviour};

/// What came of an input.
#[derive(Default)]
pub struct Response {
    /// For the screen, in order.
    pub messages: Vec<AnyMessage>,
    /// Whether a control took the input, or the picture changed. If not, it is the screen's.
    pub is_handled: bool,
    /// Whether keys moved the focus, which has a sound.
    pub has_moved_focus: bool,
}

pub(super) struct Handler<'h, 'a> {
    pub(super) layout: &'h Layout<'a>,
    pub(super) state: &'h mut UiState,
    pub(super) response: Response,
}

impl<'h, 'a> Handler<'h, 'a> {
    /// Begins by storing what the layout worked out, so that the input acts on what was shown.
    pub(super) fn new(layout: &'h Layout<'a>, state: &'h mut UiState) -> Self {
        state.offsets.clear();
        for node in &layout.nodes {
            if let Some(scroll) = node.scroll {
                state.offsets.insert(node.id, scroll.offset);
            }
        }
        if layout.dialog.is_none() {
            state.forget_dialog();
        }
        Self {
            layout,
            state,
            response: Response::default(),
        }
    }

    pub(super) fn behaviour(&self, index: usize) -> &'h Behaviour<'a> {
        &self.layout.nodes[index].widget.behaviour
    }

    /// Marks the input as handled, even if there is no message.
    pub(super) fn send(&mut self, message: Option<AnyMessage>) {
        self.response.is_handled = true;
        if let Some(message) = message {
            self.response.messages.push(message);
        }
    }

    pub(super) fn focus(&mut self, index: usize) {
        let node = &self.layout.nodes[index];
        let focus = Focus {
            control: Some(node.id),
            row: node.row,
        };
        self.state.set_focus(self.layout.dialog_id(), focus);
        self.state.has_scrolled_away = false;
        if self.layout.focus != Some(index) {
            self.state.caret = Caret::default();
            self.send(node.widget.focus.on_focus.clone());
        }
    }

    /// Does what Enter, a click or a screen reader does to a control.
    pub(super) fn activate(&mut self, index: usize) {
        match self.behaviour(index) {
            Behaviour::Press(message) => self.send(Some(message.clone())),
            Behaviour::Adjust(adjust) if adjust.cycles => self.send(adjust.stepped(1)),
            Behaviour::Edit(edit) => {
                self.state.caret = Caret::default();
                self.send(Some(edit.on_submit.clone()));
            }
            Behaviour::Hold(hold) => {
                self.send(Some(hold.on_down.clone()));
                self.send(Some(hold.on_up.clone()));
            }
            _ => {}
        }
    }

    /// Scrolls an area to an offset, or as near as it goes. Returns whether that moved it.
    pub(super) fn scroll_to(&mut self, scroller: usize, offset: f32) -> bool {
        let node = &self.layout.nodes[scroller];
        let Some(scroll) = node.scroll else {
            return false;
        };
        let step = self.layout.style.scene.surface.step.h;
        let offset = ((offset / step).round() * step).clamp(0.0, scroll.most);
        if offset == scroll.offset {
            return false;
        }
        self.state.offsets.insert(node.id, offset);
        self.state.has_scrolled_away = true;
        self.response.is_handled = true;
        true
    }

    /// The areas that take input and have more than fits.
    pub(super) fn overflowing(&self) -> impl Iterator<Item = usize> + use<'h, 'a> {
        let layout = self.layout;
        let overflows = |&index: &usize| {
            layout.nodes[index]
                .scroll
                .is_some_and(|scroll| scroll.most > 0.0)
        };
        layout.active().filter(overflows)
    }

    pub(super) fn on_wheel(&mut self, lines: i32) {
        let Some(scroller) = self.overflowing().next() else {
            return;
        };
        if let Some(scroll) = self.layout.nodes[scroller].scroll {
            self.scroll_to(scroller, scroll.offset + lines as f32 * scroll.pitch);
        }
    }
}
