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
    /// What is left in the bag. These pieces follow the queue, in an order that the seed chooses.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub bag: String,
}

/// A [`Start`] that has been checked.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Opening {
    pub(crate) board: Option<Grid<Tile>>,
    pub(crate) queue: Vec<Tile>,
    pub(crate) hold: Option<Tile>,
    pub(crate) bag: Vec<Tile>,
}

impl Opening {
    fn read(rules: &Rules, start: &Start) -> Result<Self, ReadError> {
        let mut opening = Self::default();
        if let Some(rows) = &start.board {
            let board = read_board(rules, rows).map_err(|error| error.under("board"))?;
            opening.board = Some(board);
        }
        opening.queue = read_queue(rules, &start.queue).map_err(|error| error.under("queue"))?;
        if let Some(hold) = &start.hold {
            opening.hold = read_hold(rules, hold).map_err(|error| error.under("hold"))?;
        }
        opening.bag = read_bag(rules, &start.bag).map_err(|error| error.under("bag"))?;
        Ok(opening)
    }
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
        Self {
            rules,
            seed: seed.into(),
            handling: Handling::default(),
            start: Start::default(),
            opening: Opening::default(),
        }
    }

    /// This setup with a player's handling.
    #[must_use]
    pub fn with_handling(self, handling: Handling) -> Self {
        Self { handling, ..self }
    }

    /// This setup from a given position.
    pub fn with_start(self, start: Start) -> Result<Self, ReadError> {
        Ok(Self {
            opening: Opening::read(&self.rules, &start)?,
            start,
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
    let height = board.height() as usize;
    let row_count = rows.iter().filter(|row| !row.trim().is_empty()).count();
    if row_count > height {
        return Err(ReadError::new(format!(
            "{row_count} rows, but the board has {height}"
        )));
    }
    let valid = rules.board_tiles();
    let mut y = 0;
    for (index, row) in rows.iter().enumerate().rev() {
        let row = row.trim();
        if row.is_empty() {
            continue;
        }
        read_row(row, &valid, &mut board, y)
            .map_err(|error| error.under(format_args!("[{index}]")))?;
        y += 1;
    }
    Ok(board)
}

/// Reads a row of text into row `y` of a board.
fn read_row(row: &str, valid: &[Tile], board: &mut Grid<Tile>, y: i32) -> Result<(), ReadError> {
    let width = board.width() as usize;
    let cells = row.chars().count();
    if cells != width {
        return Err(ReadError::new(format!(
            "`{}` has {cells} cells, but the board is {width} wide",
            clip(row)
        )));
    }
    let garbage = garbage_written_as_x(valid);
    for (x, letter) in (0..).zip(row.chars()) {
        let tile = match (letter, garbage) {
            ('.' | '_', _) => continue,
            ('x' | 'X', Some(garbage)) => garbage,
            _ => read_tile(letter, valid, "cell")?,
        };
        board.put(Pos::new(x, y), Some(tile));
    }
    Ok(())
}

/// Other tools write garbage and nuisance as X, but rules may also have a piece of that name.
fn garbage_written_as_x(valid: &[Tile]) -> Option<Tile> {
    if valid.contains(&Tile::ascii(b'X')) {
        return None;
    }
    let kinds = [Tile::GARBAGE, Tile::NUISANCE];
    kinds.into_iter().find(|kind| valid.contains(kind))
}

fn read_queue(rules: &Rules, text: &str) -> Result<Vec<Tile>, ReadError> {
    let valid = rules.dealt_tiles();
    let mut queue = Vec::new();
    for letter in text.chars() {
        if !letter.is_whitespace() && letter != ',' {
            queue.push(read_tile(letter, &valid, "piece")?);
        }
    }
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

fn read_bag(rules: &Rules, text: &str) -> Result<Vec<Tile>, ReadError> {
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    if !rules.blocks().is_some_and(blocks::Rules::has_bag) {
        return Err(ReadError::new("this mode has no bag"));
    }
    let mut bag = Vec::new();
    for piece in read_queue(rules, text)? {
        if bag.contains(&piece) {
            return Err(ReadError::new(format!("a bag has only one `{piece}`")));
        }
        bag.push(piece);
    }
    Ok(bag)
}
