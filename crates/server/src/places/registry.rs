//! Finds the task of a place, or starts it. Its lock is taken on entering a place, and not in play.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use tokio::sync::mpsc::{Sender, channel};

use super::mail::{MAILBOX_SIZE, Mail, MailPipe};
use super::task::{self, NewRoom};
use crate::link::{Broken, Pipe, PlaceId, ToSession};
use crate::play::ToPlace;
use crate::{Server, lock};

#[derive(Default)]
pub(crate) struct Places {
    mailboxes: Mutex<BTreeMap<PlaceId, Sender<Mail>>>,
}

/// Takes a place out of the registry when its task ends, also by a panic.
struct Registration {
    server: Arc<Server>,
    id: PlaceId,
}

impl Drop for Registration {
    fn drop(&mut self) {
        if let PlaceId::Room(code) = &self.id {
            self.server.directory.set(code, None);
        }
        lock(&self.server.places.mailboxes).remove(&self.id);
    }
}

impl Places {
    /// Links a visitor to a place. If it is not here, a new task looks for it in the store, and
    /// either takes it or says where it is. `new_room` fails if the code is in use here.
    pub(crate) fn visit(
        server: &Arc<Server>,
        id: &PlaceId,
        new_room: Option<NewRoom>,
        to_session: ToSession,
    ) -> Result<Box<dyn Pipe<ToPlace>>, Broken> {
        let visitor = server.random.number();
        let mut mailboxes = lock(&server.places.mailboxes);
        if let Some(mailbox) = mailboxes.get(id) {
            if new_room.is_some() {
                return Err(Broken);
            }
            return Ok(Box::new(MailPipe::open(mailbox, visitor, to_session)?));
        }
        let (sender, mailbox) = channel(MAILBOX_SIZE);
        let pipe = MailPipe::open(&sender, visitor, to_session)?;
        mailboxes.insert(id.clone(), sender);
        drop(mailboxes);
        let registration = Registration {
            server: server.clone(),
            id: id.clone(),
        };
        tokio::spawn(async move {
            task::run(&registration.server, &registration.id, new_room, mailbox).await;
            drop(registration);
        });
        Ok(Box::new(pipe))
    }

    pub(crate) fn count(&self) -> usize {
        lock(&self.mailboxes).len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count() == 0
    }

    pub(crate) fn announce_drain(&self) {
        self.send_to_all(|| Mail::Drain);
    }

    pub(crate) fn check_leases(&self) {
        self.send_to_all(|| Mail::CheckLease);
    }

    fn send_to_all(&self, mail: fn() -> Mail) {
        for mailbox in lock(&self.mailboxes).values() {
            // A place whose mailbox is full finds out at its next event, or its next write.
            let _ = mailbox.try_send(mail());
        }
    }
}
