//! The report of leaderboard entries that are far out of the ordinary. It judges nobody.

use serde::Serialize;
use tilefall_bots::{Level, Question};
use tilefall_coach::review::Transcript;
use tilefall_rules::{ReadError, Replay};

use crate::store::Store;

/// A shorter game says too little.
const LEAST_MOVES: usize = 20;
/// The bot is asked about this many moves of a game, spread evenly.
const SAMPLED_MOVES: usize = 60;
/// The search for each is held to this, so that a report takes minutes at most.
const NODES: u64 = 30_000;
/// A leaderboard with fewer entries has no ordinary to compare with.
const LEAST_ENTRIES: usize = 8;
/// The usual bound on the modified z-score (Iglewicz and Hoaglin), and its constant.
const OUTLIER_SCORE: f64 = 3.5;
const MAD_TO_DEVIATION: f64 = 1.4826;
/// Daily leaderboards older than this are left out.
const DAILY_SECONDS: u64 = 7 * 24 * 60 * 60;

/// A figure by which an entry can stand out.
struct Measure {
    name: &'static str,
    of: fn(&Finding) -> f64,
    /// An entry is reported from this on, whatever the others have.
    bound: f64,
    /// Entries that are nearly all alike do not make a small difference remarkable.
    least_spread: f64,
}

const MEASURES: [Measure; 2] = [
    Measure {
        name: "pace",
        of: |finding| finding.pace,
        bound: 5.0,
        least_spread: 0.3,
    },
    Measure {
        name: "agreement",
        of: |finding| finding.agreement,
        bound: 0.7,
        least_spread: 0.07,
    },
];

#[derive(Serialize)]
pub(crate) struct Finding {
    pub(crate) leaderboard: String,
    pub(crate) name: String,
    pub(crate) replay: String,
    /// Moves a second, in a real-time game.
    pub(crate) pace: f64,
    /// The share of the sampled moves that were the bot's first choice.
    pub(crate) agreement: f64,
    /// The measures that it stands out by.
    pub(crate) reasons: Vec<&'static str>,
}

fn agreement(transcript: &Transcript) -> f64 {
    let step = transcript.moves().div_ceil(SAMPLED_MOVES);
    let mut asked = 0;
    let mut agreed = 0;
    for turn in (0..transcript.moves())
        .step_by(step)
        .filter_map(|index| transcript.turn(index))
    {
        let mut question = Question::new(&turn.rules, &turn.visible, Level::MAX);
        question.nodes = question.nodes.min(NODES);
        if let Ok(lines) = question.answer()
            && let Some(best) = lines.first().and_then(|line| line.moves.first())
        {
            asked += 1;
            agreed += u32::from(best.is_alike(&turn.played));
        }
    }
    f64::from(agreed) / f64::from(asked.max(1))
}

/// The time of a game of turns is its client's word, so it has no pace.
fn pace(transcript: &Transcript) -> f64 {
    let replay = transcript.replay();
    if !replay.setup().rules().game().is_real_time() {
        return 0.0;
    }
    1000.0 * transcript.moves() as f64 / replay.end().0.max(1) as f64
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// Gives reasons to those of one leaderboard's entries that stand out.
fn mark_outliers(entries: &mut [Finding]) {
    for measure in &MEASURES {
        let mut bound = measure.bound;
        if entries.len() >= LEAST_ENTRIES {
            let usual = median(entries.iter().map(measure.of).collect());
            let distances = entries
                .iter()
                .map(|entry| ((measure.of)(entry) - usual).abs());
            let spread = (MAD_TO_DEVIATION * median(distances.collect())).max(measure.least_spread);
            bound = bound.min(usual + OUTLIER_SCORE * spread);
        }
        for entry in entries
            .iter_mut()
            .filter(|entry| (measure.of)(entry) >= bound)
        {
            entry.reasons.push(measure.name);
        }
    }
}

fn read(body: &str) -> Result<Transcript, ReadError> {
    Transcript::new(Replay::from_json(body)?, &mut |_| {})
}

/// Measures the best entries of each leaderboard.
pub(crate) async fn examine(store: &Store, top: u32, now: u64) -> anyhow::Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for entry in store
        .top_entries(top, now.saturating_sub(DAILY_SECONDS))
        .await?
    {
        let transcript = match read(&store.replay_body(&entry.replay).await?) {
            Ok(transcript) => transcript,
            Err(error) => {
                tracing::warn!(%error, replay = entry.replay, "an entry cannot be read");
                continue;
            }
        };
        if transcript.moves() >= LEAST_MOVES {
            findings.push(Finding {
                leaderboard: entry.board,
                name: entry.name,
                replay: entry.replay,
                pace: pace(&transcript),
                agreement: agreement(&transcript),
                reasons: Vec::new(),
            });
        }
    }
    for entries in findings.chunk_by_mut(|first, second| first.leaderboard == second.leaderboard) {
        mark_outliers(entries);
    }
    Ok(findings)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reasons_of(paces: &[f64]) -> Vec<String> {
        let entry = |&pace: &f64| Finding {
            leaderboard: String::new(),
            name: String::new(),
            replay: String::new(),
            pace,
            agreement: 0.3,
            reasons: Vec::new(),
        };
        let mut entries: Vec<Finding> = paces.iter().map(entry).collect();
        mark_outliers(&mut entries);
        entries.iter().map(|entry| entry.reasons.concat()).collect()
    }

    #[test]
    fn a_pace_stands_out_among_a_club_that_would_not_by_itself() {
        assert_eq!(reasons_of(&[3.5, 1.0]), ["", ""]);
        let club = reasons_of(&[3.5, 1.6, 1.0, 1.2, 0.8, 1.1, 0.9, 1.4]);
        assert_eq!(club, ["pace", "", "", "", "", "", "", ""]);
    }
}
