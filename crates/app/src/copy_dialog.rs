//! Text that the host could not put on the clipboard, shown for the player to copy.

use tilefall_ui::{Element, Gap, Length, button, column, copyable_text, dialog};

use crate::env::Env;

/// Closes the dialog.
#[derive(Clone, Hash)]
pub(crate) struct DoneCopying;

pub(crate) fn copy_dialog<'a>(text: &'a str, env: Env<'a>) -> Element<'a, DoneCopying> {
    let title = env.text.get("copy-by-hand");
    let body = column()
        .gap(Gap::Medium)
        .push(copyable_text(&title, text, DoneCopying))
        .push(button(env.text.get("done"), DoneCopying));
    dialog(title, Length::new(20.0, 58), body, Some(DoneCopying))
}
