//! What Learn's screens show until the lessons and puzzles are here.

use tilefall_client::CatalogueState;
use tilefall_coach::Catalogue;
use tilefall_ui::{Element, Gap, Message, button, button_row, column, status};

use super::page::{Page, waiting};
use crate::env::Env;

/// The lessons and puzzles, if they have come.
pub(crate) fn catalogue(env: Env<'_>) -> Option<&Catalogue> {
    match env.client.catalogue() {
        CatalogueState::Ready(catalogue) => Some(catalogue),
        _ => None,
    }
}

/// Says that they are on their way, or why they have not come.
pub(crate) fn waiting_for_catalogue<'a, M: Message>(
    title: String,
    retry: M,
    env: Env<'a>,
) -> Element<'a, M> {
    let CatalogueState::Failed(cause) = env.client.catalogue() else {
        return waiting(title, "loading", env);
    };
    let words = env
        .text
        .with("lessons-missing", [("cause", cause.as_str().into())]);
    let body = column()
        .gap(Gap::Medium)
        .push(status(words))
        .push(button_row([
            button(env.text.get("try-again"), retry).autofocus()
        ]));
    Page::new(title, env).body(body)
}
