//! Errors that name the place and the cause, and the TOML reader that finds the line.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::limits;

/// The most characters of a text that a message quotes.
const LONGEST_QUOTE: usize = 160;

/// Why a replay, a rules file or another text was not accepted.
///
/// Control characters from the text are escaped, so the message is safe to print in a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: Option<usize>,
    /// A path such as `pieces[2].name`, or empty.
    key: String,
    cause: String,
    newer: bool,
}

impl ReadError {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self {
            line: None,
            key: String::new(),
            cause: cause.to_string(),
            newer: false,
        }
    }

    /// A name that is none of the valid ones.
    pub(crate) fn unknown(what: &str, name: &str, valid: impl IntoIterator<Item: Display>) -> Self {
        let valid: Vec<String> = valid.into_iter().map(|name| name.to_string()).collect();
        Self::new(format!(
            "unknown {what} `{}`, expected one of: {}",
            clip(name),
            valid.join(", ")
        ))
    }

    pub(crate) fn newer_version(version: u64, known: u64) -> Self {
        let cause = format!(
            "version {version} comes from a newer tilefall; this one reads up to version {known}"
        );
        Self {
            newer: true,
            ..Self::new(cause)
        }
    }

    /// Whether the text may be sound, but needs a later release to read it.
    pub fn is_newer_version(&self) -> bool {
        self.newer
    }

    /// Puts `outer` before the error's key path.
    #[must_use]
    pub(crate) fn under(mut self, outer: impl Display) -> Self {
        let dot = if self.key.is_empty() || self.key.starts_with('[') {
            ""
        } else {
            "."
        };
        self.key = format!("{outer}{dot}{}", self.key);
        self
    }

    /// Finds the line of the error's key in the TOML text that it came from.
    #[must_use]
    pub(crate) fn located_in(mut self, toml: &str) -> Self {
        let toml = without_bom(toml);
        let Ok(root) = DeTable::parse(toml) else {
            return self;
        };
        let root = DeValue::Table(root.into_inner());
        let mut value = &root;
        let parts = self.key.split(['.', '[', ']']);
        for part in parts.filter(|part| !part.is_empty()) {
            let Some(inner) = child_of(value, part) else {
                break;
            };
            self.line = Some(line_of(toml, inner.span().start));
            value = inner.get_ref();
        }
        self
    }

    pub(crate) fn from_serde(error: &serde_path_to_error::Error<serde_json::Error>) -> Self {
        let inner = error.inner();
        let place = format!(" at line {} column {}", inner.line(), inner.column());
        let message = inner.to_string();
        let cause = match message.strip_suffix(&place) {
            Some(cause) if inner.is_data() => cause.to_owned(),
            Some(cause) => format!("not valid JSON: {cause} at column {}", inner.column()),
            None => message,
        };
        let path = error.path().to_string();
        // The path of the root is a full stop, and a syntax error is about no key.
        let has_key = path != "." && inner.is_data();
        Self {
            line: (inner.line() > 0).then_some(inner.line()),
            key: if has_key { clip(&path) } else { String::new() },
            cause: in_plain_words(&cause),
            newer: false,
        }
    }
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        if !self.key.is_empty() {
            write_escaped(f, &self.key)?;
            f.write_str(": ")?;
        }
        write_escaped(f, &self.cause)
    }
}

impl std::error::Error for ReadError {}

fn write_escaped(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    for character in text.chars() {
        if character.is_control() {
            write!(f, "{}", character.escape_default())?;
        } else {
            write!(f, "{character}")?;
        }
    }
    Ok(())
}

/// The item of a TOML list at an index, or the value of a table's key in any letter case.
fn child_of<'a, 'text>(
    parent: &'a DeValue<'text>,
    part: &str,
) -> Option<&'a Spanned<DeValue<'text>>> {
    match parent {
        DeValue::Array(items) => items.get(part.parse::<usize>().ok()?),
        DeValue::Table(table) => {
            let mut entries = table.iter();
            let (_, value) = entries.find(|(key, _)| key.get_ref().eq_ignore_ascii_case(part))?;
            Some(value)
        }
        _ => None,
    }
}

/// Rewords a message from serde, which names Rust's types and quotes values of any length.
fn in_plain_words(message: &str) -> String {
    let (found, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
    let found = found.replacen("unknown field", "unknown key", 1);
    let found = found.replacen("missing field", "missing key", 1);
    let found = found.replacen("unknown variant", "unknown value", 1);
    let expected = match expected {
        "" => return clip(&found),
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" | "u64" => "a whole number from 0",
        "i32" => "a whole number",
        "a boolean" => "true or false",
        "a sequence" => "a list",
        other if other.starts_with("struct ") => "a table of keys",
        other => other,
    };
    match likely_meant(&found, expected) {
        Some(meant) => format!(
            "{} (did you mean `{meant}`?), expected {expected}",
            clip(&found)
        ),
        None => format!("{}, expected {expected}", clip(&found)),
    }
}

/// The word in backquotes in `expected` that the one in `found` is a slip of the keys away from.
fn likely_meant<'a>(found: &str, expected: &'a str) -> Option<&'a str> {
    let typed = clip(found.split('`').nth(1)?);
    let known = expected.split('`').skip(1).step_by(2);
    let distance = |word: &&str| strsim::osa_distance(&typed, word);
    let nearest = known.min_by_key(distance)?;
    (distance(&nearest) <= nearest.len() / 3).then_some(nearest)
}

/// Shortens text that is about to be quoted in a message.
pub(crate) fn clip(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

pub(crate) fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// The line of a byte offset, counted from 1.
fn line_of(text: &str, offset: usize) -> usize {
    let before = text.bytes().take(offset);
    1 + before.filter(|&byte| byte == b'\n').count()
}

pub(crate) fn check_range<T>(key: &str, value: T, range: RangeInclusive<T>) -> Result<(), ReadError>
where
    T: PartialOrd + Display,
{
    if range.contains(&value) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    Err(ReadError::new(format!("{value} is outside the limit of {low} to {high}")).under(key))
}

/// Checks a list that is looked up with [`entry`].
pub(crate) fn check_list<T>(key: &str, list: &[T], each: RangeInclusive<T>) -> Result<(), ReadError>
where
    T: Copy + PartialOrd + Display,
{
    if list.is_empty() {
        return Err(ReadError::new("the list needs at least one entry").under(key));
    }
    for &value in list {
        check_range(key, value, each.clone())?;
    }
    Ok(())
}

/// Looks up a list whose last entry serves for any later index. [`check_list`] has seen to it
/// that the list is not empty.
pub(crate) fn entry<T: Copy>(list: &[T], index: u32) -> T {
    list[(index as usize).min(list.len() - 1)]
}

pub(crate) fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T, ReadError> {
    serde_path_to_error::deserialize(value).map_err(|error| ReadError::from_serde(&error))
}

/// Reads a TOML file of at most 1 MiB. An error names the line, the key and the cause.
pub(crate) fn read_toml<T: DeserializeOwned>(text: &str) -> Result<T, ReadError> {
    if text.len() > limits::TEXT_BYTES {
        return Err(ReadError::new("the file is larger than the limit of 1 MiB"));
    }
    let text = without_bom(text);
    let value = toml::from_str(text).map_err(|error| ReadError {
        line: error.span().map(|span| line_of(text, span.start)),
        ..ReadError::new(format!("not valid TOML: {}", error.message().trim()))
    })?;
    from_value(&value).map_err(|error| error.located_in(text))
}
