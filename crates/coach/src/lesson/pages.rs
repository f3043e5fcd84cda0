//! A lesson made of the pages of a fumen, or of the moves of a Chains link.

use tilefall_bots::Move;
use tilefall_bots::blocks::PlaceFinder;
use tilefall_rules::{Grid, Page, Position, Rules, Setup, Start, Tile};

use super::file::queue_of;
use super::{Lesson, LessonError, MOST_STEPS, Queues, Step, Words};
use crate::drill::{Check, Shape};
use crate::review::after;

/// A longer run of moves is cut into steps, so that a slip does not cost all of it.
const MOVES_A_STEP: usize = 14;

/// Pages that show a piece in play become moves to follow. A page that only adds whole pieces to
/// the one before becomes a shape to build, and any other a board to look at.
pub(super) fn lesson_of(position: &Position) -> Result<Lesson, LessonError> {
    let position = position.moves_as_pages();
    let rules = position.rules()?.unhurried()?;
    let mut steps = Vec::new();
    let mut before = rules.empty_board();
    let mut pages = position.pages();
    while let Some(page) = pages.first() {
        if steps.len() == MOST_STEPS {
            return Err(LessonError::TooLarge);
        }
        let moves = run_of_moves(pages, &rules);
        let step = if !moves.is_empty() {
            let setup = setup_on(&page.board, queue_of(&moves, rules.game()), &rules)?;
            pages = &pages[moves.len()..];
            before = moves.iter().fold(page.board.clone(), |board, made| {
                after(&rules, &board, made).board
            });
            Some(Step::new(
                setup,
                Check::Follow {
                    moves,
                    counts_keys: false,
                },
            ))
        } else {
            pages = &pages[1..];
            let step = still_step(page, &before, &rules)?;
            before.clone_from(&page.board);
            step
        };
        steps.extend(step.map(|step| Step {
            words: Words::Plain(page.remark().into()),
            ..step
        }));
    }
    if steps.iter().all(|step| matches!(step.check, Check::Read)) {
        return Err(LessonError::NothingToDrill);
    }
    Ok(Lesson {
        game: rules.game(),
        title: Words::default(),
        about: Words::default(),
        steps,
    })
}

fn has_same_cells(board: &Grid<Tile>, other: &Grid<Tile>) -> bool {
    board
        .places()
        .all(|pos| board.is_free(pos) == other.is_free(pos))
}

/// The moves of the first pages, for as long as each follows from the last and says nothing new.
fn run_of_moves(pages: &[Page], rules: &Rules) -> Vec<Move> {
    let mut moves = Vec::new();
    let mut board = pages[0].board.clone();
    for page in pages.iter().take(MOVES_A_STEP) {
        let is_new_remark = !page.remark().is_empty() && page.remark() != pages[0].remark();
        if page.piece.is_empty() || is_new_remark || !has_same_cells(&board, &page.board) {
            break;
        }
        let made = Move::Place(page.piece.clone(), None);
        board = after(rules, &board, &made).board;
        moves.push(made);
    }
    moves
}

/// The step of a page with no piece in play. It has none if it shows and says nothing new.
fn still_step(
    page: &Page,
    before: &Grid<Tile>,
    rules: &Rules,
) -> Result<Option<Step>, LessonError> {
    let adds_to_last = before.filled().all(|(pos, _)| !page.board.is_free(pos));
    let mut base = page.board.clone();
    for (pos, tile) in page.board.filled() {
        let is_old = tile == Tile::GARBAGE || (adds_to_last && !before.is_free(pos));
        if !is_old {
            let _always_inside = base.set(pos, None);
        }
    }
    if PlaceFinder::new(rules).is_ok()
        && let Some(shape) = Shape::of(&base, &page.board)
    {
        let queues = Queues::of_shape(&shape);
        let check = Check::Build {
            shapes: vec![shape],
            may_be_impossible: false,
        };
        let step = Step::new(setup_on(&base, String::new(), rules)?, check);
        return Ok(Some(Step { queues, ..step }));
    }
    if page.remark().is_empty() && has_same_cells(before, &page.board) {
        return Ok(None);
    }
    Ok(Some(Step::new(
        setup_on(&page.board, String::new(), rules)?,
        Check::Read,
    )))
}

fn setup_on(board: &Grid<Tile>, queue: String, rules: &Rules) -> Result<Setup, LessonError> {
    let mut start = Start::default();
    start.board = Some(rules.game().board_text(board));
    start.queue = queue;
    Ok(Setup::new(rules.clone(), "").with_start(start)?)
}
