//! Jstris replays, which record the moves of the piece, and so need no timing.

mod actions;
mod packing;
mod random;

use std::time::{Duration, UNIX_EPOCH};

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use serde::Deserialize;
use serde_json::json;
use tilefall_rules::{Input, Pos, Replay, Rise, Rules, Start, Status};

use self::actions::{Action, TimedAction};
use self::random::FirstPieces;
use crate::ImportError;
use crate::builder::{MOST_TIME, ReplayBuilder, imported_rules};
use crate::format::PACKED_JSON;

const WIDTH: usize = 10;
const HEIGHT: usize = 20;
/// The rows of one step of the soft drop, at each of its five speeds.
const SOFT_DROP_ROWS: [u32; 5] = [1, 1, 2, 3, 21];
/// The last second that RFC 3339 can write.
const LAST_DATE: u64 = 253_402_300_799;

#[derive(Deserialize)]
struct File {
    #[serde(rename = "c")]
    header: Header,
    #[serde(rename = "d")]
    actions: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    #[serde(rename = "v")]
    version: f64,
    seed: String,
    /// The mode in the high half, and its length in the low one.
    #[serde(rename = "m")]
    mode: u32,
    #[serde(rename = "r", default)]
    rule_set: u32,
    soft_drop_id: usize,
    /// In milliseconds since 1970 began.
    game_start: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Sprint {
        lines: u32,
    },
    Cheese {
        rows: u32,
    },
    Ultra,
    Practice,
    /// 20TSD or PC mode, which end at the first clear of another kind.
    Challenge,
}

fn damaged(cause: impl ToString) -> ImportError {
    ImportError::damaged("Jstris", cause)
}

impl Header {
    fn mode(&self) -> Result<Mode, ImportError> {
        let unsupported = |name: &str| Err(ImportError::Unsupported(format!("Jstris's {name}")));
        if self.rule_set != 0 {
            return unsupported("big, pentomino and other special rules");
        }
        Ok(match (self.mode >> 16, self.mode & 0xffff) {
            (0 | 1, length @ 1..=4) => Mode::Sprint {
                lines: [40, 20, 100, 1000][length as usize - 1],
            },
            (3, length @ 1..=3) => Mode::Cheese {
                rows: [10, 18, 100][length as usize - 1],
            },
            (2, _) => Mode::Practice,
            (5, _) => Mode::Ultra,
            (7 | 8, _) => Mode::Challenge,
            (4, _) => return unsupported("survival mode"),
            (6, _) => return unsupported("maps"),
            (9, _) => return unsupported("user modes"),
            _ => return unsupported("live games and endless races"),
        })
    }

    fn first_pieces(&self, mode: Mode) -> FirstPieces {
        match mode {
            Mode::Sprint { .. } => FirstPieces::NoLeadingSnake,
            _ if self.version < 3.3 && mode != Mode::Practice => FirstPieces::NoTwoSnakes,
            _ => FirstPieces::AsDrawn,
        }
    }
}

impl Mode {
    /// `first_rows` are the rows of garbage that the game begins with.
    fn rules(self, first_rows: usize) -> Result<Rules, ImportError> {
        let half_turns = json!({"NS": [[0, 1]], "SN": [[0, -1]], "EW": [[1, 0]], "WE": [[-1, 0]]});
        let mut keys = json!({"kicks": {"default": half_turns, "I": half_turns}});
        let mode = match self {
            Self::Sprint { lines } => {
                keys["goal_lines"] = lines.into();
                "sprint"
            }
            Self::Cheese { rows } => {
                keys["dig_rows"] = rows.into();
                keys["dig_depth"] = first_rows.max(1).into();
                "dig"
            }
            Self::Ultra => "ultra",
            Self::Practice | Self::Challenge => "practice",
        };
        imported_rules(mode, keys)
    }
}

