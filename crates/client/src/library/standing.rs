//! How the player stands in one mode: the best result, and the form of late.

use tilefall_rules::Record;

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

fn mean_figure(results: &[&Entry]) -> f64 {
    let figure = |entry: &&Entry| entry.record.figure(&entry.progress) as f64;
    results.iter().map(figure).sum::<f64>() / results.len() as f64
}
