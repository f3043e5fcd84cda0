//! The functions that make elements.

mod adjusters;
mod board;
mod buttons;
mod containers;
mod table;
mod text;
mod text_input;

pub use self::adjusters::{choice, compact_choice, seek_bar, slider, switch};
pub use self::board::{Board, board, decoration, picture};
pub use self::buttons::{
    HoldButton, IconPlace, TabItem, button, button_row, card, hold_button, icon_button,
    illustrated_button, item, quiet_button, swatch, tabs,
};
pub use self::containers::{column, dialog, layers, list, row, screen, scroll, space};
pub use self::table::{TableRow, table};
pub use self::text::{announcement, heading, hint, icon, status, text};
pub use self::text_input::{copyable_text, text_area, text_input};
pub use crate::widget::{Alignment, GridCell};
