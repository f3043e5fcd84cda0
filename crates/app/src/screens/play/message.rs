//! What a player can do on the screen of a game.

use crate::parts::Steer;

#[derive(Clone, Copy, Hash)]
pub(crate) enum Message {
    Steer(Steer),
    Pause,
    Resume,
    Restart,
    /// Help that may cost a game its ranking. The player is asked first if it would.
    Ask(Aid),
    Take(Aid),
    Redo,
    Watch,
    Review,
    /// Takes the next strategy of a battle, or watches its next board.
    Aim,
    WatchPrevious,
    /// Looks for another opponent after a quick match.
    SeekAgain,
    GiveUp,
    Edit,
    FindClears,
    Settings,
    Help,
    Leave,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Aid {
    Undo,
    Hint,
}

impl From<Steer> for Message {
    fn from(steer: Steer) -> Self {
        Self::Steer(steer)
    }
}
