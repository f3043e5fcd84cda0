//! A place's mailbox.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Instant;

use tokio::sync::mpsc::{OwnedPermit, Sender};

use crate::link::{Broken, Pipe, ToSession};
use crate::play::{ToPlace, VisitorId};

pub(super) const MAILBOX_SIZE: usize = 8192;
/// One message in this many is timed, for the metrics.
const TIMED_ONE_IN: u32 = 16;

pub(super) enum Mail {
    Arrive(VisitorId, ToSession),
    Message {
        from: VisitorId,
        message: ToPlace,
        sent_at: Option<Instant>,
    },
    Gone(VisitorId),
    /// The server is stopping.
    Drain,
    /// The server was late to renew its leases, so another may have taken the place over.
    CheckLease,
}

/// One visitor's way into a mailbox.
pub(super) struct MailPipe {
    visitor: VisitorId,
    mailbox: Sender<Mail>,
    sent: AtomicU32,
    /// Room is kept for [`Mail::Gone`], however full the mailbox gets.
    farewell: Option<OwnedPermit<Mail>>,
}

impl MailPipe {
    pub(super) fn open(
        mailbox: &Sender<Mail>,
        visitor: VisitorId,
        to_session: ToSession,
    ) -> Result<Self, Broken> {
        let farewell = mailbox.clone().try_reserve_owned().map_err(|_| Broken)?;
        let arrival = Mail::Arrive(visitor, to_session);
        mailbox.try_send(arrival).map_err(|_| Broken)?;
        Ok(Self {
            visitor,
            mailbox: mailbox.clone(),
            sent: AtomicU32::new(0),
            farewell: Some(farewell),
        })
    }
}

impl Pipe<ToPlace> for MailPipe {
    fn send(&self, message: ToPlace) -> Result<(), Broken> {
        let number = self.sent.fetch_add(1, Ordering::Relaxed);
        let is_timed = number % TIMED_ONE_IN == TIMED_ONE_IN - 1;
        let mail = Mail::Message {
            from: self.visitor,
            message,
            sent_at: is_timed.then(Instant::now),
        };
        self.mailbox.try_send(mail).map_err(|_| Broken)
    }
}

impl Drop for MailPipe {
    fn drop(&mut self) {
        if let Some(farewell) = self.farewell.take() {
            farewell.send(Mail::Gone(self.visitor));
        }
    }
}