pub(crate) fn read(text: &str) -> Result<Replay, ImportError> {
    let file: File = if text.starts_with(PACKED_JSON) {
        serde_json::from_str(&packing::unpack(text)?).map_err(damaged)?
    } else {
        serde_json::from_str(text).map_err(damaged)?
    };
    let header = &file.header;
    let mode = header.mode()?;
    let bytes = BASE64_STANDARD_NO_PAD.decode(file.actions.trim_end_matches('='));
    let actions = actions::read(&bytes.map_err(damaged)?)?;
    if actions.last().is_some_and(|last| last.time > MOST_TIME) {
        return Err(ImportError::TooLong);
    }

    let locks = actions
        .iter()
        .filter(|timed| timed.action == Action::Lock)
        .count();
    let mut start = Start::default();
    start.queue = random::queue(&header.seed, locks / 7 + 3, header.first_pieces(mode));
    let first_rows = garbage_rows(&rises_at_front(&actions)?);
    let rules = mode.rules(first_rows.len())?;
    start.board = Some(first_rows);
    let mut builder = ReplayBuilder::new(rules, start)?;
    play(&actions, header, &mut builder)?;
    check(&builder, mode, locks as u32)?;

    let started = UNIX_EPOCH + Duration::from_secs((header.game_start / 1000).min(LAST_DATE));
    let started_at = humantime::format_rfc3339_seconds(started).to_string();
    Ok(builder.into_replay()?.labelled(None, Some(started_at)))
}

/// The garbage that rises before the next piece locks. Ours rises only between pieces, so it must
/// come before the piece has left the top of the well.
fn rises_at_front(actions: &[TimedAction]) -> Result<Vec<Rise>, ImportError> {
    let mut rises = Vec::new();
    let mut has_fallen = false;
    for timed in actions {
        match timed.action {
            Action::Lock => break,
            Action::Fall => has_fallen = true,
            Action::Garbage(rise) if usize::from(rise.hole) >= WIDTH || rises.len() > HEIGHT => {
                return Err(damaged("its garbage does not fit the board"));
            }
            Action::Garbage(_) if has_fallen => {
                let what = "a Jstris game with garbage that rises under a falling piece";
                return Err(ImportError::Unsupported(what.into()));
            }
            Action::Garbage(rise) => rises.push(rise),
            Action::Steer(_) | Action::ToggleSoftDrop => {}
        }
    }
    Ok(rises)
}

/// The board that some rises make of an empty one, top row first.
fn garbage_rows(rises: &[Rise]) -> Vec<String> {
    let mut rows = Vec::new();
    for rise in rises {
        let cell = |x| {
            if x == usize::from(rise.hole) {
                '.'
            } else {
                '#'
            }
        };
        rows.extend(std::iter::repeat_n(
            (0..WIDTH).map(cell).collect::<String>(),
            rise.rows.into(),
        ));
    }
    rows
}

fn play(
    actions: &[TimedAction],
    header: &Header,
    game: &mut ReplayBuilder,
) -> Result<(), ImportError> {
    let soft_drop_rows = SOFT_DROP_ROWS.get(header.soft_drop_id);
    let soft_drop_rows =
        *soft_drop_rows.ok_or_else(|| damaged("it has no such soft drop speed"))?;
    let mut is_soft_dropping = false;
    for (index, TimedAction { time, action }) in actions.iter().enumerate() {
        game.run_to(*time);
        if game.is_over() {
            break;
        }
        match *action {
            Action::Steer(input) => {
                game.input(input);
            }
            Action::Lock => {
                game.lock(&rises_at_front(&actions[index + 1..])?);
            }
            Action::ToggleSoftDrop => is_soft_dropping = !is_soft_dropping,
            Action::Fall => fall(if is_soft_dropping { soft_drop_rows } else { 1 }, game),
            Action::Garbage(_) => {}
        }
    }
    Ok(())
}

fn fall(rows: u32, game: &mut ReplayBuilder) {
    for _ in 0..rows {
        if game.can_shift(Pos::DOWN) {
            game.input(Input::Down);
        }
    }
}

/// The file has no statistics, but a game that has gone astray tops out early or misses its goal.
fn check(game: &ReplayBuilder, mode: Mode, locks: u32) -> Result<(), ImportError> {
    let progress = game.visible().progress;
    let tally = game.tally();
    ImportError::unless_equal("pieces", locks, progress.moves)?;
    match mode {
        _ if progress.status == Status::Won => Ok(()),
        Mode::Sprint { lines } => ImportError::unless_equal("lines", lines, tally.lines),
        Mode::Cheese { rows } => ImportError::unless_equal("rows dug", rows, tally.garbage_cleared),
        _ if locks == 0 => Err(ImportError::NoGames),
        _ => Ok(()),
    }
}
