//! The positions that players share: fumen strings, Chains links, and boards as text.

mod fumen;
mod links;
mod packed;
mod recorded;
mod text;

use std::sync::Arc;

use serde_json::json;

use crate::chains::Goal;
use crate::read::{clip, without_bom};
use crate::{Cell, GameKind, Grid, Pos, ReadError, Rules, Start, Tile, limits};

/// One or more pages of one game.
///
/// ```
/// use tilefall_rules::Position;
///
/// let position = Position::read("https://www.puyop.com/s/pg0ra09i0", None)?;
/// let board = position.game().board_text(&position.pages()[0].board);
/// assert_eq!(board, ["BRG...", "BBRG..", "RRGG.."]);
/// # Ok::<(), tilefall_rules::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    game: GameKind,
    /// Never empty.
    pages: Vec<Page>,
    /// What a Chains link does after its board.
    steps: Vec<Step>,
    goal: Option<Goal>,
}

/// A board, and what goes with it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Page {
    /// The cells, before `piece` locks.
    pub board: Grid<Tile>,
    /// The pieces or balls to come, or each pair's axis and then its child.
    pub queue: Vec<Tile>,
    /// The piece in the hold.
    pub hold: Option<Tile>,
    /// The piece that the page shows in play, if any.
    pub piece: Vec<Cell>,
    /// The author's words, or nothing.
    pub comment: Arc<str>,
}

#[derive(Clone, Debug, PartialEq)]
enum Step {
    /// An axis and a child and, once placed, the axis's column and the child's quarter turns.
    Pair([Tile; 2], Option<(u8, u8)>),
    /// Nuisance for each column.
    Drop(Vec<u8>),
}

impl Page {
    /// A page with only a board.
    pub fn new(board: Grid<Tile>) -> Self {
        Self {
            board,
            queue: Vec::new(),
            hold: None,
            piece: Vec::new(),
            comment: "".into(),
        }
    }

    /// The page as [`Position::read`] takes it: the board, and a line for each other part.
    pub fn to_text(&self, game: GameKind) -> String {
        let mut lines = game.board_text(&self.board);
        if lines.is_empty() {
            lines.push(".".repeat(self.board.width() as usize));
        }
        let hold = self.hold.map(|tile| tile.to_string()).unwrap_or_default();
        let comment = self.comment.replace(char::is_control, " ");
        let parts = [
            ("queue", self.queue_text(game)),
            ("hold", hold),
            ("comment", comment),
        ];
        lines.extend(
            parts
                .iter()
                .filter(|part| !part.1.is_empty())
                .map(|(key, value)| format!("{key}: {value}")),
        );
        lines.join("\n")
    }

