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
    /// When it began, in seconds since 1970 began.
    pub played: u64,
    /// The game.
    pub game: GameKind,
    /// The mode.
    pub mode: String,
    /// How far it came.
    pub progress: Progress,
    /// What the mode's records go by.
    pub record: Record,
    pub(crate) ranked: bool,
    #[serde(default)]
    can_continue: bool,
}

impl Entry {
    pub(crate) fn new(name: &str, replay: &Replay, progress: Progress, saved_ms: u64) -> Self {
        let rules = replay.setup().rules();
        let (game, mode) = (rules.game(), rules.mode().into());
        let started = replay
            .started_at()
            .and_then(|time| humantime::parse_rfc3339_weak(time).ok());
        let started = started.and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
        let played = started.map_or(saved_ms / 1000, |since| since.as_secs());
        let (record, ranked) = (rules.record(), replay.is_ranked());
        Self {
            name: name.into(),
            saved_ms,
            played,
            game,
            mode,
            progress,
            record,
            ranked,
            can_continue: can_continue(replay),
        }
    }

    /// Verifies a stored replay and sums it up.
    pub fn read(name: &str, text: &str, saved_ms: u64) -> Result<Self, ReadError> {
        let replay = Replay::from_json(text)?;
        Ok(Self::new(
            name,
            &replay,
            replay.verify()?.progress,
            saved_ms,
        ))
    }
}

/// A match needs its opponent, and a bot's game is not the player's.
pub(crate) fn can_continue(replay: &Replay) -> bool {
    replay.opponent().is_none() && !replay.player().is_some_and(|name| name.starts_with("bot:"))
}

/// How good a result is, more being better. A game that has not ended, or a race lost, has none.
pub(crate) fn merit(record: Record, progress: &Progress) -> Option<u64> {
    match record {
        Record::Time => (progress.status == Status::Won).then_some(u64::MAX - progress.time.0),
        Record::Score => progress.is_over().then_some(progress.score),
        _ => None,
    }
}

/// The games of one mode that count for its records.
#[derive(Debug)]
pub struct Standing<'a> {
    /// The oldest first.
    pub results: Vec<&'a Entry>,
    /// Of equal results, the first to be made.
    pub best: &'a Entry,
}

/// The saved games, the newest first.
#[derive(Debug, Default)]
pub struct Library {
    entries: Vec<Entry>,
}

impl Library {
    /// Adds what the host found. What was played while it looked is fresher, and stays.
    pub fn merge(&mut self, mut found: Vec<Entry>) {
        let known: HashSet<&str> = self
            .entries
            .iter()
            .map(|entry| entry.name.as_str())
            .collect();
        found.retain(|entry| !known.contains(entry.name.as_str()));
        found.sort_by_key(|entry| Reverse(entry.saved_ms));
        self.entries.extend(found);
    }

    /// Notes a game that has just been played.
    pub(crate) fn put(&mut self, entry: Entry) -> Entry {
        match self
            .entries
            .iter()
            .position(|known| known.name == entry.name)
        {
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

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    fn standing(&self, game: GameKind, mode: &str) -> Option<Standing<'_>> {
        let merit = |entry: &Entry| merit(entry.record, &entry.progress);
        let counts = |entry: &&Entry| {
            entry.ranked && entry.game == game && entry.mode == mode && merit(entry).is_some()
        };
        let mut results: Vec<_> = self.entries.iter().rev().filter(counts).collect();
        results.sort_by_key(|entry| entry.played);
        Some(Standing {
            best: results.iter().rev().max_by_key(|entry| merit(entry))?,
            results,
        })
    }

    /// One for each mode that has a result, in menu order.
    pub fn standings(&self) -> Vec<Standing<'_>> {
        let modes = GameKind::ALL
            .iter()
            .flat_map(|&game| game.modes().map(move |mode| (game, mode)));
        modes
            .filter_map(|(game, mode)| self.standing(game, mode))
            .collect()
    }

    pub(crate) fn best(&self, rules: &Rules) -> Option<&Entry> {
        Some(self.standing(rules.game(), rules.mode())?.best)
    }

    /// The last game of a kind that was played, if it has not ended.
    pub(crate) fn unfinished(&self, game: GameKind) -> Option<&Entry> {
        self.entries
            .iter()
            .find(|entry| entry.game == game && entry.can_continue)
            .filter(|last| !last.progress.is_over())
    }
}
