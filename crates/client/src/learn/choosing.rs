//! Which puzzle comes next.

use std::ops::RangeInclusive;

use tilefall_bots::Chance;
use tilefall_coach::{Catalogue, Puzzle};
use tilefall_rules::GameKind;

use super::progress::Progress;
use super::topic::Run;
use crate::repetition::SECONDS_A_DAY;

/// A puzzle is drawn from so many, those nearest to the rating that is wanted.
const NEAREST: usize = 12;
/// A streak begins with the easiest puzzles, and each is so much harder than the last.
const STREAK_START: u32 = 500;
const STREAK_RISE: u32 = 50;
/// A puzzle that has been tried counts as so much further from the wanted rating.
const STALENESS: u32 = 200;
const DAILY_RATINGS: RangeInclusive<u16> = 1100..=1800;

impl Run {
    /// Nothing, if the run has no puzzle now. `now` is in seconds since 1970 began.
    pub(super) fn choose<'a>(
        self,
        game: GameKind,
        catalogue: &'a Catalogue,
        progress: &Progress,
        now: u64,
        chance: &mut Chance,
    ) -> Option<&'a Puzzle> {
        let mut puzzles: Vec<&Puzzle> = catalogue.puzzles(game).collect();
        let mut wanted = progress.rating(game);
        match self {
            Self::Rated => {}
            Self::Theme(theme) => puzzles.retain(|puzzle| puzzle.theme == theme),
            Self::Streak => {
                wanted = progress
                    .streak(game)
                    .saturating_mul(STREAK_RISE)
                    .saturating_add(STREAK_START);
            }
            Self::Daily => {
                puzzles.retain(|puzzle| DAILY_RATINGS.contains(&puzzle.rating));
                return puzzles
                    .get(Chance(now / SECONDS_A_DAY).below(puzzles.len()))
                    .copied();
            }
            Self::Due => {
                puzzles.retain(|puzzle| progress.is_due(puzzle, now));
                return puzzles
                    .into_iter()
                    .min_by_key(|puzzle| progress.due_at(puzzle));
            }
        }
        // A streak keeps to its ratings, and so may repeat a puzzle that is near enough.
        if self != Self::Streak && puzzles.iter().any(|puzzle| !progress.has_tried(puzzle)) {
            puzzles.retain(|puzzle| !progress.has_tried(puzzle));
        }
        puzzles.sort_by_cached_key(|puzzle| {
            let staleness = STALENESS * u32::from(progress.has_tried(puzzle));
            wanted
                .abs_diff(puzzle.rating.into())
                .saturating_add(staleness)
        });
        puzzles.truncate(NEAREST);
        puzzles.get(chance.below(puzzles.len())).copied()
    }
}
