//! What an outside bot has written to its standard error, for when it fails.

use std::io::Read;
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

/// Enough for a panic's place and message.
const KEPT_BYTES: usize = 300;
/// A bot's children may keep the stream open after it has been killed.
const PATIENCE: Duration = Duration::from_millis(200);

pub(super) struct LastWords(Receiver<Vec<u8>>);

impl LastWords {
    /// Reads the stream on a thread, so that a bot that logs much is never held up.
    pub(super) fn listen(mut stream: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        thread::spawn(move || {
            let mut kept = Vec::new();
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = stream.read(&mut buffer) {
                kept.extend_from_slice(&buffer[..length]);
                kept.drain(..kept.len().saturating_sub(KEPT_BYTES));
            }
            // Nobody asks for the last words of a bot that has done no wrong.
            let _ = sender.send(kept);
        });
        Self(receiver)
    }

    /// The end of the stream, once it has closed, as one line that is safe to print.
    pub(super) fn take(&self) -> Option<String> {
        let bytes = self.0.recv_timeout(PATIENCE).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let words: Vec<&str> = text.split_whitespace().collect();
        let line = crate::printable(&words.join(" "));
        (!line.is_empty()).then_some(line)
    }
}
