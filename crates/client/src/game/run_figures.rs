//! What a finished run is trained by: its key presses, and its splits against the best run.

use tilefall_rules::{Event, Input, Millis, Playback, Progress, ReadError, Record, Replay, Status};
use tilefall_stage::view_of;

/// A race is cut into this many equal sections.
const SECTIONS: u32 = 4;

/// A moment of a race.
#[derive(Clone, Copy, Default)]
pub(super) struct Split {
    /// Rows, or points.
    pub(super) reached: u32,
    pub(super) time: Millis,
}

/// A part of a race that was run to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RaceSection {
    /// The rows or points at which it begins.
    pub from: u32,
    /// Those at which it ends.
    pub to: u32,
    /// The game time at its end.
    pub time: Millis,
    /// Milliseconds behind the best run at its end, if there is one. It is negative if ahead.
    pub behind: Option<i64>,
    /// How much of that was lost in this section.
    pub lost: Option<i64>,
}

/// The figures of a finished game that come from its replay.
#[derive(Clone, Debug, Default)]
pub struct RunFigures {
    /// The key presses for each piece, hold and hard drop included, in a game with finesse.
    pub keys_a_piece: Option<f64>,
    /// Empty unless it was a race that was won.
    pub sections: Vec<RaceSection>,
}

impl RunFigures {
    /// `progress` is how the replay ends.
    pub(super) fn of(
        replay: &Replay,
        progress: Progress,
        best: &[Split],
    ) -> Result<Self, ReadError> {
        let rules = replay.setup().rules();
        let view = view_of(rules.game());
        let mut figures = Self::default();
        if view.has_finesse(rules) && progress.moves > 0 {
            let inputs = replay.inputs().iter();
            let presses = inputs.filter(|&&(_, input)| is_key_press(input)).count();
            figures.keys_a_piece = Some(presses as f64 / f64::from(progress.moves));
        }
        let has_won_race = rules.record() == Record::Time && progress.status == Status::Won;
        if has_won_race && let Some(goal) = view.race_goal(rules) {
            figures.sections = sections_of(goal, &splits_of(replay)?, best);
        }
        Ok(figures)
    }

    /// The section in which most time was lost to the best run, if any was.
    pub fn worst_section(&self) -> Option<&RaceSection> {
        let worst = self.sections.iter().max_by_key(|section| section.lost)?;
        (worst.lost? > 0).then_some(worst)
    }
}

fn is_key_press(input: Input) -> bool {
    matches!(
        input,
        Input::Press(_)
            | Input::Step(_)
            | Input::Wall(_)
            | Input::Down
            | Input::Floor
            | Input::Turn(_)
            | Input::Hold
            | Input::HardDrop
    )
}

/// One split for each clear.
pub(super) fn splits_of(replay: &Replay) -> Result<Vec<Split>, ReadError> {
    let rules = replay.setup().rules();
    let mut clear_times = Vec::new();
    replay.run(&mut |at, event| {
        if matches!(event, Event::Cleared(_) | Event::Popped(_)) {
            clear_times.push(at);
        }
    })?;
    let mut playback = Playback::new(replay);
    let mut splits = Vec::new();
    for time in clear_times {
        playback.run_to(replay, time, &mut |_, _| {})?;
        let visible = playback.game().visible();
        if let Some(reached) = view_of(rules.game()).race_progress(rules, &visible) {
            splits.push(Split { reached, time });
        }
    }
    Ok(splits)
}

fn sections_of(goal: u32, splits: &[Split], best: &[Split]) -> Vec<RaceSection> {
    let time_at = |splits: &[Split], mark: u32| {
        let split = splits.iter().find(|split| split.reached >= mark)?;
        Some(split.time)
    };
    let mut sections: Vec<RaceSection> = Vec::new();
    let count = SECTIONS.min(goal);
    for index in 1..=count {
        let to = (u64::from(goal) * u64::from(index) / u64::from(count)) as u32;
        let Some(time) = time_at(splits, to) else {
            break;
        };
        let behind = time_at(best, to).map(|best| time.0 as i64 - best.0 as i64);
        let last = sections.last();
        let behind_before = last.and_then(|last| last.behind).unwrap_or(0);
        sections.push(RaceSection {
            from: last.map_or(0, |last| last.to),
            to,
            time,
            behind,
            lost: behind.map(|behind| behind - behind_before),
        });
    }
    sections
}

#[cfg(test)]
mod tests {
    use super::*;

    fn splits(moments: &[(u32, u64)]) -> Vec<Split> {
        let split = |&(reached, ms)| Split {
            reached,
            time: Millis(ms),
        };
        moments.iter().map(split).collect()
    }

    #[test]
    fn time_is_lost_in_the_section_where_the_gap_grows_most() {
        let best = splits(&[(10, 10_000), (20, 20_000), (30, 30_000), (40, 40_000)]);
        let mine = splits(&[(12, 9_000), (20, 22_000), (31, 33_000), (41, 42_500)]);
        let figures = RunFigures {
            sections: sections_of(40, &mine, &best),
            keys_a_piece: None,
        };
        let behind: Vec<_> = figures.sections.iter().map(|part| part.behind).collect();
        assert_eq!(behind, [-1000, 2000, 3000, 2500].map(Some));
        let worst = figures.worst_section().unwrap();
        assert_eq!((worst.from, worst.to, worst.lost), (10, 20, Some(3000)));
    }

    #[test]
    fn a_first_run_has_splits_and_has_lost_nothing() {
        let figures = RunFigures {
            sections: sections_of(2, &splits(&[(1, 500), (2, 900)]), &[]),
            keys_a_piece: None,
        };
        let times: Vec<_> = figures.sections.iter().map(|part| part.time.0).collect();
        assert_eq!(times, [500, 900]);
        assert_eq!(figures.worst_section(), None);
    }
}
