//! What outlives a tree: the focus, scroll offsets, the caret, and presses in progress.

use std::collections::HashMap;

use tilefall_draw::Point;

use crate::flex_cache::FlexCache;
use crate::input::NodeId;
use crate::widget::AnyMessage;

/// The state of one screen's controls. A tree is built afresh for every frame; this stays.
#[derive(Default)]
pub struct UiState {
    /// Where the player has put the focus, on the screen itself and in the dialog over it.
    pub(crate) focus: Option<Focus>,
    pub(crate) dialog_focus: Option<DialogFocus>,
    /// Set by scrolling, so that the view is not pulled back to the focus.
    pub(crate) has_scrolled_away: bool,
    /// How far each scrolling area has moved up, in surface units.
    pub(crate) offsets: HashMap<NodeId, f32>,
    pub(crate) hovered: Option<NodeId>,
    pub(crate) presses: Vec<Press>,
    pub(crate) caret: Caret,
    pub(crate) flex_cache: FlexCache,
}

impl UiState {
    /// Puts the focus where it is when a screen opens.
    pub fn forget_focus(&mut self) {
        self.focus = None;
    }

    /// Makes the next dialog open on its first control, even if the same one was open before.
    pub fn forget_dialog(&mut self) {
        self.dialog_focus = None;
    }

    /// Drops the presses in progress, whose ends will never be reported.
    pub fn forget_presses(&mut self) {
        self.presses.clear();
    }

    /// The focus in a dialog, or else on the screen itself.
    pub(crate) fn focus_in(&self, dialog: Option<NodeId>) -> Option<Focus> {
        let Some(dialog) = dialog else {
            return self.focus;
        };
        let known = self.dialog_focus.filter(|known| known.dialog == dialog)?;
        Some(known.focus)
    }

    pub(crate) fn set_focus(&mut self, dialog: Option<NodeId>, focus: Focus) {
        match dialog {
            Some(dialog) => self.dialog_focus = Some(DialogFocus { dialog, focus }),
            None => self.focus = Some(focus),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Focus {
    /// None after a jump to a row of a list that had not been built.
    pub(crate) control: Option<NodeId>,
    /// If the control goes, as a deleted row does, the focus stays at this place.
    pub(crate) row: Option<ListRow>,
}

#[derive(Clone, Copy)]
pub(crate) struct DialogFocus {
    dialog: NodeId,
    focus: Focus,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ListRow {
    pub(crate) list: NodeId,
    pub(crate) index: usize,
}

/// A finger, or the mouse's button, that is down.
pub(crate) struct Press {
    pub(crate) finger: Option<u32>,
    /// What it came down on. It lets go of that when it begins to scroll.
    pub(crate) target: Option<NodeId>,
    /// The scrolling area that it came down in.
    pub(crate) scroller: Option<NodeId>,
    pub(crate) start: Point,
    /// That area's offset as it came down.
    pub(crate) start_offset: f32,
    /// For a button that is held: what to send as it lifts, even if the button has gone by then.
    pub(crate) on_up: Option<AnyMessage>,
}

/// The caret of the text input that has the focus.
#[derive(Clone, Default)]
pub(crate) struct Caret {
    /// The bytes after it. Counted from the end, it starts after whatever text the input has.
    pub(crate) from_end: usize,
    /// What an IME is composing there.
    pub(crate) composing: String,
}

impl Caret {
    /// Its byte offset in a text.
    pub(crate) fn offset(&self, text: &str) -> usize {
        text.floor_char_boundary(text.len().saturating_sub(self.from_end))
    }
}
