//! The one-line code of a Lines position, such as `lines@9x9-357-zn1zn`.
//!
//! After the mark come the size, the queue if there is one, and the cells from the top left: a
//! digit is a ball, and `a` to `z` are runs of 1 to 26 empty cells. The cells come last and must
//! fill the board exactly, so that a code that has been cut short is noticed.

use super::pasted::{Form, after_each};
use super::{Page, Position, from_top};
use crate::read::{check_range, clip};
use crate::{GameKind, Grid, ReadError, Tile, limits};

const MARK: &str = "lines@";
/// The run of empty cells that `z` stands for.
const LONGEST_RUN: usize = 26;

pub(super) const FORM: Form = Form {
    find: |text| after_each(text, MARK),
    punctuation: "-",
    closers: "-",
    checks_its_length: true,
    read: |code| read_code(&code.to_ascii_lowercase()),
};

fn read_code(code: &str) -> Result<Position, ReadError> {
    let parts: Vec<&str> = code.split('-').collect();
    let page = match parts[..] {
        [size, cells] => read_page(size, "", cells)?,
        [size, queue, cells] => read_page(size, queue, cells)?,
        _ => return Err(damaged("it should look like lines@9x9-357-zn1zn")),
    };
    Ok(Position::new(GameKind::Lines, page))
}

fn read_page(size: &str, queue: &str, cells: &str) -> Result<Page, ReadError> {
    let mut page = Page::new(read_size(size)?);
    for letter in queue.chars() {
        page.queue.push(ball(letter)?);
    }
    read_cells(cells, &mut page.board)?;
    Ok(page)
}

/// An empty board of a size such as `9x9`.
fn read_size(size: &str) -> Result<Grid<Tile>, ReadError> {
    let no_size = || damaged(&format!("`{}` is no size, such as 9x9", clip(size)));
    let (width, height) = size.split_once('x').ok_or_else(no_size)?;
    let width = width.parse().map_err(|_| no_size())?;
    let height = height.parse().map_err(|_| no_size())?;
    check_size(width, height)?;
    Ok(Grid::new(width, height))
}

fn check_size(width: u16, height: u16) -> Result<(), ReadError> {
    check_range("width", width, limits::LINES_SIDE)?;
    check_range("height", height, limits::LINES_SIDE)
}

fn read_cells(text: &str, board: &mut Grid<Tile>) -> Result<(), ReadError> {
    let width = board.width() as usize;
    let height = board.height() as usize;
    let wanted = width * height;
    let mut count = 0;
    for letter in text.bytes() {
        if letter.is_ascii_lowercase() {
            count += usize::from(letter - b'a') + 1;
            continue;
        }
        let tile = ball(letter.into())?;
        if count < wanted {
            board.put(from_top(count, width, height), Some(tile));
        }
        count += 1;
    }
    if count != wanted {
        return Err(damaged(&format!(
            "it has {count} cells, but {width}x{height} needs {wanted}"
        )));
    }
    Ok(())
}

fn ball(letter: char) -> Result<Tile, ReadError> {
    match letter {
        '1'..='9' => Ok(Tile::ascii(letter as u8)),
        _ => Err(ReadError::new(format!(
            "`{letter}` is no ball: a Lines code holds the colours 1 to 9"
        ))),
    }
}

fn damaged(cause: &str) -> ReadError {
    ReadError::new(format!("the Lines code is damaged: {cause}"))
}

pub(super) fn write(page: &Page) -> Result<String, ReadError> {
    let width = page.board.width();
    let height = page.board.height();
    check_size(width as u16, height as u16)?;

    let mut code = format!("{MARK}{width}x{height}-");
    for tile in &page.queue {
        code.push(ball(tile.letter())?.letter());
    }
    if !page.queue.is_empty() {
        code.push('-');
    }
    let cells: Vec<Option<Tile>> = page.board.rows().rev().flatten().copied().collect();
    for run in cells.chunk_by(|left, right| left.is_none() && right.is_none()) {
        if let Some(tile) = run[0] {
            code.push(ball(tile.letter())?.letter());
            continue;
        }
        for part in run.chunks(LONGEST_RUN) {
            code.push(char::from(b'a' + (part.len() - 1) as u8));
        }
    }
    Ok(code)
}
