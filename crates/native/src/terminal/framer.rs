//! Cuts what a terminal sends into whole keys, reports and pastes, however the reads have split it.
//!
//! A sequence that never ends must not swallow the keys after it, and a paste must never be taken
//! for keys. Only time tells a sequence that is slow from one that is cut off.

use std::mem::take;
use std::ops::Range;
use std::time::Duration;

use tilefall_rules::limits;

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// An old mouse report has three bytes of any value after this.
const OLD_MOUSE_REPORT: &[u8] = b"\x1b[M";

/// An ESC that nothing follows for this long is the Esc key.
const ESC_PATIENCE: Duration = Duration::from_millis(50);
/// A sequence that has got as far as its numbers is given longer, as no key begins like that.
const SEQUENCE_PATIENCE: Duration = Duration::from_millis(500);
/// A paste comes in large reads. A control key after a pause like this was typed, so the paste's
/// end mark has been lost.
const PASTE_PATIENCE: Duration = Duration::from_millis(100);
/// After a pause like this, so was a read of up to [`FEW_KEYS_BYTES`].
const LONG_PASTE_PATIENCE: Duration = Duration::from_secs(1);
const FEW_KEYS_BYTES: usize = 32;
/// No key or report is longer.
const LONGEST_SEQUENCE: usize = 128;
/// A paste is cut here, which is enough for the app to refuse it as too large.
const LONGEST_PASTE: usize = limits::REPLAY_BYTES + 1;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Frame {
    /// One character, or one escape sequence.
    Sequence(Vec<u8>),
    Paste(String),
}

#[derive(Default)]
enum State {
    #[default]
    Ground,
    /// The start of a character or an escape sequence.
    Partial(Vec<u8>),
    /// Inside an OSC or DCS string: a late answer to a question of the shell's.
    Answer,
    /// Inside a paste, with its bytes so far.
    Paste(Vec<u8>),
}

/// What some bytes are, so far.
enum Shape {
    Incomplete,
    Complete,
    StartsPaste,
    StartsAnswer,
    /// The last byte cannot follow the others, so it begins something new.
    Broken,
}

#[derive(Default)]
pub(super) struct Framer {
    state: State,
    /// When the last bytes came.
    last_read_at: Duration,
    /// The start of a paste's mark that was given up on, in case its rest is only late.
    late_mark: Vec<u8>,
    /// A paste that was given up on and all that has come since, in case its rest is only late.
    late_paste: Option<Vec<u8>>,
}

impl Framer {
    /// Takes the bytes of one read. `now` is from any fixed moment.
    pub(super) fn feed(&mut self, bytes: &[u8], now: Duration) -> Vec<Frame> {
        let mut frames = self.expire(now);
        let pause = now.saturating_sub(self.last_read_at);
        self.last_read_at = now;

        let late_mark = take(&mut self.late_mark);
        let is_one_key = bytes.len() == 1 && pause >= SEQUENCE_PATIENCE;
        let has_late_mark = !late_mark.is_empty() && continues(&late_mark, bytes, PASTE_START);
        match &mut self.state {
            State::Ground if has_late_mark && !is_one_key => {
                self.state = State::Partial(late_mark);
            }
            State::Ground if self.late_paste.is_some() && is_rest_of_paste(bytes) => {
                self.state = State::Paste(self.late_paste.take().unwrap_or_default());
            }
            State::Paste(text) if was_typed(bytes, pause) && !ends_paste(text, bytes) => {
                self.late_paste = Some(take(text));
                self.state = State::Ground;
            }
            // Alt and a key come in one read. In two, they are Esc and then that key.
            State::Partial(start) if *start == [ESC] && !matches!(bytes, [b'[' | b'O', ..]) => {
                frames.push(Frame::Sequence(vec![ESC]));
                self.state = State::Ground;
            }
            _ => {}
        }
        if let Some(text) = &mut self.late_paste {
            text.extend(bytes);
        }
        for &byte in bytes {
            self.push(byte, &mut frames);
        }
        frames
    }

    /// Takes bytes that came at some time in a span, in which nobody was reading. None of that time
    /// is taken for a pause, before them or after them.
    pub(super) fn feed_within(&mut self, bytes: &[u8], span: Range<Duration>) -> Vec<Frame> {
        let frames = self.feed(bytes, span.start);
        self.last_read_at = span.end;
        frames
    }

    /// When [`Self::expire`] will have an Esc key to give, unless more bytes come before.
    pub(super) fn deadline(&self) -> Option<Duration> {
        let is_lone_esc = matches!(&self.state, State::Partial(start) if start == &[ESC]);
        is_lone_esc.then(|| self.last_read_at + ESC_PATIENCE)
    }

