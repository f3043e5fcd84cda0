//! Reads what can be read of a TOML file that has bad lines in it.
//!
//! The parser's own recovery is no use here: after one `[` that is never closed, it drops the rest.

use std::fmt;

use toml_edit::{Document, TomlError};

/// The file is parsed again after each bad line, and given up on after this many.
const MAX_FAULTS: usize = 30;

/// A line that is not TOML.
#[derive(Debug)]
pub(crate) struct Fault {
    /// Counted from 1.
    line: usize,
    message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: not valid TOML: {}", self.line, self.message)
    }
}

pub(crate) struct Salvaged {
    /// The file with its bad lines left blank, so the others keep their numbers.
    pub(crate) document: Document<String>,
    pub(crate) faults: Vec<Fault>,
    /// Whether the damage was too great to leave out, so that the document is empty.
    pub(crate) is_all_lost: bool,
}

impl From<&str> for Salvaged {
    fn from(text: &str) -> Self {
        let mut text = text.trim_start_matches('\u{feff}').to_owned();
        let mut faults = Vec::new();
        while faults.len() < MAX_FAULTS {
            match Document::parse(text.clone()) {
                Ok(document) => {
                    return Self {
                        document,
                        faults,
                        is_all_lost: false,
                    };
                }
                Err(error) => {
                    let mut lines: Vec<&str> = text.lines().collect();
                    let index = bad_line(&text, &lines, &error);
                    faults.push(Fault {
                        line: index + 1,
                        message: error.message().trim().into(),
                    });
                    blank(&mut lines[index..]);
                    text = lines.join("\n") + "\n";
                }
            }
        }
        Self {
            document: Document::parse(String::new()).expect("nothing is valid TOML"),
            faults,
            is_all_lost: true,
        }
    }
}

/// The index of the line to blame. A list that is never closed is noticed only on a later line,
/// which is sound.
fn bad_line(text: &str, lines: &[&str], error: &TomlError) -> usize {
    let offset = error.span().map_or(0, |span| span.start);
    let before = text.trim_end().bytes().take(offset);
    let index = before.filter(|&byte| byte == b'\n').count();
    let is_toml = |text: String| Document::parse(text).is_ok();
    let is_in_open_value = !is_toml(lines[..index].join("\n"));
    if is_in_open_value && lines.get(index).is_some_and(|&line| is_toml(line.into())) {
        let opens_value = |line: &&str| line.contains('=') && !line.trim_start().starts_with('#');
        return lines[..index]
            .iter()
            .rposition(opens_value)
            .unwrap_or(index);
    }
    index
}

/// Blanks the first line. The keys under a header go with it, or they would pass to the table above.
fn blank(lines: &mut [&str]) {
    let is_header = |line: &str| line.trim_start().starts_with('[');
    let Some((first, rest)) = lines.split_first_mut() else {
        return;
    };
    if is_header(first) {
        let keys = rest.iter().take_while(|line| !is_header(line)).count();
        rest[..keys].fill("");
    }
    *first = "";
}
