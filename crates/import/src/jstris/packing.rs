//! lz-string's URI-safe form, in which Jstris hands out a replay.
//!
//! The crate `lz-str` takes no limit, and a hundred kilobytes of this can stand for gigabytes.

use std::ops::Range;
use std::str::Bytes;

use tilefall_rules::limits;

use super::damaged;
use crate::ImportError;

/// Each of these stands for six bits.
const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-";

/// The codes before those of the dictionary. The first two bring a new letter, of 8 or 16 bits.
const NARROW_LETTER: usize = 0;
const WIDE_LETTER: usize = 1;
const END: usize = 2;
const FIRST_ENTRY: usize = 3;

struct Bits<'a> {
    text: Bytes<'a>,
    sextet: usize,
    bits_left: u32,
}

impl Bits<'_> {
    fn next_bit(&mut self) -> Option<usize> {
        if self.bits_left == 0 {
            let letter = self.text.find(|letter| !letter.is_ascii_whitespace())?;
            self.sextet = ALPHABET.iter().position(|&known| known == letter)?;
            self.bits_left = 6;
        }
        self.bits_left -= 1;
        Some(self.sextet >> self.bits_left & 1)
    }

    /// A number, low bit first.
    fn take(&mut self, count: u32) -> Result<usize, ImportError> {
        let mut number = 0;
        for place in 0..count {
            number |= self.next_bit().ok_or_else(cut_short)? << place;
        }
        Ok(number)
    }
}

fn cut_short() -> ImportError {
    damaged("its packed text is cut short or mistyped")
}

/// This is LZW. Every entry of its dictionary is some stretch of the output so far.
pub(super) fn unpack(text: &str) -> Result<String, ImportError> {
    let mut bits = Bits {
        text: text.bytes(),
        sextet: 0,
        bits_left: 0,
    };
    let mut output: Vec<u8> = Vec::new();
    let mut entries: Vec<Range<usize>> = Vec::new();
    loop {
        let start = output.len();
        let highest_code = (FIRST_ENTRY + entries.len() - 1).max(FIRST_ENTRY);
        match bits.take(highest_code.ilog2() + 1)? {
            END => return String::from_utf8(output).map_err(damaged),
            code @ (NARROW_LETTER | WIDE_LETTER) => {
                let letter = bits.take(if code == WIDE_LETTER { 16 } else { 8 })?;
                // Nothing that is read from a replay has other letters than ASCII's.
                output.push(
                    u8::try_from(letter)
                        .ok()
                        .filter(u8::is_ascii)
                        .unwrap_or(b'?'),
                );
                // A new letter has its entry before that of the phrase which it ends.
                entries.insert(entries.len().saturating_sub(1), start..start + 1);
            }
            code => {
                let entry = entries.get(code - FIRST_ENTRY).ok_or_else(cut_short)?;
                // The last letter of the newest entry is the first of this very phrase.
                for index in entry.clone() {
                    output.push(output[index]);
                }
            }
        }
        if output.len() > limits::REPLAY_BYTES {
            return Err(ImportError::TooLarge);
        }
        // This phrase, with the first letter of the next.
        entries.push(start..output.len() + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_unpacks_what_lz_str_has_packed() {
        let varied: String = (0..3000_u32)
            .map(|number| (number * number).to_string())
            .collect();
        for text in ["a", "abababababababab", "aaaaaaaaaaaaaaaaaaaaaaaa", &varied] {
            let packed = lz_str::compress_to_encoded_uri_component(text);
            assert_eq!(unpack(&packed).as_deref(), Ok(text));
        }
    }

    #[test]
    fn a_text_that_is_cut_short_is_refused() {
        let packed = lz_str::compress_to_encoded_uri_component("the quick brown fox");
        assert_eq!(unpack(&packed[..packed.len() / 2]), Err(cut_short()));
    }
}
