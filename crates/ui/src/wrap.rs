//! Breaks text into lines, where Unicode's line breaking algorithm allows.

use unicode_linebreak::{BreakOpportunity, linebreaks};

/// Breaks text into lines no wider than `room`, by what `width` measures. A word that is wider than
/// a whole line, such as a link, is broken between any two of its characters.
pub fn wrap(text: &str, room: f32, width: impl Fn(&str) -> f32) -> Vec<&str> {
    if !text.contains('\n') && width(text) <= room {
        return vec![text];
    }
    let mut lines = Vec::new();
    let mut start = 0;
    let mut fitted = 0;
    for (end, opportunity) in linebreaks(text) {
        if fitted > start && width(text[start..end].trim_end()) > room {
            lines.push(text[start..fitted].trim_end());
            start = fitted;
        }
        if fitted == start {
            start += break_word(&text[start..end], room, &width, &mut lines);
        }
        fitted = end;
        if opportunity == BreakOpportunity::Mandatory {
            lines.push(text[start..end].trim_end());
            start = end;
        }
    }
    lines
}

/// Adds full lines from the start of a word until the rest fits. Returns the bytes that it took.
fn break_word<'a>(
    word: &'a str,
    room: f32,
    width: impl Fn(&str) -> f32,
    lines: &mut Vec<&'a str>,
) -> usize {
    let word = word.trim_end();
    if width(word) <= room {
        return 0;
    }
    let mut start = 0;
    for (at, letter) in word.char_indices() {
        if at > start && width(&word[start..at + letter.len_utf8()]) > room {
            lines.push(&word[start..at]);
            start = at;
        }
    }
    start
}

/// The width of the widest piece of text that is never broken.
pub(crate) fn widest_word(text: &str, width: impl Fn(&str) -> f32) -> f32 {
    let mut widest: f32 = 0.0;
    let mut start = 0;
    for (end, _) in linebreaks(text) {
        widest = widest.max(width(text[start..end].trim_end()));
        start = end;
    }
    widest
}

#[cfg(test)]
mod tests {
    fn wrap(text: &str, room: u8) -> Vec<&str> {
        super::wrap(text, room.into(), |text| text.chars().count() as f32)
    }

    #[test]
    fn lines_break_between_words_and_at_line_ends() {
        assert_eq!(wrap("one two three\nfour", 7), ["one two", "three", "four"]);
    }

    #[test]
    fn a_word_wider_than_a_line_is_broken_and_none_of_it_is_lost() {
        assert_eq!(wrap("a abcdefghij k", 4), ["a", "abcd", "efgh", "ij k"]);
    }

    #[test]
    fn a_japanese_line_does_not_begin_with_a_full_stop() {
        assert_eq!(wrap("あいう。え", 3), ["あい", "う。え"]);
    }
}
