//! How a race stands against a ghost, or else the player's best one.

use tilefall_rules::{Millis, Record};
use tilefall_stage::Stage;

use super::run_figures::{Split, splits_of};
use super::services::Services;
use crate::host::RequestId;
use crate::library::Load;

/// The game that the race is measured against.
#[derive(Default)]
enum Rival {
    /// None is known. The library may not have been listed yet, so it is asked as it changes.
    #[default]
    Unknown,
    Loading(RequestId),
    /// One split for each of its clears.
    Known(Vec<Split>),
}

#[derive(Default)]
pub(super) struct Pace {
    rival: Rival,
    library_revision: Option<u64>,
    rows_done: u32,
    /// Milliseconds behind the best at the last clear. It is negative if ahead.
    pub(super) behind: Option<i64>,
}

impl Pace {
    pub(super) fn update(
        &mut self,
        stage: &Stage,
        name: Option<&str>,
        ghost: Option<&str>,
        services: &mut Services,
    ) {
        let rules = stage.rules();
        if rules.record() != Record::Time {
            return;
        }
        self.find_rival(stage, name, ghost, services);
        let Some(rows) = stage.game().race_progress(rules, stage.visible()) else {
            return;
        };
        if rows > self.rows_done
            && let Rival::Known(splits) = &self.rival
        {
            let now = stage.visible().progress.time;
            self.behind = time_for(splits, rows).map(|best| now.0 as i64 - best.0 as i64);
        }
        self.rows_done = rows;
    }

    /// The splits of the best race. There are none if it is not known.
    pub(super) fn best_splits(&self) -> &[Split] {
        match &self.rival {
            Rival::Known(splits) => splits,
            Rival::Unknown | Rival::Loading(_) => &[],
        }
    }

    /// Stops waiting for the rival's replay.
    pub(super) fn cancel(&mut self, services: &mut Services) {
        if let Rival::Loading(request) = self.rival {
            services.loader.forget(request);
            self.rival = Rival::Unknown;
        }
    }

    fn find_rival(
        &mut self,
        stage: &Stage,
        name: Option<&str>,
        ghost: Option<&str>,
        services: &mut Services,
    ) {
        let revision = Some(services.library.revision());
        if matches!(self.rival, Rival::Unknown) && self.library_revision != revision {
            self.library_revision = revision;
            let best = services.library.best_besides(stage.rules(), name);
            if let Some(rival) = ghost.or(best.map(|best| best.name.as_str())) {
                self.rival = Rival::Loading(services.loader.load_saved(rival, &mut services.queue));
            }
        }
        if let Rival::Loading(request) = self.rival {
            // A best game that cannot be read or run gives no pace, and the race goes on.
            let splits = match services.loader.get(request) {
                Load::Waiting(_) => return,
                Load::Ready(replay) => splits_of(replay).unwrap_or_else(|_| Vec::new()),
                Load::Failed => Vec::new(),
            };
            self.rival = Rival::Known(splits);
            services.loader.forget(request);
        }
    }
}

/// Between two clears, the best game is taken to have gone on evenly.
fn time_for(splits: &[Split], rows: u32) -> Option<Millis> {
    let Some(index) = splits.iter().position(|split| split.reached >= rows) else {
        return splits.last().map(|last| last.time);
    };
    let from = index
        .checked_sub(1)
        .map_or(Split::default(), |before| splits[before]);
    let to = splits[index];
    let share = (to.time - from.time).0 * u64::from(rows - from.reached)
        / u64::from(to.reached - from.reached);
    Some(from.time + Millis(share))
}