    /// Gives up on a sequence whose rest has not come in time.
    pub(super) fn expire(&mut self, now: Duration) -> Vec<Frame> {
        let patience = match &self.state {
            State::Ground | State::Paste(_) => return Vec::new(),
            State::Partial(start) if start.len() > 2 => SEQUENCE_PATIENCE,
            State::Partial(_) | State::Answer => ESC_PATIENCE,
        };
        if now < self.last_read_at + patience {
            return Vec::new();
        }
        let State::Partial(start) = take(&mut self.state) else {
            return Vec::new();
        };
        if PASTE_START.starts_with(&start) {
            self.late_mark.clone_from(&start);
        }
        lone_esc(&start).into_iter().collect()
    }

    fn push(&mut self, byte: u8, frames: &mut Vec<Frame>) {
        match take(&mut self.state) {
            State::Ground => self.judge(vec![byte], frames),
            State::Partial(mut bytes) => {
                bytes.push(byte);
                self.judge(bytes, frames);
            }
            State::Answer if byte == BELL => {}
            State::Answer if byte.is_ascii_control() => self.judge(vec![byte], frames),
            State::Answer => self.state = State::Answer,
            State::Paste(mut text) => {
                text.push(byte);
                if let Some(pasted) = text.strip_suffix(PASTE_END) {
                    frames.push(Frame::Paste(String::from_utf8_lossy(pasted).into()));
                    return;
                }
                if text.len() >= LONGEST_PASTE + PASTE_END.len() {
                    text.remove(LONGEST_PASTE);
                }
                self.state = State::Paste(text);
            }
        }
    }

    fn judge(&mut self, bytes: Vec<u8>, frames: &mut Vec<Frame>) {
        match shape(&bytes) {
            Shape::Incomplete => self.state = State::Partial(bytes),
            Shape::Complete => frames.push(Frame::Sequence(bytes)),
            Shape::StartsPaste => {
                self.late_paste = None;
                self.state = State::Paste(Vec::new());
            }
            Shape::StartsAnswer => self.state = State::Answer,
            Shape::Broken => {
                if let Some((&last, start @ [_, ..])) = bytes.split_last() {
                    frames.extend(lone_esc(start));
                    self.judge(vec![last], frames);
                }
            }
        }
    }
}

/// Of all that can be cut off, only an ESC is a key by itself.
fn lone_esc(start: &[u8]) -> Option<Frame> {
    (start == [ESC]).then(|| Frame::Sequence(vec![ESC]))
}

/// Judges bytes of which all but the last were [`Shape::Incomplete`].
fn shape(bytes: &[u8]) -> Shape {
    match *bytes {
        _ if bytes == PASTE_START => Shape::StartsPaste,
        [ESC] => Shape::Incomplete,
        [ESC, .., last] if last.is_ascii_control() => Shape::Broken,
        _ if bytes.len() > LONGEST_SEQUENCE => Shape::Broken,
        [ESC, b'[' | b'O' | b']' | b'P'] => Shape::Incomplete,
        // The Linux console begins its function keys with two brackets.
        [ESC, b'[', b'['] => Shape::Incomplete,
        _ if bytes.starts_with(OLD_MOUSE_REPORT) && bytes.len() < 6 => Shape::Incomplete,
        _ if bytes.starts_with(OLD_MOUSE_REPORT) => Shape::Complete,
        [ESC, b'[' | b'O', .., b'0'..=b'?' | b' '..=b'/'] => Shape::Incomplete,
        [ESC, b'[' | b'O', .., b'@'..=b'~'] => Shape::Complete,
        [ESC, b']' | b'P', b'0'..=b'9' | b'>' | b'!' | b'$'] => Shape::StartsAnswer,
        [ESC, b'[' | b'O' | b']' | b'P', ..] => Shape::Broken,
        [ESC, ref character @ ..] => character_shape(character),
        _ => character_shape(bytes),
    }
}

fn character_shape(bytes: &[u8]) -> Shape {
    match str::from_utf8(bytes) {
        Ok(_) => Shape::Complete,
        Err(error) if error.error_len().is_none() => Shape::Incomplete,
        Err(_) => Shape::Broken,
    }
}

/// Whether some bytes go on with a mark that has begun, as far as either goes.
fn continues(start: &[u8], bytes: &[u8], mark: &[u8]) -> bool {
    let Some(rest) = mark.strip_prefix(start) else {
        return false;
    };
    bytes.starts_with(rest) || rest.starts_with(bytes)
}

fn was_typed(bytes: &[u8], pause: Duration) -> bool {
    let is_control_key = bytes
        .first()
        .is_some_and(|first| first.is_ascii_control() && !first.is_ascii_whitespace());
    let patience = if is_control_key {
        PASTE_PATIENCE
    } else {
        LONG_PASTE_PATIENCE
    };
    bytes.len() <= FEW_KEYS_BYTES && pause >= patience
}

