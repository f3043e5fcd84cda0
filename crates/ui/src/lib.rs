//! Element trees.

mod input;
mod key;
mod painter;
mod semantics;
mod style;
mod theme;
mod wrap;

pub use input::{ControlAction, Input, NodeId, Phase, Pointer};
pub use key::{Key, KeyState};
pub use painter::Painter;
pub use semantics::{Node, Range, Role, TextField};
pub use style::{Font, Gap, Length, Style};
pub use theme::Theme;
pub use wrap::wrap;
