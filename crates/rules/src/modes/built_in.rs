//! The standard modes: TOML files in the same form as a player's own.

use std::sync::OnceLock;

use super::Rules;
use crate::{GameKind, ReadError};

pub(super) struct Mode {
    pub(super) game: GameKind,
    pub(super) name: &'static str,
    /// The first version of the replay format that has it.
    pub(super) version: u8,
    toml: &'static str,
    rules: OnceLock<Rules>,
}

macro_rules! modes {
    ($($game:ident in $folder:literal since $version:literal: $($name:literal)*;)*) => {
        [$($(Mode {
            game: GameKind::$game,
            name: $name,
            version: $version,
            toml: include_str!(concat!("../../modes/", $folder, "/", $name, ".toml")),
            rules: OnceLock::new(),
        },)*)*]
    };
}

/// Each game's default mode comes first.
pub(super) static MODES: [Mode; 32] = modes! {
    Blocks in "blocks" since 1:
        "marathon" "endless" "sprint" "ultra" "dig" "practice" "classic" "pocket" "narrow" "versus";
    Blocks in "blocks" since 2:
        "league" "sprint-20" "sprint-100" "dig-10" "dig-100" "survival" "combo" "puzzle";
    Chains in "chains" since 1: "endless" "ultra" "practice" "wide" "puzzle" "versus";
    Chains in "chains" since 2: "survival";
    Lines in "lines" since 1: "classic" "98" "small" "large" "practice";
    Lines in "lines" since 2: "race" "puzzle";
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
