//! The one rule of a mode that players change most, which the list of modes offers beside it.

use tilefall_locale::Text;

/// The values that a rule can be given.
pub struct ModeOption {
    /// Never empty.
    pub variants: Vec<Variant>,
    /// The index of the one that the mode has by itself.
    pub standard: usize,
}

/// One value of a [`ModeOption`].
pub struct Variant {
    /// The change to the mode's rules, as in a rule file.
    pub toml: String,
    label: Label,
}

enum Label {
    /// The same in every language.
    Name(&'static str),
    /// A message, and its number.
    Count(&'static str, u32),
}

impl Variant {
    pub(super) fn named(name: &'static str, toml: &str) -> Self {
        Self {
            toml: toml.into(),
            label: Label::Name(name),
        }
    }

    /// Sets the rule `key` to a number, which the message `label` puts into words.
    pub(super) fn counted(label: &'static str, key: &str, value: u32) -> Self {
        Self {
            toml: format!("{key} = {value}"),
            label: Label::Count(label, value),
        }
    }

    /// Its name on the screen.
    pub fn label(&self, text: &Text) -> String {
        match self.label {
            Label::Name(name) => name.into(),
            Label::Count(id, value) => text.count(id, value),
        }
    }
}
