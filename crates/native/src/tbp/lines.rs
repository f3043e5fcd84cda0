//! Reads a stream's lines on a thread, so that its reader can time out or think meanwhile.

use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use tilefall_rules::limits;

/// A peer that floods the stream is made to wait once this many lines are unread.
const MAX_UNREAD_LINES: usize = 16;
const BYTE_ORDER_MARK: char = '\u{feff}';

/// The lines that are not blank. One that is longer than [`limits::TEXT_BYTES`] comes in pieces.
pub(super) fn read_lines(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = sync_channel(MAX_UNREAD_LINES);
    let mut stream = BufReader::new(stream);
    thread::spawn(move || {
        while let Some(line) = read_line(&mut stream) {
            if !line.is_empty() && sender.send(line).is_err() {
                break;
            }
        }
    });
    lines
}

/// The next line, trimmed. There is none once the stream has ended or failed.
fn read_line(stream: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    let mut limited = stream.take(limits::TEXT_BYTES as u64);
    if limited.read_until(b'\n', &mut bytes).ok()? == 0 {
        return None;
    }
    let text = String::from_utf8_lossy(&bytes);
    Some(text.trim_start_matches(BYTE_ORDER_MARK).trim().to_owned())
}
