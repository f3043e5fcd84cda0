//! Players: a name, and a token of which only the hash is kept.

use sha2::{Digest, Sha256};
use tilefall_rules::limits;

use crate::refusal::Refusal;
use crate::{Server, hex, secret};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Player {
    pub(crate) id: String,
    pub(crate) name: String,
}

/// Names that differ only in case or spacing are the same name.
pub(crate) fn fold(name: &str) -> String {
    name.split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase()
}

/// Control characters, and those that are unseen or turn the text about, with which one player
/// could pass for another.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{feff}')
}

fn hash(token: &str) -> String {
    hex(&Sha256::digest(token.trim()))
}

impl Server {
    /// Returns the new player, and their token.
    pub(crate) async fn register(&self, name: &str) -> Result<(Player, String), Refusal> {
        let is_sound = !name.chars().any(is_hidden)
            && (1..=limits::NAME_CHARS).contains(&name.trim().chars().count());
        if !is_sound {
            return Err(Refusal::new(
                400,
                "a name has a limit of 1 to 24 characters, and no control characters",
            ));
        }
        let (player, token) = (
            Player {
                id: secret(),
                name: name.trim().into(),
            },
            secret(),
        );
        let is_free = !fold(name).starts_with("bot:")
            && self
                .database
                .add_player(&player, &fold(name), &hash(&token), &self.limits)
                .await?;
        if is_free {
            Ok((player, token))
        } else {
            Err(Refusal::new(409, "that name is taken"))
        }
    }

    pub(crate) async fn sign_in(&self, token: &str) -> Result<Player, Refusal> {
        self.database
            .player(&hash(token))
            .await?
            .ok_or_else(Refusal::unsigned)
    }
}
