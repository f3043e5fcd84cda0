//! Gives a player's input to a layout.

mod editing;
mod handler;
mod keys;
mod mirror;
mod neighbour;
mod pointer;

use self::handler::Handler;
pub use self::handler::Response;
use crate::input::Input;
use crate::layout::Layout;
use crate::state::UiState;

impl Layout<'_> {
    /// Moves the focus, scrolls or edits as the input asks, and returns the messages that it makes.
    pub fn handle(&self, input: &Input, state: &mut UiState) -> Response {
        let mut handler = Handler::new(self, state);
        match input {
            Input::Key(key, key_state) => handler.on_key(*key, *key_state),
            Input::Typed(text) | Input::Pasted(text) => handler.insert(text),
            Input::Composing(text) => handler.compose(text),
            Input::Pointer(pointer) => handler.on_pointer(*pointer),
            Input::Scroll(lines) => handler.on_wheel(*lines),
            Input::Control(id, action) => handler.on_control(*id, action),
        }
        handler.response
    }
}
