//! The saved games, known by a short entry each.

use std::cmp::Reverse;
use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use tilefall_rules::{GameKind, Progress, ReadError, Record, Replay, Rules, Status};

/// What lists need to know of a saved replay. Hosts may cache it; the replay is the truth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// The name that the host stores it under.
    pub name: String,
    /// When it was last stored, in milliseconds since 1970 began.
    pub saved_ms: u64,
    pub(crate) game: GameKind,
    pub(crate) mode: String,
    pub(crate) progress: Progress,
    pub(crate) ranked: bool,
}

impl Entry {
    pub(crate) fn new(name: &str, replay: &Replay, progress: Progress, saved_ms: u64) -> Self {
        let rules = replay.setup().rules();
        let (game, mode) = (rules.game(), rules.mode().into());
        Self { name: name.into(), saved_ms, game, mode, progress, ranked: replay.is_ranked() }
    }

    /// Verifies a stored replay and sums it up.
    pub fn read(name: &str, text: &str, saved_ms: u64) -> Result<Self, ReadError> {
        let replay = Replay::from_json(text)?;
        Ok(Self::new(name, &replay, replay.verify()?.progress, saved_ms))
    }
}

/// How good a result is, more being better. A game that has not ended, or a race lost, has none.
pub(crate) fn merit(record: Record, progress: &Progress) -> Option<u64> {
    match record {
        Record::Time => (progress.status == Status::Won).then_some(u64::MAX - progress.time.0),
        Record::Score => progress.is_over().then_some(progress.score),
        _ => None,
    }
}

/// The newest first.
#[derive(Default)]
pub(crate) struct Library {
    entries: Vec<Entry>,
}

impl Library {
    /// Adds what the host found. What was played while it looked is fresher, and stays.
    pub(crate) fn merge(&mut self, mut found: Vec<Entry>) {
        let known: HashSet<&str> = self.entries.iter().map(|entry| entry.name.as_str()).collect();
        found.retain(|entry| !known.contains(entry.name.as_str()));
        found.sort_by_key(|entry| Reverse(entry.saved_ms));
        self.entries.extend(found);
    }

    /// Notes a game that has just been played.
    pub(crate) fn put(&mut self, entry: Entry) -> Entry {
        match self.entries.iter().position(|known| known.name == entry.name) {
            Some(index) => {
                self.entries[index] = entry.clone();
                self.entries[..=index].rotate_right(1);
            }
            None => self.entries.insert(0, entry.clone()),
        }
        entry
    }

    pub(crate) fn latest(&self) -> Option<&Entry> {
        self.entries.first()
    }

    /// The games of a mode that count for its records, the newest first.
    pub(crate) fn results(&self, rules: &Rules) -> impl DoubleEndedIterator<Item = &Entry> {
        let same_mode = |entry: &&Entry| {
            entry.ranked && entry.game == rules.game() && entry.mode == rules.mode()
        };
        self.entries
            .iter()
            .filter(same_mode)
            .filter(|entry| merit(rules.record(), &entry.progress).is_some())
    }

    /// Of equal results, the first to be made.
    pub(crate) fn best(&self, rules: &Rules) -> Option<&Entry> {
        self.results(rules).max_by_key(|entry| merit(rules.record(), &entry.progress))
    }

    /// The last game of a kind that was played, if it has not ended.
    pub(crate) fn unfinished(&self, game: GameKind) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.game == game).filter(|last| !last.progress.is_over())
    }
}
