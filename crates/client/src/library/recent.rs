//! Which saved games tell how the player plays.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tilefall_rules::GameKind;

use super::Library;
use crate::entry::Entry;

/// How many games insights go by, unless they are told otherwise.
pub const RECENT_GAMES: usize = 20;

impl Library {
    /// Up to so many of the player's games, of one kind or of any, the newest first. Puzzles and the
    /// games of bots are left out.
    pub fn recent_games(&self, game: Option<GameKind>, count: usize) -> Vec<&Entry> {
        let names = self.imported_names();
        let is_players = |entry: &Entry| match &entry.player {
            Some(name) if entry.is_imported => names.contains(&name.as_str()),
            _ => !entry.is_by_bot(),
        };
        let mut games: Vec<&Entry> = self.entries().iter().collect();
        games.retain(|entry| {
            game.is_none_or(|game| entry.game == game)
                && entry.progress.moves > 0
                && entry.mode != "puzzle"
                && is_players(entry)
        });
        games.sort_by_key(|entry| Reverse(entry.played));
        games.truncate(count);
        games
    }

    /// An imported match has a game for each side. The player is taken to be whoever is in most.
    fn imported_names(&self) -> Vec<&str> {
        let mut games_of = BTreeMap::<&str, usize>::new();
        for entry in self.entries().iter().filter(|entry| entry.is_imported) {
            if let Some(name) = &entry.player {
                *games_of.entry(name).or_default() += 1;
            }
        }
        let most = games_of.values().copied().max();
        games_of.retain(|_, games| Some(*games) == most);
        games_of.into_keys().collect()
    }
}
