//! A fumen's numbers, in base 64 with the lowest digit first, and its comments.

use std::fmt::Write;

use crate::ReadError;

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// A comment is printable ASCII, four characters to five digits.
const CHARACTERS: usize = 96;
const LONGEST_COMMENT: usize = 4095;

pub(super) struct Reader<'a>(std::str::Chars<'a>);

impl<'a> Reader<'a> {
    pub(super) fn new(data: &'a str) -> Self {
        Self(data.chars())
    }

    pub(super) fn is_done(&self) -> bool {
        self.0.as_str().is_empty()
    }

    pub(super) fn take(&mut self, digits: u32) -> Result<usize, ReadError> {
        (0..digits).try_fold(0, |value, place| {
            let c = self
                .0
                .next()
                .ok_or_else(|| ReadError::new("the fumen is cut short"))?;
            let unknown = || ReadError::new(format!("`{c}` cannot be part of a fumen"));
            Ok(value | DIGITS.find(c).ok_or_else(unknown)? << (6 * place))
        })
    }

    pub(super) fn comment(&mut self) -> Result<String, ReadError> {
        let (length, mut text) = (self.take(2)?, Vec::new());
        while text.len() < length {
            let four = self.take(5)?;
            text.extend(
                (0..4).map(|place| b' ' + (four / CHARACTERS.pow(place) % CHARACTERS) as u8),
            );
        }
        Ok(unescape(&text[..length]))
    }
}

/// As JavaScript's function of that name does.
fn unescape(mut text: &[u8]) -> String {
    let hex = |digits: Option<&[u8]>| u16::from_str_radix(str::from_utf8(digits?).ok()?, 16).ok();
    let mut units = Vec::new();
    while let Some(&first) = text.first() {
        let escaped = match text {
            [b'%', b'u', ..] => hex(text.get(2..6)).zip(Some(6)),
            [b'%', ..] => hex(text.get(1..3)).zip(Some(3)),
            _ => None,
        };
        let (unit, length) = escaped.unwrap_or((first.into(), 1));
        units.push(unit);
        text = &text[length..];
    }
    String::from_utf16_lossy(&units)
}

#[derive(Default)]
pub(super) struct Writer(Vec<u8>);

impl Writer {
    /// Returns where the number stands.
    pub(super) fn put(&mut self, value: usize, digits: usize) -> usize {
        self.0
            .extend((0..digits).map(|place| (value >> (6 * place) & 63) as u8));
        self.0.len() - digits
    }

    /// Adds 1 to a number of one digit, if it has room.
    pub(super) fn count_up(&mut self, at: usize) -> bool {
        let has_room = self.0[at] < 63;
        self.0[at] += u8::from(has_room);
        has_room
    }

    pub(super) fn comment(&mut self, text: &str) -> Result<(), ReadError> {
        let mut escaped = String::new();
        for unit in text.encode_utf16() {
            let _ = match u8::try_from(unit).map(char::from) {
                Ok(c) if c.is_ascii_alphanumeric() || "@*_+-./".contains(c) => {
                    escaped.write_char(c)
                }
                Ok(_) => write!(escaped, "%{unit:02X}"),
                Err(_) => write!(escaped, "%u{unit:04X}"),
            };
        }
        if escaped.len() > LONGEST_COMMENT {
            return Err(ReadError::new(
                "a comment or queue is past a fumen's limit of 4,095 characters",
            ));
        }
        self.put(escaped.len(), 2);
        for four in escaped.as_bytes().chunks(4) {
            self.put(
                four.iter()
                    .rev()
                    .fold(0, |sum, c| sum * CHARACTERS + usize::from(c - b' ')),
                5,
            );
        }
        Ok(())
    }

    /// The editors put a `?` after every 47 characters, so that forums can break the line.
    pub(super) fn finish(self) -> String {
        let mut text = String::from("v115@");
        for (index, digit) in (5..).zip(self.0) {
            text.extend((index % 47 == 0).then_some('?'));
            text.push(DIGITS.as_bytes()[usize::from(digit)].into());
        }
        text
    }
}
