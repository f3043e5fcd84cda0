//! Reads `settings.toml`. One bad line costs only that line.

use std::collections::HashMap;
use std::ops::Range;

use tilefall_locale::Language;
use tilefall_rules::limits;
use tilefall_ui::Key;
use toml_edit::{Item, TableLike};

use super::keymap::{Action, KeyTable, Keymap};
use super::table::{SETTINGS, Section, SettingId, SettingKind, Value};
use crate::salvage::Salvaged;
use crate::user_file::plain_spelling;

const MAX_PROBLEMS: usize = 10;
const MAX_KEYS_AN_ACTION: usize = 16;

/// What a settings file says.
pub(super) struct Chosen {
    pub(super) values: HashMap<SettingId, Value>,
    /// In the order of [`KeyTable::ALL`].
    pub(super) keymaps: [Keymap; KeyTable::ALL.len()],
    /// For each thing that was not understood, its line and the cause.
    pub(super) problems: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
enum LineError {
    #[error("unknown key `{key:.40}`, expected one of: {known}")]
    UnknownKey { key: String, known: String },
    #[error("{key}: {cause}")]
    BadValue { key: String, cause: ValueError },
}

#[derive(Debug, thiserror::Error)]
enum ValueError {
    #[error("expected true or false")]
    NotASwitch,
    #[error("expected true, false or \"auto\"")]
    NotAnAutoSwitch,
    #[error("expected one of: {0}")]
    NotOneOf(String),
    #[error("expected a whole number from 0 to {0}")]
    NotANumber(u16),
    #[error("expected a table, as in [{0}]")]
    NotATable(String),
    #[error("expected a key's name in quotes, or a list")]
    NotAKey,
    #[error("unknown key `{name:.40}`, expected a letter, digit or sign, or one of: {known}")]
    UnknownKey { name: String, known: String },
}

fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().collect::<Vec<_>>().join(", ")
}

fn table_names() -> impl Iterator<Item = &'static str> {
    [Section::Handling.table()]
        .into_iter()
        .chain(KeyTable::ALL.map(KeyTable::name))
}

impl Chosen {
    pub(super) fn read(text: &str) -> Self {
        let mut chosen = Self {
            values: HashMap::new(),
            keymaps: KeyTable::ALL.map(Keymap::default_for),
            problems: Vec::new(),
        };
        if text.len() > limits::TEXT_BYTES {
            chosen
                .problems
                .push("the file is larger than the limit of 1 MiB".into());
            return chosen;
        }
        let salvaged = Salvaged::from(text);
        for fault in salvaged.faults.iter().take(MAX_PROBLEMS) {
            chosen.problems.push(fault.to_string());
        }
        if salvaged.is_all_lost {
            let problem = "the file is too damaged to read, so none of its settings counts";
            chosen.problems.insert(0, problem.into());
        }
        let document = salvaged.document;
        chosen.read_table("", document.as_table(), document.raw());
        chosen
    }

    fn report(&mut self, text: &str, span: Option<Range<usize>>, error: &LineError) {
        if self.problems.len() < MAX_PROBLEMS {
            let before = text.bytes().take(span.map_or(0, |span| span.start));
            let line = before.filter(|&byte| byte == b'\n').count() + 1;
            self.problems.push(format!("line {line}: {error}"));
        }
    }

    /// `name` is empty for the top of the file.
    fn read_table(&mut self, name: &str, table: &dyn TableLike, text: &str) {
        for (spelling, item) in table.iter() {
            let key = plain_spelling(spelling);
            let is_table = name.is_empty() && table_names().any(|known| known == key);
            if is_table && let Some(inner) = item.as_table_like() {
                self.read_table(&key, inner, text);
            } else if let Err(error) = self.read_line(name, spelling, item) {
                let span = table.key(spelling).and_then(toml_edit::Key::span);
                self.report(text, span, &error);
            }
        }
    }

    fn read_line(&mut self, table: &str, spelling: &str, item: &Item) -> Result<(), LineError> {
        let key = plain_spelling(spelling);
        let bad_value = |cause| LineError::BadValue {
            key: spelling.to_lowercase(),
            cause,
        };
        let unknown = |known| LineError::UnknownKey {
            key: spelling.to_lowercase(),
            known,
        };

        if let Some(key_table) = KeyTable::ALL
            .into_iter()
            .find(|known| known.name() == table)
        {
            let action = Action::all().find(|action| plain_spelling(action.name()) == key);
            let action = action.ok_or_else(|| unknown(listed(Action::all().map(Action::name))))?;
            let keys = read_keys(item).map_err(bad_value)?;
            self.keymaps[key_table as usize].bind(action, &keys);
            return Ok(());
        }

        let in_table = || {
            SETTINGS
                .iter()
                .filter(|setting| setting.section.table() == table)
        };
        let Some(setting) = in_table().find(|setting| setting.key == key) else {
            let mut known: Vec<&str> = in_table().map(|setting| setting.key).collect();
            if table.is_empty() {
                known.extend(table_names());
            }
            return Err(if known.contains(&key.as_str()) {
                bad_value(ValueError::NotATable(key))
            } else {
                unknown(listed(known))
            });
        };
        if let Some(value) = read_value(&setting.kind, item).map_err(bad_value)? {
            self.values.insert(setting.id, value);
        }
        Ok(())
    }
}

