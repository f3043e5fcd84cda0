//! Errors that name the place and the cause, and the TOML reader that finds the line.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use crate::limits;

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
        for part in self
            .key
            .split(['.', '[', ']'])
            .filter(|part| !part.is_empty())
        {
            let inner = match value {
                DeValue::Array(items) => part.parse().ok().and_then(|i: usize| items.get(i)),
                DeValue::Table(table) => table
                    .iter()
                    .find(|(k, _)| k.get_ref().eq_ignore_ascii_case(part))
                    .map(|e| e.1),
                _ => None,
            };
            let Some(inner) = inner else { break };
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
        let key = error.path().to_string();
        Self {
            line: Some(inner.line()).filter(|&line| line > 0),
            key: if key == "." || !inner.is_data() {
                String::new()
            } else {
                clip(&key)
            },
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
        let colon = if self.key.is_empty() { "" } else { ": " };
        self.key
            .chars()
            .chain(colon.chars())
            .chain(self.cause.chars())
            .try_for_each(|c| {
                if c.is_control() {
                    write!(f, "{}", c.escape_default())
                } else {
                    write!(f, "{c}")
                }
            })
    }
}

impl std::error::Error for ReadError {}

/// Serde speaks of Rust's types, and quotes values of any length.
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
    format!("{}, expected {expected}", clip(&found))
}

/// Shortens text that is about to be quoted in a message.
pub(crate) fn clip(text: &str) -> String {
    match text.char_indices().nth(160) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

pub(crate) fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

fn line_of(text: &str, offset: usize) -> usize {
    text.bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
        + 1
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
    list.iter()
        .try_for_each(|&value| check_range(key, value, each.clone()))
}

/// Looks up a list whose last entry serves for any later index.
pub(crate) fn entry<T: Copy + Default>(list: &[T], index: u32) -> T {
    list.get(index as usize)
        .or(list.last())
        .copied()
        .unwrap_or_default()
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
