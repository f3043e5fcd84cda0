//! What stands in for a list that a server has not sent.

use tilefall_ui::{Element, Tone, status};

use crate::env::Env;
use crate::parts::server_state;

pub(super) fn missing_list<'a, M>(env: Env<'_>) -> Element<'a, M> {
    match env.client.lobby().list_refusal() {
        Some(fault) => status(env.refusal(fault)).tone(Tone::Custom(env.theme().bad)),
        None => server_state(env),
    }
}
