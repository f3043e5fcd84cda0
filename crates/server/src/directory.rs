//! The listed rooms: this server's as they are now, and the others' as of their last heartbeat.

use std::collections::BTreeMap;
use std::sync::Mutex;

use tilefall_protocol::v2::Room;

use crate::lock;

const MAX_LISTED_ROOMS: usize = 100;

#[derive(Default)]
pub(crate) struct Directory {
    here: Mutex<BTreeMap<String, Room>>,
    elsewhere: Mutex<Vec<Room>>,
}

/// The rooms with a free seat come first.
fn first_of<'a>(rooms: impl Iterator<Item = &'a Room>) -> Vec<Room> {
    let mut rooms: Vec<&Room> = rooms.collect();
    rooms.sort_by_key(|room| (!room.seats.contains(&None), &room.code));
    rooms.dedup_by_key(|room| &room.code);
    rooms.into_iter().take(MAX_LISTED_ROOMS).cloned().collect()
}

impl Directory {
    pub(crate) fn set(&self, code: &str, room: Option<Room>) {
        let mut here = lock(&self.here);
        match room {
            Some(room) => here.insert(code.into(), room),
            None => here.remove(code),
        };
    }

    pub(crate) fn rooms(&self) -> Vec<Room> {
        first_of(lock(&self.here).values().chain(&*lock(&self.elsewhere)))
    }

    /// What the other servers are told.
    pub(crate) fn export(&self) -> String {
        serde_json::json!(first_of(lock(&self.here).values())).to_string()
    }

    /// Takes what each of the others has exported.
    pub(crate) fn import(&self, exports: &[String]) {
        let mut rooms: Vec<Room> = Vec::new();
        for export in exports {
            match serde_json::from_str::<Vec<Room>>(export) {
                Ok(listed) => rooms.extend(listed),
                Err(error) => tracing::debug!(%error, "another server's rooms cannot be read"),
            }
        }
        *lock(&self.elsewhere) = first_of(rooms.iter());
    }
}