    /// The queue as a replay's `start` has it.
    pub fn queue_text(&self, game: GameKind) -> String {
        let size = if game == GameKind::Chains {
            2
        } else {
            self.queue.len().max(1)
        };
        let group = |tiles: &[Tile]| tiles.iter().map(|tile| tile.letter()).collect::<String>();
        self.queue
            .chunks(size)
            .map(group)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl Position {
    /// A position of one page.
    pub fn new(game: GameKind, page: Page) -> Self {
        Self {
            game,
            pages: vec![page],
            steps: Vec::new(),
            goal: None,
        }
    }

    /// Reads a fumen, a link or a board as text, as it comes from a clipboard. A text board is of
    /// `game` if that is given, and otherwise of the game whose width it has.
    pub fn read(text: &str, game: Option<GameKind>) -> Result<Self, ReadError> {
        if text.len() > limits::TEXT_BYTES {
            return Err(ReadError::new(
                "the position is larger than the limit of 1 MiB",
            ));
        }
        let mut text = without_bom(text).trim().to_owned();
        // A link that was itself a value in a link has been escaped twice.
        for _ in 0..2 {
            text = percent_encoding::percent_decode_str(&text)
                .decode_utf8_lossy()
                .into();
        }
        let joined: String = text.split_whitespace().collect();
        let wrapping = ['<', '>', '"', '\'', '`', ')', ','];
        let joined = joined.trim_end_matches(wrapping);
        let position = match fumen::read(joined).or_else(|| links::read(joined)) {
            Some(position) => position?,
            None if joined.contains("://") || joined.starts_with("www.") => {
                return Err(ReadError::new(format!(
                    "`{}` holds no position. If it is a short link, open it and copy the full \
                     address: a fumen, puyop, ishikawapuyo or Puyo Nexus link",
                    clip(joined)
                )));
            }
            None => text::read(&text, game)?,
        };
        match game.filter(|&game| game != position.game) {
            Some(game) => Err(ReadError::new(format!(
                "this position is for {}, not {game}",
                position.game
            ))),
            None => Ok(position),
        }
    }

    /// The game.
    pub fn game(&self) -> GameKind {
        self.game
    }

    /// The pages: at least one.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// Changes a page.
    pub fn pages_mut(&mut self) -> &mut [Page] {
        &mut self.pages
    }

    /// What solves it, if it is a puzzle.
    pub fn goal(&self) -> Option<Goal> {
        self.goal
    }

    /// A v115 fumen of all pages. The board must be a Blocks board of 10 by at most 23.
    pub fn to_fumen(&self) -> Result<String, ReadError> {
        self.needs(GameKind::Blocks, 10, "a fumen")?;
        fumen::write(&self.pages)
    }

    /// A puyop.com link, with the pairs. The board must be a Chains board of 6 by at most 13.
    pub fn to_puyop(&self) -> Result<String, ReadError> {
        self.needs(GameKind::Chains, 6, "a puyop link")?;
        links::write_puyop(&self.pages[0], &self.steps)
    }

    fn needs(&self, game: GameKind, width: i32, form: &str) -> Result<(), ReadError> {
        let own = self.pages[0].board.width();
        if (self.game, own) == (game, width) {
            return Ok(());
        }
        Err(ReadError::new(format!(
            "{form} holds only {game} of {width} columns, and this is {} of {own}",
            self.game
        )))
    }

    /// The rules to play it by: `puzzle` if it has a goal and otherwise `practice`, at its size.
    pub fn rules(&self) -> Result<Rules, ReadError> {
        let mode = if self.goal.is_some() {
            "puzzle"
        } else {
            "practice"
        };
        let (rules, board) = (Rules::standard(self.game, mode)?, &self.pages[0].board);
        let hidden = rules.empty_board().height() - i32::from(rules.height());
        let size = json!({"width": board.width(), "height": board.height() - hidden});
        self.with_puzzle(&rules.with_value(&size)?)
    }

    /// Some rules, with this position's goal and its drops of nuisance if they are a puzzle's.
    pub fn with_puzzle(&self, rules: &Rules) -> Result<Rules, ReadError> {
        let Some(goal) = self.goal.filter(|_| rules.mode() == "puzzle") else {
            return Ok(rules.clone());
        };
        let (mut pairs, mut drops) = (0, Vec::new());
        for step in &self.steps {
            match step {
                Step::Pair(..) => pairs += 1,
                Step::Drop(columns) => drops.push(json!({"after": pairs, "columns": columns})),
            }
        }
        rules.with_value(&json!({"goal": goal, "drops": drops}))
    }

    /// A game's start at a page, counted from 0. Without a queue, the pieces that the pages show
    /// from there on are dealt.
    pub fn start(&self, page: usize) -> Start {
        let pages = &self.pages[page.min(self.pages.len() - 1)..];
        let mut queue = pages[0].queue_text(self.game);
        if queue.is_empty() {
            queue.extend(
                pages
                    .iter()
                    .filter_map(|page| Some(page.piece.first()?.1.letter())),
            );
        }
        let board = Some(self.game.board_text(&pages[0].board));
        Start {
            board,
            queue,
            hold: pages[0].hold.map(|tile| tile.to_string()),
        }
    }
}

/// A board of the height that its game's usual mode has.
fn empty_board(game: GameKind, width: u16) -> Grid<Tile> {
    Grid::new(width, if game == GameKind::Chains { 14 } else { 40 })
}

/// The place of the cell with this many before it, reading from the top left.
fn from_top(index: usize, width: usize, rows: usize) -> Pos {
    Pos::new(
        (index % width) as i32,
        rows as i32 - 1 - (index / width) as i32,
    )
}
