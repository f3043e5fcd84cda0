//! The client's part in skins: which is in force, and taking in the player's own.

use tilefall_draw::{Pixels, Sheet};
use tilefall_stage::Skin;

use super::{Client, ClientEvent};
use crate::intent::Intent;
use crate::notice::Notice;
use crate::settings::{SettingId, Value};
use crate::skin_file;

impl Client {
    /// How pieces look.
    pub fn skin(&self) -> Skin {
        match self.settings().get(SettingId::Skin) {
            Value::Word(name) => Skin::named(name, self.sheet.as_ref()),
            _ => Skin::default(),
        }
    }

    /// Whether the player has opened a sheet for a skin of their own.
    pub fn has_sheet(&self) -> bool {
        self.sheet.is_some()
    }

    /// A picture that is a sheet becomes the skin. Any other changes nothing.
    pub(super) fn on_picture(&mut self, picture: Pixels) {
        let queue = &mut self.services.queue;
        match Sheet::new(picture) {
            Ok(sheet) if sheet.is_clear() => queue.notify(Notice::ClearSheet),
            Ok(sheet) => {
                skin_file::store(&sheet, queue);
                queue.notify(Notice::SkinOpened);
                self.events.push(ClientEvent::SkinOpened);
                self.sheet = Some(sheet.into());
                self.on_intent(Intent::ChangeSetting(
                    SettingId::Skin,
                    Value::Word(Skin::OWN),
                ));
            }
            Err(error) => queue.notify(Notice::NoSheet(error)),
        }
    }
}
