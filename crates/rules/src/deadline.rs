//! The loop that takes a real-time game from deadline to deadline.

use crate::{Millis, Progress, Sink, Status, limits};

/// A game in which things happen by themselves.
pub(crate) trait Deadlines {
    fn progress_mut(&mut self) -> &mut Progress;

    /// When the game ends, won, if it lasts that long.
    fn time_limit(&self) -> Option<Millis>;

    /// When the next thing is due. A time in the past means now.
    fn due(&self) -> Option<Millis>;

    /// Does the first thing that is due.
    fn step(&mut self, events: &mut Sink<'_>);
}

/// Does everything that is due up to and including `to`.
pub(crate) fn run_until(game: &mut impl Deadlines, to: Millis, events: &mut Sink<'_>) {
    let reached_limit = game.time_limit().filter(|&limit| limit <= to);
    let end = reached_limit.unwrap_or(to).min(limits::GAME_TIME);
    let stop = end.max(game.progress_mut().time);
    while !game.progress_mut().is_over() {
        let due = game.due().filter(|&due| due <= stop);
        let progress = game.progress_mut();
        progress.time = due.unwrap_or(stop).max(progress.time);
        let time_is_up = due.is_none() && reached_limit.is_some();
        if time_is_up || progress.moves >= limits::MOVES {
            progress.end(Status::Won, events);
        } else if due.is_some() {
            game.step(events);
        } else {
            break;
        }
    }
}

pub(crate) fn next_change(game: &impl Deadlines, progress: Progress) -> Option<Millis> {
    if progress.is_over() {
        return None;
    }
    earliest(game.due(), game.time_limit())
}

/// The earlier of two deadlines, either of which may be missing.
pub(crate) fn earliest(first: Option<Millis>, second: Option<Millis>) -> Option<Millis> {
    match (first, second) {
        (Some(first), Some(second)) => Some(first.min(second)),
        _ => first.or(second),
    }
}
