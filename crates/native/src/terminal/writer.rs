//! Writes to the terminal on a thread. A terminal that stops reading, as after Ctrl-S or over a
//! dead SSH link, then holds up neither the autosave nor a signal.

use std::fs::File;
use std::io::{self, Write};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

/// On the way out, a terminal that takes nothing for this long is not waited for.
const PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct Writer {
    /// The terminal, opened again so that a write to it never waits. Waking the thread would add a
    /// fifth to the time from a key to its output, so it gets only what this does not take.
    direct: Option<File>,
    texts: Sender<Vec<u8>>,
    /// The thread sends the result of each write.
    results: Receiver<io::Result<()>>,
    unfinished: usize,
}

impl Writer {
    /// `on_written` is called after each write.
    pub(super) fn start(on_written: impl Fn() + Send + 'static) -> Self {
        let (texts, waiting_texts) = channel::<Vec<u8>>();
        let (report, results) = channel();
        thread::spawn(move || {
            for text in waiting_texts {
                let mut out = io::stdout().lock();
                let result = out.write_all(&text).and_then(|()| out.flush());
                // The writer is gone only when the program is about to end.
                let _ = report.send(result);
                on_written();
            }
        });
        Self {
            direct: open_without_waiting(),
            texts,
            results,
            unfinished: 0,
        }
    }

    pub(super) fn write(&mut self, text: String) {
        let mut text = text.into_bytes();
        if self.unfinished == 0
            && let Some(terminal) = &mut self.direct
            && let Ok(taken) = terminal.write(&text)
        {
            text.drain(..taken);
        }
        if !text.is_empty() && self.texts.send(text).is_ok() {
            self.unfinished += 1;
        }
    }

    /// Whether the terminal has taken all that was written. It is an error if the terminal is gone.
    pub(super) fn is_idle(&mut self) -> io::Result<bool> {
        for result in self.results.try_iter() {
            self.unfinished -= 1;
            result?;
        }
        Ok(self.unfinished == 0)
    }

    /// Waits a while for the terminal to take all that was written, and returns whether it has.
    pub(super) fn flush(&mut self) -> bool {
        while self.unfinished > 0 && self.results.recv_timeout(PATIENCE).is_ok() {
            self.unfinished -= 1;
        }
        self.unfinished == 0
    }
}

#[cfg(unix)]
fn open_without_waiting() -> Option<File> {
    let access = rustix::fs::OFlags::WRONLY;
    super::reopen::reopen_without_waiting(io::stdout(), access).map(File::from)
}

#[cfg(not(unix))]
fn open_without_waiting() -> Option<File> {
    None
}
