//! Reads what can be read of a TOML file that has bad lines in it.

use std::collections::BTreeSet;
use std::fmt;

use toml::de::DeTable;
use toml_edit::Document;

/// The faults of a file are looked for only so far. Each round can uncover some more.
const MAX_FAULTS: usize = 50;
const MAX_ROUNDS: usize = 10;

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
        for _ in 0..MAX_ROUNDS {
            if let Ok(document) = Document::parse(text.clone()) {
                return Self {
                    document,
                    faults,
                    is_all_lost: false,
                };
            }
            let found = find_faults(&text);
            text = without_lines(&text, &found);
            faults.extend(found);
            faults.sort_by_key(|fault| fault.line);
        }
        Self {
            document: Document::parse(String::new()).expect("nothing is valid TOML"),
            faults,
            is_all_lost: true,
        }
    }
}

/// The first fault of each bad line.
fn find_faults(text: &str) -> Vec<Fault> {
    let (_table, errors) = DeTable::parse_recoverable(text);
    let mut faults: Vec<Fault> = Vec::new();
    for error in errors.iter().take(MAX_FAULTS) {
        let offset = error.span().map_or(0, |span| span.start);
        // A list that is never closed is noticed only after the end of the last line.
        let before = text.trim_end().bytes().take(offset);
        let line = before.filter(|&byte| byte == b'\n').count() + 1;
        if faults.iter().all(|known| known.line != line) {
            let message = error.message().trim().into();
            faults.push(Fault { line, message });
        }
    }
    faults
}

/// The keys under a bad header are left out with it, or they would pass to the table above.
fn without_lines(text: &str, faults: &[Fault]) -> String {
    let bad_lines: BTreeSet<usize> = faults.iter().map(|fault| fault.line).collect();
    let mut kept = String::new();
    let mut is_under_bad_header = false;
    for (number, line) in (1..).zip(text.lines()) {
        let is_bad = bad_lines.contains(&number);
        if line.trim_start().starts_with('[') {
            is_under_bad_header = is_bad;
        }
        if !is_bad && !is_under_bad_header {
            kept.push_str(line);
        }
        kept.push('\n');
    }
    kept
}
