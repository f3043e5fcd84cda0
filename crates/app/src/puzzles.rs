//! The positions before a player's mistakes, kept until they are solved.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tilefall_bots::review::Turn;
use tilefall_rules::{Game, GameKind, Position, ReadError, Rules, Setup, Start, Tally, Visible};

use crate::{Kept, SettingsEdit};

/// This keeps the file well within its limit of 1 MiB.
const MOST: usize = 200;

/// Stored as JSON, in a string of `mistakes.toml`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Puzzle {
    pub(crate) game: GameKind,
    pub(crate) mode: String,
    /// Where they are not the mode's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules: Option<Rules>,
    start: Start,
    tally: Tally,
    /// The move's number in its game, from 1.
    pub(crate) number: u32,
    /// When it was added, in seconds since 1970 began.
    pub(crate) added: u64,
}

impl Puzzle {
    pub(crate) fn new(turn: &Turn, added: u64) -> Self {
        let (Turn { rules, visible, .. }, game) = (turn, turn.rules.game());
        Self {
            game,
            mode: rules.mode().into(),
            rules: (!rules.is_standard()).then(|| rules.clone()),
            start: Position::of_moment(game, visible).start(0),
            tally: visible.tally.clone(),
            number: visible.progress.moves + 1,
            added,
        }
    }

    /// The rules to judge by, a game without haste to move in, and what the player could see.
    pub(crate) fn set_up(&self) -> Result<(Rules, Box<dyn Game>, Visible), ReadError> {
        let rules = self
            .rules
            .clone()
            .map_or_else(|| Rules::standard(self.game, &self.mode), Ok)?;
        let calm = rules.with_toml(match self.game {
            GameKind::Blocks => "gravity = false\ntime_limit_ms = 0\ndig_rows = 0",
            GameKind::Chains => "gravity = false\ntime_limit_ms = 0\nhard_drop = true",
            _ => "",
        });
        let game = Setup::new(calm?, "")
            .with_start(self.start.clone())?
            .start();
        let mut visible = game.visible();
        let is_alike =
            std::mem::discriminant(&visible.tally) == std::mem::discriminant(&self.tally);
        visible.tally = if is_alike {
            self.tally.clone()
        } else {
            visible.tally
        };
        Ok((rules, game, visible))
    }

    /// The same position has the same key, so it is listed once. It is FNV-1a.
    fn key(&self) -> String {
        let text = serde_json::json!([self.game, self.mode, self.start]).to_string();
        let hash = text.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        format!("{hash:016x}")
    }
}

#[derive(Default)]
pub(crate) struct Puzzles(BTreeMap<String, Puzzle>);

impl Puzzles {
    /// One that cannot be read is left in the file.
    pub(crate) fn read(text: &str) -> Self {
        let file = text
            .trim_start_matches('\u{feff}')
            .parse::<toml_edit::DocumentMut>()
            .unwrap_or_default();
        let puzzle = |(key, item): (&str, &toml_edit::Item)| {
            Some((key.into(), serde_json::from_str(item.as_str()?).ok()?))
        };
        Self(file.iter().filter_map(puzzle).collect())
    }

    /// With their keys: the latest game's first, in the order of its moves.
    pub(crate) fn list(&self) -> Vec<(&String, &Puzzle)> {
        let mut list = Vec::from_iter(&self.0);
        list.sort_by_key(|(_, own)| (std::cmp::Reverse(own.added), own.number));
        list
    }

    /// Returns nothing if the list is full.
    pub(crate) fn add(&mut self, puzzle: Puzzle) -> Option<SettingsEdit> {
        let (key, text) = (puzzle.key(), serde_json::to_string(&puzzle).ok()?);
        (self.0.len() < MOST && text.len() < 5000).then(|| self.0.insert(key.clone(), puzzle))?;
        Some(SettingsEdit::of(Kept::Mistakes, "", &key, Some(&text)))
    }

    pub(crate) fn remove(&mut self, key: &str) -> SettingsEdit {
        self.0.remove(key);
        SettingsEdit::of(Kept::Mistakes, "", key, None)
    }
}
