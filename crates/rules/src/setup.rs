//! All that is settled before a game's first input.

use serde::{Deserialize, Serialize};

use crate::modes::RuleSet;
use crate::read::clip;
use crate::{Game, Grid, Handling, Pos, ReadError, Rules, Tile, blocks, chains, lines};

/// A position to start from, as text. [`Setup::with_start`] checks it against the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Start {
    /// Rows from top to bottom; the last is the floor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Vec<String>>,
    /// What is dealt before the seed takes over. Spaces and commas are ignored.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub queue: String,
    /// The piece in the hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold: Option<String>,
}

/// A [`Start`] that has been checked.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Opening {
    pub(crate) board: Option<Grid<Tile>>,
    pub(crate) queue: Vec<Tile>,
    pub(crate) hold: Option<Tile>,
}

/// Rules, seed, handling and start position: with its inputs, the whole of a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    rules: Rules,
    seed: String,
    handling: Handling,
    start: Start,
    pub(crate) opening: Opening,
}

impl Setup {
    /// A game on an empty board with default handling. Any text is a seed.
    pub fn new(rules: Rules, seed: impl Into<String>) -> Self {
        let (handling, start, opening) = Default::default();
        Self {
            rules,
            seed: seed.into(),
            handling,
            start,
            opening,
        }
    }

    /// This setup with a player's handling.
    #[must_use]
    pub fn with_handling(self, handling: Handling) -> Self {
        Self { handling, ..self }
    }

    /// This setup from a given position.
    pub fn with_start(self, start: Start) -> Result<Self, ReadError> {
        let rules = &self.rules;
        let board = start.board.as_deref().map(|rows| read_board(rules, rows));
        let board = board.transpose().map_err(|error| error.under("board"))?;
        let queue = read_queue(rules, &start.queue).map_err(|error| error.under("queue"))?;
        let hold = read_hold(rules, start.hold.as_deref().unwrap_or_default());
        let hold = hold.map_err(|error| error.under("hold"))?;
        Ok(Self {
            start,
            opening: Opening { board, queue, hold },
            ..self
        })
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seed.
    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// The handling at the start.
    pub fn handling(&self) -> Handling {
        self.handling
    }

    /// The start position, if one was given.
    pub fn start_position(&self) -> Option<&Start> {
        (self.start != Start::default()).then_some(&self.start)
    }

    /// The game at time 0, with its first piece in play.
    pub fn start(&self) -> Box<dyn Game> {
        match self.rules.set() {
            RuleSet::Blocks(rules) => Box::new(blocks::Blocks::new(rules.clone(), self)),
            RuleSet::Chains(rules) => Box::new(chains::Chains::new(rules.clone(), self)),
            RuleSet::Lines(rules) => Box::new(lines::Lines::new(rules.clone(), self)),
        }
    }

    pub(crate) fn board(&self) -> Grid<Tile> {
        self.opening
            .board
            .clone()
            .unwrap_or_else(|| self.rules.empty_board())
    }
}

fn read_tile(letter: char, valid: &[Tile], what: &str) -> Result<Tile, ReadError> {
    let tile = Tile::new(letter).filter(|tile| valid.contains(tile));
    tile.ok_or_else(|| ReadError::unknown(what, &letter.to_string(), valid))
}

fn read_board(rules: &Rules, rows: &[String]) -> Result<Grid<Tile>, ReadError> {
    let mut board = rules.empty_board();
    let (width, height) = (board.width() as usize, board.height() as usize);
    let rows: Vec<_> = rows.iter().map(|row| row.trim()).enumerate().collect();
    let rows: Vec<_> = rows
        .into_iter()
        .filter(|(_, row)| !row.is_empty())
        .collect();
    if rows.len() > height {
        return Err(ReadError::new(format!(
            "{} rows, but the board has {height}",
            rows.len()
        )));
    }
    let valid = rules.board_tiles();
    for (y, (index, row)) in (0..).zip(rows.into_iter().rev()) {
        let place = |error: ReadError| error.under(format_args!("[{index}]"));
        let cells = row.chars().count();
        if cells != width {
            let cause = format!(
                "`{}` has {cells} cells, but the board is {width} wide",
                clip(row)
            );
            return Err(place(ReadError::new(cause)));
        }
        for (x, letter) in (0..)
            .zip(row.chars())
            .filter(|(_, c)| !matches!(c, '.' | '_'))
        {
            // Fumen's tools write garbage as X.
            let garbage = read_tile('#', &valid, "cell")
                .ok()
                .filter(|_| "xX".contains(letter));
            let tile = read_tile(letter, &valid, "cell").or_else(|error| garbage.ok_or(error));
            board.put(Pos::new(x, y), Some(tile.map_err(place)?));
        }
    }
    Ok(board)
}

fn read_queue(rules: &Rules, text: &str) -> Result<Vec<Tile>, ReadError> {
    let valid = rules.dealt_tiles();
    let letters = text.chars().filter(|&c| !c.is_whitespace() && c != ',');
    let queue: Vec<_> = letters
        .map(|c| read_tile(c, &valid, "piece"))
        .collect::<Result<_, _>>()?;
    if !queue
        .len()
        .is_multiple_of(rules.game().info().tiles_per_move)
    {
        return Err(ReadError::new(
            "each pair needs two colours, as in \"RG BY\"",
        ));
    }
    Ok(queue)
}

fn read_hold(rules: &Rules, text: &str) -> Result<Option<Tile>, ReadError> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    if !rules.blocks().is_some_and(blocks::Rules::has_hold) {
        return Err(ReadError::new("this mode has no hold"));
    }
    match read_queue(rules, text)?[..] {
        [piece] => Ok(Some(piece)),
        _ => Err(ReadError::new("the hold takes one piece")),
    }
}
