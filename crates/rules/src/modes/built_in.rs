//! The standard modes: TOML files in the same form as a player's own.

use std::sync::OnceLock;

use super::Rules;
use crate::{GameKind, ReadError};

pub(super) struct Mode {
    pub(super) game: GameKind,
    pub(super) name: &'static str,
    toml: &'static str,
    rules: OnceLock<Rules>,
}

macro_rules! modes {
    ($($game:ident in $folder:literal: $($name:literal)*;)*) => {
        [$($(Mode {
            game: GameKind::$game,
            name: $name,
            toml: include_str!(concat!("../../modes/", $folder, "/", $name, ".toml")),
            rules: OnceLock::new(),
        },)*)*]
    };
}

/// Each game's default mode comes first.
pub(super) static MODES: [Mode; 21] = modes! {
    Blocks in "blocks":
        "marathon" "endless" "sprint" "ultra" "dig" "practice" "classic" "pocket" "narrow" "versus";
    Chains in "chains": "endless" "ultra" "practice" "wide" "puzzle" "versus";
    Lines in "lines": "classic" "98" "small" "large" "practice";
};

impl Mode {
    pub(super) fn find(game: GameKind, name: &str) -> Result<&'static Self, ReadError> {
        let named = |mode: &&Self| mode.game == game && mode.name.eq_ignore_ascii_case(name.trim());
        let unknown = || ReadError::unknown(&format!("{game} mode"), name, game.modes());
        MODES.iter().find(named).ok_or_else(unknown)
    }

    /// The rules are parsed on first use, so that a start pays only for the mode that it plays.
    pub(super) fn rules(&'static self) -> &'static Rules {
        self.rules.get_or_init(|| {
            Rules::built_in(self, self.toml).expect("a test reads every built-in mode")
        })
    }
}
