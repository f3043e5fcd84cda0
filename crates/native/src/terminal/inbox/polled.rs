//! The inbox on Linux. The loop reads the terminal itself, as a thread that did would have to wake
//! it, and that takes about as long as drawing the key's frame.

use std::io;
use std::os::fd::OwnedFd;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use rustix::event::{EventfdFlags, PollFd, PollFlags, Timespec, eventfd, poll};
use rustix::io::Errno;

use super::{LoopEvent, READ_BUFFER_BYTES};
use crate::signals::Signal;

pub(in crate::terminal) struct Inbox {
    sender: Sender<LoopEvent>,
    events: Receiver<LoopEvent>,
    /// An eventfd that is written to after each event is sent.
    bell: Arc<OwnedFd>,
    is_listening: bool,
    /// When standard input was last polled.
    polled_at: Instant,
}

impl Inbox {
    pub(in crate::terminal) fn new() -> io::Result<Self> {
        let (sender, events) = channel();
        Ok(Self {
            sender,
            events,
            bell: eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?.into(),
            is_listening: false,
            polled_at: Instant::now(),
        })
    }

    /// A function by which another thread wakes the loop.
    pub(in crate::terminal) fn sender(&self) -> impl Fn(LoopEvent) + Send + Sync + use<> {
        let sender = self.sender.clone();
        let bell = self.bell.clone();
        move |event| {
            // These fail only once the loop has ended, or has been rung for already.
            let _ = sender.send(event);
            let _ = rustix::io::write(&bell, &1_u64.to_ne_bytes());
        }
    }

    pub(in crate::terminal) fn listen_to_stdin(&mut self) {
        self.is_listening = true;
    }

    /// An event that is already waiting.
    pub(in crate::terminal) fn take(&mut self) -> Option<LoopEvent> {
        if let Ok(event) = self.events.try_recv() {
            return Some(event);
        }
        // Bytes that came while the loop was busy are dated as early as they can have come.
        // Otherwise a slow frame would look like a pause in the middle of an escape sequence.
        let busy_since = self.polled_at;
        if self.poll(Some(Duration::ZERO))
            && let Some(event) = self.read(busy_since)
        {
            return Some(event);
        }
        // The poll may have silenced the bell for an event that has only just come.
        self.events.try_recv().ok()
    }

    /// Returns no event if the deadline comes first.
    pub(in crate::terminal) fn wait_until(
        &mut self,
        deadline: Option<Instant>,
    ) -> Option<LoopEvent> {
        loop {
            if let Some(event) = self.take() {
                return Some(event);
            }
            let timeout = deadline.map(|time| time.saturating_duration_since(Instant::now()));
            if timeout == Some(Duration::ZERO) {
                return None;
            }
            if self.poll(timeout)
                && let Some(event) = self.read(self.polled_at)
            {
                return Some(event);
            }
        }
    }

    /// Waits for input or for the bell, which it silences. Returns whether there is input.
    fn poll(&mut self, timeout: Option<Duration>) -> bool {
        let stdin = io::stdin();
        let mut sources = [
            PollFd::new(&self.bell, PollFlags::IN),
            PollFd::new(&stdin, PollFlags::IN),
        ];
        let watched = if self.is_listening { 2 } else { 1 };
        let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
        // A signal ends it early, with nothing ready.
        let _ = poll(&mut sources[..watched], timeout.as_ref());
        self.polled_at = Instant::now();

        let [has_rung, has_input] = sources.map(|source| !source.revents().is_empty());
        if has_rung {
            let _ = rustix::io::read(&self.bell, &mut [0; 8]);
        }
        has_input
    }

    fn read(&mut self, came_at: Instant) -> Option<LoopEvent> {
        let mut buffer = [0; READ_BUFFER_BYTES];
        match rustix::io::read(io::stdin(), &mut buffer) {
            Err(Errno::INTR | Errno::AGAIN) => None,
            Ok(0) | Err(_) => {
                self.is_listening = false;
                Some(LoopEvent::Signal(Signal::End))
            }
            Ok(length) => Some(LoopEvent::Stdin(buffer[..length].to_vec(), came_at)),
        }
    }
}
