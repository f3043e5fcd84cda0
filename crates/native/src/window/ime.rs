//! Turns the input method (IME) on only while text is being edited, as it would take a game's keys.

use tilefall_draw::Rect;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::Window;

/// The part of a window that controls its IME.
pub(super) trait ImeControl {
    fn allow(&self, is_allowed: bool);
    /// Keeps the IME's list of candidates next to the caret.
    fn place(&self, caret: Rect);
}

impl ImeControl for Window {
    fn allow(&self, is_allowed: bool) {
        self.set_ime_allowed(is_allowed);
    }

    fn place(&self, caret: Rect) {
        // X11 opens the list at the position and ignores the size, so there it starts below the caret.
        let top = if cfg!(target_os = "linux") {
            caret.bottom()
        } else {
            caret.y
        };
        let position = PhysicalPosition::new(caret.x, top);
        self.set_ime_cursor_area(position, PhysicalSize::new(caret.w, caret.bottom() - top));
    }
}

/// What the window has been told. A new window has its IME off.
#[derive(Default)]
pub(super) struct ImeState {
    caret: Option<Rect>,
}

impl ImeState {
    /// Tells the window only of changes, as turning an IME on again would end a composition.
    pub(super) fn follow_caret(&mut self, caret: Option<Rect>, window: &impl ImeControl) {
        if caret == self.caret {
            return;
        }
        if caret.is_some() != self.caret.is_some() {
            window.allow(caret.is_some());
        }
        if let Some(caret) = caret {
            window.place(caret);
        }
        self.caret = caret;
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[derive(Default)]
    struct Calls(RefCell<Vec<String>>);

    impl ImeControl for Calls {
        fn allow(&self, is_allowed: bool) {
            self.0.borrow_mut().push(format!("allow {is_allowed}"));
        }

        fn place(&self, caret: Rect) {
            self.0.borrow_mut().push(format!("place {}", caret.x));
        }
    }

    #[test]
    fn the_ime_is_on_only_while_there_is_a_caret_and_follows_it() {
        let caret_at = |x| Some(Rect::new(x, 0.0, 1.0, 20.0));
        let mut ime = ImeState::default();
        let calls = Calls::default();
        for caret in [
            None,
            caret_at(10.0),
            caret_at(10.0),
            caret_at(25.0),
            None,
            None,
        ] {
            ime.follow_caret(caret, &calls);
        }
        assert_eq!(
            calls.0.into_inner(),
            ["allow true", "place 10", "place 25", "allow false"]
        );
    }
}
