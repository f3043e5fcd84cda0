//! The small TOML files that a host keeps, and changes to them that leave the rest of a file as its
//! owner wrote it.

use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, Table, TableLike, TomlError, Value};

const BOM: char = '\u{feff}';

/// One of the small files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum UserFile {
    /// The player's preferences.
    Settings,
    /// Tokens, which are secret. They have a file of their own because people share their settings.
    Accounts,
    /// The mistakes that wait to be retried.
    Mistakes,
    /// Which games are starred.
    Library,
    /// The positions in the editor.
    Drafts,
}

impl UserFile {
    /// All of them.
    pub const ALL: [Self; 5] = [
        Self::Settings,
        Self::Accounts,
        Self::Mistakes,
        Self::Library,
        Self::Drafts,
    ];

    /// Those that are read again at a refresh, to see what another tab or copy has added.
    pub const SHARED: [Self; 2] = [Self::Accounts, Self::Library];

    /// The file's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Settings => "settings.toml",
            Self::Accounts => "accounts.toml",
            Self::Mistakes => "mistakes.toml",
            Self::Library => "library.toml",
            Self::Drafts => "drafts.toml",
        }
    }
}

/// The text of each [`UserFile`]. One that does not exist is empty.
#[derive(Clone, Debug, Default)]
pub struct UserFiles([String; UserFile::ALL.len()]);

impl UserFiles {
    /// A file's text.
    pub fn get(&self, file: UserFile) -> &str {
        &self.0[file as usize]
    }

    /// Replaces a file's text.
    pub fn set(&mut self, file: UserFile, text: String) {
        self.0[file as usize] = text;
    }
}

pub(crate) fn without_bom(text: &str) -> &str {
    text.trim_start_matches(BOM)
}

pub(crate) fn parse(text: &str) -> Result<DocumentMut, TomlError> {
    without_bom(text).parse()
}

/// The one spelling of a settings key: letter case, and `-` for `_`, make no difference.
pub(crate) fn plain_spelling(key: &str) -> String {
    key.to_lowercase().replace('-', "_")
}

/// A key and its new value. Hosts apply it to the file as it is then, so two copies lose nothing.
/// Applying it twice changes no more than applying it once, so a host may keep it and try again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FileEdit {
    /// The file.
    pub file: UserFile,
    /// Empty for the top of the file.
    table: String,
    key: String,
    /// As TOML. Without one, the key is removed.
    value: Option<String>,
}

/// Why a file was left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    /// It cannot be parsed.
    #[error("the file is not valid TOML")]
    NotToml,
    /// It has something else under a table's name.
    #[error("`{0}` in the file is not a table")]
    NotATable(String),
}

impl FileEdit {
    pub(crate) fn set(
        file: UserFile,
        table: &'static str,
        key: &str,
        value: impl Into<Value>,
    ) -> Self {
        Self {
            value: Some(value.into().to_string()),
            ..Self::remove(file, table, key)
        }
    }

    pub(crate) fn remove(file: UserFile, table: &'static str, key: &str) -> Self {
        Self {
            file,
            table: table.into(),
            key: key.into(),
            value: None,
        }
    }

    /// The text with this change made.
    pub fn apply(&self, text: &str) -> Result<String, EditError> {
        let mut document = parse(text).or(Err(EditError::NotToml))?;
        let mut table: &mut dyn TableLike = document.as_table_mut();
        if !self.table.is_empty() {
            let name = spelling_in(table, &self.table);
            if self.value.is_none() && !table.contains_key(&name) {
                return Ok(text.into());
            }
            let inner = table.entry(&name).or_insert(Item::Table(Table::new()));
            table = inner
                .as_table_like_mut()
                .ok_or(EditError::NotATable(name))?;
        }

        // People write settings by hand. The other files' keys are names, where every letter counts.
        let key = match self.file {
            UserFile::Settings => spelling_in(table, &self.key),
            _ => self.key.clone(),
        };
        if let Some(written) = &self.value {
            let mut value: Value = written.trim().parse().or(Err(EditError::NotToml))?;
            value.decor_mut().clear();
            let item = table.entry(&key).or_insert(Item::None);
            if let Some(old) = item.as_value() {
                value.decor_mut().clone_from(old.decor());
            }
            *item = Item::Value(value);
        } else {
            table.remove(&key);
        }

        let mut edited = document.to_string();
        if text.contains("\r\n") {
            edited = edited.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        if text.starts_with(BOM) {
            edited.insert(0, BOM);
        }
        Ok(edited)
    }
}

/// A key as a table already spells it.
fn spelling_in(table: &dyn TableLike, key: &str) -> String {
    let mut spellings = table.iter().map(|(spelling, _)| spelling);
    let found = spellings.find(|spelling| plain_spelling(spelling) == plain_spelling(key));
    found.unwrap_or(key).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_unknown_keys_and_line_ends_are_kept() {
        let file =
            "\u{feff}# mine\r\nfuture = 1\r\n\r\n[Handling]\r\n# fast\r\nDAS_ms = 90 # really\r\n";
        let edit = FileEdit::set(UserFile::Settings, "handling", "das_ms", 85);
        assert_eq!(edit.apply(file), Ok(file.replace("90", "85")));
    }

    #[test]
    fn an_edit_that_was_kept_as_json_makes_the_same_change() {
        let edit = FileEdit::set(UserFile::Drafts, "", "blocks", "two \"lines\"\nof text");
        let kept: FileEdit = serde_json::from_str(&serde_json::to_string(&edit).unwrap()).unwrap();
        let document = parse(&kept.apply("").unwrap()).unwrap();
        assert_eq!(document["blocks"].as_str(), Some("two \"lines\"\nof text"));
    }

    #[test]
    fn a_damaged_file_is_refused_and_a_missing_one_is_begun() {
        let edit = FileEdit::set(UserFile::Settings, "keys", "hold", "C");
        assert_eq!(edit.apply("[keys"), Err(EditError::NotToml));
        assert_eq!(
            edit.apply("keys = 3"),
            Err(EditError::NotATable("keys".into()))
        );
        assert_eq!(edit.apply(""), Ok("[keys]\nhold = \"C\"\n".into()));
    }
}
