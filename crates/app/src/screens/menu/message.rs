//! What the menu's controls send.

use tilefall_rules::GameKind;

use super::next_steps::NextStep;
use super::places::Place;

#[derive(Clone, Hash)]
pub(crate) enum Message {
    Game(GameKind),
    Continue(GameKind),
    FirstLesson(GameKind),
    Lessons(GameKind),
    Place(Place),
    Next(NextStep),
    Quit,
}
