//! Watches a replay: pause, speed, steps, seeking, and playing on from any move.

mod playhead;
mod screen;
mod track;

pub(crate) use self::screen::Viewer;
