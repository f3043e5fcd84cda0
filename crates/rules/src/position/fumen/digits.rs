//! A fumen's numbers, in base 64 with the lowest digit first, and its comments.

use crate::ReadError;

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const DIGIT_BITS: usize = 6;
const LARGEST_DIGIT: u8 = 63;
/// A comment is printable ASCII, which has this many characters from the space on.
const CHARACTERS: usize = 96;
/// A comment is stored in groups of four characters, with five digits to a group.
const GROUP_CHARACTERS: usize = 4;
const GROUP_DIGITS: usize = 5;
/// A comment begins with its length, in this many digits.
const LENGTH_DIGITS: usize = 2;
const LONGEST_COMMENT: usize = 4095;
/// The editors put a `?` after every 47 characters, so that forums can break the line.
const LINE_LENGTH: usize = 47;

pub(super) struct Reader<'a>(std::str::Chars<'a>);

impl<'a> Reader<'a> {
    pub(super) fn new(data: &'a str) -> Self {
        Self(data.chars())
    }

    pub(super) fn is_done(&self) -> bool {
        self.0.as_str().is_empty()
    }

    /// Reads a number of so many digits.
    pub(super) fn take(&mut self, digits: usize) -> Result<usize, ReadError> {
        let mut value = 0;
        for place in 0..digits {
            let Some(letter) = self.0.next() else {
                return Err(ReadError::new("the fumen is cut short"));
            };
            let Some(digit) = DIGITS.find(letter) else {
                return Err(ReadError::new(format!(
                    "`{letter}` cannot be part of a fumen"
                )));
            };
            value |= digit << (DIGIT_BITS * place);
        }
        Ok(value)
    }

    pub(super) fn comment(&mut self) -> Result<String, ReadError> {
        let length = self.take(LENGTH_DIGITS)?;
        let mut text = Vec::new();
        while text.len() < length {
            let mut group = self.take(GROUP_DIGITS)?;
            for _ in 0..GROUP_CHARACTERS {
                text.push(b' ' + (group % CHARACTERS) as u8);
                group /= CHARACTERS;
            }
        }
        Ok(unescape(&text[..length]))
    }
}

/// Does what JavaScript's `unescape` does: `%XX` and `%uXXXX` are UTF-16 units.
fn unescape(mut text: &[u8]) -> String {
    let mut units = Vec::new();
    while let Some((&first, rest)) = text.split_first() {
        let hex_digits = match text {
            [b'%', b'u', ..] => 2..6,
            [b'%', ..] => 1..3,
            _ => 0..0,
        };
        if let Some(unit) = text.get(hex_digits.clone()).and_then(read_hex) {
            units.push(unit);
            text = &text[hex_digits.end..];
        } else {
            units.push(first.into());
            text = rest;
        }
    }
    String::from_utf16_lossy(&units)
}

fn read_hex(digits: &[u8]) -> Option<u16> {
    let digits = str::from_utf8(digits).ok()?;
    u16::from_str_radix(digits, 16).ok()
}

/// Does what JavaScript's `escape` does.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii_alphanumeric() || b"@*_+-./".contains(&byte) => {
                escaped.push(byte.into());
            }
            Ok(byte) => escaped.push_str(&format!("%{byte:02X}")),
            Err(_) => escaped.push_str(&format!("%u{unit:04X}")),
        }
    }
    escaped
}

#[derive(Default)]
pub(super) struct Writer(Vec<u8>);

impl Writer {
    /// Writes a number of so many digits, and returns the index of its first.
    pub(super) fn put(&mut self, value: usize, digits: usize) -> usize {
        let index = self.0.len();
        for place in 0..digits {
            self.0
                .push((value >> (DIGIT_BITS * place)) as u8 & LARGEST_DIGIT);
        }
        index
    }

    /// Adds 1 to the digit at an index, and returns whether it had room for that.
    pub(super) fn count_up(&mut self, index: usize) -> bool {
        let has_room = self.0[index] < LARGEST_DIGIT;
        if has_room {
            self.0[index] += 1;
        }
        has_room
    }

    pub(super) fn comment(&mut self, text: &str) -> Result<(), ReadError> {
        let escaped = escape(text);
        if escaped.len() > LONGEST_COMMENT {
            return Err(ReadError::new(
                "a comment or queue is past a fumen's limit of 4,095 characters",
            ));
        }
        self.put(escaped.len(), LENGTH_DIGITS);
        for characters in escaped.as_bytes().chunks(GROUP_CHARACTERS) {
            let mut group = 0;
            for character in characters.iter().rev() {
                group = group * CHARACTERS + usize::from(character - b' ');
            }
            self.put(group, GROUP_DIGITS);
        }
        Ok(())
    }

    pub(super) fn finish(self) -> String {
        let mut text = String::from("v115@");
        for (index, digit) in (text.len()..).zip(self.0) {
            if index.is_multiple_of(LINE_LENGTH) {
                text.push('?');
            }
            text.push(DIGITS.as_bytes()[usize::from(digit)].into());
        }
        text
    }
}
