//! A whole game as the pages of a fumen, or as the moves of a puyop link.

use serde_json::json;
use tilefall_rules::{
    Cell, GameKind, Grid, Input, Millis, Page, Placement, Pos, Position, RecordedGame, Replay,
    Rise, Setup, Spin, Start, Tile,
};

use crate::ImportError;
use crate::builder::{add_row, imported_rules};

/// Pages have no times, so each input comes after a pause at which it can be watched.
const PAUSE: Millis = Millis(200);

/// A page with a move.
struct MovePage<'a> {
    /// From 1.
    number: usize,
    page: &'a Page,
    /// The board of the page after it, if there is one.
    next_board: Option<&'a Grid<Tile>>,
}

pub(crate) fn read(text: &str) -> Result<Replay, ImportError> {
    let position = Position::read(text, None)?.moves_as_pages();
    let pages = position.pages();
    let mut turns = Vec::new();
    for (index, page) in pages.iter().enumerate() {
        if !page.piece.is_empty() {
            let mut later = pages[index + 1..].iter();
            turns.push(MovePage {
                number: index + 1,
                page,
                next_board: later
                    .find(|page| !page.piece.is_empty())
                    .map(|page| &page.board),
            });
        }
    }
    let first = turns.first().ok_or(ImportError::NoMoves)?;
    let rules = match position.game() {
        GameKind::Blocks => imported_rules("practice", json!({}))?,
        _ => position.rules()?,
    };
    let setup = Setup::new(rules, "");

    // The queue that a quiz gives shows what the player saw, but it need not cover the game.
    let given = position.start(first.number - 1);
    let in_order = start_in_order(&given, &turns, position.game());
    play(setup.clone().with_start(given)?, &turns)
        .or_else(|_| play(setup.with_start(in_order)?, &turns))
}

/// A start that deals the pieces in the order in which they were placed.
fn start_in_order(given: &Start, turns: &[MovePage<'_>], game: GameKind) -> Start {
    let mut start = Start::default();
    start.board.clone_from(&given.board);
    for turn in turns {
        let dealt = turn.page.piece.iter().take(game.info().tiles_per_move);
        start.queue.extend(dealt.map(|(_, tile)| tile.letter()));
    }
    start
}

fn play(setup: Setup, turns: &[MovePage<'_>]) -> Result<Replay, ImportError> {
    let mut game = RecordedGame::new(setup);
    for turn in turns {
        if !has_same_cells(&game.game().visible().board, &turn.page.board, 0) {
            return Err(ImportError::PageOutOfStep(turn.number));
        }
        let unreachable = ImportError::Unreachable(turn.number);
        let mut inputs = route(&game, &turn.page.piece).ok_or(unreachable.clone())?;
        if let Some(next_board) = turn.next_board
            && game.replay().setup().rules().blocks().is_some()
        {
            let after = game.after_inputs(&inputs, Millis::ZERO, &mut |_, _| {});
            let board = after.map_err(|_| unreachable)?.visible().board;
            let rises = rises_between(&board, next_board).into_iter();
            inputs.splice(..0, rises.map(Input::Rise));
        }
        // A game refuses an input only past the limits of a replay.
        game.play_inputs(&inputs, PAUSE, &mut |_, _| {})
            .map_err(|_| ImportError::TooLong)?;
    }
    Ok(game.into_replay())
}

/// A page does not say whether its piece was spun in, so it is taken to be wherever it can be.
fn route(game: &RecordedGame, cells: &[Cell]) -> Option<Vec<Input>> {
    let rules = game.replay().setup().rules();
    let visible = game.game().visible();
    let inputs_for = |spin| rules.inputs_for(&visible, &Placement::of_cells(cells.to_vec(), spin));
    [Some(Spin::Full), None, Some(Spin::Mini)]
        .into_iter()
        .find_map(inputs_for)
}

/// Whether `raised` has the cells of `board`, so many rows higher.
fn has_same_cells(board: &Grid<Tile>, raised: &Grid<Tile>, rows: i32) -> bool {
    let above = raised.filled().filter(|(pos, _)| pos.y >= rows);
    let lowered = above.map(|(pos, _)| pos + Pos::DOWN * rows);
    lowered.eq(board.filled().map(|(pos, _)| pos))
}

/// The garbage that turns one board into another. There is none if no garbage does.
fn rises_between(board: &Grid<Tile>, raised: &Grid<Tile>) -> Vec<Rise> {
    let mut holes = Vec::new();
    for y in 0..raised.height() {
        if has_same_cells(board, raised, y) {
            let mut rises = Vec::new();
            // The highest row rose first.
            for &hole in holes.iter().rev() {
                add_row(&mut rises, hole);
            }
            return rises;
        }
        let is_free = |&x: &i32| raised.is_free(Pos::new(x, y));
        match (0..raised.width()).filter(is_free).collect::<Vec<_>>()[..] {
            [hole] => holes.push(hole as u8),
            _ => break,
        }
    }
    Vec::new()
}
