//! A replay that has been run once, so that any time or move in it can be reached at once.

use super::Replay;
use super::playback::{Moment, Playback};
use crate::{Event, Millis, Progress, ReadError, Sink};

/// Inputs and events between two snapshots: well under a millisecond of work.
const SNAPSHOT_EVERY: usize = 1024;
/// A long wait is taken in strides, so that snapshots can fall within it.
const STRIDE: Millis = Millis(10_000);
/// Why playing a part of the replay cannot fail.
const ALREADY_RUN: &str = "the whole replay ran when the timeline was made";

/// Seeks in a replay, by time or by move.
///
/// ```
/// use tilefall_rules::{Replay, Timeline};
///
/// let replay = Replay::from_json(
///     r#"{"version": 1, "game": "blocks", "seed": 1, "inputs": [[0, "hard"], [900, "hard"]]}"#,
/// )?;
/// let timeline = Timeline::new(replay, &mut |_, _| {})?;
/// assert_eq!(timeline.at_move(1).game().progress().moves, 1);
/// # Ok::<(), tilefall_rules::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Timeline {
    replay: Replay,
    snapshots: Vec<Playback>,
    /// When each move could begin.
    beginnings: Vec<Moment>,
    end: Progress,
}

impl Timeline {
    /// Runs the replay, and sends all that happens in it to `events`.
    pub fn new(replay: Replay, events: &mut Sink<'_>) -> Result<Self, ReadError> {
        let mut playback = Playback::new(&replay);
        let mut snapshots = vec![playback.clone()];
        let mut beginnings = vec![Moment::default()];
        // The steps and events since the last snapshot.
        let mut work = 0;
        let mut ready_times = Vec::new();
        loop {
            let to = replay.end.min(playback.time() + STRIDE);
            let has_more = playback.step(&replay, to, &mut |at, event| {
                work += 1;
                if matches!(event, Event::Ready(_)) {
                    ready_times.push(at);
                }
                events(at, event);
            })?;
            let inputs = playback.inputs_played();
            for time in ready_times.drain(..) {
                beginnings.push(Moment { time, inputs });
            }
            work += 1;
            if work >= SNAPSHOT_EVERY {
                snapshots.push(playback.clone());
                work = 0;
            }
            if !has_more && to == replay.end {
                return Ok(Self {
                    end: playback.game().progress(),
                    replay,
                    snapshots,
                    beginnings,
                });
            }
        }
    }

    /// The replay.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// How the game stands at the end.
    pub fn end(&self) -> Progress {
        self.end
    }

    /// How many moves were made.
    pub fn moves(&self) -> u32 {
        self.end.moves
    }

    fn moment(&self, moves: u32) -> Moment {
        let end = Moment {
            time: self.replay.end,
            inputs: self.replay.inputs.len(),
        };
        self.beginnings.get(moves as usize).copied().unwrap_or(end)
    }

    fn seek(&self, moment: Moment) -> Playback {
        let is_before = |snapshot: &Playback| {
            snapshot.time() <= moment.time && snapshot.inputs_played() <= moment.inputs
        };
        let latest = self.snapshots.partition_point(is_before) - 1;
        let mut playback = self.snapshots[latest].clone();
        playback
            .run_to_moment(&self.replay, moment, &mut |_, _| {})
            .expect(ALREADY_RUN);
        playback
    }

    /// The game at a time, after the inputs of that time.
    pub fn at(&self, time: Millis) -> Playback {
        self.seek(Moment {
            time: time.min(self.replay.end),
            inputs: usize::MAX,
        })
    }

    /// The game when so many moves were made and the next could begin, or else at its end.
    pub fn at_move(&self, moves: u32) -> Playback {
        self.seek(self.moment(moves))
    }

    /// Plays on from an earlier place to the one that [`at`](Self::at) gives.
    pub fn run_to(&self, playback: &mut Playback, time: Millis, events: &mut Sink<'_>) {
        playback
            .run_to(&self.replay, time.min(self.replay.end), events)
            .expect(ALREADY_RUN);
    }

    /// Plays on from an earlier place to the one that [`at_move`](Self::at_move) gives.
    pub fn run_to_move(&self, playback: &mut Playback, moves: u32, events: &mut Sink<'_>) {
        playback
            .run_to_moment(&self.replay, self.moment(moves), events)
            .expect(ALREADY_RUN);
    }

    /// The move that is being made at a place, counted from 0, and whether it has only just begun.
    pub fn move_at(&self, playback: &Playback) -> (u32, bool) {
        let here = playback.moment();
        let moves_begun = self
            .beginnings
            .partition_point(|&beginning| beginning <= here);
        let index = moves_begun.saturating_sub(1);
        (index as u32, self.beginnings[index] == here)
    }
}
