//! The loop that takes a real-time game from deadline to deadline.

use crate::{Millis, Progress, Sink, Status, limits};

/// A game in which things happen by themselves.
pub(crate) trait Deadlines {
    fn clock(&mut self) -> &mut Progress;

    /// When the game ends, won, if it lasts that long.
    fn time_limit(&self) -> Option<Millis>;

    /// When the next thing is due. A time in the past means now.
    fn due(&self) -> Option<Millis>;

    /// Does the first thing that is due.
    fn step(&mut self, events: &mut Sink<'_>);
}

pub(crate) fn run_until(game: &mut impl Deadlines, to: Millis, events: &mut Sink<'_>) {
    let limit = game.time_limit().filter(|&limit| limit <= to);
    let stop = limit
        .unwrap_or(to)
        .min(limits::GAME_TIME)
        .max(game.clock().time);
    while !game.clock().is_over() {
        let due = game.due().filter(|&due| due <= stop);
        let clock = game.clock();
        clock.time = due.unwrap_or(stop).max(clock.time);
        if clock.moves >= limits::MOVES || (due.is_none() && limit.is_some()) {
            clock.end(Status::Won, events);
        } else if due.is_some() {
            game.step(events);
        } else {
            break;
        }
    }
}

pub(crate) fn next_change(game: &impl Deadlines, progress: Progress) -> Option<Millis> {
    earliest(game.due(), game.time_limit()).filter(|_| !progress.is_over())
}

pub(crate) fn earliest(a: Option<Millis>, b: Option<Millis>) -> Option<Millis> {
    a.into_iter().chain(b).min()
}
