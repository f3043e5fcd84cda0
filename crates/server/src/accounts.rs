//! Accounts: a name, and devices that each have a token, of which only the hash is stored.

use sha2::{Digest, Sha256};
use tilefall_rules::Millis;

use crate::error::ServerError;
use crate::metrics::Incident;
use crate::names::{Name, is_hidden};
use crate::store::{DeviceOwner, NewDevice, NewPlayer};
use crate::{Server, hex};

pub(crate) const DEVICE_CODE_LIFETIME: Millis = Millis(10 * 60 * 1000);
/// Its 40 bits cannot be guessed in that time, at the rate that requests are held to.
const DEVICE_CODE_LENGTH: usize = 8;
const LONGEST_LABEL_CHARS: usize = 40;

/// A player on one device, with the token that proves it.
pub(crate) struct Account {
    pub(crate) owner: DeviceOwner,
    pub(crate) token: String,
}

/// What a client says of the device that it asks an account for.
#[derive(Default)]
pub(crate) struct DeviceRequest {
    /// Without one, the server makes it.
    pub(crate) token: Option<String>,
    pub(crate) label: Option<String>,
}

fn hash(secret: &str) -> String {
    hex(&Sha256::digest(secret))
}

/// People type a code in either case, and with or without the gap in its middle.
fn hash_code(typed: &str) -> String {
    hash(&typed.replace([' ', '-'], "").to_ascii_uppercase())
}

impl Server {
    fn token_for(&self, request: &DeviceRequest) -> Result<String, ServerError> {
        let Some(token) = &request.token else {
            return Ok(self.random.token());
        };
        let is_hex = token.chars().all(|digit| digit.is_ascii_hexdigit());
        if !is_hex || !(32..=128).contains(&token.len()) {
            return Err(ServerError::WeakToken);
        }
        Ok(token.clone())
    }

    fn new_device(&self, token: &str, request: &DeviceRequest) -> NewDevice {
        let label = request.label.as_deref().unwrap_or("").trim();
        let seen = label.chars().filter(|&letter| !is_hidden(letter));
        NewDevice {
            id: self.random.short_id(),
            token_hash: hash(token),
            label: seen.take(LONGEST_LABEL_CHARS).collect(),
            added_at: self.clock.now().unix_seconds(),
        }
    }

    pub(crate) async fn register(
        &self,
        name: &str,
        request: &DeviceRequest,
    ) -> Result<Account, ServerError> {
        let token = self.token_for(request)?;
        let player = NewPlayer {
            id: self.random.token(),
            name: Name::new(name)?,
            device: self.new_device(&token, request),
        };
        let owner = self.store.add_player(&player, self.limits.quotas()).await?;
        if owner.player.id == player.id {
            let player = owner.player.name.clone();
            self.metrics.report(Incident::Registered { player });
        }
        Ok(Account { owner, token })
    }

    pub(crate) async fn sign_in(&self, token: &str) -> Result<Account, ServerError> {
        let token = token.trim();
        Ok(Account {
            owner: self.store.device_owner(&hash(token)).await?,
            token: token.into(),
        })
    }

    pub(crate) async fn new_device_code(&self, owner: &DeviceOwner) -> Result<String, ServerError> {
        let mut code = self.random.code::<DEVICE_CODE_LENGTH>();
        let expires_at = self.clock.now().unix_seconds() + DEVICE_CODE_LIFETIME.0 / 1000;
        self.store
            .set_device_code(owner, &hash_code(&code), expires_at)
            .await?;
        code.insert(DEVICE_CODE_LENGTH / 2, '-');
        Ok(code)
    }

    pub(crate) async fn add_device(
        &self,
        code: &str,
        request: &DeviceRequest,
    ) -> Result<Account, ServerError> {
        let token = self.token_for(request)?;
        let device = self.new_device(&token, request);
        let owner = self.store.add_device(&hash_code(code), &device).await?;
        Ok(Account { owner, token })
    }
}
