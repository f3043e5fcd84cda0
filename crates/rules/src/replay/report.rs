//! Where a game ends: the line that `verify` prints, and its hash.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::Replay;
use super::standing::{BattleReport, Standing};
use crate::battle::Battle;
use crate::modes::Keys;
use crate::read::clip;
use crate::{Falling, GameKind, Pos, Progress, ReadError, Rules, Status, Tally, Visible, versus};

/// The hash is this many bytes of a SHA-256.
const HASH_BYTES: usize = 8;
/// The fields that a saved replay does not claim, since its hash stands for them.
const UNCLAIMED: [&str; 6] = ["game", "mode", "board", "falling", "opponent", "players"];

/// The state of a game in the terms that every release keeps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The game.
    pub game: GameKind,
    /// The mode.
    pub mode: &'static str,
    /// Status, time, score and moves.
    #[serde(flatten, serialize_with = "serialize_progress")]
    pub progress: Progress,
    #[serde(flatten)]
    counts: Counts,
    /// The board as text. Blocks and Chains leave out empty top rows.
    pub board: Vec<String>,
    /// Sixteen hex digits that cover the other fields, the previews and the hold.
    pub hash: String,
    #[serde(flatten)]
    versus: Option<Versus>,
    #[serde(flatten)]
    battle: Option<BattleReport>,
    #[serde(skip)]
    is_race: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Versus {
    winner: Option<usize>,
    opponent: Box<Report>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
enum Counts {
    Blocks {
        lines: u32,
        pieces: u32,
        attack: u32,
        falling: Option<Vec<Pos>>,
    },
    Chains {
        pairs: u32,
        max_chain: u32,
        best_chain_score: u64,
    },
    Lines {
        turns: u32,
    },
}

impl Counts {
    fn of(visible: &Visible) -> Self {
        let moves = visible.progress.moves;
        match &visible.tally {
            Tally::Blocks(tally) => Self::Blocks {
                lines: tally.lines,
                pieces: moves,
                attack: tally.attack,
                falling: visible.falling.as_ref().map(sorted_places),
            },
            Tally::Chains(tally) => Self::Chains {
                pairs: moves,
                max_chain: tally.max_chain,
                best_chain_score: tally.best_chain_score,
            },
            Tally::Lines(_) => Self::Lines { turns: moves },
        }
    }

    /// The counts as the hash takes them.
    fn hashed(&self) -> Value {
        match self {
            Self::Blocks {
                lines,
                pieces,
                attack,
                falling,
            } => json!([lines, pieces, attack, falling]),
            Self::Chains {
                pairs,
                max_chain,
                best_chain_score,
            } => json!([pairs, max_chain, best_chain_score]),
            Self::Lines { turns } => json!([turns]),
        }
    }
}

/// The places of a piece's cells, row by row from the bottom left.
fn sorted_places(falling: &Falling) -> Vec<Pos> {
    let mut places: Vec<Pos> = falling.cells.iter().map(|&(pos, _)| pos).collect();
    places.sort_unstable_by_key(|pos| (pos.y, pos.x));
    places
}

impl Report {
    /// The report of a game that is played by `rules` and looks like `visible`.
    pub fn new(rules: &Rules, visible: &Visible) -> Self {
        let mut report = Self {
            game: rules.game(),
            mode: rules.mode(),
            progress: visible.progress,
            counts: Counts::of(visible),
            board: rules.game().board_text(&visible.board),
            hash: String::new(),
            versus: None,
            battle: None,
            is_race: rules.is_race(),
        };
        report.hash = report.hash_with(visible);
        report
    }

    /// The report of a match of this game and another. The winner's status is `won`.
    #[must_use]
    pub fn against(mut self, mut other: Self) -> Self {
        let players = [self.progress, other.progress];
        let winner = if self.is_race {
            versus::race_winner(players)
        } else {
            versus::winner(players)
        };
        match winner {
            Some(0) => self.progress.status = Status::Won,
            Some(_) => other.progress.status = Status::Won,
            None => {}
        }
        Self {
            versus: Some(Versus {
                winner,
                opponent: other.into(),
            }),
            ..self
        }
    }

    /// Who won a match: 0 for this player, or 1 for the opponent.
    pub fn winner(&self) -> Option<usize> {
        self.versus.as_ref()?.winner
    }

    /// The other game of a match.
    pub fn opponent(&self) -> Option<&Self> {
        Some(&self.versus.as_ref()?.opponent)
    }

    /// The report of a battle for one seat, from each seat's game and its report. Whoever is still
    /// playing in first place when it is decided has the status `won`.
    ///
    /// # Panics
    ///
    /// If there is not a game and a report for each seat of the battle, or it has no such seat.
    pub fn of_battle(
        games: &[&Replay],
        mut reports: Vec<Self>,
        battle: &Battle,
        seat: usize,
    ) -> Self {
        let of_all = BattleReport::new(games, &reports, battle, seat);
        let mut report = reports.swap_remove(seat);
        let is_first = of_all
            .placings
            .as_ref()
            .is_some_and(|placings| placings[seat] == 1);
        if is_first && !report.progress.is_over() {
            report.progress.status = Status::Won;
        }
        report.battle = Some(of_all);
        report
    }

    /// Each player of a battle, in the order of their seats. Any other game has none.
    pub fn standings(&self) -> &[Standing] {
        self.battle.as_ref().map_or(&[], |battle| &battle.players)
    }

    /// Each seat's placing, in a battle that is decided.
    pub fn placings(&self) -> Option<&[u32]> {
        self.battle.as_ref()?.placings.as_deref()
    }

    /// The hashed text is spelt out here so that a field added to the report cannot change it.
    fn hash_with(&self, visible: &Visible) -> String {
        let mut queue = String::new();
        if self.game.info().hashes_tiles_in_play
            && let Some(falling) = &visible.falling
        {
            queue.extend(falling.cells.iter().map(|(_, tile)| tile.letter()));
        }
        queue.extend(visible.next.iter().map(|tile| tile.letter()));
        let hashed = json!([
            self.game,
            self.mode,
            self.progress.status,
            self.progress.time,
            self.progress.score,
            self.counts.hashed(),
            self.board,
            queue,
            visible.hold,
        ]);
        let digest = Sha256::digest(hashed.to_string());
        digest[..HASH_BYTES]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    }

    /// The counts that only this game has, by their names in the JSON.
    pub fn counts(&self) -> Vec<(&'static str, u64)> {
        match self.counts {
            Counts::Blocks {
                lines,
                pieces,
                attack,
                ..
            } => {
                vec![
                    ("lines", lines.into()),
                    ("pieces", pieces.into()),
                    ("attack", attack.into()),
                ]
            }
            Counts::Chains {
                pairs,
                max_chain,
                best_chain_score,
            } => vec![
                ("pairs", pairs.into()),
                ("max_chain", max_chain.into()),
                ("best_chain_score", best_chain_score),
            ],
            Counts::Lines { turns } => vec![("turns", turns.into())],
        }
    }

    /// One line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report is plain values")
    }

    fn keys(&self) -> Keys {
        serde_json::from_str(&self.to_json()).expect("a report is a table")
    }

    /// What a saved replay claims.
    pub(super) fn claims(&self) -> Keys {
        let mut keys = self.keys();
        keys.retain(|key, _| !UNCLAIMED.contains(&key.as_str()));
        keys
    }

    pub(super) fn check(&self, claims: &Keys) -> Result<(), ReadError> {
        let keys = self.keys();
        for (key, claimed) in claims {
            let unknown = || ReadError::unknown("key", key, keys.keys()).under("result");
            let found = keys.get(key).ok_or_else(unknown)?;
            if !is_same(claimed, found) {
                let claimed = clip(&claimed.to_string());
                let error = ReadError::new(format!("claims {claimed}, but the game gives {found}"));
                return Err(error.under(format_args!("result.{key}")));
            }
        }
        Ok(())
    }
}

/// This leaves out the moves, which are printed among the counts under each game's word for them.
fn serialize_progress<S: Serializer>(
    progress: &Progress,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut fields = serializer.serialize_map(None)?;
    fields.serialize_entry("status", &progress.status)?;
    fields.serialize_entry("time_ms", &progress.time)?;
    fields.serialize_entry("score", &progress.score)?;
    fields.end()
}

/// Some JSON writers give every number a decimal point, and people write words in any case.
fn is_same(claimed: &Value, found: &Value) -> bool {
    match (claimed, found) {
        (Value::Number(a), Value::Number(b)) => {
            a.to_string().trim_end_matches(".0") == b.to_string()
        }
        (Value::String(a), Value::String(b)) => a.eq_ignore_ascii_case(b),
        _ => claimed == found,
    }
}
