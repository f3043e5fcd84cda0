//! Which games a filter lets through.

use std::collections::HashSet;

use tilefall_client::{Entry, Library};
use tilefall_locale::Text;
use tilefall_rules::GameKind;

use crate::location::ReplayFilter;

/// The library through a filter. It is made again only when either changes, as it may be long.
pub(super) struct Listing {
    pub(super) filter: ReplayFilter,
    pub(super) revision: u64,
    /// Indices into the library's entries.
    pub(super) games: Vec<usize>,
    /// The abandoned tries that it leaves out.
    pub(super) folded: usize,
    /// The filters that are worth offering.
    pub(super) filters: Vec<ReplayFilter>,
}

impl Listing {
    pub(super) fn new(filter: ReplayFilter, library: &Library) -> Self {
        let mut games = Vec::new();
        let mut folded = 0;
        let mut has_abandoned = false;
        let mut modes_seen = HashSet::new();
        let mut series_seen = HashSet::new();
        for (index, entry) in library.entries().iter().enumerate() {
            modes_seen.insert((entry.game, entry.mode.as_str()));
            // A game that a bot played afterwards does not mean that the player gave theirs up.
            let is_latest_of_mode =
                series_seen.insert((entry.game, entry.mode.as_str(), entry.is_playable()));
            let is_starred = library.is_starred(&entry.name);
            let is_abandoned = !entry.is_over() && !is_latest_of_mode && !is_starred;
            has_abandoned |= is_abandoned;
            if !passes(filter, entry, is_starred, is_abandoned) {
                continue;
            }
            if is_abandoned && filter != ReplayFilter::Abandoned {
                folded += 1;
            } else {
                games.push(index);
            }
        }

        let mut filters = vec![ReplayFilter::All, ReplayFilter::Starred];
        if library.entries().iter().any(|entry| entry.is_imported) {
            filters.push(ReplayFilter::Imported);
        }
        for &game in GameKind::ALL {
            filters.push(ReplayFilter::Game(game));
            let played = game
                .modes()
                .filter(|&mode| modes_seen.contains(&(game, mode)));
            filters.extend(played.map(|mode| ReplayFilter::Mode(game, mode)));
        }
        if has_abandoned {
            filters.push(ReplayFilter::Abandoned);
        }
        if !filters.contains(&filter) {
            filters.push(filter);
        }
        Self {
            filter,
            revision: library.revision(),
            games,
            folded,
            filters,
        }
    }

    pub(super) fn filter_index(&self) -> usize {
        self.filters
            .iter()
            .position(|&filter| filter == self.filter)
            .unwrap_or(0)
    }
}

fn passes(filter: ReplayFilter, entry: &Entry, is_starred: bool, is_abandoned: bool) -> bool {
    match filter {
        ReplayFilter::All => true,
        ReplayFilter::Starred => is_starred,
        ReplayFilter::Abandoned => is_abandoned,
        ReplayFilter::Imported => entry.is_imported,
        ReplayFilter::Game(game) => entry.game == game,
        ReplayFilter::Mode(game, mode) => entry.game == game && entry.mode == mode,
    }
}

pub(super) fn filter_name(filter: ReplayFilter, text: &Text) -> String {
    match filter {
        ReplayFilter::All => text.get("all-games"),
        ReplayFilter::Starred => text.get("starred"),
        ReplayFilter::Abandoned => text.get("abandoned"),
        ReplayFilter::Imported => text.get("imported"),
        ReplayFilter::Game(game) => text.game(game),
        ReplayFilter::Mode(game, mode) => text.title(game, mode),
    }
}
