//! How the player stands in one mode: the best result, and the form of late.

use std::collections::BTreeSet;

use tilefall_rules::{GameKind, Record, Rules};

use super::Library;
use crate::custom_modes::CustomMode;
use crate::entry::Entry;

/// How many results count as recent.
const RECENT_GAMES: usize = 10;

/// The games of one mode that count for its records.
#[derive(Debug)]
pub struct Standing<'a> {
    /// The oldest first. Never empty.
    pub results: Vec<&'a Entry>,
    /// Of equal results, the first to be made.
    pub best: &'a Entry,
    /// The ranked games that were begun, whether or not they came to a result.
    pub tries: usize,
}

/// How the latest results have gone.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// How many results are in the mean.
    pub recent_games: usize,
    /// The mean of their [figures](Record::figure).
    pub recent_mean: u64,
    /// By what share that is better than the mean of up to as many before them, if there are any.
    /// It is negative if it is worse.
    pub improvement: Option<f64>,
}

impl Standing<'_> {
    /// The last ten results, against the ten before.
    pub fn form(&self) -> Form {
        let mut newest_first = self.results.rchunks(RECENT_GAMES);
        let recent = newest_first.next().unwrap_or_default();
        let recent_mean = mean_figure(recent);
        let earlier_mean = newest_first.next().map(mean_figure);
        let improvement = earlier_mean.filter(|&mean| mean > 0.0).map(|mean| {
            let growth = (recent_mean - mean) / mean;
            if self.best.record == Record::Time {
                -growth
            } else {
                growth
            }
        });
        Form {
            recent_games: recent.len(),
            recent_mean: recent_mean.round() as u64,
            improvement,
        }
    }
}

/// What the games of one standing have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Category<'a> {
    game: GameKind,
    custom: Option<&'a CustomMode>,
    mode: &'a str,
}

impl<'a> Category<'a> {
    fn of(entry: &'a Entry) -> Self {
        Self {
            game: entry.game,
            custom: entry.custom.as_ref(),
            mode: &entry.mode,
        }
    }
}

impl Library {
    /// One for each mode that has a result, in menu order.
    pub fn standings(&self) -> Vec<Standing<'_>> {
        let ranked = self.entries().iter().filter(|entry| entry.ranked);
        let played: BTreeSet<Category<'_>> = ranked.map(Category::of).collect();
        let mut categories = Vec::from_iter(played);
        categories.sort_by_key(|category| {
            let place = category.game.modes().position(|mode| mode == category.mode);
            (category.game, category.custom, place)
        });
        let standings = categories
            .into_iter()
            .map(|category| self.standing(category, None));
        standings.flatten().collect()
    }

    /// The best result by some rules, leaving out the game that is to be compared with it.
    pub fn best_besides(&self, rules: &Rules, name: Option<&str>) -> Option<&Entry> {
        let custom = CustomMode::of(rules);
        if custom.is_none() && !rules.is_standard() {
            return None;
        }
        let category = Category {
            game: rules.game(),
            custom: custom.as_ref(),
            mode: rules.mode(),
        };
        Some(self.standing(category, name)?.best)
    }

    fn standing(&self, category: Category<'_>, left_out: Option<&str>) -> Option<Standing<'_>> {
        let is_try = |entry: &&Entry| {
            entry.ranked && Category::of(entry) == category && Some(entry.name.as_str()) != left_out
        };
        let mut results: Vec<&Entry> = self.entries().iter().rev().filter(is_try).collect();
        let tries = results.len();
        results.retain(|entry| entry.merit().is_some());
        results.sort_by_key(|entry| entry.played);
        let best = results.iter().rev().max_by_key(|entry| entry.merit())?;
        Some(Standing {
            best,
            results,
            tries,
        })
    }
}

fn mean_figure(results: &[&Entry]) -> f64 {
    let figure = |entry: &&Entry| entry.record.figure(&entry.progress) as f64;
    results.iter().map(figure).sum::<f64>() / results.len() as f64
}
