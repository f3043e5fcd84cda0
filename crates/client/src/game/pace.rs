//! How a race stands against the player's best one.

use tilefall_rules::{Event, Millis, Playback, ReadError, Record, Replay};
use tilefall_stage::{Stage, view_of};

use super::services::Services;
use crate::host::RequestId;
use crate::library::Load;

/// A moment of a race.
#[derive(Clone, Copy, Default)]
struct Split {
    rows: u32,
    time: Millis,
}

#[derive(Default)]
enum Best {
    /// None is known. The library may not have been listed yet, so it is asked as it changes.
    #[default]
    Unknown,
    Loading(RequestId),
    /// One split for each of its clears.
    Known(Vec<Split>),
}

#[derive(Default)]
pub(super) struct Pace {
    best: Best,
    library_revision: Option<u64>,
    rows_done: u32,
    /// Milliseconds behind the best at the last clear. It is negative if ahead.
    pub(super) behind: Option<i64>,
}

impl Pace {
    pub(super) fn update(&mut self, stage: &Stage, name: Option<&str>, services: &mut Services) {
        let rules = stage.rules();
        if rules.record() != Record::Time {
            return;
        }
        self.find_best(stage, name, services);
        let Some(rows) = stage.game().race_progress(rules, stage.visible()) else {
            return;
        };
        if rows > self.rows_done
            && let Best::Known(splits) = &self.best
        {
            let now = stage.visible().progress.time;
            self.behind = time_for(splits, rows).map(|best| now.0 as i64 - best.0 as i64);
        }
        self.rows_done = rows;
    }

    fn find_best(&mut self, stage: &Stage, name: Option<&str>, services: &mut Services) {
        let revision = Some(services.library.revision());
        if matches!(self.best, Best::Unknown) && self.library_revision != revision {
            self.library_revision = revision;
            if stage.rules().is_standard()
                && let Some(best) = services.library.best_besides(stage.rules(), name)
            {
                self.best =
                    Best::Loading(services.loader.load_saved(&best.name, &mut services.queue));
            }
        }
        if let Best::Loading(request) = self.best {
            // A best game that cannot be read or run gives no pace, and the race goes on.
            let splits = match services.loader.get(request) {
                Load::Waiting(_) => return,
                Load::Ready(replay) => splits_of(replay).unwrap_or_else(|_| Vec::new()),
                Load::Failed => Vec::new(),
            };
            self.best = Best::Known(splits);
            services.loader.forget(request);
        }
    }
}

fn splits_of(replay: &Replay) -> Result<Vec<Split>, ReadError> {
    let rules = replay.setup().rules();
    let mut clear_times = Vec::new();
    replay.run(&mut |at, event| {
        if matches!(event, Event::Cleared(_)) {
            clear_times.push(at);
        }
    })?;
    let mut playback = Playback::new(replay);
    let mut splits = Vec::new();
    for time in clear_times {
        playback.run_to(replay, time, &mut |_, _| {})?;
        if let Some(rows) = view_of(rules.game()).race_progress(rules, &playback.game().visible()) {
            splits.push(Split { rows, time });
        }
    }
    Ok(splits)
}

/// Between two clears, the best game is taken to have gone on evenly.
fn time_for(splits: &[Split], rows: u32) -> Option<Millis> {
    let Some(index) = splits.iter().position(|split| split.rows >= rows) else {
        return splits.last().map(|last| last.time);
    };
    let from = index
        .checked_sub(1)
        .map_or(Split::default(), |before| splits[before]);
    let to = splits[index];
    let share =
        (to.time - from.time).0 * u64::from(rows - from.rows) / u64::from(to.rows - from.rows);
    Some(from.time + Millis(share))
}
