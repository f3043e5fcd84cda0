//! How far a link goes, where words may follow it and a chat may have wrapped it over lines.

use super::Form;
use super::text::Pasted;

/// A program breaks a word only if it is longer than a line, and no line is shorter than this.
const SHORTEST_FULL_LINE: usize = 40;
/// No ordinary word is longer than this.
const LONGEST_WORD: usize = 20;
/// No date, time or telephone number has more digits than this.
const LONGEST_NUMBER: usize = 14;
/// `B2B` and `1v1` switch between kinds of character this often. Data switches more.
const MOST_SWITCHES_IN_A_NAME: usize = 2;
/// The link is read once more for each doubtful word, so only this many are tried.
const MOST_DOUBTFUL: usize = 4;

pub(super) struct Extent<'a> {
    /// The data that surely belongs to the link.
    pub(super) sure: String,
    /// The offset after that data.
    pub(super) sure_end: usize,
    /// The words after it, which may be the link's end or part of a sentence.
    pub(super) doubtful: Vec<&'a str>,
}

/// What a word looks like, taken alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Look {
    /// Such as `ok`, `Thanks` or `GTR`.
    Prose,
    /// Such as `2nd`, `B2B` or `AgH`.
    Either,
    /// Such as `ra09i0`.
    Data,
}

/// What comes between two words.
#[derive(Clone, Copy)]
struct Gap {
    is_line_break: bool,
    /// Whether the word before it is long enough to have been wrapped. A form of one line turns
    /// the breaks of a wrapped link into spaces.
    follows_full_line: bool,
}

/// Finds the extent of the data that begins at `start`. No word from `limit` on is part of it.
pub(super) fn of<'a>(pasted: &'a Pasted, form: &Form, start: usize, limit: usize) -> Extent<'a> {
    let first = if pasted.starts_line(start) {
        ""
    } else {
        data_at(pasted, form, start)
    };
    let mut end = start + first.len();
    let mut extent = Extent {
        sure: first.to_owned(),
        sure_end: end,
        doubtful: Vec::new(),
    };
    let mut last_length = end - pasted.word_start(end);
    let mut follows_full_line = last_length >= SHORTEST_FULL_LINE;
    // A wrapped link ends on the first line that it does not fill. Its first line is an exception,
    // as other words may fill that.
    let mut may_be_wrapped = true;
    let mut is_first_line = true;
    // Two lines of one length show where the link was wrapped.
    let mut is_at_wrap_width = false;

    while extent.doubtful.len() < MOST_DOUBTFUL {
        let gap = Gap {
            is_line_break: pasted.starts_line(end),
            follows_full_line,
        };
        let word_start = if gap.is_line_break {
            end
        } else if pasted.as_str()[end..].starts_with(' ') {
            end + 1
        } else {
            break;
        };
        let word = data_at(pasted, form, word_start);
        let look = Look::of(word);
        let word_end = word_start + word.len();
        let is_time = pasted.as_str()[word_end..].starts_with(':');
        if word.is_empty() || is_time || word_start >= limit || !may_go_on(form, gap, look) {
            break;
        }
        end = word_end;
        extent.doubtful.push(word);
        let looks_wrapped =
            look == Look::Data && may_be_wrapped && (gap.is_line_break || follows_full_line);
        if looks_wrapped || (is_at_wrap_width && gap.is_line_break && look != Look::Prose) {
            extent.sure.extend(extent.doubtful.drain(..));
            extent.sure_end = end;
        }

        follows_full_line = word.len() >= last_length.min(SHORTEST_FULL_LINE);
        may_be_wrapped = follows_full_line || (is_first_line && look == Look::Data);
        is_at_wrap_width = gap.is_line_break && word.len() == last_length && look == Look::Data;
        is_first_line = false;
        last_length = word.len();
    }
    extent
}

/// The characters from an offset on that a link's data may hold, up to the end of the line.
fn data_at<'a>(pasted: &'a Pasted, form: &Form, offset: usize) -> &'a str {
    let line = pasted.rest_of_line(offset);
    let is_foreign =
        |letter: char| !letter.is_ascii_alphanumeric() && !form.punctuation.contains(letter);
    &line[..line.find(is_foreign).unwrap_or(line.len())]
}

fn may_go_on(form: &Form, gap: Gap, look: Look) -> bool {
    match look {
        Look::Data | Look::Either => true,
        Look::Prose if form.checks_its_length => gap.is_line_break || gap.follows_full_line,
        Look::Prose => gap.is_line_break && gap.follows_full_line,
    }
}

impl Look {
    fn of(word: &str) -> Self {
        let word = word.trim_matches(|end: char| !end.is_ascii_alphanumeric());
        let letters = word.as_bytes();
        let switches = letters.windows(2).filter(|pair| is_switch(pair)).count();
        let digits = letters.iter().filter(|letter| letter.is_ascii_digit());
        let digits = digits.count();
        let has_leading_zero = word.starts_with('0') && digits < word.len();
        if word.len() > LONGEST_WORD
            || switches > MOST_SWITCHES_IN_A_NAME
            || digits > LONGEST_NUMBER
            || has_leading_zero
            || word.contains('=')
        {
            Self::Data
        } else if switches > 0 || digits > 0 || word.contains(['_', '+']) {
            Self::Either
        } else {
            Self::Prose
        }
    }
}

/// Whether two characters in a row would be odd in a word.
fn is_switch(pair: &[u8]) -> bool {
    match *pair {
        [first, second] if first.is_ascii_digit() => second.is_ascii_alphabetic(),
        [first, second] if second.is_ascii_digit() => first.is_ascii_alphabetic(),
        [first, second] => first.is_ascii_lowercase() && second.is_ascii_uppercase(),
        _ => false,
    }
}
