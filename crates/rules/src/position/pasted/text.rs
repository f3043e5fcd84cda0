//! Pasted text, without the escapes and line breaks that it gained on the way.

/// The HTML entities that can fall in or around a link. `&amp;` is listed twice, to undo double
/// escaping.
const ENTITIES: [(&str, &str); 14] = [
    ("&amp;", "&"),
    ("&amp;", "&"),
    ("&#38;", "&"),
    ("&#038;", "&"),
    ("&#43;", "+"),
    ("&#47;", "/"),
    ("&#x2F;", "/"),
    ("&#61;", "="),
    ("&#x3D;", "="),
    ("&#64;", "@"),
    ("&quot;", "\""),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&nbsp;", " "),
];
/// What a page puts in a long word so that it can break: no reader sees these.
const UNSEEN: [&str; 6] = [
    "\u{ad}", "\u{200b}", "\u{2060}", "\u{feff}", "<wbr>", "<wbr/>",
];

const HTML_BREAKS: [&str; 3] = ["<br>", "<br/>", "<br />"];

/// Words with one space between them, and lines joined with nothing between them.
pub(super) struct Pasted {
    text: String,
    /// The offsets at which a line began, in order.
    line_starts: Vec<usize>,
}

impl Pasted {
    pub(super) fn new(text: &str) -> Self {
        let mut pasted = Self {
            text: String::new(),
            line_starts: Vec::new(),
        };
        for line in unescaped(text).split(['\n', '\r']) {
            let line = with_plain_brackets(line);
            let words = words_of(&line);
            if !words.is_empty() {
                pasted.line_starts.push(pasted.text.len());
                pasted.text.push_str(&words.join(" "));
            }
        }
        pasted
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }

    pub(super) fn starts_line(&self, offset: usize) -> bool {
        self.line_starts.binary_search(&offset).is_ok()
    }

    /// The start of the word that holds the byte before an offset.
    pub(super) fn word_start(&self, offset: usize) -> usize {
        let lines_before = self.line_starts.partition_point(|&start| start < offset);
        let line_start = self.line_starts[..lines_before].last().copied();
        let line_start = line_start.unwrap_or(0);
        match self.text[line_start..offset].rfind(' ') {
            Some(space) => line_start + space + 1,
            None => line_start,
        }
    }

    /// The text from an offset to the end of its line.
    pub(super) fn rest_of_line(&self, offset: usize) -> &str {
        let next_line = self.line_starts.partition_point(|&start| start <= offset);
        let end = self.line_starts.get(next_line).copied();
        &self.text[offset..end.unwrap_or(self.text.len())]
    }
}

/// A line's words, without the frame that a quote, a comment or a panel puts around each line.
fn words_of(line: &str) -> Vec<&str> {
    let line = line.trim_start_matches(|first: char| ">│".contains(first) || first.is_whitespace());
    let line = line.trim_end_matches(|last: char| "\\│".contains(last) || last.is_whitespace());
    let mut words: Vec<&str> = line.split_whitespace().collect();
    let is_frame = |word: &str| !word.contains(char::is_alphanumeric);
    if words.len() > 1 {
        words.pop_if(|last| is_frame(last));
    }
    if words.len() > 1 && is_frame(words[0]) {
        words.remove(0);
    }
    words
}

/// `]` is a digit of puyop's, but not where it closes a bracket, as in `[url=LINK]`.
fn with_plain_brackets(line: &str) -> String {
    let mut is_open = false;
    let plain = |letter| match letter {
        ']' if std::mem::take(&mut is_open) => '>',
        _ => {
            is_open |= letter == '[';
            letter
        }
    };
    line.chars().map(plain).collect()
}

/// Undoes percent escapes twice, as a link may itself be a value in a link.
pub(in crate::position) fn percent_decoded(text: &str) -> String {
    let once = percent_encoding::percent_decode_str(text).decode_utf8_lossy();
    let twice = percent_encoding::percent_decode_str(&once).decode_utf8_lossy();
    twice.into_owned()
}

fn unescaped(text: &str) -> String {
    let mut text = percent_decoded(text);
    for (entity, character) in ENTITIES {
        text = text.replace(entity, character);
    }
    for html_break in HTML_BREAKS {
        text = text.replace(html_break, "\n");
    }
    for unseen in UNSEEN {
        text = text.replace(unseen, "");
    }
    without_backslash_escapes(&text)
}

/// Markdown writes `\_` for `_`, a shell `\?` for `?`, and JSON `\/` for `/`.
fn without_backslash_escapes(text: &str) -> String {
    let mut plain = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let escapes_next =
            character == '\\' && characters.peek().is_some_and(char::is_ascii_punctuation);
        if !escapes_next {
            plain.push(character);
        }
    }
    plain
}
