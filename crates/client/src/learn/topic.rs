//! The name of something to study, as an address holds it.

use tilefall_coach::Theme;
use tilefall_rules::GameKind;

/// The id of the lesson that the player last opened from a file or a link.
pub const OPENED_LESSON: &str = "opened";

/// A lesson or a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    /// A lesson, at one of its steps.
    Lesson {
        /// Its id.
        id: String,
        /// The step, counted from 0.
        step: usize,
    },
    /// A puzzle, as one of a run.
    Puzzle {
        /// Its game.
        game: GameKind,
        /// How the next is chosen.
        run: Run,
        /// Its id. Without one, the run chooses.
        id: Option<String>,
    },
}

/// How puzzles are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Run {
    /// By the player's rating.
    Rated,
    /// The same, of one theme.
    Theme(&'static Theme),
    /// The one puzzle of the day, which is the same for everyone.
    Daily,
    /// Ever harder, until the first failure.
    Streak,
    /// Those that were failed, and are due to be tried again.
    Due,
}

impl Topic {
    /// A lesson, from its beginning.
    pub fn lesson(id: &str) -> Self {
        Self::Lesson {
            id: id.into(),
            step: 0,
        }
    }
}

impl Run {
    /// Its name in an address.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rated => "rated",
            Self::Theme(theme) => theme.name,
            Self::Daily => "daily",
            Self::Streak => "streak",
            Self::Due => "due",
        }
    }

    /// The run of a name, in a game.
    pub fn named(name: &str, game: GameKind) -> Option<Self> {
        let plain = [Self::Rated, Self::Daily, Self::Streak, Self::Due];
        let mut runs = plain
            .into_iter()
            .chain(Theme::all_of(game).map(Self::Theme));
        runs.find(|run| run.name() == name)
    }
}