/// Gives nothing for `"auto"`.
fn read_value(kind: &SettingKind, item: &Item) -> Result<Option<Value>, ValueError> {
    let word = item.as_str().unwrap_or_default().to_lowercase();
    let value = match *kind {
        SettingKind::AutoSwitch | SettingKind::Language if word == "auto" => return Ok(None),
        SettingKind::Switch => Value::Switch(item.as_bool().ok_or(ValueError::NotASwitch)?),
        SettingKind::AutoSwitch => {
            Value::Switch(item.as_bool().ok_or(ValueError::NotAnAutoSwitch)?)
        }
        SettingKind::Word(words) => {
            let known = words.iter().find(|known| **known == word);
            Value::Word(known.ok_or_else(|| ValueError::NotOneOf(words.join(", ")))?)
        }
        SettingKind::Language => {
            let unknown = |_| ValueError::NotOneOf(listed(Language::ALL.map(Language::code)));
            Value::Language(word.parse().map_err(unknown)?)
        }
        SettingKind::Number { most, .. } => {
            Value::Number(read_number(item, most).ok_or(ValueError::NotANumber(most))?)
        }
    };
    Ok(Some(value))
}

fn read_number(item: &Item, most: u16) -> Option<u16> {
    let whole = match item.as_float() {
        Some(float) if float.fract() == 0.0 => float as i64,
        _ => item.as_integer()?,
    };
    u16::try_from(whole).ok().filter(|&number| number <= most)
}

/// One key, or a list of them.
fn read_keys(item: &Item) -> Result<Vec<Key>, ValueError> {
    let read_key = |name: Option<&str>| {
        let name = name.ok_or(ValueError::NotAKey)?;
        Key::named(name).ok_or_else(|| ValueError::UnknownKey {
            name: name.into(),
            known: listed(Key::words()),
        })
    };
    match item.as_array() {
        Some(list) => list
            .iter()
            .take(MAX_KEYS_AN_ACTION)
            .map(|value| read_key(value.as_str()))
            .collect(),
        None => Ok(vec![read_key(item.as_str())?]),
    }
}

#[cfg(test)]
mod tests {
    use tilefall_rules::Knob;

    use super::*;

    #[test]
    fn a_file_saved_on_windows_in_any_case_is_read() {
        let text = "\u{feff}Marks = true\r\n\r\n[Handling]\r\nDAS_ms = 90\r\n[keys]\r\nhold = ['leftshift', 'Z']\r\n";
        let chosen = Chosen::read(text);
        assert_eq!(chosen.problems, [""; 0]);
        assert_eq!(chosen.values[&SettingId::Marks], Value::Switch(true));
        assert_eq!(
            chosen.values[&SettingId::Handling(Knob::Das)],
            Value::Number(90)
        );
        assert_eq!(
            chosen.keymaps[0].action(Key::named("z").unwrap()),
            Some(Action::Hold)
        );
        assert_eq!(chosen.keymaps[0].action(Key::named("c").unwrap()), None);
    }

    #[test]
    fn a_key_may_have_a_hyphen_for_its_underscore() {
        let chosen = Chosen::read("reduced-motion = true");
        assert_eq!(
            chosen.values[&SettingId::ReducedMotion],
            Value::Switch(true)
        );
    }

    #[test]
    fn a_bad_line_is_named_and_the_others_still_count() {
        let chosen =
            Chosen::read("[handling]\ndass_ms = 1\narr_ms = 0\nsdf = -1\n[keys]\ncw = 'Banana'");
        assert_eq!(
            chosen.values[&SettingId::Handling(Knob::Arr)],
            Value::Number(0)
        );
        assert!(
            chosen.problems[0]
                .starts_with("line 2: unknown key `dass_ms`, expected one of: das_ms, ")
        );
        assert_eq!(
            chosen.problems[1],
            "line 4: sdf: expected a whole number from 0 to 65535"
        );
        assert!(chosen.problems[2].starts_with("line 6: cw: unknown key `Banana`"));
    }

    #[test]
    fn a_line_that_is_not_toml_is_named_and_the_others_still_count() {
        for bad_line in [
            "theme = light",
            "volume = 16,7",
            "marks = false",
            "sound",
            "a = 'b",
            "a = [\"A\"",
            "a = { b = 1",
        ] {
            let text = format!("marks = true\r\n{bad_line}\r\n[handling]\r\narr_ms = 0");
            let chosen = Chosen::read(&text);
            assert_eq!(chosen.values[&SettingId::Marks], Value::Switch(true));
            let arr = SettingId::Handling(Knob::Arr);
            assert_eq!(chosen.values[&arr], Value::Number(0));
            assert_eq!(chosen.problems.len(), 1, "{:?}", chosen.problems);
            assert!(chosen.problems[0].starts_with("line 2: not valid TOML"));
        }
    }

    #[test]
    fn the_keys_under_a_bad_header_do_not_pass_to_the_table_above() {
        let chosen = Chosen::read("[keys]\ncw = 'Q'\n[left_keys\nccw = 'W'");
        let action = |name| chosen.keymaps[0].action(Key::named(name).unwrap());
        assert_eq!(action("Q"), Some(Action::Cw));
        assert_eq!(action("W"), None);
    }

    #[test]
    fn a_file_that_is_past_mending_says_that_no_setting_counts() {
        let chosen = Chosen::read(&format!("marks = true\n{}", "?\n".repeat(1000)));
        assert!(chosen.values.is_empty());
        assert!(chosen.problems[0].contains("none of its settings counts"));
    }
}
