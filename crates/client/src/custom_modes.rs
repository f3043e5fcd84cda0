//! The rule files that have a name. They are in the menu, and keep records of their own.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tilefall_rules::{Assist, GameKind, Record, Rules};

use crate::fingerprint::fingerprint;
use crate::host_queue::HostQueue;
use crate::user_file::{FileEdit, UserFile};

/// What the records of a rule file go by. A change to its rules begins new ones.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CustomMode {
    /// The name that the file gives itself.
    pub name: String,
    fingerprint: String,
}

impl CustomMode {
    pub(crate) fn of(rules: &Rules) -> Option<Self> {
        Some(Self {
            name: rules.name()?.into(),
            fingerprint: fingerprint(&to_json(rules)),
        })
    }
}

fn to_json(rules: &Rules) -> String {
    serde_json::to_string(rules).expect("rules are plain values")
}

/// Whether a solo game with this help can set a record, in a standard mode or a named one.
pub(crate) fn can_set_record(rules: &Rules, mut assists: impl Iterator<Item = Assist>) -> bool {
    let is_excused = |assist| assist == Assist::Rules && rules.name().is_some();
    rules.record() != Record::None && assists.all(is_excused)
}

/// Each game's named rules, by name. They are stored as JSON, in strings of `modes.toml`.
#[derive(Default)]
pub struct CustomModes(BTreeMap<GameKind, BTreeMap<String, Rules>>);

impl CustomModes {
    /// A mode that cannot be read is reported, and stays in the file.
    pub(crate) fn read(text: &str, queue: &mut HostQueue) -> Self {
        let mut modes = Self::default();
        let mut first_fault = None;
        let document = queue.parse(UserFile::Modes, text);
        for &game in GameKind::ALL {
            let table = document
                .get(game.name())
                .and_then(|item| item.as_table_like());
            for (name, item) in table.iter().flat_map(|table| table.iter()) {
                match serde_json::from_str(item.as_str().unwrap_or("")) {
                    Ok(rules) => {
                        modes.0.entry(game).or_default().insert(name.into(), rules);
                    }
                    Err(error) => {
                        first_fault.get_or_insert_with(|| format!("{name:.40}: {error}"));
                    }
                }
            }
        }
        if let Some(fault) = first_fault {
            queue.report_damage(UserFile::Modes, fault);
        }
        modes
    }

    /// A game's modes, each with the name that it is stored under, in the order of those.
    pub fn of(&self, game: GameKind) -> impl Iterator<Item = (&String, &Rules)> {
        self.0.get(&game).into_iter().flatten()
    }

    /// Keeps rules that have a name, in the place of any others of that name.
    pub(crate) fn keep(&mut self, rules: &Rules, queue: &mut HostQueue) {
        let Some(name) = rules.name() else {
            return;
        };
        let game = rules.game();
        let modes = self.0.entry(game).or_default();
        let former = modes.insert(name.into(), rules.clone());
        if former.as_ref() != Some(rules) {
            queue.edit(FileEdit::set(
                UserFile::Modes,
                game.name(),
                name,
                to_json(rules),
            ));
        }
    }

    pub(crate) fn remove(&mut self, game: GameKind, name: &str, queue: &mut HostQueue) {
        self.0.entry(game).or_default().remove(name);
        queue.edit(FileEdit::remove(UserFile::Modes, game.name(), name));
    }
}
