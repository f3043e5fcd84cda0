//! The inbox of a system that cannot poll a terminal. A thread reads it instead.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::{LoopEvent, READ_BUFFER_BYTES};
use crate::signals::Signal;

const CTRL_Z: u8 = 0x1a;
/// A Windows console that is going away may give empty reads without end.
const PAUSE_AFTER_EMPTY_READ: Duration = Duration::from_millis(200);

pub(in crate::terminal) struct Inbox {
    sender: Sender<LoopEvent>,
    events: Receiver<LoopEvent>,
}

impl Inbox {
    pub(in crate::terminal) fn new() -> io::Result<Self> {
        let (sender, events) = channel();
        Ok(Self { sender, events })
    }

    /// A function by which another thread wakes the loop.
    pub(in crate::terminal) fn sender(&self) -> impl Fn(LoopEvent) + Send + Sync + use<> {
        let sender = self.sender.clone();
        // This fails only once the loop has ended, and the program is about to.
        move |event| drop(sender.send(event))
    }

    pub(in crate::terminal) fn listen_to_stdin(&mut self) -> io::Result<()> {
        let send = self.sender();
        thread::Builder::new().spawn(move || read_stdin(&send))?;
        Ok(())
    }

    /// An event that is already waiting.
    pub(in crate::terminal) fn try_recv(&mut self) -> io::Result<Option<LoopEvent>> {
        Ok(self.events.try_recv().ok())
    }

    /// Returns no event if the deadline comes first.
    pub(in crate::terminal) fn wait_until(
        &mut self,
        deadline: Option<Instant>,
    ) -> io::Result<Option<LoopEvent>> {
        let Some(deadline) = deadline else {
            return Ok(self.events.recv().ok());
        };
        let timeout = deadline.saturating_duration_since(Instant::now());
        Ok(self.events.recv_timeout(timeout).ok())
    }
}

fn read_stdin(send: &impl Fn(LoopEvent)) {
    let mut buffer = [0; READ_BUFFER_BYTES];
    loop {
        let bytes = match io::stdin().read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            // On Windows, the standard library turns Ctrl-Z into an empty read.
            Ok(0) if cfg!(windows) && io::stdin().is_terminal() => {
                thread::sleep(PAUSE_AFTER_EMPTY_READ);
                vec![CTRL_Z]
            }
            Ok(0) | Err(_) => break,
            Ok(length) => buffer[..length].to_vec(),
        };
        let now = Instant::now();
        send(LoopEvent::Stdin(bytes, now..now));
    }
    send(LoopEvent::Signal(Signal::End));
}