/// Nobody types so much in one read, and only a paste has an end mark.
fn is_rest_of_paste(bytes: &[u8]) -> bool {
    match bytes.iter().position(|&byte| byte == ESC) {
        Some(first_escape) => bytes[first_escape..].starts_with(PASTE_END),
        None => bytes.len() > FEW_KEYS_BYTES,
    }
}

/// Whether some bytes hold the end mark of a paste, or go on with it.
fn ends_paste(text: &[u8], bytes: &[u8]) -> bool {
    let holds_mark = bytes.windows(PASTE_END.len()).any(|part| part == PASTE_END);
    let goes_on_with_mark = (1..PASTE_END.len())
        .map(|length| &PASTE_END[..length])
        .any(|start| text.ends_with(start) && continues(start, bytes, PASTE_END));
    holds_mark || goes_on_with_mark
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames, in words, of reads that each come so many milliseconds after the last.
    fn framed(reads: &[(u64, &str)]) -> Vec<String> {
        let mut framer = Framer::default();
        let mut now = Duration::ZERO;
        let mut frames = Vec::new();
        for (pause, read) in reads {
            now += Duration::from_millis(*pause);
            frames.extend(framer.feed(read.as_bytes(), now));
        }
        frames.extend(framer.expire(now + ESC_PATIENCE));
        let in_words = |frame| match frame {
            Frame::Sequence(bytes) => String::from_utf8(bytes).unwrap(),
            Frame::Paste(text) => format!("paste {text}"),
        };
        frames.into_iter().map(in_words).collect()
    }

    #[test]
    fn an_arrow_whose_esc_comes_first_is_one_key() {
        assert_eq!(framed(&[(0, "\x1b"), (2, "[D")]), ["\x1b[D"]);
    }

    #[test]
    fn slow_frames_around_the_esc_of_an_arrow_do_not_cut_it() {
        let at = Duration::from_millis;
        let mut framer = Framer::default();
        assert_eq!(framer.feed_within(b"\x1b", at(0)..at(80)), []);
        assert_eq!(framer.expire(at(81)), []);
        let frames = framer.feed_within(b"[D", at(80)..at(160));
        assert_eq!(frames, [Frame::Sequence(b"\x1b[D".into())]);
    }

    #[test]
    fn an_esc_that_nothing_follows_in_time_is_a_key() {
        assert_eq!(framed(&[(0, "\x1b"), (60, "[D")]), ["\x1b", "[", "D"]);
        assert_eq!(framed(&[(0, "\x1b"), (2, "x")]), ["\x1b", "x"]);
    }

    #[test]
    fn keys_go_on_after_the_start_of_a_string_that_never_ends() {
        for start in ["\x1b]", "\x1bP", "\x1b]11;", "\x1b[", "\x1bO"] {
            assert_eq!(framed(&[(0, start), (60, "q")]), ["q"], "{start:?}");
            assert_eq!(framed(&[(0, start), (0, "\x03")]), ["\x03"], "{start:?}");
        }
    }

    #[test]
    fn a_late_answer_to_the_shell_is_no_keys() {
        assert_eq!(framed(&[(0, "\x1b]11;rgb:0/0/0\x07q")]), ["q"]);
    }

    #[test]
    fn keys_go_on_after_a_paste_that_never_ends() {
        assert_eq!(framed(&[(0, "\x1b[200~abc"), (100, "\x03")]), ["\x03"]);
        assert_eq!(framed(&[(0, "\x1b[200~abc"), (1000, "ab")]), ["a", "b"]);
    }

    #[test]
    fn a_paste_that_was_given_up_on_is_still_opened_if_its_rest_comes() {
        let reads = [(0, "\x1b[200~a"), (5000, "b"), (5000, "cd\x1b[201~")];
        assert_eq!(framed(&reads), ["b", "paste abcd"]);
    }

    #[test]
    fn a_bracket_long_after_an_esc_is_a_key() {
        assert_eq!(framed(&[(0, "\x1b"), (5000, "[")]), ["\x1b", "["]);
    }

    #[test]
    fn a_paste_is_whole_wherever_it_stalls() {
        let input = "\x1b[200~{\"game\": \"puyo\"}\x1b[201~";
        for at in 1..input.len() {
            let (head, tail) = input.split_at(at);
            let mut frames = framed(&[(0, head), (5000, tail)]);
            // An ESC that stands alone for so long cannot be told from the key.
            frames.retain(|frame| at > 1 || frame != "\x1b");
            assert_eq!(frames, ["paste {\"game\": \"puyo\"}"], "{at}");
        }
    }
}
