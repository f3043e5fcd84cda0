//! The name that the app knows a game by, and the key that it is stored under.
//!
//! A closing page has no time to read before it writes, so two pages never write under one key: a
//! page that takes up a stored game moves it to a key of its own, `STEM~1a2b3c4d`. The app sees
//! none of this. It knows the game by its stem, in every tab, unless two tabs have both played on
//! in it and made two games of it.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::{dom, tab_storage};

const ALIASES_KEY: &str = "tilefall-aliases";

/// A replay as this page has read it.
#[derive(Clone)]
pub(super) struct Original {
    pub(super) key: String,
    pub(super) text: String,
}

/// Where to save a game.
pub(super) struct Destination {
    pub(super) key: String,
    /// The copy that this save replaces, if the game is moving.
    pub(super) left_behind: Option<Original>,
}

pub(super) struct Names {
    /// The key of each name that is not plainly its own key. These last as long as the tab.
    aliases: BTreeMap<String, String>,
    /// The key that this page writes each name under.
    write_keys: HashMap<String, String>,
    /// What this page has read of the games that it has not stored yet.
    originals: HashMap<String, Original>,
    moves: u64,
}

/// A name or a key without the part that a move adds.
pub(super) fn stem(key: &str) -> &str {
    key.split_once('~').map_or(key, |(stem, _)| stem)
}

fn fresh_key(name: &str) -> String {
    format!("{}~{:08x}", stem(name), dom::random_id())
}

impl Names {
    pub(super) fn restore() -> Self {
        Self {
            aliases: tab_storage::read(ALIASES_KEY).unwrap_or_default(),
            write_keys: HashMap::new(),
            originals: HashMap::new(),
            moves: 0,
        }
    }

    /// How many games this page has moved.
    pub(super) fn moves(&self) -> u64 {
        self.moves
    }

    /// The key that a game was last seen under. Another tab may have moved it since.
    pub(super) fn key_of(&self, name: &str) -> String {
        self.aliases.get(name).map_or(name, String::as_str).into()
    }

    /// Whether the app knows this key by another name than `name`.
    fn is_taken(&self, key: &str, name: &str) -> bool {
        let mut aliases = self.aliases.iter();
        match aliases.find(|(_, known_key)| *known_key == key) {
            Some((known_name, _)) => known_name != name,
            None => key == stem(key) && key != name,
        }
    }

    fn set_alias(&mut self, name: &str, key: &str) {
        if self.key_of(name) != key {
            self.aliases.insert(name.into(), key.into());
            tab_storage::write(ALIASES_KEY, &self.aliases);
        }
    }

    /// Notes that the app was given this replay under a name.
    pub(super) fn on_read(&mut self, name: &str, original: Original) {
        if !self.is_taken(&original.key, name) {
            self.set_alias(name, &original.key);
        }
        if !self.write_keys.contains_key(name) {
            self.originals.insert(name.into(), original);
        }
    }

    pub(super) fn destination(&mut self, name: &str) -> Destination {
        let left_behind = self.originals.get(name).cloned();
        let is_stored = left_behind.is_some() || self.aliases.contains_key(name);
        let key = match self.write_keys.get(name) {
            Some(key) => key.clone(),
            None if is_stored => fresh_key(name),
            None => name.into(),
        };
        if key != self.key_of(name) {
            self.moves += 1;
        }
        self.set_alias(name, &key);
        self.write_keys.insert(name.into(), key.clone());
        Destination { key, left_behind }
    }

    /// Notes that a save under this name has been confirmed.
    pub(super) fn on_stored(&mut self, name: &str) {
        self.originals.remove(name);
    }

    /// A name for each of the stored keys, which come the newest first. A key keeps the name that
    /// it has, and a name whose key is gone passes to the newest nameless key with its stem.
    pub(super) fn name_all(&mut self, keys: &[&str]) -> Vec<String> {
        let stored: HashSet<&str> = keys.iter().copied().collect();
        let before = self.aliases.clone();
        let name_of_key: HashMap<&str, &str> = before
            .iter()
            .map(|(name, key)| (key.as_str(), name.as_str()))
            .collect();
        let mut names = Vec::with_capacity(keys.len());
        for &key in keys {
            let name = match name_of_key.get(key) {
                Some(&name) => name.into(),
                None => self.name_new_key(key, &stored),
            };
            names.push(name);
        }
        if self.aliases != before {
            tab_storage::write(ALIASES_KEY, &self.aliases);
        }
        names
    }

    fn name_new_key(&mut self, key: &str, stored: &HashSet<&str>) -> String {
        let stem = stem(key);
        let is_free = |name: &str| {
            let known_key = self.key_of(name);
            known_key == key || !stored.contains(known_key.as_str())
        };
        let name = if is_free(stem) {
            stem.into()
        } else if is_free(key) {
            key.into()
        } else {
            fresh_key(key)
        };
        if name != stem || self.key_of(stem) != key {
            self.aliases.insert(name.clone(), key.into());
        }
        name
    }
}
