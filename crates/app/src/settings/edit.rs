//! One change to a TOML file, made so that the rest of the file stays as its owner wrote it.

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

/// The small files that a host keeps for the app.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    /// The player's preferences.
    Settings,
    /// Tokens, which are secret. They have a file of their own because people share their settings.
    Accounts,
    /// The mistakes that wait to be retried.
    Mistakes,
}

impl Kept {
    /// In the order of [`Boot::kept`](crate::Boot::kept).
    pub const ALL: [Self; 3] = [Self::Settings, Self::Accounts, Self::Mistakes];

    /// The file's name.
    pub fn name(self) -> &'static str {
        ["settings.toml", "accounts.toml", "mistakes.toml"][self as usize]
    }
}

/// A key and its new value. Hosts apply it to the file as it is then, so two copies lose nothing.
#[derive(Clone, Debug)]
pub struct SettingsEdit {
    /// The file.
    pub file: Kept,
    /// Empty for the top of the file.
    pub(super) table: &'static str,
    pub(super) key: String,
    /// Nothing removes the key.
    pub(super) value: Option<Value>,
}

impl SettingsEdit {
    pub(crate) fn new(table: &'static str, key: &'static str, value: impl Into<Value>) -> Self {
        Self {
            file: Kept::Settings,
            table,
            key: key.into(),
            value: Some(value.into()),
        }
    }

    pub(crate) fn of(file: Kept, table: &'static str, key: &str, value: Option<&str>) -> Self {
        Self {
            file,
            table,
            key: key.into(),
            value: value.map(Value::from),
        }
    }

    /// The text with this change made. A text that is not TOML is refused, and so left alone.
    pub fn apply(&self, text: &str) -> Result<String, String> {
        let body = text.trim_start_matches('\u{feff}');
        let mut document: DocumentMut = body.parse().map_err(|_| "the file is not valid TOML")?;
        let mut table: &mut dyn TableLike = document.as_table_mut();
        if !self.table.is_empty() {
            let name = spelling(table, self.table);
            let inner = table
                .entry(&name)
                .or_insert(Item::Table(Table::new()))
                .as_table_like_mut();
            table = inner.ok_or_else(|| format!("`{name}` in the file is not a table"))?;
        }
        let key = if self.file == Kept::Settings {
            spelling(table, &self.key)
        } else {
            self.key.clone()
        };
        if let Some(mut value) = self.value.clone() {
            let item = table.entry(&key).or_insert(Item::None);
            if let Some(old) = item.as_value() {
                value.decor_mut().clone_from(old.decor());
            }
            *item = Item::Value(value);
        } else {
            table.remove(&key);
        }
        let mut edited = document.to_string();
        if body.contains("\r\n") {
            edited = edited.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        Ok(text[..text.len() - body.len()].to_owned() + &edited)
    }
}

/// A key as the file already spells it.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    let plain = |key: &str| key.to_lowercase().replace('-', "_");
    table
        .iter()
        .map(|(own, _)| own)
        .find(|own| plain(own) == plain(key))
        .unwrap_or(key)
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_unknown_keys_and_line_ends_are_kept() {
        let file =
            "\u{feff}# mine\r\nfuture = 1\r\n\r\n[Handling]\r\n# fast\r\nDAS_ms = 90 # really\r\n";
        assert_eq!(
            SettingsEdit::new("handling", "das_ms", 85).apply(file),
            Ok(file.replace("90", "85"))
        );
    }

    #[test]
    fn a_damaged_file_is_refused_and_a_missing_one_is_begun() {
        let edit = SettingsEdit::new("keys", "hold", "C");
        assert!(edit.apply("[keys").is_err() && edit.apply("keys = 3").is_err());
        assert_eq!(edit.apply(""), Ok("[keys]\nhold = \"C\"\n".into()));
    }
}
