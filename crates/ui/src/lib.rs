//! Element trees. A screen says once what is on it, and its layout, painting, hit-testing, focus,
//! scrolling and semantics all come from that, on pixels and in character cells. It knows no game.
//!
//! ```
//! # use std::rc::Rc;
//! # use tilefall_draw::{CharacterCells, Scene, Surface};
//! use tilefall_ui::{Input, Key, KeyState, Layout, Style, UiState, button, column, text};
//!
//! #[derive(Clone, Debug, Hash, PartialEq)]
//! struct Play;
//!
//! let style = Style::new(Scene::new(Surface::characters(80, 24)), Rc::new(CharacterCells));
//! let mut state = UiState::default();
//! let tree = column().push(text("Ready?")).push(button("Play", Play));
//! let layout = Layout::new(tree, &state, &style);
//!
//! let response = layout.handle(&Input::Key(Key::ENTER, KeyState::Press), &mut state);
//! assert_eq!(response.messages[0].downcast(), Some(Play));
//! ```
//!
//! This crate is internal to tilefall and makes no promise of a stable interface.

mod describe;
mod element;
mod elements;
mod flex;
mod flex_cache;
mod input;
mod interact;
mod key;
mod layout;
mod paint;
mod painter;
mod semantics;
mod state;
mod style;
mod text_box;
mod theme;
mod widget;
mod wrap;

pub use element::Element;
pub use elements::*;
pub use input::{ControlAction, Input, NodeId, Phase, Pointer};
pub use interact::Response;
pub use key::{Key, KeyState};
pub use layout::Layout;
pub use painter::{Entrance, Painter};
pub use semantics::{Node, Range, Role, TextField};
pub use state::UiState;
pub use style::{Font, Gap, Length, Style};
pub use theme::Theme;
pub use widget::{AnyMessage, Message, Tone};
pub use wrap::wrap;
