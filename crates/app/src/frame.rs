//! One frame of the app.

use tilefall_draw::{Rect, Renderer};
use tilefall_ui::{Layout, Node};

/// The shown screen, built and laid out once, for a host to paint and to describe.
pub struct Frame<'a>(pub(crate) Layout<'a>);

impl Frame<'_> {
    /// Draws all of it.
    pub fn paint(&self, renderer: &mut dyn Renderer) {
        self.0.paint(renderer);
    }

    /// What is on it, for screen readers. The root is named by the screen's title.
    pub fn semantics(&self) -> Node {
        self.0.semantics()
    }

    /// Where the caret is, while an editable text input has the focus.
    pub fn caret(&self) -> Option<Rect> {
        self.0.caret()
    }
}
