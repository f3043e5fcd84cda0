//! Players: a name, and a token of which only the hash is stored.

use sha2::{Digest, Sha256};
use tilefall_rules::limits;

use crate::error::ServerError;
use crate::{Server, hex, random};

/// The names of bots in replays start with this, so no player's name may.
pub(crate) const BOT_PREFIX: &str = "bot:";

#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub(crate) struct Player {
    pub(crate) id: String,
    pub(crate) name: String,
}

/// A player, with the token that proves who they are.
pub(crate) struct Account {
    pub(crate) player: Player,
    pub(crate) token: String,
}

/// Names that differ only in case or spacing fold to the same text, and are the same name.
pub(crate) fn fold_name(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    words.join(" ").to_lowercase()
}

/// With a character that is invisible, or that reverses the text, one player could pass for another.
fn is_hidden(character: char) -> bool {
    let is_invisible = matches!(
        character,
        '\u{ad}' // soft hyphen
        | '\u{200b}'..='\u{200f}' // zero-width spaces and joiners, direction marks
        | '\u{2028}'..='\u{202e}' // line separators, bidirectional overrides
        | '\u{2060}'..='\u{206f}' // invisible operators, bidirectional isolates
        | '\u{3164}' // Hangul filler
        | '\u{feff}' // byte order mark
    );
    is_invisible || character.is_control()
}

fn is_valid_name(name: &str) -> bool {
    let length = name.trim().chars().count();
    (1..=limits::NAME_CHARS).contains(&length) && !name.contains(is_hidden)
}

fn hash_token(token: &str) -> String {
    hex(&Sha256::digest(token))
}

impl Server {
    pub(crate) async fn register(&self, name: &str) -> Result<Account, ServerError> {
        if !is_valid_name(name) {
            return Err(ServerError::BadName);
        }
        let folded_name = fold_name(name);
        if folded_name.starts_with(BOT_PREFIX) {
            return Err(ServerError::NameTaken);
        }
        let player = Player {
            id: random::token(),
            name: name.trim().into(),
        };
        let token = random::token();
        let mut transaction = self.database.begin().await?;
        transaction
            .add_player(&player, &folded_name, &hash_token(&token), &self.limits)
            .await?;
        transaction.commit().await?;
        Ok(Account { player, token })
    }

    pub(crate) async fn sign_in(&self, token: &str) -> Result<Account, ServerError> {
        let token = token.trim();
        let player = self.database.player(&hash_token(token)).await?;
        Ok(Account {
            player: player.ok_or(ServerError::BadToken)?,
            token: token.into(),
        })
    }
}
