//! Reads `settings.toml`. One bad line costs only that line.

use tilefall_rules::{Knob, limits};
use toml_edit::{Document, Item, TableLike, Value};

use super::{Action, Settings, SettingsEdit};
use crate::Key;
use crate::theme::Theme;

const TOP: [&str; 7] = [
    "language",
    "theme",
    "marks",
    "reduced_motion",
    "sound",
    "terminal_sound",
    "volume",
];
const TABLES: [&str; 5] = ["handling", "keys", "buttons", "left_keys", "right_keys"];
const HANDLING: [&str; 5] = ["das_ms", "arr_ms", "dcd_ms", "sdf", "drop_guard_ms"];

impl Settings {
    /// The settings, and for each thing that was not understood its line and the cause.
    pub(crate) fn read(text: &str) -> (Self, Vec<String>) {
        let (mut settings, mut problems) = (Self::default(), Vec::new());
        let text = text.trim_start_matches('\u{feff}');
        let mut report = |span: Option<std::ops::Range<usize>>, cause: String| {
            let before = text.bytes().take(span.map_or(0, |span| span.start));
            problems.push(format!(
                "line {}: {cause}",
                before.filter(|&b| b == b'\n').count() + 1
            ));
            problems.len() < 10
        };
        if text.len() > limits::TEXT_BYTES {
            return (
                settings,
                vec!["the file is larger than the limit of 1 MiB".into()],
            );
        }
        match Document::parse(text) {
            Err(error) => {
                report(
                    error.span(),
                    format!("not valid TOML: {}", error.message().trim()),
                );
            }
            Ok(document) => {
                for (table, key, item) in entries(document.as_table()) {
                    let result =
                        settings.set(&table.to_lowercase(), &key.get().to_lowercase(), item);
                    if result.is_err_and(|cause| !report(key.span(), cause)) {
                        break;
                    }
                }
            }
        }
        (settings, problems)
    }

    pub(crate) fn apply(&mut self, edit: &SettingsEdit) {
        let result = self.set(
            edit.table,
            &edit.key,
            &edit.value.clone().map_or(Item::None, Item::Value),
        );
        debug_assert_eq!(result, Ok(()));
    }

    fn set_top(&mut self, key: &str, item: &Item) -> Result<(), String> {
        let word = item.as_str().unwrap_or_default().to_lowercase();
        let on = || item.as_bool().ok_or("expected true or false");
        match key {
            "language" if word == "auto" => self.language = None,
            "language" => self.language = Some(word.parse()?),
            "theme" => {
                let names = Theme::ALL.map(|(name, _)| name);
                self.theme = position(&word, names)
                    .map_err(|_| format!("expected one of: {}", names.join(", ")))?;
            }
            "marks" => self.marks = switch(item)?,
            "reduced_motion" => self.reduced_motion = switch(item)?,
            "sound" => self.sound = on()?,
            "terminal_sound" => self.terminal_sound = on()?,
            "volume" => self.volume = number(item, 100)? as u8,
            _ => return Err(format!("expected a table, as in [{key}]")),
        }
        Ok(())
    }

    fn set(&mut self, table: &str, key: &str, item: &Item) -> Result<(), String> {
        let named = |cause: String| format!("{key}: {cause}");
        match table {
            "handling" => {
                let index = position(key, HANDLING)?;
                let value = number(item, u16::MAX).map_err(named)?;
                match Knob::ALL.get(index) {
                    Some(&knob) => self.handling = self.handling.with(knob, value),
                    None => self.drop_guard = value.into(),
                }
            }
            "keys" | "buttons" | "left_keys" | "right_keys" => {
                let index = position(&key.replace('_', "-"), Action::all().map(Action::name))?;
                let keys = keys(item).map_err(named)?;
                if let Some(action) = Action::all().nth(index) {
                    let side = ["left_keys", "right_keys"]
                        .iter()
                        .position(|&side| side == table);
                    side.map_or(&mut self.keys, |side| &mut self.shared_keys[side])
                        .bind(action, table == "buttons", &keys);
                }
            }
            _ => {
                position(key, TOP.into_iter().chain(TABLES))?;
                self.set_top(key, item).map_err(named)?;
            }
        }
        Ok(())
    }
}

