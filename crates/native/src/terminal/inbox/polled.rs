//! The inbox on Linux. The loop reads the terminal itself: a reading thread would have to wake it,
//! which adds a tenth to the time from a key to its output.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use rustix::event::{EventfdFlags, PollFd, PollFlags, Timespec, eventfd, poll};
use rustix::fs::OFlags;
use rustix::io::Errno;

use super::{LoopEvent, READ_BUFFER_BYTES};
use crate::signals::Signal;
use crate::terminal::reopen::reopen_without_waiting;

pub(in crate::terminal) struct Inbox {
    sender: Sender<LoopEvent>,
    events: Receiver<LoopEvent>,
    /// An eventfd that is written to after each event is sent.
    bell: Arc<OwnedFd>,
    /// Standard input, from when it is listened to until it ends.
    terminal: Option<OwnedFd>,
    /// When the last poll ended.
    polled_at: Instant,
}

impl Inbox {
    pub(in crate::terminal) fn new() -> io::Result<Self> {
        let (sender, events) = channel();
        Ok(Self {
            sender,
            events,
            bell: eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?.into(),
            terminal: None,
            polled_at: Instant::now(),
        })
    }

    /// A function by which another thread wakes the loop.
    pub(in crate::terminal) fn sender(&self) -> impl Fn(LoopEvent) + Send + Sync + use<> {
        let sender = self.sender.clone();
        let bell = self.bell.clone();
        move |event| {
            // Sending fails once the loop has ended. Ringing fails only if the counter is full.
            let _ = sender.send(event);
            let _ = rustix::io::write(&bell, &1_u64.to_ne_bytes());
        }
    }

    pub(in crate::terminal) fn listen_to_stdin(&mut self) -> io::Result<()> {
        // Another user's terminal, as after `su`, cannot be opened again. Standard input itself
        // is then read, which may block, but only once `poll` has found bytes.
        self.terminal = match reopen_without_waiting(io::stdin(), OFlags::RDONLY) {
            Some(terminal) => Some(terminal),
            None => Some(io::stdin().as_fd().try_clone_to_owned()?),
        };
        Ok(())
    }

    /// An event that is already waiting.
    pub(in crate::terminal) fn try_recv(&mut self) -> io::Result<Option<LoopEvent>> {
        if let Ok(event) = self.events.try_recv() {
            return Ok(Some(event));
        }
        let busy_since = self.polled_at;
        if self.wait_for_input(Some(Duration::ZERO))?
            && let Some(event) = self.read(busy_since)
        {
            return Ok(Some(event));
        }
        // The poll may have silenced the bell for an event that has only just come.
        Ok(self.events.try_recv().ok())
    }

    /// Returns no event if the deadline comes first.
    pub(in crate::terminal) fn wait_until(
        &mut self,
        deadline: Option<Instant>,
    ) -> io::Result<Option<LoopEvent>> {
        loop {
            if let Some(event) = self.try_recv()? {
                return Ok(Some(event));
            }
            let timeout = deadline.map(|time| time.saturating_duration_since(Instant::now()));
            if timeout == Some(Duration::ZERO) {
                return Ok(None);
            }
            if self.wait_for_input(timeout)?
                && let Some(event) = self.read(self.polled_at)
            {
                return Ok(Some(event));
            }
        }
    }

    /// The bell ends the wait too, and is silenced. Returns whether there is input.
    fn wait_for_input(&mut self, timeout: Option<Duration>) -> io::Result<bool> {
        let mut sources = vec![PollFd::new(&self.bell, PollFlags::IN)];
        if let Some(terminal) = &self.terminal {
            sources.push(PollFd::new(terminal, PollFlags::IN));
        }
        let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
        match poll(&mut sources, timeout.as_ref()) {
            Ok(_) | Err(Errno::INTR) => self.polled_at = Instant::now(),
            Err(error) => return Err(error.into()),
        }

        let is_ready = |source: &PollFd<'_>| !source.revents().is_empty();
        if is_ready(&sources[0]) {
            rustix::io::read(&self.bell, &mut [0; 8])?;
        }
        Ok(sources.get(1).is_some_and(is_ready))
    }

    /// `earliest` is the first moment at which the bytes can have come.
    fn read(&mut self, earliest: Instant) -> Option<LoopEvent> {
        let mut buffer = [0; READ_BUFFER_BYTES];
        match rustix::io::read(self.terminal.as_ref()?, &mut buffer) {
            Err(Errno::INTR | Errno::AGAIN) => None,
            Ok(0) | Err(_) => {
                self.terminal = None;
                Some(LoopEvent::Signal(Signal::End))
            }
            Ok(length) => {
                let bytes = buffer[..length].to_vec();
                Some(LoopEvent::Stdin(bytes, earliest..self.polled_at))
            }
        }
    }
}