/// Each key with its item and the name of its table, which is empty at the top.
fn entries(top: &dyn TableLike) -> Vec<(&str, &toml_edit::Key, &Item)> {
    let mut entries = Vec::new();
    for (key, item) in top.iter().filter_map(|(name, _)| top.get_key_value(name)) {
        let known = TABLES.iter().any(|name| name.eq_ignore_ascii_case(key));
        match item.as_table_like().filter(|_| known) {
            Some(table) => {
                let inner = table
                    .iter()
                    .filter_map(|(name, _)| table.get_key_value(name));
                entries.extend(inner.map(|(inner, item)| (key.get(), inner, item)));
            }
            None => entries.push(("", key, item)),
        }
    }
    entries
}

fn position<'a>(key: &str, valid: impl IntoIterator<Item = &'a str>) -> Result<usize, String> {
    let valid: Vec<&str> = valid.into_iter().collect();
    let unknown = || {
        format!(
            "unknown key `{key:.40}`, expected one of: {}",
            valid.join(", ")
        )
    };
    valid
        .iter()
        .position(|name| *name == key)
        .ok_or_else(unknown)
}

fn number(item: &Item, most: u16) -> Result<u16, String> {
    let whole = item
        .as_float()
        .filter(|float| float.fract() == 0.0)
        .map(|float| float as i64);
    let number = item
        .as_integer()
        .or(whole)
        .and_then(|number| u16::try_from(number).ok());
    number
        .filter(|&n| n <= most)
        .ok_or_else(|| format!("expected a whole number from 0 to {most}"))
}

/// On, off, or left to the host.
fn switch(item: &Item) -> Result<Option<bool>, String> {
    match (item.as_bool(), item.as_str()) {
        (Some(on), _) => Ok(Some(on)),
        (_, Some(word)) if word.eq_ignore_ascii_case("auto") => Ok(None),
        _ => Err("expected true, false or \"auto\"".into()),
    }
}

/// One key, or a list of them.
fn keys(item: &Item) -> Result<Vec<Key>, String> {
    let key = |value: Option<&Value>| {
        let name = value
            .and_then(Value::as_str)
            .ok_or("expected a key's name in quotes, or a list")?;
        Key::named(name).ok_or_else(|| {
            let words = Key::words().collect::<Vec<_>>().join(", ");
            format!(
                "unknown key `{name:.40}`, expected a letter, digit or sign, or one of: {words}"
            )
        })
    };
    match item.as_array() {
        Some(list) => list.iter().take(16).map(|value| key(Some(value))).collect(),
        None => Ok(vec![key(item.as_value())?]),
    }
}

#[cfg(test)]
mod tests {
    use tilefall_rules::GameKind;

    use super::*;

    #[test]
    fn a_file_saved_on_windows_in_any_case_is_read() {
        let text = "\u{feff}Marks = true\r\n\r\n[Handling]\r\nDAS_ms = 90\r\n[keys]\r\nhold = ['leftshift', 'Z']\r\n";
        let (settings, problems) = Settings::read(text);
        assert_eq!((problems, settings.marks), (vec![], Some(true)));
        assert_eq!(settings.handling.get(Knob::Das, GameKind::Blocks), 90);
        assert_eq!(
            settings.keys.action(Key::named("z").unwrap()),
            Some(Action::Hold)
        );
        assert_eq!(settings.keys.action(Key::named("c").unwrap()), None);
    }

    #[test]
    fn a_bad_line_is_named_and_the_others_still_count() {
        let (settings, problems) =
            Settings::read("[handling]\ndass_ms = 1\narr_ms = 0\nsdf = -1\n[keys]\ncw = 'Banana'");
        assert_eq!(settings.handling.get(Knob::Arr, GameKind::Blocks), 0);
        assert!(
            problems[0].starts_with("line 2: unknown key `dass_ms`, expected one of: das_ms, ")
        );
        assert_eq!(
            problems[1],
            "line 4: sdf: expected a whole number from 0 to 65535"
        );
        assert!(problems[2].starts_with("line 6: cw: unknown key `Banana`"));
    }

    #[test]
    fn a_file_that_is_not_toml_gives_the_defaults() {
        let (settings, problems) = Settings::read("marks = true\n[keys");
        assert_eq!(settings, Settings::default());
        assert!(problems[0].starts_with("line 2: not valid TOML"));
    }
}
